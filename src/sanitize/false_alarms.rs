//! False alarms that the user has had remembered for a site.

use serde::{Deserialize, Serialize};

use super::folding::fold;
use crate::page::{Origin, Raw, RawPage};

/// It is stored encrypted, and has no `Debug`, since it tells what the user has seen and where.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FalseAlarm {
    pub origin: String,
    pub value: String,
}

impl FalseAlarm {
    /// A request hides a value everywhere or nowhere, so one that another site shows too, in a frame or in a tab's
    /// title, stays hidden.
    pub(super) fn holds_on(&self, page: &RawPage) -> bool {
        let origin = Origin::of(&self.origin);
        if !origin.matches(&page.origin) {
            return false;
        }
        let value = fold(&self.value);
        !texts(page).any(|(text, from)| !from.matches(&origin) && fold(text.expose()).contains(&value))
    }
}

fn texts(page: &RawPage) -> impl Iterator<Item = (&Raw, &Origin)> {
    let lines = page.lines.iter().map(|line| (&line.text, &line.origin));
    let tabs = page.tabs.iter().map(|tab| (&tab.title, &tab.origin));
    let nodes = page.nodes.iter().flat_map(|node| {
        let held = node.field.iter().flat_map(|field| field.options.iter().chain([&field.value]));
        held.chain([&node.label, &node.context]).map(move |text| (text, &node.origin))
    });
    lines.chain(tabs).chain(nodes)
}
