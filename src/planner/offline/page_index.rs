//! The sanitized page, as the rules ask about it.

use std::sync::LazyLock;

use regex::Regex;

use super::Step;
use super::progress::PastSteps;
use super::words::{WordSet, listed};
use crate::protocol::{Action, Category, Direction, Element, LegendEntry, PlanRequest};

/// How far down a page is searched.
const MAX_SCREENS: usize = 8;

static SUCCESS_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(success(ful(ly)?)?|thank you|(been|was|were) (saved|updated|received|submitted|sent|added|created|changed|deleted))\b|^\w* ?(saved|updated|received|submitted|sent)\b").unwrap()
});
static FAILURE_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\b(please (correct|fix)|this field is required|invalid|not (a )?valid|enter a valid|could not|went wrong|not found|no (results?|match(es)?|records?)|already (exists|taken))\b|^error\b").unwrap()
});
static PROMPT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?i)^\W*(please |select|choose|pick|$)").unwrap());

pub struct PageIndex<'a> {
    request: &'a PlanRequest,
    pub elements: &'a [Element],
}

impl<'a> PageIndex<'a> {
    pub fn tables(&self) -> &'a [crate::protocol::TableListing] {
        &self.request.sanitized_context.tables
    }

    pub fn new(request: &'a PlanRequest) -> Self {
        Self { request, elements: &request.sanitized_context.elements }
    }

    pub fn goal(&self) -> &'a str {
        &self.request.goal
    }

    /// In order of first appearance.
    pub fn legend(&self) -> impl Iterator<Item = (&'a str, &'a LegendEntry)> {
        self.request.placeholders.iter().filter_map(|name| Some((name.as_str(), self.request.legend.get(name)?)))
    }

    pub fn parts(&self, placeholder: &str) -> &'a [String] {
        self.request.legend.get(placeholder).map_or(&[], |entry| &entry.parts)
    }

    /// Whether the page's own text holds every word of this.
    pub fn shows(&self, text: &str) -> bool {
        let words = WordSet::of(text);
        self.elements.iter().any(|element| words.all_in(&element.words()))
    }

    /// The words of the title and the first headings, which say what page this is.
    pub fn subject(&self) -> WordSet {
        let headings = self.elements.iter().filter(|element| element.is("heading"));
        headings
            .take(2)
            .fold(WordSet::of(&self.request.sanitized_context.title), |all, heading| all.with(&heading.words()))
    }

    /// An element's context, and for a table cell the rest of its row.
    pub fn around(&self, at: usize) -> WordSet {
        self.row(at).iter().fold(self.elements[at].context_words(), |all, cell| all.with(&cell.words()))
    }

    pub fn row(&self, at: usize) -> &'a [Element] {
        let row = self.elements[at].row;
        let same = |element: &&Element| row.is_some() && element.row == row;
        let before = self.elements[..at].iter().rev().take_while(same).count();
        &self.elements[at - before..at + self.elements[at..].iter().take_while(same).count()]
    }

    /// Their names, each marked if it is required.
    pub fn empty_fields(&self) -> Vec<String> {
        let is_answered = |radio: &Element| {
            let mut group =
                self.elements.iter().filter(|other| other.role == "radio" && other.context == radio.context);
            group.any(|other| other.checked != Some(false))
        };
        let mut names = Vec::new();
        for field in
            self.elements.iter().filter(|field| field.is_field() && !field.is_search() && !field.is("readonly"))
        {
            let name = field.context.as_deref().filter(|_| field.role == "radio").unwrap_or(&field.name);
            let is_required = field.is("required") || name.contains('*');
            let is_empty = match field.role.as_str() {
                "radio" => !is_answered(field),
                _ if field.is_toggle() => is_required && field.checked == Some(false),
                _ => field.is_blank(),
            };
            let name =
                format!("“{}”{}", name.trim_end_matches([':', '*', ' ']), if is_required { " (required)" } else { "" });
            if is_empty && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// What the page reports, whether or not the rules understand it.
    pub fn new_messages(&self) -> Option<&'a str> {
        let announced = self.elements.iter().find(|element| element.is("message")).map(|element| element.name.as_str());
        self.success_message().or(self.failure_message()).or(announced)
    }

    pub fn success_message(&self) -> Option<&'a str> {
        self.messages().find(|text| SUCCESS_WORDS.is_match(text) && !FAILURE_WORDS.is_match(text))
    }

    pub fn failure_message(&self) -> Option<&'a str> {
        self.messages().find(|text| FAILURE_WORDS.is_match(text))
    }

    fn messages(&self) -> impl Iterator<Item = &'a str> {
        let said = self.elements.iter().filter(|element| element.role == "text");
        said.map(|element| element.name.as_str()).filter(|text| text.len() < 300)
    }

    /// The next scroll of a search that goes down the page and then up it.
    pub fn explore(&self, past: &PastSteps) -> Option<Step> {
        let (_, ups) = scrolls(past);
        let scroll = self.scroll_down(past).or_else(|| self.scroll(Direction::Up).filter(|_| ups < 2 * MAX_SCREENS))?;
        Some(Step::new(scroll, "Looking at more of the page"))
    }

    /// Absent once the search has been to the bottom, after which a weak match is the best there is.
    pub fn scroll_down(&self, past: &PastSteps) -> Option<Action> {
        let (downs, ups) = scrolls(past);
        self.scroll(Direction::Down).filter(|_| ups == 0 && downs < MAX_SCREENS)
    }

    /// Whether the list of elements may end in the middle of a table or list of amounts.
    pub fn runs_on(&self) -> bool {
        let in_list = |element: &Element| element.row.is_some() || element.name.contains("AMOUNT_");
        let view = self.request.sanitized_context.viewport;
        (view.below > 0 && self.elements.iter().rev().take(3).any(in_list))
            || (view.above > 0 && self.elements.iter().take(3).any(in_list))
    }

    fn scroll(&self, direction: Direction) -> Option<Action> {
        let view = self.request.sanitized_context.viewport;
        let (beyond, state) =
            if direction == Direction::Up { (view.above, "more-above") } else { (view.below, "more-below") };
        let pane = || self.elements.iter().find(|pane| pane.is(state) && !pane.is_field() && pane.role != "navigation");
        let target_id = if beyond > 8 { None } else { Some(pane()?.id.clone()) };
        Some(Action::Scroll { direction, target_id })
    }
}

/// The scrolls down and up since anything else was done.
fn scrolls(past: &PastSteps) -> (usize, usize) {
    let directions = past.actions().rev().map_while(|action| match action {
        Action::Scroll { direction, .. } => Some(*direction),
        _ => None,
    });
    directions.fold((0, 0), |(downs, ups), way| if way == Direction::Up { (downs, ups + 1) } else { (downs + 1, ups) })
}

pub trait Control {
    fn is(&self, state: &str) -> bool;
    fn words(&self) -> WordSet;
    fn context_words(&self) -> WordSet;
    fn is_usable(&self) -> bool;
    fn is_field(&self) -> bool;
    fn is_toggle(&self) -> bool;
    fn takes_text(&self) -> bool;
    fn is_search(&self) -> bool;
    fn is_button(&self) -> bool;
    fn is_blank(&self) -> bool;
    fn is_for_the_user(&self) -> bool;
    /// Its name, for a sentence.
    fn label(&self) -> &str;
}

impl Control for Element {
    fn is(&self, state: &str) -> bool {
        self.states.iter().any(|own| own == state)
    }

    fn words(&self) -> WordSet {
        WordSet::of(&self.name)
    }

    fn context_words(&self) -> WordSet {
        WordSet::of(self.context.as_deref().unwrap_or_default())
    }

    fn is_usable(&self) -> bool {
        !(self.is("disabled") || self.is("covered") || (self.is("readonly") && self.role != "combobox"))
    }

    fn is_field(&self) -> bool {
        self.takes_text() || self.is_toggle() || self.options.is_some() || listed("combobox slider", &self.role)
    }

    fn is_toggle(&self) -> bool {
        listed("checkbox radio switch", &self.role)
    }

    fn takes_text(&self) -> bool {
        listed("textbox searchbox spinbutton", &self.role)
    }

    fn is_search(&self) -> bool {
        self.role == "searchbox" || self.input_type.as_deref() == Some("search") || self.words().has("search")
    }

    fn is_button(&self) -> bool {
        self.role == "button" && self.is_usable()
    }

    fn is_blank(&self) -> bool {
        let value = self.value.as_deref().unwrap_or_default();
        match self.filled {
            Some(filled) => !filled,
            None if self.takes_text() => !value.contains(char::is_alphanumeric),
            None => PROMPT.is_match(value),
        }
    }

    fn is_for_the_user(&self) -> bool {
        self.secret || self.expects == Some(Category::Card) || (self.is_field() && self.words().has("captcha otp"))
    }

    fn label(&self) -> &str {
        self.name.trim_end_matches([':', '*', ' '])
    }
}
