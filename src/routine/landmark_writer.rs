//! Puts a page's texts into a routine's words. What a model was not sent never stays in them: it becomes a variable,
//! or any words.

use std::collections::HashSet;

use super::LONGEST_NAME;
use super::format::{Landmark, ValueKind, Variable};
use super::look::{Look, Text, kind_of};
use super::pattern::{Pattern, Word, name_key, words};
use super::template::{ANYTHING, literal, slot, variables_in};
use crate::language::tr;
use crate::page::FieldKind;
use crate::protocol::Category;
use crate::sanitize::{ElementTarget, Vault, placeholders_in, without_placeholders};

/// A shorter value that stands openly in a label does so by chance.
const SHORTEST_EXAMPLE: usize = 3;

/// The value that a variable had when the routine was recorded.
#[derive(Clone)]
struct Example {
    name: String,
    part: Option<String>,
    value: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Varying {
    /// For what tells one element from another.
    Kept,
    /// For a message, whose values and numbers differ from run to run.
    Anything,
}

#[derive(Clone)]
pub struct LandmarkWriter<'a> {
    pub vault: &'a Vault,
    pub variables: Vec<Variable>,
    examples: Vec<Example>,
}

impl<'a> LandmarkWriter<'a> {
    pub fn new(vault: &'a Vault, variables: Vec<Variable>) -> Self {
        Self { vault, variables, examples: Vec::new() }
    }

    /// From now on, this value in a text is taken for the variable's.
    pub fn note_example(&mut self, name: &str, part: Option<&str>, value: &str) {
        self.examples.insert(0, Example { name: name.into(), part: part.map(String::from), value: value.into() });
    }

    pub fn example(&self, name: &str, part: Option<&str>) -> Option<String> {
        let example = self.examples.iter().find(|example| example.name == name && example.part.as_deref() == part);
        let default = || self.variables.iter().find(|variable| variable.name == name)?.default.clone();
        example.map(|example| example.value.clone()).or_else(default)
    }

    /// Names it after a label as it was sent, and gives that name.
    pub fn add(&mut self, sent_label: &str, category: Category, describe: impl FnOnce(&mut Variable)) -> String {
        let plain = without_placeholders(sent_label).replace(['{', '}', '|', '*'], " ");
        let plain = plain.split_whitespace().collect::<Vec<_>>().join(" ");
        let stem: String = plain.trim_matches([':', ' ', '?']).chars().take(LONGEST_NAME - 10).collect();
        let is_fit = stem.contains(char::is_alphabetic) && self.vault.residue(&stem).is_empty();
        let stem = if is_fit { stem.trim().to_owned() } else { tr!("routine-unnamed-value") };
        let is_free = |name: &String| self.variables.iter().all(|other| name_key(&other.name) != name_key(name));
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
        let mut variable = Variable::given(names.find(is_free).expect("the numbers never end"), category);
        describe(&mut variable);
        self.variables.push(variable);
        self.variables[self.variables.len() - 1].name.clone()
    }

    /// A text that is the same in every run, and that an export must not hold.
    pub fn keep(&mut self, value: &str) -> String {
        let is_it =
            |variable: &&Variable| variable.kind == ValueKind::Text && variable.default.as_deref() == Some(value);
        let known = self.variables.iter().find(is_it).map(|variable| variable.name.clone());
        let add = |variable: &mut Variable| variable.default = Some(value.into());
        slot(&known.unwrap_or_else(|| self.add(&tr!("routine-kept-value"), Category::Private, add)), None)
    }

    pub fn template(&mut self, text: Text, varying: Varying) -> String {
        self.template_with(text, varying, &self.examples.clone())
    }

    fn template_with(&mut self, Text { real, sent }: Text, varying: Varying, examples: &[Example]) -> String {
        let open: HashSet<_> = words(&without_placeholders(sent)).into_iter().map(|word| word.folded).collect();
        // A value may have become known since the text was sent.
        let is_spoilt = !self.vault.residue(sent).is_empty();
        let is_open = |word: &Word| {
            let varies = varying == Varying::Anything && word.folded.contains(char::is_numeric);
            open.contains(&word.folded) && !varies && (!is_spoilt || self.vault.residue(&word.folded).is_empty())
        };
        let all = words(real);
        let example_at = |at: usize| {
            let fits = |example: &'_ Example| {
                let own = words(&example.value);
                let there = all.get(at..at + own.len()).filter(|there| !there.is_empty())?;
                let is_telling = example.value.chars().count() >= SHORTEST_EXAMPLE || !there.iter().all(is_open);
                (is_telling && own.iter().zip(there).all(|(a, b)| a.folded == b.folded)).then_some(own.len())
            };
            examples.iter().rev().filter_map(|example| Some((fits(example)?, example))).max_by_key(|(count, _)| *count)
        };
        // A bill's amount is another next month.
        let names: Vec<_> = placeholders_in(sent).collect();
        let is_amount = !names.is_empty() && names.iter().all(|name| name.starts_with("AMOUNT_"));

        let (mut runs, mut at) = (Vec::new(), 0);
        while at < all.len() {
            let hidden = (at..all.len()).take_while(|&at| !is_open(&all[at]) && example_at(at).is_none()).count();
            let (count, example) = example_at(at).map_or((hidden, None), |(count, example)| (count, Some(example)));
            runs.extend((count > 0).then(|| (all[at].range.start..all[at + count - 1].range.end, example)));
            at += count.max(1);
        }
        let (mut template, mut start) = (String::new(), 0);
        for (range, example) in runs {
            template += &literal(&real[start..range.start]);
            template += &match example {
                Some(example) if varying == Varying::Kept => slot(&example.name, example.part.as_deref()),
                None if varying == Varying::Kept && !is_amount => self.keep(&real[range.clone()]),
                _ => ANYTHING.into(),
            };
            start = range.end;
        }
        template + &literal(&real[start..])
    }

    /// `None` where nothing tells the element from others.
    pub fn landmark(&mut self, look: &Look, target: &ElementTarget) -> Option<Landmark> {
        let takes_text = matches!(kind_of(target), Some(FieldKind::Text | FieldKind::Select | FieldKind::File));
        let examples = if takes_text { Vec::new() } else { self.examples.clone() };
        let label = self.template_with(Text::name_of(target), Varying::Kept, &examples);
        self.landmark_labelled(look, target, label, false)
    }

    /// For a line that shows this value, which is to be read into the variable.
    pub fn landmark_of_value(
        &mut self,
        look: &Look,
        line: &ElementTarget,
        name: &str,
        value: &str,
    ) -> Option<Landmark> {
        let (before, after) = line.real_name.expose().split_once(value)?;
        let mut around = |real: &str| match real.contains(char::is_alphanumeric) {
            true => self.template(Text { real, sent: &line.sent_name }, Varying::Anything),
            false => literal(real),
        };
        let (before, after) = (around(before), around(after));
        let stands_alone = ![&before, &after].iter().any(|text| text.contains(char::is_alphabetic));
        let label = [before, slot(name, None), after].concat();
        let read = Pattern::new(&label, &|_, _| None).capture(line.real_name.expose()).map(name_key);
        read.filter(|read| *read == name_key(value))?;
        self.landmark_labelled(look, line, label, stands_alone).filter(|landmark| landmark.place.is_none())
    }

    pub fn landmark_labelled(
        &mut self,
        look: &Look,
        target: &ElementTarget,
        label: String,
        needs_context: bool,
    ) -> Option<Landmark> {
        let heading = look.heading_above(target).map(|text| self.template(text, Varying::Anything));
        let plain = Landmark { role: target.node.role.into(), label, heading, ..Landmark::default() };
        let places = |writer: &Self, landmark: &Landmark| {
            let found = look.candidates(landmark, &target.node.origin, &|name, part| writer.example(name, part));
            // Of two links to one place, either will do.
            let is_twin = || found.len() == 1 && target.node.role == "link" && target.node.context.is_empty();
            let place = found.iter().position(|other| other.place == target.place).or(is_twin().then_some(0))?;
            Some((place + 1, found.len()))
        };
        // Each candidate is tried on a copy, so that only the chosen one's variables stay.
        let mut tried: Vec<_> = (look.neighbours(target).into_iter())
            .filter_map(|text| {
                let mut writer = self.clone();
                let context = Some(writer.template(text, Varying::Kept));
                let follows_row = context
                    .iter()
                    .flat_map(|context| variables_in(context))
                    .any(|(name, _)| writer.examples.iter().any(|example| example.name == name));
                let landmark = Landmark { context, ..plain.clone() };
                let place = places(&writer, &landmark)?;
                let adds = writer.variables.len() - self.variables.len();
                Some(((!follows_row, place.1, adds), place, landmark, writer))
            })
            .collect();
        tried.sort_by_key(|(rank, ..)| *rank);
        let alone = places(self, &plain);
        let wants_context =
            needs_context || !target.node.context.is_empty() || alone.is_none_or(|(_, count)| count > 1);
        let (place, landmark) = match tried.into_iter().next() {
            Some(((is_fixed, ..), place, landmark, writer))
                if wants_context || (!is_fixed && target.node.cell.is_some()) =>
            {
                *self = writer;
                (place, landmark)
            }
            _ => (alone.filter(|_| !needs_context)?, plain),
        };
        Some(Landmark { place: Some(place).filter(|(_, count)| *count > 1), ..landmark })
    }
}
