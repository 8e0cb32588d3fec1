//! A page's requests for the camera, the location and the like, which wait for the user one at a time.

use std::cell::{Cell, RefCell};

use crate::engine::{Answer, PermissionKind};
use crate::page::Origin;

pub struct Permission {
    /// An answer names its question, so that a late click cannot answer the next one.
    pub id: u32,
    pub origin: Origin,
    pub kind: PermissionKind,
    /// The site that asks, where that is not the page's own.
    pub asker: Option<String>,
}

#[derive(Default)]
pub struct Permissions {
    last_id: Cell<u32>,
    waiting: RefCell<Option<Answer<bool>>>,
}

impl Permissions {
    /// Refuses it while another request waits.
    pub fn hold(&self, kind: PermissionKind, origin: Origin, answer: Answer<bool>) -> Option<Permission> {
        if self.waiting.borrow().is_some() {
            answer(false);
            return None;
        }
        self.waiting.replace(Some(answer));
        self.last_id.update(|id| id + 1);
        Some(Permission { id: self.last_id.get(), origin, kind, asker: None })
    }

    /// Returns whether that request was still waiting.
    pub fn answer(&self, id: u32, allowed: bool) -> bool {
        if id != self.last_id.get() {
            return false;
        }
        let Some(answer) = self.waiting.take() else { return false };
        answer(allowed);
        true
    }

    pub fn refuse(&self) -> bool {
        self.answer(self.last_id.get(), false)
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn one_request_waits_at_a_time_and_a_late_yes_grants_nothing() {
        let (permissions, answers) = (Permissions::default(), Rc::new(RefCell::new(Vec::new())));
        let ask = |name: &'static str| {
            let answers = answers.clone();
            let answer = move |allowed| answers.borrow_mut().push((name, allowed));
            permissions.hold(PermissionKind::Camera, Origin::default(), Box::new(answer)).map(|asked| asked.id)
        };
        let first = ask("first").unwrap();
        assert!(ask("meanwhile").is_none() && permissions.refuse());
        let second = ask("second").unwrap();
        assert!(!permissions.answer(first, true) && permissions.answer(second, true));
        assert_eq!(*answers.borrow(), [("meanwhile", false), ("first", false), ("second", true)]);
    }
}
