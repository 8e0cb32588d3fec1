//! From a proposal to its effect, through the guard and the user.

use std::collections::HashMap;
use std::path::PathBuf;

use super::looking::Scene;
use super::{Approval, ApprovalKind, Flow, Outcome, Status, Task, lock, wording};
use crate::guard::{Decision, Guard, Mode, Objection, Permit, Situation};
use crate::language::{say, say_with};
use crate::page::{Examined, Handle, Miss, Raw, Rect};
use crate::protocol::{Action, Category, Proposal};
use crate::sanitize::Destination;

/// Each place that `find` tries costs a capture.
const MOST_MATCHES_TRIED: usize = 8;
const CUT_SHORT: &str = "It was begun and then interrupted; it may have taken effect, so check before repeating it";

/// What the planner is told of its action. It holds no page text.
pub struct Report {
    pub ok: bool,
    pub message: Option<String>,
}

impl Report {
    pub fn success(message: Option<String>) -> Self {
        Self { ok: true, message }
    }

    pub fn failure(message: impl Into<String>) -> Self {
        Self { ok: false, message: Some(message.into()) }
    }
}

type Acted = Flow<Result<Report, Objection>>;
type Looks = HashMap<Option<String>, Examined>;

/// An action with all that the guard needs to judge it.
struct Case<'a> {
    proposal: &'a Proposal,
    scene: &'a Scene,
    examined: &'a Looks,
    file: Option<PathBuf>,
    users_own: bool,
}

impl Case<'_> {
    fn last_seen(&self, id: Option<&String>) -> Rect {
        id.map(|id| self.scene.targets.0[id].node.rect).unwrap_or_default()
    }
}

impl Task {
    pub(super) async fn act(&mut self, proposal: &Proposal, scene: &Scene, users_own: bool) -> Acted {
        match &proposal.action {
            Action::Done { answer } => return Err(Outcome::new(Status::Done, self.for_user(answer))),
            Action::AskHuman { reason } => return Err(Outcome::new(Status::NeedsHuman, self.for_user(reason))),
            Action::Wait => {
                self.agent.page.wait_for_change().await;
                return Ok(Ok(Report::success(None)));
            }
            Action::Compare { operation, operands } => {
                let compared = lock(&self.shared.sanitizer).vault.compare(*operation, operands, &self.story.goal);
                return Ok(compared
                    .map(|result| Report::success(Some(result)))
                    .map_err(|why| Objection::Refused(why.0)));
            }
            Action::Reveal { placeholders, reason } => return Ok(self.reveal(placeholders, reason).await),
            action if self.controls().mode == Mode::Suggest => {
                return Err(Outcome::new(
                    Status::Suggested,
                    say_with("Suggested: {0}.", &[&self.in_real_words(action, scene)]),
                ));
            }
            _ => {}
        }
        let examined = match self.examine(&proposal.action, scene).await {
            Ok(examined) => examined,
            Err(miss) => return Ok(Ok(Report::failure(miss.to_string()))),
        };
        let case = Case { proposal, scene, examined: &examined, file: None, users_own };
        match &proposal.action {
            Action::RequestUserInput { target_id, prompt } => self.take_input(case, target_id, prompt).await,
            Action::Upload { target_id } => self.upload(case, target_id).await,
            _ => self.carry_out(case).await,
        }
    }

    fn for_user(&self, text: &str) -> Raw {
        lock(&self.shared.sanitizer)
            .vault
            .restore(text, Destination::User)
            .map_or_else(|_| text.into(), |real| real.text)
    }

    fn in_real_words(&self, action: &Action, scene: &Scene) -> String {
        let described = wording::describe(action, &|id| scene.targets.0[id].sent_name.clone());
        self.for_user(&described).expose().into()
    }

    async fn examine(&self, action: &Action, scene: &Scene) -> Result<Looks, Miss> {
        let mut looks = Looks::new();
        match action {
            Action::Scroll { .. } => {}
            Action::Press { target_id: None, .. } => drop(looks.insert(None, self.agent.page.examine(None).await?)),
            _ => {
                for id in action.target_ids() {
                    let target = &scene.targets.0[id];
                    let mut examined = self.agent.page.examine(Some(target.node.handle)).await?;
                    if matches!(target.node.handle, Handle::Seen { .. }) {
                        examined.facts.names.insert(0, target.real_name.clone());
                    }
                    looks.insert(Some(id.clone()), examined);
                }
            }
        }
        Ok(looks)
    }

    fn review(&self, case: &Case) -> Result<Decision, Objection> {
        let sanitizer = lock(&self.shared.sanitizer);
        let situation = Situation {
            mode: self.controls().mode,
            url: &case.scene.url,
            origin: &case.scene.origin,
            reach: self.reach,
            vault: &sanitizer.vault,
            targets: &case.scene.targets,
            examined: case.examined,
            file: case.file.clone(),
            users_own: case.users_own,
        };
        lock(&self.shared.guard).review(case.proposal, &situation)
    }

    async fn permit(&self, decision: Decision, case: &Case<'_>) -> Flow<Permit> {
        let pending = match decision {
            Decision::Allow(permit) => return Ok(permit),
            Decision::Ask(pending) => pending,
        };
        // The user is told the real element's name, which may not be the one that the planner aimed at.
        let name = |id: &String| case.examined.get(&Some(id.clone())).map_or("", |real| real.facts.name()).to_owned();
        let action = wording::describe_with(&case.proposal.action, &name, &|text| self.for_user(text).expose().into());
        let approval = Approval {
            kind: ApprovalKind::Action,
            reason: wording::question(&action, &pending.concerns.reasons),
            values: pending.concerns.values.clone(),
            destination: pending.concerns.destination.clone(),
            targets: case.examined.iter().map(|(id, real)| (real.handle, case.last_seen(id.as_ref()))).collect(),
        };
        self.shared.approval(&self.agent, approval).await?;
        Ok(lock(&self.shared.guard).release(pending))
    }

    async fn carry_out(&mut self, case: Case<'_>) -> Acted {
        let permit = match self.review(&case) {
            Ok(decision) => self.permit(decision, &case).await?,
            Err(objection) => return Ok(Err(objection)),
        };
        let action = &case.proposal.action;
        let shared = self.shared.clone();
        let _performing = shared.performing.lock().await;
        // If the task ends before the action does, this is what the planner reads when the task is taken up again.
        let (turns, cut_short) = (self.story.turns.len(), Report::failure(CUT_SHORT));
        if !case.users_own {
            self.story.turns.push(self.turn(Some(action.clone()), None, case.scene, &cut_short));
        }
        let effect = self.agent.page.perform(permit).await;
        self.story.turns.truncate(turns);
        self.authored.note(action, &effect, case.scene, &lock(&self.shared.sanitizer).vault);
        Ok(Ok(match (action, effect.miss) {
            (Action::Fill { fields }, Some(miss)) => {
                let done = effect.written.len();
                Report::failure(format!(
                    "{done} of {} fields were filled; at {}, {miss}",
                    fields.len(),
                    fields[done].target_id
                ))
            }
            (_, Some(miss)) => Report::failure(miss.to_string()),
            (Action::Find { text }, None) => self.show_match(text, effect.matches).await?,
            (_, None) => Report::success(None),
        }))
    }

    /// A match inside a hidden value does not count: otherwise a planner could spell the value out by guessing.
    async fn show_match(&mut self, text: &str, matches: usize) -> Flow<Report> {
        for index in 0..matches.min(MOST_MATCHES_TRIED) {
            let shown = self.agent.page.perform(Guard::show_match(Some(index))).await.miss.is_none();
            if shown && self.would_show(text).await? {
                return Ok(Report::success(None));
            }
        }
        self.agent.page.perform(Guard::show_match(None)).await;
        Ok(Report::failure("the page does not show that text"))
    }

    async fn take_input(&mut self, case: Case<'_>, id: &str, prompt: &str) -> Acted {
        let typing =
            |text: String| Proposal { action: Action::Type { target_id: id.into(), text }, ..case.proposal.clone() };
        let field = &case.examined[&Some(id.into())];
        // The user is not asked for a value that could not be written.
        if let Err(objection @ (Objection::Refused(_) | Objection::HandOver(_))) =
            self.review(&Case { proposal: &typing(String::new()), file: None, ..case })
        {
            return Ok(Err(objection));
        }
        let (prompt, name) = (self.for_user(prompt), field.facts.name());
        let question = say_with("{0} (for “{1}” on {2})", &[prompt.expose(), name, field.origin.as_str()]);
        let value = self.shared.ask(self.agent.approver.private_input(question.into())).await;
        let learn = |value| {
            lock(&self.shared.sanitizer).vault.learn(&value, Category::Private, field.facts.name(), &field.origin)
        };
        let placeholder =
            value.and_then(learn).ok_or_else(|| Outcome::new(Status::Denied, say("No value was given.")))?;
        let acted = self.carry_out(Case { proposal: &typing(placeholder.clone()), users_own: true, ..case }).await?;
        Ok(acted.map(
            |report| if report.ok { Report::success(Some(format!("The user gave {placeholder}"))) } else { report },
        ))
    }

    async fn upload(&mut self, case: Case<'_>, id: &str) -> Acted {
        let field = &case.examined[&Some(id.into())];
        let prompt = say_with("Choose a file for “{0}”", &[field.facts.name()]);
        let picked = self.shared.ask(self.agent.approver.pick_file(prompt.into())).await;
        let file = picked.ok_or_else(|| Outcome::new(Status::Denied, say("No file was chosen.")))?;
        if !file.is_file() {
            return Err(Outcome::new(Status::Failed, format!("{} is not a file.", file.display())));
        }
        // Pages repeat a file's name, which often holds its owner's.
        let stem = Raw::from(file.file_stem().unwrap_or_default().to_string_lossy());
        lock(&self.shared.sanitizer).vault.learn(&stem, Category::Private, "File name", &field.origin);
        let kind = mime_guess::from_path(&file).first_or_octet_stream();
        let acted = self.carry_out(Case { file: Some(file), ..case }).await?;
        Ok(acted.map(|report| {
            if report.ok { Report::success(Some(format!("The user attached a file of type {kind}"))) } else { report }
        }))
    }
}
