//! What a task has seen and done, in memory, so that it can become a routine afterwards.

use super::look::Look;
use crate::guard::Effect;
use crate::page::{Examined, Raw};
use crate::protocol::Action;

/// A task with more looks is no routine, and they would fill the memory.
const MOST_LOOKS: usize = 150;

/// An action that was carried out on the last look before it.
pub struct Done {
    pub action: Action,
    /// The real elements, in the order of the action's ids.
    pub targets: Vec<Examined>,
    /// What each field held afterwards.
    pub written: Vec<Raw>,
    /// The user did it, so its texts are their own and hold no placeholder.
    pub by_hand: bool,
    /// The placeholder of a query's result.
    pub result: Option<String>,
    /// What the page asked next.
    pub confirms: Option<Raw>,
}

impl Done {
    pub fn new(action: Action, targets: Vec<Examined>) -> Self {
        Self { action, targets, written: Vec::new(), by_hand: false, result: None, confirms: None }
    }
}

#[derive(Default)]
pub struct Trail {
    /// Each with what was done on it.
    pub(super) looks: Vec<(Look, Vec<Done>)>,
    pub(super) is_too_long: bool,
}

impl Trail {
    pub fn saw(&mut self, look: Look) {
        self.is_too_long |= self.looks.len() == MOST_LOOKS;
        match self.is_too_long {
            true => self.looks = Vec::new(),
            false => self.looks.push((look, Vec::new())),
        }
    }

    pub fn did(&mut self, done: Done) {
        self.looks.last_mut().into_iter().zip([done]).for_each(|((_, all), done)| all.push(done));
    }

    pub fn last(&mut self) -> Option<&mut Done> {
        self.looks.iter_mut().rev().find_map(|(_, all)| all.last_mut())
    }

    /// An action that has failed is taken back.
    pub fn note_effect(&mut self, action: &Action, effect: &Effect) {
        let Some((_, all)) = self.looks.last_mut() else { return };
        if let Some(done) = all.pop_if(|done| done.action == *action)
            && (effect.error.is_none() || !effect.written.is_empty())
        {
            all.push(Done { written: effect.written.clone(), ..done });
        }
    }

    /// With the look on which each was done.
    pub fn actions(&self) -> impl DoubleEndedIterator<Item = (&Look, &Done)> {
        self.looks.iter().flat_map(|(look, all)| all.iter().map(move |done| (look, done)))
    }

    pub fn has_steps(&self) -> bool {
        self.actions().any(|(_, done)| !matches!(done.action, Action::AskHuman { .. } | Action::Done { .. }))
    }
}
