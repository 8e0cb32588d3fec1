//! Takes a row's steps through the guard. No page is sanitized, since no planner sees one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::row_state::{Halt, RowRun};
use crate::agent::execution::{ActionResult, NotExecuted};
use crate::agent::local_page::LocalPage;
use crate::agent::task_error::failed;
use crate::agent::{Event, OrFinish, Stage, StepForUser, Task, lock};
use crate::guard::{Mode, Objection, RecordedStep, Refusal, shown_errors, tells_of_failure};
use crate::language::{sentence, tr};
use crate::page::{ActionError, FieldKind, Raw};
use crate::protocol::{Action, Category, FieldText};
use crate::routine::{Exported, Landmark, Look, Misfit, Pattern, Step, Verb, parse_tick, renumbered};
use crate::sanitize::{Destination, ElementTarget, GivenValue, Targets, same_choices};

/// For an element, or a list's option, that a page draws late.
const TIME_TO_APPEAR: Duration = Duration::from_secs(4);
/// For what is to follow from a step, once the page has come to rest.
const TIME_TO_FOLLOW: Duration = Duration::from_secs(10);
/// Each wait ends when the page changes.
const MOST_WAITS: usize = 100;

const MOST_AT_ONCE: usize = 20;

/// How long to go on looking.
struct Patience(Instant, usize);

impl Patience {
    fn of(time: Duration) -> Self {
        Self(Instant::now() + time, MOST_WAITS)
    }

    /// Says no once it has run out.
    async fn wait(&mut self, task: &Task) -> bool {
        self.1 = self.1.saturating_sub(1);
        let is_left = self.1 > 0 && Instant::now() < self.0;
        if is_left {
            task.agent.page.wait_for_change().await;
        }
        is_left
    }
}

impl Task {
    /// To the row's end, or to the first step that needs someone's help.
    pub(super) async fn replay_steps(&mut self, run: &mut RowRun<'_>) -> Result<(), Halt> {
        while run.index < run.routine.steps.len() {
            self.step += 1;
            self.timings_ms.clear();
            let stage = self.begin(Stage::Execute);
            let typed = if run.is_taken { Vec::new() } else { self.type_together(run).await? };
            if !typed.is_empty() {
                self.end(stage);
                self.timings_ms.values_mut().for_each(|millis| *millis = millis.div_ceil(typed.len() as u64));
                self.step -= 1;
                for FieldText { target_id, text } in typed {
                    self.step += 1;
                    self.report_replayed(run, Some(Action::Type { target_id, text }));
                    run.next_step();
                }
                continue;
            }
            let action = if run.is_taken { None } else { self.replay_step(run).await? };
            if run.is_taken {
                self.await_effect(run).await?;
            }
            self.end(stage);
            self.report_replayed(run, action);
            if run.repair.is_some() {
                return Ok(());
            }
            run.next_step();
        }
        Ok(())
    }

    fn report_replayed(&self, run: &RowRun, action: Option<Action>) {
        let (n, summary, timings_ms) = (self.step, run.step().action_in_words(), self.timings_ms.clone());
        let for_user = StepForUser { summary: summary.as_str().into(), rationale: None };
        (self.agent.events)(Event::Step { n, action, summary, rationale: None, for_user, problem: None, timings_ms });
    }

    /// The text fields that come next, as one action, since the page is drawn anew after each action. Gives none where
    /// anything is amiss, and the steps are then taken one by one.
    async fn type_together(&mut self, run: &mut RowRun<'_>) -> Result<Vec<FieldText>, Halt> {
        let is_plain =
            |step: &&Step| is_typing(step) && !step.optional && step.expects.is_none() && step.origin.is_none();
        let steps: Vec<_> =
            run.routine.steps[run.index..].iter().take_while(is_plain).take(MOST_AT_ONCE).cloned().collect();
        if steps.len() < 2 {
            return Ok(Vec::new());
        }
        let page = self.outline(run).await?;
        let field = |step: &Step| {
            let Verb::Fill { text } = &step.verb else { return None };
            let target = self.find(run, &page, step.target.as_ref()?).ok()?;
            let text = Some(run.with_placeholders(text)).filter(|text| !text.is_empty())?;
            Some(FieldText { target_id: page.id_of(target.node.handle)?.clone(), text })
        };
        let fields: Vec<_> = steps.iter().map_while(field).collect();
        if !fields.is_empty() {
            lock(&self.shared.guard)
                .begin_step(run.approval, RecordedStep { sends: false, confirms: Arc::new(|_| false) });
            let acted = self.act_on_page(&Action::Fill { fields: fields.clone() }.into(), &page, Mode::Trusted).await;
            match self.judge(acted, false) {
                Ok(()) => {}
                Err(Retry::Never(ended @ Halt::Ended(_))) => return Err(ended),
                Err(_) => return Ok(Vec::new()),
            }
        }
        run.page = Some(page);
        Ok(fields)
    }

    /// Reads the page, unless the last reading still holds.
    pub(super) async fn outline(&mut self, run: &mut RowRun<'_>) -> OrFinish<LocalPage> {
        if let Some(page) = run.page.take() {
            return Ok(page);
        }
        let user_rules = self.live_settings().user_rules;
        let page = self.agent.page.outline().await.map_err(failed)?;
        let page = self.admit(page, &user_rules)?;
        let uses_tables =
            |step: &Step| matches!(step.verb, Verb::Query { .. } | Verb::Collect { .. } | Verb::Export { .. });
        if run.routine.steps[run.index..].iter().any(uses_tables) {
            self.take_in_tables(self.agent.page.tables(self.tables.versions()).await, &page).await?;
        }
        lock(&self.shared.guard).hold_page();
        Ok(LocalPage::of(&page, user_rules).with_targets(Targets::unsanitized(&page)))
    }

    pub(super) fn value_in(&self, run: &RowRun, name: &str, part: Option<&str>) -> Option<String> {
        let restored =
            lock(&self.shared.sanitizer).vault.restore(&run.placeholder(name, part)?, Destination::Url).is_ok();
        restored.then(|| Some(self.for_user(&run.placeholder(name, part)?).expose().to_owned())).flatten()
    }

    fn pattern(&self, run: &RowRun, template: &str) -> Pattern {
        Pattern::new(template, &|name, part| self.value_in(run, name, part))
    }

    pub(super) fn find<'a>(
        &self,
        run: &RowRun,
        page: &'a Look,
        landmark: &Landmark,
    ) -> Result<&'a ElementTarget, Misfit> {
        let origin = run.routine.origin_of(run.step());
        let found = page.find(landmark, &origin, &|name, part| self.value_in(run, name, part));
        let is_choice =
            matches!(landmark.role.as_str(), "radio" | "option") && found.as_ref().err() == Some(&Misfit::Absent);
        let value = self.for_user(&run.with_placeholders(&landmark.label));
        let mut spellings = same_choices(value.expose()).filter(|_| is_choice);
        let respelled = |label: &str| Landmark { label: label.into(), ..landmark.clone() };
        let values = |name: &str, part: Option<&str>| self.value_in(run, name, part);
        spellings.find_map(|label| page.find(&respelled(label), &origin, &values).ok()).map_or(found, Ok)
    }

    /// The page, and the id of the step's target there. Nothing for an optional step that has none.
    async fn locate(&mut self, run: &mut RowRun<'_>, landmark: &Landmark) -> Result<Option<(LocalPage, String)>, Halt> {
        let mut patience = Patience::of(TIME_TO_APPEAR);
        loop {
            let is_fresh = run.page.is_none();
            let page = self.outline(run).await?;
            let found = self.find(run, &page, landmark).map(|target| target.node.handle);
            match found.map(|handle| page.id_of(handle).cloned().unwrap_or_default()) {
                Ok(id) if !run.step().optional || self.is_sign_in_shown(run, &page) => return Ok(Some((page, id))),
                _ if !is_fresh => {}
                _ if run.step().optional || self.is_done_by_user(run, &page) => {
                    run.page = Some(page);
                    return Ok(None);
                }
                Err(Misfit::Ambiguous) => return Err(Halt::Misfit(tr!("misfit-ambiguous"))),
                _ if patience.wait(self).await => {}
                _ if self.depends_on_row(run, landmark) => {
                    let label = self.for_user(&run.with_placeholders(
                        landmark.context.as_ref().filter(|text| text.contains('{')).unwrap_or(&landmark.label),
                    ));
                    return Err(Halt::Failed(tr!("misfit-of-row", label = label.expose())));
                }
                _ => return Err(Halt::Misfit(tr!("misfit-absent"))),
            }
        }
    }

    /// A sign-in's field is known by the secret's field that comes after it.
    fn is_sign_in_shown(&self, run: &RowRun, page: &LocalPage) -> bool {
        let mut optional = run.routine.steps[run.index..].iter().take_while(|step| step.optional);
        let secret = optional.find(|step| step.verb == Verb::HandOver).and_then(|step| step.target.as_ref());
        !matches!(run.step().verb, Verb::Fill { .. })
            || secret.is_none_or(|secret| self.find(run, page, secret).is_ok())
    }

    /// Whoever has typed a code may well have pressed the button after it too.
    fn is_done_by_user(&self, run: &RowRun, page: &LocalPage) -> bool {
        let follows_turn = run.routine.steps[..run.index].last().is_some_and(|step| step.verb == Verb::HandOver);
        follows_turn && self.expected_line(run, page).is_some()
    }

    /// No planner may pick another record for one that is not there.
    fn depends_on_row(&self, run: &RowRun, landmark: &Landmark) -> bool {
        let step = Step::new(Verb::Click, Some(landmark.clone()));
        step.variables().any(|(name, _)| run.row.values.contains_key(name))
    }

    pub(super) fn expected_line(&self, run: &RowRun, page: &LocalPage) -> Option<Raw> {
        let expected = self.pattern(run, run.step().expects.as_ref()?);
        page.texts().find(|line| expected.matches(line.real_name.expose())).map(|line| line.real_name.clone())
    }

    /// Gives the action that it came to, if it came to one.
    async fn replay_step(&mut self, run: &mut RowRun<'_>) -> Result<Option<Action>, Halt> {
        let step = run.step().clone();
        let has_no_value = |template: &String| !template.is_empty() && run.with_placeholders(template).is_empty();
        match &step.verb {
            Verb::Fill { text } | Verb::Append { text } if has_no_value(text) => return Ok(None),
            Verb::Upload { file } if !run.texts.contains_key(file) => return Ok(None),
            _ => {}
        }
        let mut patience = Patience::of(TIME_TO_APPEAR);
        loop {
            // Only a text field is sure to be as it was read before the last was typed in.
            run.page.take_if(|_| {
                run.index > 0 && matches!(run.routine.steps[run.index - 1].verb, Verb::Fill { .. }) && !is_typing(&step)
            });
            let (page, id) = match &step.target {
                Some(landmark) => match self.locate(run, landmark).await? {
                    Some((page, id)) => (page, Some(id)),
                    None => return Ok(None),
                },
                None => (self.outline(run).await?, None),
            };
            let confirms = step.confirms.as_ref().map(|text| self.pattern(run, text));
            let confirms = Arc::new(move |text: &str| confirms.as_ref().is_some_and(|recorded| recorded.matches(text)));
            lock(&self.shared.guard).begin_step(run.approval, RecordedStep { sends: step.sends, confirms });
            match self.work(run, page, id, Mode::Trusted).await {
                Err(Retry::Soon(_)) if patience.wait(self).await => {}
                Err(Retry::Soon(halt) | Retry::Never(halt)) => return Err(halt),
                Ok(action) => return Ok(action),
            }
        }
    }

    /// Does the step on the element with this id, which need not be the recorded one.
    pub(super) async fn work(
        &mut self,
        run: &mut RowRun<'_>,
        page: LocalPage,
        id: Option<String>,
        mode: Mode,
    ) -> Result<Option<Action>, Retry> {
        let Some(action) = self.action_of(run, &page, id).await? else {
            run.page = Some(page);
            return Ok(None);
        };
        let (typing, commits) = (is_typing(run.step()), run.routine.commits(run.index));
        run.old_errors = if typing { Default::default() } else { shown_errors(&page.targets).into_iter().collect() };
        lock(&self.shared.event_notes).clear();
        (self.sending, self.last_error) = (Some(run.sending_note()), None);
        let proposal = action.clone().into();
        let acted = match &action {
            Action::Collect { source, target_id } => self.collect(&proposal, source, target_id, &page).await,
            Action::Export { source, format } => self.export(source, *format, mode).await,
            _ => self.act_on_page(&proposal, &page, mode).await,
        };
        self.sending = None;
        self.judge(acted, commits)
            .inspect_err(|retry| run.is_taken = matches!(retry, Retry::Never(Halt::Unconfirmed)))?;
        (run.is_taken, run.page) = (true, typing.then_some(page));
        Ok(Some(action))
    }

    fn judge(&self, acted: ActionResult, commits: bool) -> Result<(), Retry> {
        use ActionError::*;
        let (error, words) = match acted {
            Ok(report) => match report.problem {
                Some(problem) => (self.last_error, problem),
                None => return Ok(()),
            },
            Err(NotExecuted::Ended(outcome)) => return Err(outcome.into()),
            Err(NotExecuted::Objected(Objection::HandOver(_))) => return Err(Retry::Never(Halt::UsersTurn)),
            Err(NotExecuted::Objected(Objection::Impossible(
                reason @ (Refusal::NoSuchOption | Refusal::OptionGone),
            ))) => {
                return Err(Retry::Soon(Halt::Failed(reason.to_string())));
            }
            Err(NotExecuted::Objected(Objection::Impossible(Refusal::Action(error)))) => {
                (Some(error), error.to_string())
            }
            Err(NotExecuted::Objected(Objection::Refused(reason) | Objection::Impossible(reason))) => {
                (None, reason.to_string())
            }
            Err(NotExecuted::Corrected(_)) => (Some(Lapsed), Lapsed.to_string()),
        };
        Err(match error {
            // No input has reached the page.
            Some(Gone | Changed | Lapsed | Disabled) => Retry::Soon(Halt::Misfit(words)),
            Some(Covered | Hidden | Unfocused | NotEditable) => Retry::Never(Halt::Misfit(words)),
            Some(_) if commits => Retry::Never(Halt::Unconfirmed),
            _ => Retry::Never(Halt::Failed(words)),
        })
    }

    /// Nothing for a step that the device has just carried out by itself.
    async fn action_of(
        &mut self,
        run: &mut RowRun<'_>,
        page: &LocalPage,
        id: Option<String>,
    ) -> Result<Option<Action>, Retry> {
        let (step, target_id) = (run.step().clone(), id.clone().unwrap_or_default());
        let target = id.as_ref().map(|id| &page.targets.0[id]);
        let kind = target.and_then(|target| target.node.field.as_ref()).map(|field| field.kind);
        let tab = |place: &usize| page.tabs.get(place.wrapping_sub(1)).map(|id| format!("t{id}")).unwrap_or_default();
        Ok(Some(match &step.verb {
            Verb::Click => Action::Click { target_id },
            Verb::DoubleClick => Action::DoubleClick { target_id },
            Verb::Hover => Action::Hover { target_id },
            Verb::Download => Action::Download { target_id },
            Verb::Fill { text } if kind == Some(FieldKind::Toggle) => {
                let is_radio = target.is_some_and(|target| target.node.role == "radio");
                let ticked = is_radio || parse_tick(self.for_user(&run.with_placeholders(text)).expose()) == Some(true);
                Action::Set { target_id, value: ticked.to_string() }
            }
            Verb::Fill { text } if kind == Some(FieldKind::Select) => {
                Action::Select { target_id, option: run.with_placeholders(text) }
            }
            Verb::Fill { text } => Action::Type { target_id, text: run.with_placeholders(text) },
            Verb::Append { text } => Action::Append { target_id, text: run.with_placeholders(text) },
            Verb::Press { key } => Action::Press { key: *key, target_id: id },
            Verb::Drag { onto } => {
                let onto = self.find(run, page, onto).map_err(|_| Retry::Soon(Halt::Misfit(tr!("misfit-absent"))))?;
                Action::Drag { target_id, to_id: page.id_of(onto.node.handle).cloned().unwrap_or_default() }
            }
            Verb::Open { address } => {
                // An address that is kept whole is no value to be put into one.
                let kept = run
                    .texts
                    .iter()
                    .find(|(name, _)| *address == format!("{{{name}}}") && !run.row.values.contains_key(*name));
                Action::Navigate {
                    url: kept.map_or_else(|| run.with_placeholders(address), |(_, url)| url.expose().into()),
                }
            }
            Verb::Back => Action::Back,
            Verb::Forward => Action::Forward,
            Verb::SwitchTab { place } => Action::SwitchTab { tab_id: tab(place) },
            Verb::CloseTab { place } => Action::CloseTab { tab_id: tab(place) },
            Verb::Upload { file } => {
                self.next_upload = run.texts.get(file).map(|path| path.expose().into());
                Action::Upload { target_id }
            }
            Verb::Collect { table } => Action::Collect { source: self.table_id(run, table)?, target_id },
            Verb::Export { what: Exported::Table(table), format } => {
                Action::Export { source: self.table_id(run, table)?, format: *format }
            }
            Verb::Export { what: Exported::Variable(name), format } => {
                Action::Export { source: run.placeholder(name, None).unwrap_or_default(), format: *format }
            }
            Verb::Read { into } => return self.read_value(run, target, into).map(|()| None),
            Verb::Query { sql, tables, into } => {
                return self.compute_value(run, sql, tables, into).await.map(|()| None);
            }
            Verb::HandOver => return Err(Retry::Never(Halt::UsersTurn)),
        }))
    }

    fn table_id(&self, run: &RowRun, headings: &[String]) -> Result<String, Retry> {
        let wanted: Vec<_> = headings.iter().map(|heading| self.pattern(run, heading)).collect();
        let is_it = |names: &[Raw]| {
            names.len() == wanted.len() && wanted.iter().zip(names).all(|(own, name)| own.matches(name.expose()))
        };
        match &self.tables.latest_with(is_it)[..] {
            [only] => Ok(only.clone()),
            _ => Err(Retry::Soon(Halt::Failed(tr!("misfit-table")))),
        }
    }

    fn read_value(&mut self, run: &mut RowRun, line: Option<&ElementTarget>, name: &str) -> Result<(), Retry> {
        let label = run.step().target.as_ref().map(|landmark| self.pattern(run, &landmark.label));
        let found =
            line.zip(label).and_then(|(line, label)| Some((line, Raw::from(label.capture(line.real_name.expose())?))));
        let (line, text) = found.ok_or_else(|| Retry::Never(Halt::Failed(tr!("misfit-absent"))))?;
        let category = run.routine.variable(name).map_or(Category::Private, |variable| variable.category);
        let given = GivenValue { text: &text, category, date: None, label: name, is_distinctive: true };
        run.placeholders.insert(name.into(), lock(&self.shared.sanitizer).vault.add_given(given, &line.node.origin));
        run.results.insert(name.into(), text);
        Ok(())
    }

    async fn compute_value(
        &mut self,
        run: &mut RowRun<'_>,
        sql: &str,
        tables: &[Vec<String>],
        name: &str,
    ) -> Result<(), Retry> {
        let ids = tables.iter().map(|headings| self.table_id(run, headings)).collect::<Result<Vec<_>, _>>()?;
        let id = |recorded: &str| ids.get(recorded[1..].parse::<usize>().ok()?.checked_sub(1)?).cloned();
        let sql = renumbered(&run.with_placeholders(sql), |recorded| id(recorded).unwrap_or("missing".into()));
        let failed = |words: String| Retry::Never(Halt::Failed(words));
        let placeholder = match self.compute_result(&sql).await {
            Ok(compiled) => compiled.map_err(|problem| failed(problem.for_user))?,
            Err(stopped) => return self.judge(Err(stopped), false),
        };
        let answer = self.results[&placeholder].answer.as_ref().map_err(|fault| failed(fault.to_string()))?;
        run.results.insert(name.into(), answer.text());
        run.placeholders.insert(name.into(), placeholder);
        Ok(())
    }

    async fn await_effect(&mut self, run: &mut RowRun<'_>) -> Result<(), Halt> {
        let (commits, expects) = (run.routine.commits(run.index), run.step().expects.is_some());
        if !commits && !expects {
            return Ok(());
        }
        let mut patience = Patience::of(TIME_TO_FOLLOW);
        run.page = None;
        loop {
            let page = self.outline(run).await?;
            let (alert, has_failed) = {
                let notes = lock(&self.shared.event_notes);
                let alert =
                    notes.iter().filter_map(|note| note.quoted()).find(|text| tells_of_failure(text.expose())).cloned();
                (alert, notes.iter().any(|note| note.spoils_action()))
            };
            let error = || {
                alert
                    .clone()
                    .or_else(|| shown_errors(&page.targets).into_iter().find(|error| !run.old_errors.contains(error)))
            };
            match (self.expected_line(run, &page), error) {
                _ if has_failed => return Err(Halt::Unconfirmed),
                (Some(line), _) if commits => run.news = line,
                (Some(_), _) => {}
                (None, error) => match error() {
                    Some(error) if run.has_sent() => return Err(Halt::Refused(error)),
                    Some(error) => return Err(Halt::Failed(sentence(error.expose()))),
                    None if !expects => {}
                    None if patience.wait(self).await => continue,
                    None => return Err(Halt::Unconfirmed),
                },
            }
            run.page = Some(page);
            return Ok(());
        }
    }
}

/// A step has not been done.
pub enum Retry {
    /// The page may be ready in a moment.
    Soon(Halt),
    Never(Halt),
}

impl From<crate::agent::Outcome> for Retry {
    fn from(outcome: crate::agent::Outcome) -> Self {
        Self::Never(outcome.into())
    }
}

fn is_typing(step: &Step) -> bool {
    let is_text_field =
        step.target.as_ref().is_some_and(|target| matches!(target.role.as_str(), "textbox" | "spinbutton"));
    matches!(step.verb, Verb::Fill { .. }) && is_text_field && !step.sends
}
