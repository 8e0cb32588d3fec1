//! Fills in a saved password at the user's own command. No permit leads here, so no planner can.

use std::rc::Rc;
use std::time::Duration;

use url::Url;

use super::orders::{FillSignIn, FindSignIn};
use super::tab::Tab;
use crate::language::tr;
use crate::page::Origin;
use crate::store::SavedPassword;
use crate::web_address::registrable_domain;

const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum FillError {
    #[error("{}", tr!("passwords-no-field"))]
    NoField,
    #[error("{}", tr!("passwords-sent-elsewhere", destination = _0))]
    SentElsewhere(String),
}

pub async fn fill(tab: Rc<Tab>, saved: SavedPassword) -> Result<(), FillError> {
    let origin = Origin::of(&saved.origin);
    // The children are the whole family's, and only a tab that is alone is sure to hold them.
    let frames = if tab.frames.top_count() == 1 { tab.all_frames() } else { tab.captured_frames() };
    for frame in frames {
        let Ok(Some(form)) = tab.call_within(PATIENCE, frame, FindSignIn {}).await else { continue };
        if !origin.matches(&Origin::of(form.origin.expose())) || !origin.matches(&tab.load.borrow().origin) {
            continue;
        }
        let destination = Origin::of(form.destination.expose());
        if !destination.is_opaque() && !stays_within(&origin, &destination) {
            return Err(FillError::SentElsewhere(destination.as_str().into()));
        }
        let (origin, username, password) = (saved.origin.clone(), saved.username.clone(), saved.password.clone());
        let order = FillSignIn { origin, destination: form.destination.expose().into(), username, password };
        return tab.call_within(PATIENCE, frame, order).await.map_err(|_| FillError::NoField);
    }
    Err(FillError::NoField)
}

/// A site's form may go to another of its hosts, but not without encryption.
fn stays_within(origin: &Origin, destination: &Origin) -> bool {
    let site = |origin: &Origin| {
        let url = Url::parse(origin.as_str()).ok().filter(|url| url.scheme() == "https")?;
        registrable_domain(url.domain()?).map(String::from)
    };
    origin.matches(destination) || site(origin).is_some_and(|own| Some(own) == site(destination))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_may_go_to_the_same_site_only() {
        let goes_to = |address| stays_within(&Origin::of("https://www.bank.co.in"), &Origin::of(address));
        assert!(goes_to("https://www.bank.co.in/in") && goes_to("https://auth.bank.co.in"));
        assert!(
            !goes_to("http://www.bank.co.in")
                && !goes_to("https://other.co.in")
                && !goes_to("https://bank.co.in.example.org")
        );
    }
}
