//! Where each written value came from: the goal, the user's hand, the profile, the page or a query.

use super::Recording;
use crate::detect::text::{FieldPurpose, field_purpose};
use crate::guard;
use crate::language::tr;
use crate::page::{Examined, Field, FieldKind, Raw};
use crate::protocol::Category;
use crate::routine::format::{Source, Step, ValueKind, Variable, Verb};
use crate::routine::look::kind_of;
use crate::routine::pattern::words;
use crate::routine::template::{literal, slot};
use crate::sanitize::{ElementTarget, ValueFacts, is_placeholder, placeholder_tokens, placeholders_in};

/// In the label of a field that takes the last one's value again.
const REPEATS: [&str; 7] = ["confirm", "confirmation", "again", "repeat", "re", "retype", "पुष्टि"];

/// A field that has been written.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    target: &'a ElementTarget,
    examined: &'a Examined,
}

impl Written<'_> {
    /// As it was sent, without the field's hint.
    fn label(&self) -> &str {
        let (name, hint) = (&*self.target.sent_name, self.field().map_or("", |field| field.hint.expose()));
        let with_hint =
            name.rsplit_once(" (").filter(|_| !hint.is_empty() && !self.target.real_name.expose().contains(hint));
        match self.target.node.role {
            "radio" => &self.target.sent_context,
            _ => with_hint.map_or(name, |(label, _)| label),
        }
    }

    fn field(&self) -> Option<&Field> {
        self.examined.info.field.as_ref()
    }

    /// Only a form that marks some fields as required says that the others are not.
    fn is_optional(&self) -> bool {
        let is_starred = |label: &str| label.contains('*');
        let is_required = self.target.node.states.contains(&"required") || is_starred(self.target.real_name.expose());
        let mut others = self.examined.info.entries.iter();
        !is_required && others.any(|entry| entry.required || is_starred(entry.label.expose()))
    }

    fn describe(&self, variable: &mut Variable, value: &str) {
        let Some(field) = self.field() else { return };
        variable.kind = match field.kind {
            FieldKind::Toggle if self.target.node.role != "radio" => ValueKind::Tick,
            FieldKind::Toggle | FieldKind::Select => ValueKind::Choice,
            FieldKind::File => ValueKind::File,
            _ if field.input_type == "date" || variable.category == Category::Dob => ValueKind::Date,
            _ => ValueKind::Text,
        };
        let is_code = value.len() > 1 && value.starts_with('0') && value.bytes().all(|byte| byte.is_ascii_digit());
        variable.digits = (is_code && variable.category != Category::Phone).then_some(value.len());
        (variable.optional, variable.max_length) = (self.is_optional(), field.max_length);
    }
}

impl Recording<'_> {
    /// Before any step, since a link may be named after a value that is typed only later.
    pub(super) fn name_goals_values(&mut self) {
        let trail = self.trail;
        for (at, (look, all)) in trail.looks.iter().enumerate() {
            for done in all.iter().filter(|done| !done.by_hand && !done.written.is_empty()) {
                for (examined, text) in done.targets.iter().zip(done.action.texts()) {
                    let facts = placeholders_in(text).next().and_then(|name| self.sanitizer.facts_of(name));
                    if let Some(target) = look.target(examined.handle)
                        && is_placeholder(text)
                        && facts.is_some_and(|facts| facts.is_from_goal)
                    {
                        self.text(at, text, Some(Written { target, examined }));
                    }
                }
            }
        }
        for name in self.sanitizer.goals_placeholders() {
            let has_parts =
                self.named.keys().any(|key| key.strip_prefix(&name).is_some_and(|rest| rest.starts_with('.')));
            if !has_parts {
                self.text(0, &name, None);
            }
        }
    }

    /// `None` where an earlier step writes the same field, and has become this one.
    pub(super) fn write(
        &mut self,
        at: usize,
        target: &ElementTarget,
        examined: &Examined,
        (text, held): (&str, &Raw),
        by_hand: bool,
    ) -> Option<Step> {
        let (look, written) = (self.look(at), Written { target, examined });
        let is_radio = target.node.role == "radio";
        let held = if is_radio { target.real_name.expose() } else { held.expose() };
        if target.user_only || guard::is_for_the_user(&examined.info) {
            let landmark = self.writer.landmark(look, target);
            let is_again = self.typed.insert(examined.handle, String::new()).is_some();
            return (!is_again).then(|| self.step_on(Verb::HandOver, target, landmark));
        }
        let facts = placeholders_in(text).next().and_then(|name| self.sanitizer.facts_of(name)).filter(|_| !by_hand);
        let is_given = facts.is_some_and(|facts| facts.is_from_goal || facts.in_profile.is_some());
        let text = match kind_of(target) {
            Some(FieldKind::Text) if by_hand => self.typed_text(written, held)?,
            Some(FieldKind::Text) if self.stands_in_goal(text) => self.choice(written, held),
            Some(FieldKind::Text) => self.text(at, text, Some(written)),
            _ if is_given => self.text(at, text, Some(written)),
            _ => self.choice(written, held),
        };
        let landmark = match is_radio {
            true => self.radio_landmark(at, target, &text),
            false => self.writer.landmark(look, target),
        };
        Some(self.step_on(Verb::Fill { text }, target, landmark))
    }

    /// A click on a radio button, a checkbox or a list's option chooses a value, which a row may want otherwise.
    pub(super) fn choice_by_click(&mut self, at: usize, target: &ElementTarget) -> Option<Step> {
        let (look, all) = &self.trail.looks[at];
        let examined = all.iter().flat_map(|done| &done.targets).find(|one| one.handle == target.node.handle)?;
        if kind_of(target) == Some(FieldKind::Toggle) {
            let ticked = (target.node.checked != Some(true)).to_string();
            return self.write(at, target, examined, (&ticked, &ticked.as_str().into()), false);
        }
        let opener =
            self.steps[..=at].iter().flatten().flatten().next_back().filter(|step| step.verb == Verb::Click)?;
        let list = opener.target.clone().filter(|list| list.role == "combobox" && target.node.role == "option")?;
        let name = self.writer.add(&list.label, Category::Private, |variable| {
            (variable.kind, variable.default) = (ValueKind::Choice, Some(target.real_name.expose().into()))
        });
        let landmark = self.writer.landmark_labelled(look, target, slot(&name, None), false);
        Some(self.step_on(Verb::Click, target, landmark))
    }

    /// Its label is the value, so it is known by its group.
    fn radio_landmark(&mut self, at: usize, target: &ElementTarget, text: &str) -> Option<crate::routine::Landmark> {
        let mut writer = self.writer.clone();
        let label = literal(target.real_name.expose());
        let landmark = writer.landmark_labelled(self.look(at), target, label, false)?;
        self.writer = writer;
        Some(crate::routine::Landmark { label: text.into(), ..landmark })
    }

    fn stands_in_goal(&self, text: &str) -> bool {
        let spaced = |text: &str| words(text).into_iter().fold(" ".to_owned(), |all, word| all + &word.folded + " ");
        let mut goals = self.sanitizer.goals_as_sent();
        placeholders_in(text).next().is_none()
            && !text.is_empty()
            && goals.any(|goal| spaced(goal).contains(&spaced(text)))
    }

    /// A value that is used again unless a run gives another.
    fn choice(&mut self, written: Written, value: &str) -> String {
        let name = self.writer.add(written.label(), Category::Private, |variable| {
            written.describe(variable, value);
            variable.default = Some(value.into());
        });
        if kind_of(written.target) == Some(FieldKind::Text) {
            self.writer.note_example(&name, None, value);
        }
        slot(&name, None)
    }

    fn typed_text(&mut self, written: Written, value: &str) -> Option<String> {
        if let Some(name) = self.typed.get(&written.examined.handle) {
            self.writer.note_example(name, None, value);
            return None;
        }
        if value.is_empty() {
            return Some(String::new());
        }
        let repeats = words(written.label()).iter().any(|word| REPEATS.contains(&word.folded.as_str()));
        let earlier =
            self.typed.values().find(|name| repeats && self.writer.example(name, None).as_deref() == Some(value));
        let name = earlier.cloned().unwrap_or_else(|| {
            let category = match written.field().map(|field| field_purpose(field, written.examined.info.name())) {
                Some(FieldPurpose::Personal(category)) if category.has_placeholder() => category,
                _ => Category::Private,
            };
            let source = self.sanitizer.vault.place_in_profile(value);
            self.writer.add(written.label(), category, |variable| {
                written.describe(variable, value);
                variable.source = source.map_or(Source::Given, |(person, field)| Source::Profile { person, field });
            })
        });
        self.writer.note_example(&name, None, value);
        self.typed.insert(written.examined.handle, name.clone());
        Some(slot(&name, None))
    }

    pub(super) fn file(&mut self, target: &ElementTarget) -> String {
        self.writer.add(&target.sent_name, Category::Private, |variable| variable.kind = ValueKind::File)
    }

    pub(super) fn result(&mut self, placeholder: &str) -> String {
        let name = self.writer.add(&tr!("query-result"), Category::Text, |variable| variable.source = Source::Step);
        self.named.insert(placeholder.into(), name.clone());
        name
    }

    /// A planner's text, with a variable for each placeholder.
    pub(super) fn text(&mut self, at: usize, text: &str, field: Option<Written>) -> String {
        let (mut template, mut start) = (String::new(), 0);
        for token in placeholder_tokens(text) {
            let Some(facts) = self.sanitizer.facts_of(token.name) else { continue };
            template += &self.own_words(&text[start..token.range.start]);
            template += &self.variable(at, &text[token.range.clone()], facts, field.filter(|_| is_placeholder(text)));
            start = token.range.end;
        }
        template + &self.own_words(&text[start..])
    }

    /// A planner can spell out a value that it was allowed to see.
    fn own_words(&mut self, text: &str) -> String {
        if self.sanitizer.vault.residue(text).is_empty() { literal(text) } else { self.writer.keep(text) }
    }

    /// `placeholder` may have a part.
    fn variable(&mut self, at: usize, placeholder: &str, facts: ValueFacts, field: Option<Written>) -> String {
        let (whole, part) =
            placeholder.split_once('.').map_or((placeholder, None), |(whole, part)| (whole, Some(part)));
        let real = |placeholder: &str| self.sanitizer.vault.for_user(placeholder).expose().to_owned();
        // A list has columns for the first and the last name, where a goal has one name.
        let stands_alone = facts.is_from_goal
            && matches!(facts.category, Category::Name | Category::Address)
            && !matches!(part, Some("upper" | "lower"))
            && field.is_some()
            && !self.named.contains_key(whole);
        let (key, part) = if stands_alone { (placeholder, None) } else { (whole, part) };
        if !self.named.contains_key(key) {
            let label = field.filter(|_| part.is_none()).map(|field| field.label().to_owned());
            let of_kind = || tr!(&format!("category-{}", facts.category));
            let label = label.or(facts.in_profile.clone().map(|(_, field)| field)).unwrap_or_else(of_kind);
            let name = self.writer.add(&label, facts.category, |variable| {
                field.filter(|_| part.is_none()).inspect(|field| field.describe(variable, &real(key)));
                if let Some((person, field)) = facts.in_profile.clone().filter(|_| !facts.is_from_goal) {
                    variable.source = Source::Profile { person, field };
                }
            });
            if !facts.is_from_goal && facts.in_profile.is_none() {
                self.read_from_page(at, whole, &name);
            }
            self.writer.note_example(&name, None, &real(key));
            self.named.insert(key.into(), name);
        }
        let name = self.named[key].clone();
        if part.is_some() {
            self.writer.note_example(&name, part, &real(placeholder));
        }
        slot(&name, part)
    }
}
