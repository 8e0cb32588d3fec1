//! Turns an action into an operation, and gathers the reasons to ask the user first.

use url::Url;

use super::activation::{self, Trigger};
use super::approval_reasons::ApprovalReason;
use super::page_initiated::ApprovedSubmits;
use super::sites::Site;
use super::{
    ApprovalReasons, Guard, GuardContext, HandOver, Objection, Operation, Refusal, TargetRef, hand_over, url_risk,
};
use crate::detect::text::{FieldPurpose, field_purpose, identifier_in};
use crate::language::tr;
use crate::page::{Examined, FieldKind, FormEntry, Handle, Origin, Raw};
use crate::protocol::{Action, Category, Direction, Level, Proposal};
use crate::sanitize::{Destination, PlaceholderError, Restored, address_parts, names_a_result};

/// In one reply.
const MOST_ACTIONS: usize = 30;
const MOST_FIELDS: usize = 200;
const LONGEST_TEXT: usize = 20_000;
/// A scroll leaves some of the old screen in sight.
const SCROLL_SCREENS: f32 = 0.85;

pub fn validate(proposal: &Proposal, is_listed: impl Fn(&str) -> bool) -> Result<(), Refusal> {
    if proposal.actions().count() > MOST_ACTIONS {
        return Err(Refusal::TooManyActions { most: MOST_ACTIONS });
    }
    let remarks = proposal.notes.iter().map(|notes| &notes.0).chain(&proposal.rationale);
    if proposal.actions().flat_map(Action::texts).chain(remarks).any(|text| text.len() > LONGEST_TEXT) {
        return Err(Refusal::TextTooLong { most: LONGEST_TEXT });
    }
    proposal.actions().try_for_each(|action| validate_action(action, &is_listed))
}

fn validate_action(action: &Action, is_listed: impl Fn(&str) -> bool) -> Result<(), Refusal> {
    if matches!(action, Action::Fill { fields } if fields.is_empty() || fields.len() > MOST_FIELDS) {
        return Err(Refusal::FieldCount { most: MOST_FIELDS });
    }
    if !action.target_ids().iter().all(|id| is_listed(id)) {
        return Err(Refusal::UnlistedTarget);
    }
    let texts = action.texts();
    // Each of these answers the planner without asking the user, and the answer would depend on the result.
    let is_answered = matches!(
        action,
        Action::Find { .. }
            | Action::Navigate { .. }
            | Action::Compare { .. }
            | Action::Reveal { .. }
            | Action::Select { .. }
            | Action::Set { .. }
    );
    if is_answered && texts.iter().any(|text| names_a_result(text)) {
        return Err(PlaceholderError::ResultMisplaced.into());
    }
    match texts.iter().find_map(|text| identifier_in(text, &[])) {
        Some(category) => Err(Refusal::SpellsOutNumber(category)),
        None => Ok(()),
    }
}

pub(super) struct Reviewer<'a> {
    pub guard: &'a Guard,
    pub context: &'a GuardContext<'a>,
    pub reasons: ApprovalReasons,
}

impl<'a> Reviewer<'a> {
    pub fn operation(&mut self, action: &Action) -> Result<Operation, Objection> {
        let scroll = |direction, within, screens| Operation::Scroll { direction, within, screens };
        Ok(match action {
            Action::Click { target_id } | Action::Collect { target_id, .. } => {
                Operation::Click { permitted: self.check_activation(Some(target_id), Trigger::Click)?, times: 1 }
            }
            Action::DoubleClick { target_id } => {
                Operation::Click { permitted: self.check_activation(Some(target_id), Trigger::Click)?, times: 2 }
            }
            Action::Hover { target_id } => Operation::Hover(TargetRef::of(self.target(Some(target_id))?)),
            Action::Focus { target_id } => Operation::Focus(TargetRef::of(self.target(Some(target_id))?)),
            Action::Type { target_id, text }
            | Action::Select { target_id, option: text }
            | Action::Set { target_id, value: text } => Operation::Write(vec![self.check_write(target_id, text)?]),
            Action::Append { target_id, text } => Operation::Write(vec![self.check_edit(target_id, None, text)?]),
            Action::Replace { target_id, old, text } => {
                Operation::Write(vec![self.check_edit(target_id, Some(old), text)?])
            }
            Action::Fill { fields } => {
                let writings = fields.iter().map(|field| self.check_write(&field.target_id, &field.text));
                Operation::Write(writings.collect::<Result<_, _>>()?)
            }
            Action::Drag { target_id, to_id } => self.drag(target_id, to_id)?,
            Action::Press { key, target_id } => self.press(*key, target_id.as_ref())?,
            Action::Scroll { direction, target_id } => {
                scroll(*direction, target_id.as_ref().map(|id| self.context.targets.0[id].node.handle), SCROLL_SCREENS)
            }
            Action::Read => scroll(Direction::Down, None, self.context.reach.screens_below() + SCROLL_SCREENS),
            Action::Find { text } if text.trim().is_empty() => return Err(Objection::Refused(Refusal::NothingToFind)),
            Action::Find { text } => self.find(text)?,
            Action::Navigate { url } => self.navigate(url)?,
            Action::Back => Operation::Back,
            Action::Forward => Operation::Forward,
            Action::SwitchTab { tab_id } => Operation::SwitchTab(tab_number(tab_id)?),
            Action::CloseTab { tab_id } => Operation::CloseTab(tab_number(tab_id)?),
            Action::Upload { target_id } => self.upload(target_id)?,
            Action::Download { target_id } => {
                let permitted = self.check_activation(Some(target_id), Trigger::Click)?;
                Operation::Download {
                    permitted,
                    link: self.target(Some(target_id))?.info.link.as_ref().and_then(web_link),
                }
            }
            Action::Compare { .. }
            | Action::Query { .. }
            | Action::Export { .. }
            | Action::Reveal { .. }
            | Action::Wait
            | Action::RequestUserInput { .. }
            | Action::AskHuman { .. }
            | Action::Done { .. } => return Err(Objection::Refused(Refusal::NoPageAction)),
        })
    }

    /// The real element, on a page that the task may work.
    pub fn target(&mut self, id: Option<&String>) -> Result<&'a Examined, Objection> {
        let examined = self.context.examined.get(&id.cloned()).ok_or(Objection::Refused(Refusal::UnknownTarget))?;
        if hand_over::is_captcha(&examined.info) {
            return Err(Objection::HandOver(HandOver::Captcha));
        }
        // The page may have gone elsewhere by itself.
        if let Some(site) = Site::of_origin(self.context.origin).filter(|site| !self.guard.sites.contains(site)) {
            self.reasons.add(ApprovalReason::WorksOnOtherSite(site.name().into()));
            self.reasons.sites.push(site);
        }
        self.reasons.worked.push(examined.origin.clone());
        Ok(examined)
    }

    /// Invariant 6: secret and card-number fields are the user's alone.
    pub fn is_secret_field(&self, examined: &Examined) -> bool {
        let mut targets = self.context.targets.0.values();
        let listed = targets.any(|target| target.user_only && target.node.handle == examined.handle);
        listed || hand_over::is_secret_field(&examined.info)
    }

    pub fn restore(&self, text: &str, destination: Destination) -> Result<Restored, Objection> {
        Ok(self.context.sanitizer.vault.restore(text, destination)?)
    }

    /// Judges a click or a key on an element.
    pub fn check_activation(&mut self, id: Option<&String>, trigger: Trigger) -> Result<TargetRef, Objection> {
        let examined = self.target(id)?;
        let info = &examined.info;
        if let Some(link) = info.link.as_ref().filter(|_| trigger.activates(info)) {
            self.check_link(link, examined)?;
            self.reasons.opened = Url::parse(link.expose()).ok();
        }
        if let Some(form) = activation::submitted_form(info, trigger) {
            if let Some(missing) = hand_over::missing_from_user(info, form) {
                return Err(Objection::HandOver(missing));
            }
            self.check_link(&form.action, examined)?;
            let destination = form_destination(examined);
            for used in &self.guard.typed {
                self.guard.check_destination(used, &destination, &mut self.reasons);
            }
            self.reasons.destination.get_or_insert_with(|| destination.as_str().into());
            self.reasons.cover.get_or_insert(ApprovedSubmits::Search(form.action.clone()));
        }
        let Some(consequence) = activation::consequence(info, trigger, !self.guard.typed.is_empty()) else {
            return Ok(TargetRef::of(examined));
        };
        self.reasons.add(consequence);
        self.reasons.destination.get_or_insert_with(|| examined.origin.as_str().into());
        self.reasons.values.extend(info.entries.iter().filter_map(shown_value));
        self.reasons.cover = Some(ApprovedSubmits::Approved);
        Ok(if trigger == Trigger::Change { TargetRef::of(examined) } else { TargetRef::with_contents(examined) })
    }

    fn check_link(&mut self, link: &Raw, from: &Examined) -> Result<(), Objection> {
        let url = Url::parse(link.expose()).map_err(|_| Objection::Impossible(Refusal::InvalidLink))?;
        // These run or hold the page's own content; and a frame's own links leave nothing.
        let own = matches!(url.scheme(), "javascript" | "blob" | "about") || link.expose().starts_with("data:");
        if own || Origin::of(link.expose()).matches(&from.origin) {
            return Ok(());
        }
        self.guard.check_passage(self.context.origin, &url, &mut self.reasons)
    }

    fn drag(&mut self, id: &String, onto: &String) -> Result<Operation, Objection> {
        let (from, to) = (self.target(Some(id))?, self.target(Some(onto))?);
        let frame = |examined: &Examined| match examined.handle {
            Handle::Dom { frame, .. } => Some(frame),
            Handle::Seen { .. } => None,
        };
        if self.is_secret_field(to) {
            return Err(Objection::Refused(Refusal::SecretField));
        }
        if !from.origin.matches(&to.origin) || frame(from).zip(frame(to)).is_some_and(|(a, b)| a != b) {
            return Err(Objection::Refused(Refusal::DragAcrossFrames));
        }
        // A short drag is a click, and a drop on "Trash" deletes.
        Ok(Operation::Drag {
            permitted: self.check_activation(Some(id), Trigger::Click)?,
            onto: self.check_activation(Some(onto), Trigger::Click)?,
        })
    }

    fn navigate(&mut self, address: &str) -> Result<Operation, Objection> {
        let restored = self.restore(address, Destination::Url)?;
        let base = Url::parse(self.context.url.expose()).ok();
        let parse = |text: &str| {
            Url::options().base_url(base.as_ref()).parse(text).map_err(|_| Objection::Refused(Refusal::InvalidAddress))
        };
        // Whether a port or a numeric host is valid would tell the planner how large a hidden number is.
        let written = parse(address)?;
        self.guard.check_passage(self.context.origin, &written, &mut ApprovalReasons::default())?;
        let labels = written.domain().map(|host| host.trim_end_matches('.').rsplit('.').take(2)).into_iter().flatten();
        // A part's name follows a dot.
        if !restored.uses.is_empty() && labels.collect::<String>().contains('_') {
            return Err(Objection::Refused(Refusal::PlaceholderInHost));
        }
        let url = parse(restored.text.expose())?;
        self.guard.check_passage(self.context.origin, &url, &mut self.reasons)?;
        for used in restored.uses.iter().chain(&self.context.sanitizer.vault.spelled_out(address)) {
            self.reasons.add(ApprovalReason::PutsValueInAddress);
            self.reasons.values.push((used.placeholder.as_str().into(), used.value.clone()));
            self.reasons.destination = Some(url.origin().ascii_serialization());
        }
        if let Some(consequence) = url_risk::of_address(&url) {
            self.reasons.add(ApprovalReason::AddressDoes(consequence));
        }
        self.count_guess(None, &address_parts(address), false, &Origin::of(url.as_str()));
        self.reasons.opened = Some(url.clone());
        Ok(Operation::Navigate(url))
    }

    /// `site` is the one whose answer the planner would see.
    pub fn count_guess(&mut self, field: Option<String>, parts: &[String], is_prose: bool, site: &Origin) {
        let guess = self.guard.vocabulary.guess(field, parts, is_prose);
        let is_personal = self.is_personal(site);
        if !self.reasons.tries.get_or_insert_with(|| self.guard.tries.clone()).count(&guess, is_personal) {
            self.reasons.add(ApprovalReason::ManyGuesses);
        }
        self.reasons.guesses.push(guess);
    }

    fn is_personal(&self, site: &Origin) -> bool {
        self.context.sanitizer.level_of(site) > Level::Public
    }

    /// Finding never asks, so it stops where typing would ask.
    fn find(&self, text: &str) -> Result<Operation, Objection> {
        let guess = self.guard.vocabulary.guess(None, &[text.into()], false);
        if self.is_personal(self.context.origin) && !self.guard.finds.clone().spend(&guess) {
            return Err(Objection::Impossible(Refusal::TooManyFinds));
        }
        Ok(Operation::Search(self.restore(text, Destination::User)?.text))
    }

    fn upload(&mut self, id: &String) -> Result<Operation, Objection> {
        let examined = self.target(Some(id))?;
        let file = self.context.file.clone().ok_or(Objection::Refused(Refusal::NoFilePicked))?;
        if examined.info.submits {
            return Err(Objection::Impossible(Refusal::UploadSubmits));
        }
        let is_file_field = examined.info.field.as_ref().is_some_and(|field| field.kind == FieldKind::File);
        let permitted =
            if is_file_field { TargetRef::of(examined) } else { self.check_activation(Some(id), Trigger::Click)? };
        self.reasons.add(ApprovalReason::Uploads);
        self.reasons.values.push((tr!("approval-file").into(), file.description));
        self.reasons.picture = file.picture;
        self.reasons.destination = Some(form_destination(examined).as_str().into());
        Ok(Operation::Upload { permitted, file: file.path })
    }
}

/// Where the element's form sends its values. Without a form, or with a script for one, they stay in its frame.
pub fn form_destination(examined: &Examined) -> Origin {
    let action = examined.info.form.as_ref().map(|form| form.action.expose());
    let sent = action.filter(|action| !action.starts_with("javascript:") && !action.starts_with("about:"));
    sent.map_or_else(|| examined.origin.clone(), Origin::of)
}

/// A link to another document on the web.
fn web_link(link: &Raw) -> Option<Url> {
    Url::parse(link.expose()).ok().filter(|url| Site::of(url).is_some() && url.fragment().is_none())
}

fn tab_number(id: &str) -> Result<u32, Objection> {
    id.trim_start_matches('t').parse().map_err(|_| Objection::Refused(Refusal::UnknownTab))
}

pub fn tick(checked: bool) -> Raw {
    if checked { "✓" } else { "✗" }.into()
}

fn shown_value(entry: &FormEntry) -> Option<(Raw, Raw)> {
    let value = match entry.checked {
        Some(checked) => checked.then(|| tick(true))?,
        None if entry.field.value.is_empty() || entry.field.input_type == "hidden" => return None,
        None if entry.field.concealed => "••••".into(),
        None if field_purpose(&entry.field, entry.label.expose()) == FieldPurpose::Personal(Category::Secret) => {
            "••••".into()
        }
        None => entry.field.value.clone(),
    };
    Some((entry.label.clone(), value))
}
