//! What stays on the device of the page that an action is aimed at.

use std::ops::Deref;
use std::sync::Arc;

use crate::page::{RawPage, Rect};
use crate::protocol::{Action, Proposal};
use crate::routine::Look;
use crate::sanitize::{ElementTarget, Targets, UserRules, Vault, is_placeholder, option_for};

#[derive(Clone, Default)]
pub struct LocalPage {
    pub look: Look,
    pub pictures: Vec<Rect>,
    /// As they were before the page was read.
    pub user_rules: Arc<UserRules>,
}

impl Deref for LocalPage {
    type Target = Look;

    fn deref(&self) -> &Look {
        &self.look
    }
}

impl LocalPage {
    /// It has no targets yet.
    pub fn of(page: &RawPage, user_rules: Arc<UserRules>) -> Self {
        let tabs = page.tabs.iter().map(|tab| tab.id).collect();
        let look = Look {
            url: page.url.clone(),
            origin: page.origin.clone(),
            top_frame: page.top_frame,
            tabs,
            ..Look::default()
        };
        Self { look, pictures: page.regions.iter().map(|region| region.rect).collect(), user_rules }
    }

    pub fn with_targets(mut self, targets: Targets) -> Self {
        self.look.targets = targets.into();
        self
    }

    /// A placeholder that is set on a radio button chooses the one of its group that the value names. The planner's id then
    /// stands for that one, so that no answer tells it which it was.
    pub fn with_choices_of(&self, proposal: &Proposal, vault: &Vault) -> Self {
        let mut page = self.clone();
        let writes = proposal.actions().filter(|action| !matches!(action, Action::Collect { .. }));
        for (id, text) in writes.flat_map(|action| action.target_ids().into_iter().zip(action.texts())) {
            let named = &self.targets.0[id];
            if named.node.role == "radio" && is_placeholder(text) {
                let is_peer =
                    |other: &&ElementTarget| other.node.role == "radio" && other.node.context == named.node.context;
                let group: Vec<_> = self.in_order().into_iter().filter(is_peer).collect();
                let names: Vec<_> = group.iter().map(|radio| radio.real_name.expose()).collect();
                if let Some(at) = option_for(&[vault.for_user(text).expose().into()], &names) {
                    let chosen = ElementTarget { sent_name: named.sent_name.clone(), ..group[at].clone() };
                    Arc::make_mut(&mut page.look.targets).0.insert(id.clone(), chosen);
                }
            }
        }
        page
    }
}
