//! What the planner has written into fields, which it may read back for as long as they hold it.

use std::collections::HashMap;
use std::sync::Arc;

use super::local_page::LocalPage;
use crate::guard::{Effect, Operation};
use crate::page::{ActionError, Draft, Field, FieldKind, Handle, Raw, RawPage};
use crate::protocol::Action;
use crate::sanitize::{Edit, ElementTarget, UserRules, Vault, is_placeholder};

#[derive(Clone, Default)]
pub struct WrittenFields {
    /// With what each held afterwards.
    fields: HashMap<Handle, (WrittenValue, Raw)>,
    /// Something has been written since the page was last read.
    has_unread: bool,
}

#[derive(Clone)]
enum WrittenValue {
    Whole(String),
    Edited {
        draft: Draft,
        /// Set where some of it is the page's text as it was sent, which is good only until the user's rules change.
        sent_under: Option<Arc<UserRules>>,
    },
    /// The writing failed, and may have left a piece of the text. What goes with this is what the field held before.
    Garbled,
}

impl WrittenFields {
    /// Drafts hold the page's text as one planner was sent it.
    pub fn forget_sent(&mut self) {
        self.fields.retain(|_, (written, _)| !matches!(written, WrittenValue::Edited { sent_under: Some(_), .. }));
    }

    pub fn note(&mut self, action: &Action, effect: &Effect, local_page: &LocalPage, vault: &Vault) {
        for (index, id) in action.target_ids().into_iter().enumerate() {
            let (target, held) = (&local_page.targets.0[id], effect.written.get(index));
            let edited = |old: Option<&str>, text| {
                let draft = Edit::new(&target.sent_value, old, text).ok()?.result(vault, held?.expose());
                let sent_under = (!self.is_all_planners(target)).then(|| local_page.user_rules.clone());
                Some((WrittenValue::Edited { draft, sent_under }, held?.clone()))
            };
            let written = match action {
                // Clicking a box that is ticked would tell the planner that it was.
                Action::Click { .. } => (effect.error.is_none() && target.node.checked == Some(false))
                    .then(|| (WrittenValue::Whole("true".into()), "true".into())),
                Action::Append { text, .. } => edited(None, text),
                Action::Replace { old, text, .. } => edited(Some(old), text),
                _ => action.texts().get(index).map(|&asked| WrittenValue::Whole(asked.clone())).zip(held.cloned()),
            };
            let has_failed = effect.error.is_some() && index == effect.written.len() && !action.texts().is_empty();
            let before = target.node.field.as_ref().filter(|field| has_failed && field.kind == FieldKind::Text);
            // Once text has gone in, a piece that equals the old value would confirm a guess.
            let is_intact = |field: &&Field| {
                !matches!(effect.error, Some(ActionError::NoEffect | ActionError::PartlyTyped))
                    && field.authored.is_none()
                    && field.edited.is_none()
                    && !field.garbled
            };
            let before = before.map(|field| Some(field).filter(is_intact).map(|field| field.value.clone()));
            let written = written.or(before.map(|before| (WrittenValue::Garbled, before.unwrap_or_default())));
            self.has_unread |= written.is_some();
            self.fields.extend(written.map(|written| (target.node.handle, written)));
        }
    }

    /// Whether the field, as it was listed, held nothing but the planner's words.
    fn is_all_planners(&self, target: &ElementTarget) -> bool {
        let own_edits =
            matches!(self.fields.get(&target.node.handle), Some((WrittenValue::Edited { sent_under: None, .. }, _)));
        target.node.field.as_ref().is_some_and(|field| {
            field.value.is_empty() || field.authored.is_some() || (field.edited.is_some() && own_edits)
        })
    }

    /// Marks the fields that still hold what was written.
    pub fn mark(&mut self, page: &mut RawPage, user_rules: &Arc<UserRules>) {
        self.has_unread = false;
        for node in &mut page.nodes {
            let Some((field, (written, held))) = node.field.as_mut().zip(self.fields.get(&node.handle)) else {
                continue;
            };
            let ticked = || node.checked.map(|checked| checked.to_string()).as_deref() == Some(held.expose());
            let unchanged = if field.kind == FieldKind::Toggle { ticked() } else { field.value == *held };
            match written {
                WrittenValue::Whole(asked) => {
                    field.chosen_for_value = unchanged && field.kind == FieldKind::Toggle && is_placeholder(asked);
                    field.authored = unchanged.then(|| asked.clone());
                }
                WrittenValue::Garbled => field.garbled = !unchanged && !field.value.is_empty(),
                WrittenValue::Edited { draft, sent_under } => {
                    let is_current = sent_under.as_ref().is_none_or(|then| Arc::ptr_eq(then, user_rules));
                    field.edited = (unchanged && is_current).then(|| draft.clone());
                }
            }
        }
    }

    /// Before an action: tells the vault what the site is about to be given, and may repeat.
    pub fn expect_echoes(
        &self,
        action: &Action,
        operation: &Operation,
        opens_a_page: bool,
        local_page: &LocalPage,
        vault: &mut Vault,
    ) {
        if let (Action::Navigate { url: written }, Operation::Navigate(url)) = (action, operation) {
            return vault.expect_echo_of_address(written, url);
        }
        let targets: Vec<_> = action.target_ids().into_iter().map(|id| &local_page.targets.0[id]).collect();
        let edited =
            |old: Option<&str>, text| Edit::new(&targets[0].sent_value, old, text).map(|edit| edit.changed_lines());
        let texts = match action {
            Action::Type { .. } | Action::Fill { .. } | Action::Select { .. } => {
                action.texts().into_iter().cloned().collect()
            }
            Action::Set { value, .. } if targets[0].node.checked.is_none() => vec![value.clone()],
            Action::Append { text, .. } => [text.clone()].into_iter().chain(edited(None, text)).collect(),
            Action::Replace { old, text, .. } => [text.clone()].into_iter().chain(edited(Some(old), text)).collect(),
            Action::Click { .. } if opens_a_page => return vault.leave_page(),
            Action::Back | Action::Forward | Action::SwitchTab { .. } | Action::CloseTab { .. } => {
                return vault.leave_page();
            }
            Action::Click { .. } | Action::Press { .. }
                if self.has_unread || local_page.targets.hold_planners_text() =>
            {
                return vault.await_answers();
            }
            Action::Set { .. } | Action::Focus { .. } => Vec::new(),
            _ => return vault.end_answers(),
        };
        for (text, target) in texts.iter().zip(targets.iter().cycle()) {
            vault.expect_echo(text, &target.node);
        }
    }
}
