//! Earlier goals and their answers, which are kept only if the user wants.

use serde::{Deserialize, Serialize};

use super::{EncryptedFile, ProfileFile};

const VERSION: u32 = 1;
/// Past this, the oldest is forgotten.
const MOST_GOALS: usize = 500;
/// In letters. An answer may be a whole table.
const LONGEST_ANSWER: usize = 5000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EarlierGoal {
    pub goal: String,
    /// Empty where the goal did not end as done.
    pub answer: String,
    /// Local, to the second.
    pub time: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct EarlierGoals {
    pub is_kept: bool,
    /// The latest comes last.
    pub goals: Vec<EarlierGoal>,
}

impl EarlierGoal {
    pub fn new(goal: &str, answer: &str) -> Self {
        let time = chrono::Local::now().format("%Y-%m-%d %H:%M:%S").to_string();
        Self { goal: goal.into(), answer: answer.chars().take(LONGEST_ANSWER).collect(), time }
    }
}

impl EarlierGoals {
    pub fn file(profile: &ProfileFile) -> EncryptedFile<Self> {
        profile.file_beside("goals.json", VERSION)
    }

    pub fn add(&mut self, new: impl IntoIterator<Item = EarlierGoal>) {
        for goal in new {
            if !self.goals.contains(&goal) {
                // A goal that was resumed has ended twice.
                self.goals.pop_if(|last| last.goal == goal.goal && last.answer.is_empty() && last.time <= goal.time);
                self.goals.push(goal);
            }
        }
        self.goals.sort_by(|a, b| a.time.cmp(&b.time));
        self.goals.drain(..self.goals.len().saturating_sub(MOST_GOALS));
    }
}
