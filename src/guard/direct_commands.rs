//! Goals that are one plain command, and need no planner.

use crate::page::Raw;
use crate::protocol::{Action, Direction};
use crate::web_address::web_address;

const FILLERS: [&str; 9] = ["please", "the", "this", "a", "one", "bit", "little", "to", "now"];

/// A goal that is no more than "scroll down", "go back" or "open example.org". It is the user's own act.
pub struct ShortcutGoal(Action);

impl ShortcutGoal {
    pub fn in_goal(goal: &Raw) -> Option<Self> {
        plain_command(goal.expose()).map(Self)
    }

    pub fn action(&self) -> &Action {
        &self.0
    }
}

fn plain_command(goal: &str) -> Option<Action> {
    let written = goal.split_whitespace().map(|word| word.trim_end_matches(['.', ',', '!']));
    let written: Vec<_> =
        written.filter(|word| !FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))).collect();
    let lowered: Vec<_> = written.iter().map(|word| word.to_lowercase()).collect();
    let scroll = |direction| Some(Action::Scroll { direction, target_id: None });
    match lowered.iter().map(String::as_str).filter(|word| *word != "page").collect::<Vec<_>>()[..] {
        ["scroll"] | ["scroll" | "go", "down"] | ["down"] => scroll(Direction::Down),
        ["scroll" | "go", "up"] | ["up"] => scroll(Direction::Up),
        ["scroll", "left"] => scroll(Direction::Left),
        ["scroll", "right"] => scroll(Direction::Right),
        ["back"] | ["go" | "navigate", "back"] | ["go", "back", "previous"] => Some(Action::Back),
        ["forward"] | ["go" | "navigate", "forward"] => Some(Action::Forward),
        [_] | ["open" | "go" | "goto" | "visit" | "navigate" | "load", _] => {
            web_address(written.last()?).map(|url| Action::Navigate { url: url.into() })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_plain_commands() {
        let navigate = |url: &str| Action::Navigate { url: url.into() };
        for (goal, action) in [
            (" Scroll down a bit, please. ", Action::Scroll { direction: Direction::Down, target_id: None }),
            ("page up", Action::Scroll { direction: Direction::Up, target_id: None }),
            ("Go back to the previous page", Action::Back),
            ("forward", Action::Forward),
            ("Open example.org.", navigate("https://example.org/")),
            ("go to incometax.gov.in/Help", navigate("https://incometax.gov.in/Help")),
            ("visit 127.0.0.1:8000", navigate("http://127.0.0.1:8000/")),
            ("http://intranet/a?b=C", navigate("http://intranet/a?b=C")),
        ] {
            assert_eq!(plain_command(goal), Some(action), "{goal}");
        }
    }

    #[test]
    fn leaves_all_else_to_the_planner() {
        for goal in [
            "",
            "scroll down and pay the bill",
            "open settings",
            "open report.pdf",
            "open 42",
            "open asha@example.org",
            "open file:///etc/hosts",
            "open javascript:alert(1)",
            "open example.org and sign in",
            "back up my files",
        ] {
            assert_eq!(plain_command(goal), None, "{goal}");
        }
    }
}
