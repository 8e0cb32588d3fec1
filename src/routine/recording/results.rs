//! What a routine reads from pages: the values that it copies, what follows a step, and each run's results.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Recording;
use crate::guard;
use crate::language::tr;
use crate::protocol::{Action, Category};
use crate::routine::format::{Source, Step, Verb};
use crate::routine::landmark_writer::Varying;
use crate::routine::look::{Look, Text};
use crate::routine::template::{Piece, pieces};
use crate::sanitize::{ElementTarget, placeholders_in};

/// In letters. A longer line is prose.
const LONGEST_NEWS: usize = 200;

/// The words by which a site names the number that it has given to something.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let things =
        "application|registration|enrol+ment|order|ticket|transaction|request|booking|case|complaint|token|policy";
    let alone = "acknowledge?ment|reference|ref|receipt|confirmation|arn|urn|utr|pnr|पावती|संदर्भ|आवेदन संख्या";
    Regex::new(&format!(r"(?i)\b(?:(?:{alone}|{things}) (?:no|number|id|code)|{alone})\b")).expect("a valid pattern")
});
static CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:\w+[-/])*\w*\d\w*(?:[-/]\w+)*").expect("a valid pattern"));

impl Recording<'_> {
    /// The line that best shows that a step has worked. For one that sends nothing, only a heading does.
    pub(super) fn news(&mut self, before: &Look, after: &Look, sends: bool) -> Option<String> {
        let old: HashSet<_> = before.texts().map(|line| &line.real_name).collect();
        let errors = guard::shown_errors(&after.targets);
        let is_new = |line: &&ElementTarget| {
            let text = &line.real_name;
            !old.contains(text) && !errors.contains(text) && text.expose().chars().count() <= LONGEST_NEWS
        };
        let rank = |line: &ElementTarget| match &line.node.states {
            _ if sends && guard::tells_of_success(line.real_name.expose()) => Some(0),
            states if sends && states.contains(&"message") => Some(1),
            states if states.contains(&"heading") => Some(2),
            _ => (sends && line.node.cell.is_none()).then_some(3),
        };
        let mut lines: Vec<_> = after.texts().filter(is_new).filter_map(|line| Some((rank(line)?, line))).collect();
        lines.sort_by_key(|(rank, _)| *rank);
        let has_words = |template: &String| {
            pieces(template).any(|piece| matches!(piece, Piece::Text(text) if text.contains(char::is_alphabetic)))
        };
        lines.into_iter().map(|(_, line)| self.writer.template(Text::name_of(line), Varying::Anything)).find(has_words)
    }

    /// From the last look up to this one that has it by a label. Where none has, the variable stays one to be given.
    pub(super) fn read_from_page(&mut self, at: usize, placeholder: &str, name: &str) -> Option<&mut Step> {
        let value = self.sanitizer.vault.for_user(placeholder);
        let shows_it = |line: &&ElementTarget| placeholders_in(&line.sent_name).any(|shown| shown == placeholder);
        let trail = self.trail;
        let mut lines =
            (0..=at).rev().flat_map(|at| trail.looks[at].0.texts().filter(shows_it).map(move |line| (at, line)));
        let at = lines.find(|&(at, line)| self.read(at, line, name, value.expose()))?.0;
        self.steps[at][0].last_mut()
    }

    fn read(&mut self, at: usize, line: &ElementTarget, name: &str, value: &str) -> bool {
        let Some(landmark) = self.writer.landmark_of_value(self.look(at), line, name, value) else { return false };
        let step = self.step_on(Verb::Read { into: name.into() }, line, Some(landmark));
        self.steps[at][0].push(step);
        let variable = self.writer.variables.iter_mut().find(|variable| variable.name == name);
        variable.into_iter().for_each(|variable| variable.source = Source::Step);
        true
    }

    /// The reference numbers that the task has ended on, and the page's values that the planner gave as its answer.
    pub(super) fn read_results(&mut self) {
        let (trail, last) = (self.trail, self.trail.looks.len() - 1);
        let sent = self.steps.iter().rposition(|[_, steps]| steps.iter().any(|step| step.sends));
        let mut taken = HashSet::new();
        if let Some(at) = sent.map(|at| at + 1).filter(|at| *at <= last) {
            let (look, old) =
                (self.look(at), self.look(at - 1).texts().map(|line| &line.real_name).collect::<HashSet<_>>());
            for line in look.texts().filter(|line| !old.contains(&line.real_name)) {
                if let Some((label, value)) =
                    reference_in(look, line).filter(|(_, value)| taken.insert(value.to_string()))
                {
                    let name = self.writer.add(label, Category::Private, |_| ());
                    if self.read(at, line, &name, value) {
                        self.steps[at][0].last_mut().into_iter().for_each(|step| step.optional = true);
                    }
                }
            }
        }
        let answers = trail.actions().filter_map(|(_, done)| match &done.action {
            Action::Done { answer } => Some(answer),
            _ => None,
        });
        for placeholder in answers.flat_map(|answer| placeholders_in(answer)) {
            let value = self.sanitizer.vault.for_user(placeholder);
            if !self.named.contains_key(placeholder) && taken.insert(value.expose().into()) {
                let name = self.writer.add(&tr!("routine-answer"), Category::Private, |_| ());
                self.read_from_page(last, placeholder, &name).into_iter().for_each(|step| step.optional = true);
            }
        }
    }
}

/// The words that name it, and the number.
fn reference_in<'a>(look: &'a Look, line: &'a ElementTarget) -> Option<(&'a str, &'a str)> {
    let text = line.real_name.expose();
    if let Some(label) = REFERENCE.find(text) {
        return Some((label.as_str(), CODE.find(&text[label.end()..])?.as_str()));
    }
    let code = CODE.find(text).filter(|code| code.len() == text.len())?;
    let label = look.neighbours(line).into_iter().find_map(|text| REFERENCE.find(text.real))?;
    Some((label.as_str(), code.as_str()))
}
