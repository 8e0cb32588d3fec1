//! The privacy level of the page in front: what the window says of it, and what a choice there changes.

use serde::Serialize;

use crate::page::{Raw, host_of, site_of};
use crate::protocol::{Level, Privacy};
use crate::sanitize::UserRules;

/// What the user has chosen, and can choose, for the page in front.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LevelChoices {
    pub has_site: bool,
    /// `None` is automatic.
    pub for_site: Option<Level>,
    /// `Public` is automatic. No site goes below it.
    pub everywhere: Level,
    /// From the command line. Nothing goes below it.
    pub demanded: Level,
}

/// The level that a page had when it was last read. No page is read just to show its level.
pub struct LastLevel {
    pub address: Raw,
    pub privacy: Privacy,
}

/// `None` where the device has yet to decide.
pub fn in_force(user_rules: &UserRules, address: &str, last: Option<&LastLevel>) -> Option<Privacy> {
    let chosen = user_rules.privacy_at(address);
    let read = last.filter(|last| last.address.expose() == address).map(|last| last.privacy);
    read.filter(|read| chosen.is_none_or(|chosen| read.level > chosen.level)).or(chosen)
}

/// The changes to the sites' levels that give an address this one, or leave it to the device.
pub fn changes(user_rules: &UserRules, address: &str, level: Option<Level>) -> Vec<(String, Option<Level>)> {
    let site = level.and_then(|level| if level == Level::Public { host_of(address) } else { site_of(address) });
    let is_in_the_way = |other: &String| site.as_ref().is_none_or(|site| other.len() > site.len());
    let undone = user_rules.site_levels_at(address).filter(|(other, _)| is_in_the_way(other));
    undone.map(|(other, _)| (other.clone(), None)).chain(site.clone().map(|site| (site, level))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Reason;
    use crate::store::Settings;

    const HELP: &str = "https://help.bank.example/fees";
    const ACCOUNT: &str = "https://my.bank.example/";

    #[test]
    fn each_choice_takes_effect_whatever_came_before() {
        let mut settings = Settings::default();
        let user_rules = |settings: &Settings| settings.user_rules(Level::Public, UserRules::default());
        for (chosen, on_account) in [
            (Some(Level::Public), None),
            (Some(Level::Strict), Some(Level::Strict)),
            (Some(Level::Public), Some(Level::Strict)),
            (Some(Level::Personal), Some(Level::Personal)),
            (Some(Level::Public), Some(Level::Personal)),
            (None, None),
        ] {
            for (site, level) in changes(&user_rules(&settings), HELP, chosen) {
                settings.set_site_level(&site, level);
            }
            assert_eq!(
                [HELP, ACCOUNT].map(|address| user_rules(&settings).site_level_at(address)),
                [chosen, on_account]
            );
        }
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn a_reading_speaks_for_its_own_page_and_yields_to_a_choice() {
        let privacy = Privacy { level: Level::Personal, reason: Reason::AccountControl };
        let (last, automatic) = (LastLevel { address: ACCOUNT.into(), privacy }, UserRules::default());
        assert_eq!(in_force(&automatic, ACCOUNT, None), None);
        assert_eq!(in_force(&automatic, ACCOUNT, Some(&last)), Some(privacy));
        assert_eq!(in_force(&automatic, HELP, Some(&last)), None);
        let strict = UserRules { least_level: Level::Strict, ..automatic };
        assert_eq!(in_force(&strict, ACCOUNT, Some(&last)), strict.privacy_at(ACCOUNT));
    }
}
