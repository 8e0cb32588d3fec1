//! The privacy level of the page in front: what the window says of it, and what a choice there changes.

use serde::Serialize;

use crate::page::{Raw, host_of, site_of};
use crate::protocol::{Level, Privacy};
use crate::sanitize::Wishes;

/// What the user has chosen, and can choose, for the page in front.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub has_site: bool,
    /// `None` is automatic.
    pub for_site: Option<Level>,
    /// `Public` is automatic. No site goes below it.
    pub everywhere: Level,
    /// From the command line. Nothing goes below it.
    pub demanded: Level,
}

/// The level that a page had when it was last read. No page is read just to show its level.
pub struct Reading {
    pub address: Raw,
    pub privacy: Privacy,
}

/// `None` where the device has yet to decide.
pub fn in_force(wishes: &Wishes, address: &str, last: Option<&Reading>) -> Option<Privacy> {
    let chosen = wishes.privacy_at(address);
    let read = last.filter(|last| last.address.expose() == address).map(|last| last.privacy);
    read.filter(|read| chosen.is_none_or(|chosen| read.level > chosen.level)).or(chosen)
}

/// The changes to the sites' levels that give an address this one, or leave it to the device.
pub fn changes(wishes: &Wishes, address: &str, level: Option<Level>) -> Vec<(String, Option<Level>)> {
    let site = level.and_then(|level| if level == Level::Public { host_of(address) } else { site_of(address) });
    let is_in_the_way = |other: &String| site.as_ref().is_none_or(|site| other.len() > site.len());
    let undone = wishes.site_levels_at(address).filter(|(other, _)| is_in_the_way(other));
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
        let wishes = |settings: &Settings| settings.wishes(Level::Public, Wishes::default());
        for (chosen, on_account) in [
            (Some(Level::Public), None),
            (Some(Level::Strict), Some(Level::Strict)),
            (Some(Level::Public), Some(Level::Strict)),
            (Some(Level::Personal), Some(Level::Personal)),
            (Some(Level::Public), Some(Level::Personal)),
            (None, None),
        ] {
            for (site, level) in changes(&wishes(&settings), HELP, chosen) {
                settings.set_site_level(&site, level);
            }
            assert_eq!([HELP, ACCOUNT].map(|address| wishes(&settings).site_level_at(address)), [chosen, on_account]);
        }
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn a_reading_speaks_for_its_own_page_and_yields_to_a_choice() {
        let privacy = Privacy { level: Level::Personal, reason: Reason::AccountControl };
        let (last, automatic) = (Reading { address: ACCOUNT.into(), privacy }, Wishes::default());
        assert_eq!(in_force(&automatic, ACCOUNT, None), None);
        assert_eq!(in_force(&automatic, ACCOUNT, Some(&last)), Some(privacy));
        assert_eq!(in_force(&automatic, HELP, Some(&last)), None);
        let strict = Wishes { least_level: Level::Strict, ..automatic };
        assert_eq!(in_force(&strict, ACCOUNT, Some(&last)), strict.privacy_at(ACCOUNT));
    }
}
