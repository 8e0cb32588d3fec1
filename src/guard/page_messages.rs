//! What a page says of how a step went.

use super::keywords::WORDS;
use crate::page::Raw;
use crate::sanitize::{ElementTarget, Targets};

/// In letters. A longer line is prose, or help.
const LONGEST_MESSAGE: usize = 200;

pub fn tells_of_failure(text: &str) -> bool {
    text.chars().count() <= LONGEST_MESSAGE && (WORDS.failures.occur_in(text) || WORDS.opens_a_failure.begin(text))
}

pub fn tells_of_success(text: &str) -> bool {
    (WORDS.successes.occur_in(text) || WORDS.thanks.occur_in(text)) && !tells_of_failure(text)
}

pub fn signs_in(button: &str) -> bool {
    WORDS.sign_ins.occur_in(button)
}

/// In reading order. A table's cell is about some other record.
pub fn shown_errors(targets: &Targets) -> Vec<Raw> {
    let error = |target: &ElementTarget| {
        let (name, node) = (target.real_name.expose(), &target.node);
        match node.field.as_ref().map(|field| field.problem.expose()) {
            Some("") if node.states.contains(&"invalid") => Some(crate::language::tr!("page-marks-field", name).into()),
            Some("") => None,
            Some(problem) => Some(format!("{name}: {problem}").into()),
            None => (node.role == "text" && node.cell.is_none() && tells_of_failure(name)).then(|| name.into()),
        }
    };
    let mut errors: Vec<_> = targets.0.values().filter_map(|target| Some((target.place, error(target)?))).collect();
    errors.sort_by_key(|(place, _)| *place);
    errors.into_iter().map(|(_, error)| error).collect()
}
