//! What the panel shows of the task, so that an interface that is loaded anew can be told it again.

use super::update::Update;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    /// A line of the conversation. Of each other slot, only the last update counts.
    Line,
    Demo,
    Request,
    Tokens,
    Question,
    Permission,
    PasswordOffer,
}

/// Updates as JSON, in the order in which they came.
#[derive(Default)]
pub struct Replay(Vec<(Slot, String)>);

impl Replay {
    pub fn note(&mut self, update: &Update, json: &str) {
        let slot = match update {
            Update::Started { .. }
            | Update::Sent { .. }
            | Update::Step { .. }
            | Update::Computed(_)
            | Update::Saved { .. }
            | Update::Results(_)
            | Update::Recorded { .. }
            | Update::Finished { .. } => Slot::Line,
            Update::Demo { .. } => Slot::Demo,
            Update::Gated { .. } => Slot::Request,
            Update::Used(_) => Slot::Tokens,
            Update::Question { .. } => Slot::Question,
            Update::Permission { .. } => Slot::Permission,
            Update::PasswordOffer { .. } => Slot::PasswordOffer,
            Update::PasswordOfferClosed => return self.empty(Slot::PasswordOffer),
            Update::QuestionClosed => return self.empty(Slot::Question),
            Update::PermissionClosed => return self.empty(Slot::Permission),
            Update::Cleared => {
                return self.0.retain(|(slot, _)| matches!(slot, Slot::Demo | Slot::Permission | Slot::PasswordOffer));
            }
            _ => return,
        };
        if slot != Slot::Line {
            self.empty(slot);
        }
        self.0.push((slot, json.into()));
    }

    pub fn updates(&self) -> Vec<String> {
        self.0.iter().map(|(_, json)| json.clone()).collect()
    }

    fn empty(&mut self, emptied: Slot) {
        self.0.retain(|(slot, _)| *slot != emptied);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Usage;
    use crate::shell::approvals::Question;
    use crate::shell::task_runner::Work;

    #[test]
    fn it_holds_the_conversation_and_what_still_stands_until_the_task_is_cleared() {
        let (mut replay, question) = (Replay::default(), &Question::Input { prompt: "Which?".into(), field: None });
        for (update, name) in [
            (Update::Started { goal: Some("Pay"), attached: Vec::new(), work: Work::Goal }, "first goal"),
            (Update::Used(Usage::default()), "old tokens"),
            (Update::Question { id: 1, question }, "answered question"),
            (Update::QuestionClosed, ""),
            (Update::Found { count: 1 }, "matches"),
            (Update::Started { goal: Some("Again"), attached: Vec::new(), work: Work::Goal }, "second goal"),
            (Update::Used(Usage::default()), "tokens"),
            (Update::Question { id: 2, question }, "open question"),
        ] {
            replay.note(&update, name);
        }
        assert_eq!(replay.updates(), ["first goal", "second goal", "tokens", "open question"]);
        replay.note(&Update::Cleared, "");
        assert!(replay.updates().is_empty());
    }
}
