//! A routine as a list of plain steps, in the user's language.

use super::format::{Exported, Landmark, Routine, Source, Step, Variable, Verb};
use crate::language::tr;

impl Landmark {
    fn in_words(&self) -> String {
        let name = if self.label.is_empty() { tr!("do-unnamed") } else { format!("“{}”", self.label) };
        let name = match &self.context {
            Some(context) => tr!("step-beside", target = name, context),
            None => name,
        };
        match self.place {
            Some((place, all)) => tr!("step-place", target = name, place, all),
            None => name,
        }
    }
}

impl Step {
    /// What it does, on one line, so that a page's text cannot pass for another step.
    pub fn action_in_words(&self) -> String {
        let target = self.target.as_ref().map(Landmark::in_words).unwrap_or_default();
        let words = match &self.verb {
            Verb::Click => tr!("do-click", target),
            Verb::DoubleClick => tr!("do-double-click", target),
            Verb::Hover => tr!("do-hover", target),
            Verb::Fill { .. } if self.target.as_ref().is_some_and(|target| target.role == "radio") => {
                tr!("step-choose", target)
            }
            Verb::Fill { text } => tr!("step-fill", target, text),
            Verb::Append { text } => tr!("do-append", text, target),
            Verb::Press { key } if target.is_empty() => tr!("do-press", key),
            Verb::Press { key } => tr!("do-within", action = tr!("do-press", key), target),
            Verb::Drag { onto } => tr!("do-drag", target, onto = onto.in_words()),
            Verb::Open { address } => tr!("do-navigate", url = address),
            Verb::Back => tr!("do-back"),
            Verb::Forward => tr!("do-forward"),
            Verb::SwitchTab { place } => tr!("do-switch-tab", tab = place),
            Verb::CloseTab { place } => tr!("do-close-tab", tab = place),
            Verb::Upload { file } => tr!("step-upload", file = format!("{{{file}}}"), target),
            Verb::Download => tr!("do-download", target),
            Verb::Read { .. } => tr!("step-read", target),
            Verb::Query { sql, into, .. } => tr!("step-compute", name = format!("{{{into}}}"), sql),
            Verb::Collect { .. } => tr!("do-collect", target),
            Verb::Export { what: Exported::Table(_) | Exported::Variable(_), format } => {
                tr!("do-export", format = format.name())
            }
            Verb::HandOver if target.is_empty() => tr!("step-hand-over"),
            Verb::HandOver => tr!("step-hand-over-field", target),
        };
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// With what is to follow from it.
    pub fn in_words(&self) -> String {
        let place = self.destination.as_ref().or(self.origin.as_ref());
        let remarks = [
            self.optional.then(|| tr!("step-optional")),
            place.map(|origin| tr!("step-elsewhere", origin)),
            self.confirms.as_ref().map(|text| tr!("step-confirms", text)),
            self.expects.as_ref().map(|text| tr!("step-expects", text)),
        ];
        let words = remarks.into_iter().flatten().fold(self.action_in_words(), |words, remark| words + "; " + &remark);
        words.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl Variable {
    pub fn source_in_words(&self) -> String {
        match (&self.source, &self.default) {
            (Source::Profile { person, field }, _) => tr!("variable-of-profile", person, field),
            (Source::Step, _) => tr!("variable-of-step"),
            (Source::Given, Some(value)) => tr!("variable-with-default", value),
            (Source::Given, None) if self.optional => tr!("variable-optional"),
            (Source::Given, None) => tr!("variable-given"),
        }
    }
}

impl Routine {
    pub fn steps_in_words(&self) -> Vec<String> {
        self.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {}", step.in_words())).collect()
    }
}
