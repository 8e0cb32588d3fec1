//! Judges what the page does by itself while the agent has it: its dialogs, its submits and its navigations.

use url::Url;

use super::approval_reasons::ApprovalReason;
use super::{ApprovalReasons, Decision, Guard, Operation, PendingAction, Permit, url_risk};
use crate::consent::{Consent, PrivateInput};
use crate::language::tr;
use crate::page::{Navigation, NavigationKind, Origin, PageQuestion, QuestionId, Raw, without_query};

/// Which submits the last action may bring without a further question. No clock ends it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ApprovedSubmits {
    #[default]
    Nothing,
    /// The search form with this address.
    Search(Raw),
    /// The user has agreed to a consequence.
    Approved,
    /// And a form has gone. Those that follow before the next look belong to it, as a payment's relays do.
    Submitted,
}

/// What a navigation amounts to.
#[derive(Debug, Default, PartialEq)]
pub struct NavigationReach {
    pub submits: bool,
    pub moves_page: bool,
}

/// Advertisements load and post in frames of their own at any time, and the user is not asked about those.
/// `worked` are the origins in which the agent has acted.
pub fn extent_of(navigation: &Navigation, worked: &[Origin]) -> NavigationReach {
    let Navigation { url, kind, has_gesture, page, sender, is_top, is_frame_source, is_search } = navigation;
    let destination = Origin::of(url.expose());
    let is_foreign = !is_top && !sender.is_opaque() && !page.is_opaque() && !sender.matches(page);
    let is_bystander = is_foreign && !has_gesture && !worked.iter().any(|origin| origin.matches(sender));
    let stays_in_frame = *is_frame_source || (is_foreign && (!has_gesture || destination.matches(sender)));
    let is_beacon = *is_frame_source && !has_gesture && !is_foreign && !destination.matches(page);
    let moves_page = match kind {
        NavigationKind::PageRedirect | NavigationKind::History => true,
        NavigationKind::FrameRedirect => false,
        NavigationKind::Load | NavigationKind::Post | NavigationKind::Query => !stays_in_frame,
    };
    let is_form = matches!(kind, NavigationKind::Post | NavigationKind::Query) && !is_search;
    NavigationReach { submits: is_form && !is_bystander && !is_beacon, moves_page }
}

impl Guard {
    /// The page has been shown to the planner. From now on it does nothing of consequence unasked.
    pub fn hold_page(&mut self) {
        self.holds_page = true;
        self.approved.clear();
        if self.cover == ApprovedSubmits::Submitted {
            self.cover = ApprovedSubmits::Nothing;
        }
    }

    /// What follows is the user's doing, until the next look or action.
    pub fn leave_page_to_user(&mut self) {
        (self.holds_page, self.has_acted, self.cover) = (false, false, ApprovedSubmits::Nothing);
        self.covered = None;
        self.approved.clear();
    }

    /// Whether what the page does next may follow from an action of the agent's.
    pub fn awaits_effects(&self) -> bool {
        self.has_acted
    }

    /// The user has answered the page's `prompt()`, by typing.
    pub fn pass_on(id: QuestionId, input: Consent<PrivateInput>) -> Permit {
        Permit::new(Operation::Agree(id, Some(input.spend().value)), false)
    }

    /// `origin` is that of the page that was last read.
    pub fn review_question(&mut self, id: QuestionId, question: &PageQuestion, origin: &Origin) -> Decision {
        let mut reasons = ApprovalReasons::default();
        let action = match question {
            PageQuestion::Confirm(text, _) | PageQuestion::Prompt(text, _) => {
                reasons.add(ApprovalReason::MayBeFinal);
                reasons.cover = Some(ApprovedSubmits::Approved);
                tr!("let-say-yes", text = text.expose())
            }
            PageQuestion::Unload => {
                reasons.add(ApprovalReason::LosesChanges);
                tr!("let-leave")
            }
            PageQuestion::Submit(_) | PageQuestion::Navigation(_) if !self.holds_page => String::new(),
            PageQuestion::Submit(url) => {
                self.check_submit(url, origin, &mut reasons);
                tr!("let-go-on")
            }
            PageQuestion::Navigation(navigation) => {
                let NavigationReach { submits, moves_page } = extent_of(navigation, &self.worked);
                if submits {
                    self.check_submit(&navigation.url, origin, &mut reasons);
                }
                if moves_page {
                    self.check_move(navigation, origin, &mut reasons);
                }
                tr!("let-open", url = navigation.url.expose())
            }
        };
        let permit = Permit::new(Operation::Agree(id, None), false);
        let is_recorded = self.covered.as_ref().is_some_and(|step| match question {
            PageQuestion::Confirm(text, _) => step.covers_question(text.expose()),
            _ => reasons.reasons.iter().all(|reason| step.covers(reason)),
        });
        let asks = !reasons.reasons.is_empty() && !is_recorded;
        self.decide(PendingAction { permit, action: action.into(), targets: Vec::new(), reasons }, asks)
    }

    fn check_submit(&self, url: &Raw, origin: &Origin, reasons: &mut ApprovalReasons) {
        match &self.cover {
            ApprovedSubmits::Search(form) if without_query(form.expose()) == without_query(url.expose()) => return,
            ApprovedSubmits::Approved | ApprovedSubmits::Submitted => {}
            ApprovedSubmits::Nothing | ApprovedSubmits::Search(_) => reasons.add(ApprovalReason::SubmitsForm),
        }
        reasons.cover = Some(ApprovedSubmits::Submitted);
        let typed = self.typed.iter().map(|used| (used.placeholder.as_str().into(), used.value.clone()));
        reasons.values.extend(typed);
        let destination = Origin::of(url.expose());
        if !destination.is_opaque() {
            self.typed.iter().for_each(|used| self.check_destination(used, &destination, reasons));
            reasons.destination = Some(destination.as_str().into());
            // So that one approval covers the event and the navigation that follows it.
            if let Some(url) =
                Url::parse(url.expose()).ok().filter(|_| !self.worked.iter().any(|it| it.matches(&destination)))
            {
                self.check_passage(origin, &url, reasons).ok();
            }
        }
    }

    fn check_move(&self, navigation: &Navigation, origin: &Origin, reasons: &mut ApprovalReasons) {
        let destination = Origin::of(navigation.url.expose());
        // The engine itself opens nothing but the web and the page's own content.
        let Some(url) = Url::parse(navigation.url.expose()).ok().filter(|_| !destination.is_opaque()) else { return };
        if !destination.matches(&navigation.page) {
            self.check_passage(origin, &url, reasons).ok();
        }
        let is_judged = self.opened.as_ref() == Some(&url)
            || matches!(self.cover, ApprovedSubmits::Approved | ApprovedSubmits::Submitted);
        if matches!(navigation.kind, NavigationKind::Load | NavigationKind::Query) && !is_judged {
            reasons.reasons.extend(url_risk::of_link(&url).map(ApprovalReason::AddressDoes));
        }
    }
}

#[cfg(test)]
mod tests {
    use NavigationKind::*;

    use super::*;

    const PAGE: &str = "https://bank.example";
    const FRAME: &str = "https://frame.example";
    const THIRD: &str = "https://third.example";

    #[test]
    fn a_navigation_is_the_pages_unless_something_shows_it_to_be_a_frames() {
        // Kind, sender, destination and further facts; then whether it submits, and whether it moves the page.
        for (kind, sender, to, info, expected) in [
            (Load, PAGE, THIRD, "", (false, true)),
            (Load, "", THIRD, "", (false, true)),
            (Load, PAGE, THIRD, "source", (false, false)),
            (Load, FRAME, THIRD, "", (false, false)),
            (Load, FRAME, THIRD, "gesture", (false, true)),
            (Load, FRAME, FRAME, "top", (false, true)),
            (Post, FRAME, FRAME, "top", (true, true)),
            (Load, FRAME, FRAME, "gesture", (false, false)),
            (Post, PAGE, THIRD, "", (true, true)),
            (Post, PAGE, PAGE, "source", (true, false)),
            (Post, PAGE, THIRD, "source", (false, false)),
            (Post, PAGE, THIRD, "source gesture", (true, false)),
            (Post, FRAME, FRAME, "", (false, false)),
            (Post, FRAME, FRAME, "worked", (true, false)),
            (Query, PAGE, PAGE, "", (true, true)),
            (Query, PAGE, THIRD, "search", (false, true)),
            (History, "", THIRD, "", (false, true)),
            (PageRedirect, FRAME, THIRD, "", (false, true)),
            (FrameRedirect, PAGE, THIRD, "", (false, false)),
        ] {
            let navigation = Navigation {
                url: to.into(),
                kind,
                has_gesture: info.contains("gesture"),
                page: Origin::of(PAGE),
                sender: Origin::of(sender),
                is_top: info.contains("top"),
                is_frame_source: info.contains("source"),
                is_search: info.contains("search"),
            };
            let worked = Vec::from_iter(info.contains("worked").then(|| Origin::of(FRAME)));
            let NavigationReach { submits, moves_page } = extent_of(&navigation, &worked);
            assert_eq!((submits, moves_page), expected, "{kind:?} from {sender} to {to}, {info}");
        }
    }
}
