//! The goals of this window, which the goal box can recall, and those that the user keeps.

use super::App;
use crate::shell::WindowKind;
use crate::shell::profile_worker::ProfileOp;
use crate::shell::update::Update;
use crate::store::{EarlierGoal, EarlierGoals};

impl App {
    /// An answer outlasts its task only if the user keeps them.
    pub(super) fn remember_goal(&mut self, goal: &str, answer: &str) {
        let is_kept = self.profile.goals.is_kept && self.window_kind != WindowKind::Private;
        let goal = EarlierGoal::new(goal, if is_kept { answer } else { "" });
        self.profile.goals.add([goal.clone()]);
        self.ui.show(Update::Goals(&self.profile.goals));
        if is_kept {
            self.change_goals(|stored| stored.add(Some(goal).filter(|_| stored.is_kept)));
        }
    }

    pub(super) fn keep_goals(&mut self, is_kept: bool) {
        if !is_kept {
            self.profile.goals.goals.clear();
        }
        self.change_goals(move |stored| *stored = EarlierGoals { is_kept, goals: Vec::new() });
    }

    pub(super) fn forget_goals(&mut self) {
        self.profile.goals.goals.clear();
        self.ui.show(Update::Goals(&self.profile.goals));
        if self.profile.goals.is_kept {
            self.change_goals(|stored| stored.goals.clear());
        }
    }

    fn change_goals(&self, edit: impl FnOnce(&mut EarlierGoals) + Send + 'static) {
        self.profile.worker.run(ProfileOp::Goals, |file| {
            EarlierGoals::file(file).change(|stored| {
                edit(stored);
                Ok(())
            })
        });
    }
}
