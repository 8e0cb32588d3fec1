//! A routine as it is stored. Its labels and texts are templates.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use url::Url;

use super::pattern::name_key;
use super::template::{Piece, pieces, variables_in};
use super::{LONGEST_NAME, MOST_STEPS, RoutineError};
use crate::detect::text::identifier_in;
use crate::page::Origin;
use crate::protocol::{Category, ExportFormat, Key};
use crate::sanitize::{Owner, ProfileValue};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Routine {
    /// Random. It names the journal's file.
    pub id: String,
    pub name: String,
    /// Where each run begins.
    pub address: String,
    /// As much of it as a model may see, which is what an export has.
    pub shared_address: String,
    pub variables: Vec<Variable>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Variable {
    pub name: String,
    #[serde(default)]
    pub source: Source,
    #[serde(default)]
    pub kind: ValueKind,
    /// It decides how the value is checked, and how it is spelled for a field.
    pub category: Category,
    /// For when a run gives none. It is never exported.
    pub default: Option<String>,
    /// A row may leave it empty.
    #[serde(default)]
    pub optional: bool,
    pub max_length: Option<usize>,
    /// Set where the recorded value began with a zero, which a spreadsheet drops.
    pub digits: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ValueSource"))]
#[serde(tag = "from", rename_all = "kebab-case")]
pub enum Source {
    /// By a row, or else by the user.
    #[default]
    Given,
    Profile {
        person: String,
        field: String,
    },
    /// A step reads it from the page, or computes it.
    Step,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ValueKind {
    #[default]
    Text,
    Date,
    Choice,
    Tick,
    File,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    #[serde(flatten)]
    pub verb: Verb,
    pub target: Option<Landmark>,
    /// Of the target's frame, where that is not the origin of the routine's address.
    pub origin: Option<String>,
    /// It submits a form, or has some other consequence.
    #[serde(default)]
    pub sends: bool,
    /// Where it leads or sends its form, if not to its own origin.
    pub destination: Option<String>,
    /// The question that the page then asks. It is never exported.
    pub confirms: Option<String>,
    /// A line that the page then shows.
    pub expects: Option<String>,
    /// It is passed over where its target is not there, as a sign-in's steps are.
    #[serde(default)]
    pub optional: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Verb {
    Click,
    DoubleClick,
    Hover,
    /// Types, chooses or ticks.
    Fill { text: String },
    Append { text: String },
    Press { #[cfg_attr(test, ts(type = "string"))] key: Key },
    Drag { onto: Landmark },
    Open { address: String },
    Back,
    Forward,
    /// Counted from 1, among the tabs that the first has opened.
    SwitchTab { place: usize },
    CloseTab { place: usize },
    Upload { file: String },
    Download,
    /// The target's label has this variable in the place of the value.
    Read { into: String },
    /// The headings of `t1`, `t2` and so on.
    Query { sql: String, tables: Vec<Vec<String>>, into: String },
    Collect { table: Vec<String> },
    Export { what: Exported, #[cfg_attr(test, ts(type = "string"))] format: ExportFormat },
    /// The user does it. Its target is the field of a secret, if it is about one.
    HandOver,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Exported {
    /// By its headings.
    Table(Vec<String>),
    Variable(String),
}

/// An element, by what a person would know it by.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Landmark {
    pub role: String,
    pub label: String,
    /// A text that must stand with it: its group's question, a cell of its row, or a value's label.
    pub context: Option<String>,
    /// The heading above it, which decides between elements that are otherwise alike.
    pub heading: Option<String>,
    /// Which it is of how many, where nothing else tells them apart.
    pub place: Option<(usize, usize)>,
}

impl Variable {
    pub fn given(name: String, category: Category) -> Self {
        let (source, kind) = Default::default();
        Self { name, source, kind, category, default: None, optional: false, max_length: None, digits: None }
    }

    pub fn in_profile<'a>(&self, profile: &'a [ProfileValue]) -> Option<&'a ProfileValue> {
        let Source::Profile { person, field } = &self.source else { return None };
        profile.iter().find(|value| value.owner.key() == person && value.label == *field)
    }
}

impl Landmark {
    fn templates(&self) -> impl Iterator<Item = &String> {
        [&self.label].into_iter().chain(&self.context).chain(&self.heading)
    }
}

impl Step {
    pub fn new(verb: Verb, target: Option<Landmark>) -> Self {
        let (origin, destination, confirms, expects) = Default::default();
        Self { verb, target, origin, sends: false, destination, confirms, expects, optional: false }
    }

    pub fn templates(&self) -> impl Iterator<Item = &String> {
        let own: Vec<_> = match &self.verb {
            Verb::Fill { text } | Verb::Append { text } | Verb::Open { address: text } => vec![text],
            Verb::Query { sql, tables, .. } => tables.iter().flatten().chain([sql]).collect(),
            Verb::Collect { table } | Verb::Export { what: Exported::Table(table), .. } => table.iter().collect(),
            Verb::Drag { onto } => onto.templates().collect(),
            _ => Vec::new(),
        };
        own.into_iter().chain(self.target.iter().flat_map(Landmark::templates)).chain(&self.expects)
    }

    /// Each with the part of it that is used.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let named = match &self.verb {
            Verb::Upload { file: name } | Verb::Read { into: name } | Verb::Query { into: name, .. } => Some(name),
            Verb::Export { what: Exported::Variable(name), .. } => Some(name),
            _ => None,
        };
        self.templates().flat_map(|template| variables_in(template)).chain(named.map(|name| (name.as_str(), None)))
    }

    fn needs_target(&self) -> bool {
        use Verb::*;
        let is_of_page = matches!(self.verb, Open { .. } | Back | Forward | SwitchTab { .. } | CloseTab { .. });
        !is_of_page && !matches!(self.verb, Press { .. } | Query { .. } | Export { .. } | HandOver)
    }
}

impl Routine {
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.name == name)
    }

    /// Those that a row can give.
    pub fn inputs(&self) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(|variable| variable.source != Source::Step)
    }

    pub fn start(&self) -> Result<Url, RoutineError> {
        let url = Url::parse(&self.address).ok().filter(|_| !Origin::of(&self.address).is_opaque());
        url.ok_or(RoutineError::NoAddress)
    }

    pub fn origin_of(&self, step: &Step) -> Origin {
        Origin::of(step.origin.as_ref().unwrap_or(&self.address))
    }

    /// Wherever it works or sends something.
    pub fn origins(&self) -> Vec<Origin> {
        let others = self.steps.iter().flat_map(|step| step.origin.iter().chain(&step.destination));
        let mut seen = HashSet::new();
        let all = [&self.address].into_iter().chain(others).map(|address| Origin::of(address));
        all.filter(|origin| !origin.is_opaque() && seen.insert(origin.as_str().to_owned())).collect()
    }

    /// Whether the site may keep something once this step is done. A script's button need not say that it does.
    pub fn commits(&self, index: usize) -> bool {
        let step = &self.steps[index];
        let follows_writing = self.steps[..index].iter().any(|earlier| matches!(earlier.verb, Verb::Fill { .. }));
        let is_button = step.target.as_ref().is_some_and(|target| target.role == "button");
        let activates = |verb: &Verb| matches!(verb, Verb::Click | Verb::DoubleClick | Verb::Press { .. });
        let is_last = !self.steps[index + 1..].iter().any(|later| activates(&later.verb));
        match step.verb {
            Verb::HandOver => follows_writing && !step.optional,
            Verb::Fill { .. } => step.sends && is_last,
            _ if activates(&step.verb) && follows_writing && (is_button || is_last) => true,
            _ => step.sends && !step.optional,
        }
    }

    /// For one that has been edited or imported. Variables that no step uses are dropped.
    pub fn checked(mut self) -> Result<Self, RoutineError> {
        match self.steps.len() {
            0 => return Err(RoutineError::NoSteps),
            1..=MOST_STEPS => {}
            _ => return Err(RoutineError::TooLong),
        }
        if !self.address.is_empty() {
            self.start()?;
        }
        let mut keys = HashSet::new();
        for Variable { name, category, .. } in &self.variables {
            let is_plain = !name.contains(['{', '}', '|']) && name.trim() == name && name != "*";
            let fits = (1..=LONGEST_NAME).contains(&name.chars().count()) && category.has_placeholder();
            if !is_plain || !fits || !keys.insert(name_key(name)) {
                return Err(RoutineError::BadVariable(name.clone()));
            }
        }
        for (step, number) in self.steps.iter().zip(1..) {
            if let Some((name, _)) = step.variables().find(|(name, _)| self.variable(name).is_none()) {
                return Err(RoutineError::UnknownVariable { step: number, name: name.into() });
            }
            if step.needs_target() && step.target.is_none() {
                return Err(RoutineError::NoTarget(number));
            }
        }
        let used: HashSet<_> = self.steps.iter().flat_map(Step::variables).map(|(name, _)| name).collect();
        self.variables.retain(|variable| used.contains(variable.name.as_str()));
        Ok(self)
    }

    /// A copy without any value. Recording leaves none in a step's own words, but editing may have.
    pub fn for_sharing(&self, profile: &[ProfileValue]) -> Result<Self, RoutineError> {
        let known: Vec<_> =
            profile.iter().filter(|value| value.is_distinctive).map(|value| name_key(value.value.expose())).collect();
        let is_personal = |text: &str| {
            let (key, is_address) = (name_key(text), |word: &str| word.trim_matches('@').contains('@'));
            identifier_in(text, &[]).is_some()
                || text.split(' ').any(is_address)
                || key.split(|letter: char| !letter.is_numeric()).any(|digits| digits.chars().count() >= LONG_NUMBER)
                || known.iter().any(|value| value.len() >= SHORTEST_KNOWN && key.contains(value))
        };
        let holds_value = |step: &Step| {
            let mut pieces = step.templates().flat_map(|template| pieces(template));
            pieces.any(|piece| matches!(piece, Piece::Text(text) if is_personal(text)))
        };
        if let Some(index) = self.steps.iter().position(holds_value) {
            return Err(RoutineError::HoldsValue(index + 1));
        }
        let name = if is_personal(&self.name) { String::new() } else { self.name.clone() };
        let mut shared = Self { id: String::new(), name, address: self.shared_address.clone(), ..self.clone() };
        shared.steps.iter_mut().for_each(|step| step.confirms = None);
        let is_relative =
            |person: &str| profile.iter().any(|value| matches!(&value.owner, Owner::Relative(key) if key == person));
        for variable in &mut shared.variables {
            variable.default = None;
            if matches!(&variable.source, Source::Profile { person, .. } if !is_relative(person)) {
                variable.source = Source::Given;
            }
        }
        Ok(shared)
    }
}

/// A phone's or an account's has at least so many digits.
const LONG_NUMBER: usize = 9;
/// A shorter value stands inside ordinary words.
const SHORTEST_KNOWN: usize = 6;
