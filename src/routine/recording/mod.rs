//! Makes a routine of a task's trail.

mod results;
mod values;

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::guard::{self, Reach};
use crate::page::{Examined, Handle, Origin};
use crate::protocol::Action;
use crate::routine::RoutineError;
use crate::routine::format::{Exported, Landmark, Routine, Step, Verb};
use crate::routine::landmark_writer::{LandmarkWriter, Varying};
use crate::routine::look::{Look, Text};
use crate::routine::trail::{Done, Trail};
use crate::sanitize::{ElementTarget, Sanitizer, has_placeholder};

static TABLE_ID: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)'[^']*'|\bt[0-9]+\b").expect("a valid pattern"));

/// A query with each table's id replaced.
pub fn renumbered(sql: &str, mut replace: impl FnMut(&str) -> String) -> String {
    let one = |found: &Captures| if found[0].starts_with('\'') { found[0].into() } else { replace(&found[0]) };
    TABLE_ID.replace_all(sql, one).into()
}

pub struct Recording<'a> {
    trail: &'a Trail,
    sanitizer: &'a Sanitizer,
    writer: LandmarkWriter<'a>,
    origin: Origin,
    /// For each look, the values that are read from it and then the steps that are taken on it.
    steps: Vec<[Vec<Step>; 2]>,
    /// The variable of each placeholder.
    named: HashMap<String, String>,
    /// The text of each field that the user has written by hand.
    typed: HashMap<Handle, String>,
}

impl<'a> Recording<'a> {
    /// The routine has no name yet.
    pub fn of(trail: &'a Trail, sanitizer: &'a Sanitizer) -> Result<Routine, RoutineError> {
        if trail.is_too_long {
            return Err(RoutineError::TooLong);
        }
        let first = trail.looks.iter().position(|(look, _)| !look.origin.is_opaque()).ok_or(RoutineError::NoSteps)?;
        let start = &trail.looks[first].0;
        let mut recording = Self {
            trail,
            sanitizer,
            writer: LandmarkWriter::new(&sanitizer.vault, Vec::new()),
            origin: start.origin.clone(),
            steps: vec![Default::default(); trail.looks.len()],
            named: HashMap::new(),
            typed: HashMap::new(),
        };
        recording.name_goals_values();
        for (at, (_, all)) in trail.looks.iter().enumerate().skip(first) {
            for (done, is_last) in all.iter().zip((1..).map(|count| count == all.len())) {
                let mut steps = recording.steps_of(at, done);
                let after = trail.looks.get(at + 1).filter(|_| is_last);
                if let Some(step) = steps.last_mut() {
                    recording.note_effect(step, at, done, after.map(|(look, _)| look));
                }
                recording.steps[at][1].extend(steps);
            }
        }
        recording.read_results();
        let mut steps: Vec<_> = recording.steps.into_iter().flatten().flatten().collect();
        pass_over_sign_in(&mut steps, &mut recording.writer);
        let routine = Routine {
            address: start.url.expose().into(),
            shared_address: up_to_a_placeholder(&start.sent_url),
            variables: recording.writer.variables,
            steps,
            ..Routine::default()
        };
        routine.checked()
    }

    fn look(&self, at: usize) -> &'a Look {
        &self.trail.looks[at].0
    }

    fn step_on(&self, verb: Verb, target: &ElementTarget, landmark: Option<Landmark>) -> Step {
        let origin = Some(&target.node.origin).filter(|origin| !origin.matches(&self.origin));
        // Only a person can find it again.
        let verb = if landmark.is_some() { verb } else { Verb::HandOver };
        Step { origin: origin.map(|origin| origin.as_str().into()), ..Step::new(verb, landmark) }
    }

    fn steps_of(&mut self, at: usize, done: &Done) -> Vec<Step> {
        let look = self.look(at);
        let targets: Vec<_> = done.targets.iter().map(|examined| look.target(examined.handle)).collect();
        let place = |id: &str| look.tabs.iter().position(|tab| format!("t{tab}") == id).map_or(0, |place| place + 1);
        let verb = match &done.action {
            Action::Type { .. } | Action::Select { .. } | Action::Set { .. } | Action::Fill { .. } => {
                let fields = targets.into_iter().zip(&done.targets).zip(done.action.texts()).zip(&done.written);
                let write = |(((target, examined), text), held): (((Option<_>, _), &String), _)| {
                    let Some(target) = target else { return Some(Step::new(Verb::HandOver, None)) };
                    self.write(at, target, examined, (text, held), done.by_hand)
                };
                return fields.filter_map(write).collect();
            }
            Action::Click { .. }
                if let [Some(target)] = targets[..]
                    && let Some(step) = self.choice_by_click(at, target) =>
            {
                return vec![step];
            }
            Action::Click { .. } => Verb::Click,
            Action::DoubleClick { .. } => Verb::DoubleClick,
            Action::Hover { .. } => Verb::Hover,
            Action::Download { .. } => Verb::Download,
            Action::Press { key, .. } => Verb::Press { key: *key },
            Action::Append { text, .. } => Verb::Append { text: self.text(at, text, None) },
            Action::Upload { .. } if let [Some(target)] = targets[..] => Verb::Upload { file: self.file(target) },
            Action::Drag { .. } => match targets[1].and_then(|onto| self.writer.landmark(look, onto)) {
                Some(onto) => Verb::Drag { onto },
                None => Verb::HandOver,
            },
            Action::Navigate { url } => return vec![self.opening(at, url, done.by_hand)],
            Action::Back => Verb::Back,
            Action::Forward => Verb::Forward,
            Action::SwitchTab { tab_id } => Verb::SwitchTab { place: place(tab_id) },
            Action::CloseTab { tab_id } => Verb::CloseTab { place: place(tab_id) },
            Action::Query { sql } => self.query(at, sql, done.result.as_deref().unwrap_or_default()),
            Action::Collect { source, .. } => Verb::Collect { table: self.headings(look, source) },
            Action::Export { source, format } => {
                let result = self.named.get(source.trim()).cloned().map(Exported::Variable);
                let what = result.unwrap_or_else(|| Exported::Table(self.headings(look, source)));
                Verb::Export { what, format: *format }
            }
            // A passage is another in each run.
            Action::AskHuman { .. } | Action::Replace { .. } | Action::Upload { .. } => Verb::HandOver,
            _ => return Vec::new(),
        };
        vec![match targets.first() {
            Some(Some(target)) if verb != Verb::HandOver && matches!(target.node.handle, Handle::Dom { .. }) => {
                let is_captcha = guard::is_for_the_user(&done.targets[0].info) && verb == Verb::Click;
                let landmark = self.writer.landmark(look, target);
                self.step_on(if is_captcha { Verb::HandOver } else { verb }, target, landmark)
            }
            Some(None) if matches!(verb, Verb::Press { .. }) => Step::new(verb, None),
            Some(_) => Step::new(Verb::HandOver, None),
            None => Step::new(verb, None),
        }]
    }

    fn opening(&mut self, at: usize, written: &str, by_hand: bool) -> Step {
        let real = if by_hand { written.into() } else { self.sanitizer.vault.for_user(written) };
        let url = url::Url::parse(self.look(at).url.expose()).and_then(|base| base.join(real.expose()));
        let origin = url.map(|url| Origin::of(url.as_str())).unwrap_or_default();
        let address = if by_hand { self.writer.keep(written) } else { self.text(at, written, None) };
        let destination = (!origin.matches(&self.origin)).then(|| origin.as_str().into());
        Step { destination, ..Step::new(Verb::Open { address }, None) }
    }

    fn query(&mut self, at: usize, sql: &str, result: &str) -> Verb {
        let mut ids = Vec::new();
        let sql = renumbered(sql, |id| {
            let id = id.to_lowercase();
            let place = ids.iter().position(|known| *known == id).unwrap_or(ids.len());
            ids.extend((place == ids.len()).then_some(id));
            format!("t{}", place + 1)
        });
        let tables = ids.iter().map(|id| self.headings(self.look(at), id)).collect();
        Verb::Query { sql: self.text(at, &sql, None), tables, into: self.result(result) }
    }

    fn headings(&mut self, look: &Look, id: &str) -> Vec<String> {
        let headings = look.tables.get(&id.trim().to_lowercase()).into_iter().flatten();
        headings
            .map(|(real, sent)| self.writer.template(Text { real: real.expose(), sent }, Varying::Anything))
            .collect()
    }

    fn note_effect(&mut self, step: &mut Step, at: usize, done: &Done, after: Option<&Look>) {
        let (look, examined) = (self.look(at), done.targets.last());
        let Reach { sends, destination } = guard::reach_of(&done.action, examined);
        let opens_a_page = examined.is_none_or(|examined| examined.info.opens_a_page());
        let has_reloaded = after.is_some_and(|after| after.top_frame != look.top_frame) && !opens_a_page;
        step.sends = step.verb != Verb::HandOver && (sends || has_reloaded || done.confirms.is_some());
        let own = examined.map_or(&self.origin, |examined| &examined.origin);
        let led_to = after.map(|after| after.origin.clone()).filter(|origin| !origin.matches(&look.origin));
        let other = destination.filter(|origin| !origin.matches(own)).or(led_to).filter(|origin| !origin.is_opaque());
        step.destination = step.destination.take().or(other.map(|origin| origin.as_str().into()));
        step.confirms = (done.confirms.as_ref().map(|text| text.expose()))
            .map(|real| self.writer.template(Text { real, sent: real }, Varying::Anything));
        step.optional |= !step.sends && examined.is_some_and(dismisses_a_notice);
        if matches!(step.verb, Verb::Click | Verb::DoubleClick | Verb::Press { .. }) && !step.optional {
            step.expects = after.and_then(|after| self.news(look, after, step.sends));
        }
    }
}

/// A cookie notice comes once.
fn dismisses_a_notice(examined: &Examined) -> bool {
    let around = &examined.info.surroundings;
    let says_cookie =
        |line: &crate::page::Raw| ["cookie", "कुकी"].iter().any(|word| line.expose().to_lowercase().contains(word));
    examined.info.role == "button" && around.question.iter().chain(&examined.info.names).any(says_cookie)
}

/// A user who is still signed in is not asked again, so a sign-in at the start need not be there. Its name is the same
/// for every row.
fn pass_over_sign_in(steps: &mut [Step], writer: &mut LandmarkWriter) {
    let Some(sent) = steps.iter().position(|step| step.sends && !matches!(step.verb, Verb::Fill { .. })) else {
        return;
    };
    let form = &mut steps[..=sent];
    let has_secret = form.iter().any(|step| step.verb == Verb::HandOver && step.target.is_some());
    if has_secret && form[sent].target.as_ref().is_some_and(|button| guard::signs_in(&button.label)) {
        for step in form {
            (step.optional, step.expects) = (true, None);
            for (name, _) in step.variables() {
                let example = writer.example(name, None);
                writer
                    .variables
                    .iter_mut()
                    .filter(|one| one.name == name)
                    .for_each(|one| one.default = example.clone());
            }
        }
    }
}

fn up_to_a_placeholder(sent_url: &str) -> String {
    let open: Vec<_> =
        sent_url.split('/').take_while(|segment| !has_placeholder(segment) && !segment.contains('[')).collect();
    Some(open.join("/")).filter(|address| !Origin::of(address).is_opaque()).unwrap_or_default()
}
