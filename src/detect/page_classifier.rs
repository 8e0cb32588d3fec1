//! Whether a page is a person's own. In doubt it is.

use super::Span;
use super::nearest_label::LabelLayout;
use super::personal_page::word_lists::WordList;
use super::tagger::lexicon::is_ordinary_word;
use super::text::{FieldPurpose, field_purpose, find_beside, with_tokens};
use crate::page::{FieldKind, Markup, Node, RawPage};
use crate::protocol::{Category, Level, Privacy, Reason, Rule};

/// A longer line is running prose.
const MOST_WORDS: usize = 14;
/// The longest text that is read as a control, though the markup does not say that it is one.
const MOST_BARE_WORDS: usize = 8;
/// So many links to statements, balances and the like are the menu of someone's books.
const FEWEST_REPORTS: usize = 3;
/// A page this short that tells of someone's health is a note about them, though it is prose.
const MOST_NOTE_WORDS: usize = 400;
const SURE: f32 = 0.9;

type LevelSignal = fn(&LabelLayout) -> bool;

/// The level that is set for the page, or else the one that it suggests before any model has run.
pub fn privacy_of(layout: &LabelLayout) -> Privacy {
    let signs: [(Reason, LevelSignal); 4] = [
        (Reason::AccountControl, has_account_control),
        (Reason::Document, is_document),
        (Reason::Records, has_records),
        (Reason::PersonalValue, shows_a_value),
    ];
    let suggested = || signs.into_iter().find(|(_, holds)| holds(layout)).map(|(reason, _)| personal(reason));
    layout.page.privacy.or_else(suggested).unwrap_or_default()
}

/// The level of a page that had seemed public, once the tagger's `spans` are known too.
pub fn after_tagging(layout: &LabelLayout, seemed: Privacy, spans: &[Vec<Span>]) -> Option<Privacy> {
    let mut lines = spans.iter().enumerate();
    let is_note = layout.page.lines.iter().map(|line| words(line.text.expose())).sum::<usize>() <= MOST_NOTE_WORDS;
    let found = seemed.reason == Reason::NothingPersonal
        && lines.any(|(line, spans)| is_distinctive(layout, line, spans) || (is_note && tells_of_a_condition(spans)));
    found.then(|| personal(Reason::PersonalValue))
}

fn personal(reason: Reason) -> Privacy {
    Privacy { level: Level::Personal, reason }
}

fn words(text: &str) -> usize {
    text.split(' ').count()
}

fn has_account_control(layout: &LabelLayout) -> bool {
    let page = layout.page;
    let controls = page.nodes.iter().filter(|node| node.role != "text");
    let names = controls.flat_map(|node| node.text.iter().map(|slice| page.slice(slice)).chain([node.label.expose()]));
    let bare = page.lines.iter().map(|line| line.text.expose()).flat_map(|text| text.split(['|', '·', '•']));
    let mut texts = names.chain(bare).filter(|text| words(text) <= MOST_BARE_WORDS);
    page.signs_out || texts.any(|text| with_tokens(text, |text| WordList::AccountControl.is_in(text)))
}

fn is_document(layout: &LabelLayout) -> bool {
    let url = url::Url::parse(layout.page.url.expose()).ok();
    let is_file =
        url.is_some_and(|url| matches!(url.scheme(), "file" | "blob") || url.path().to_lowercase().ends_with(".pdf"));
    is_file
        || layout.page.shows_document
        || filled_fields(layout.page).any(|node| node.field.as_ref().is_some_and(|field| field.is_multiline()))
}

fn has_records(layout: &LabelLayout) -> bool {
    let lines = || 0..layout.page.lines.len();
    let holds = |list: WordList, line: usize| with_tokens(layout.text(line), |text| list.is_in(text));
    let messages = || {
        let is_message = |&line: &usize| {
            let text = layout.text(line);
            let is_question = text.ends_with('?') || layout.page.lines[line].markup != Markup::Plain;
            (3..=MOST_WORDS).contains(&words(text)) && !is_question && layout.controls_in(line) == 0
        };
        lines().filter(is_message).filter(|&line| holds(WordList::FirstPerson, line)).count()
    };
    let leads_to_records = |&line: &usize| layout.is_control(line) && holds(WordList::RecordHead, line);
    lines().any(|line| layout.is_head(line) && holds(WordList::RecordHead, line))
        || lines().filter(leads_to_records).count() >= FEWEST_REPORTS
        || messages() >= 2
}

fn shows_a_value(layout: &LabelLayout) -> bool {
    let is_personal = |node: &Node| {
        let field = node.field.as_ref().filter(|field| field.kind == FieldKind::Text);
        // Whoever types a password is not signed in yet.
        let purpose = field.map(|field| field_purpose(field, node.label.expose()));
        matches!(purpose, Some(FieldPurpose::Personal(category)) if category != Category::Secret)
    };
    let in_line = |line: usize| {
        let passage = layout.labelled_text(line);
        words(passage.text) <= MOST_WORDS && is_distinctive(layout, line, &find_beside(passage.text, &passage.labels))
    };
    filled_fields(layout.page).any(is_personal) || (0..layout.page.lines.len()).any(in_line)
}

/// Fields that the user or the site has filled.
fn filled_fields(page: &RawPage) -> impl Iterator<Item = &Node> {
    page.nodes.iter().filter(|node| {
        node.field.as_ref().is_some_and(|field| !field.value.expose().trim().is_empty() && field.authored.is_none())
    })
}

/// Any site gives its own contacts, and an article names its author and the people that it tells of.
fn is_distinctive(layout: &LabelLayout, line: usize, spans: &[Span]) -> bool {
    let in_prose = words(layout.text(line)) > MOST_WORDS;
    let in_footer = layout.page.lines[line].markup == Markup::Footer;
    spans.iter().filter(|span| is_sure(layout.text(line), span)).any(|span| match span.category {
        Category::Card | Category::Aadhaar | Category::Pan | Category::Account | Category::Iban | Category::Ssn => true,
        Category::Private | Category::Ip => false,
        Category::Name
        | Category::Sensitive
        | Category::Username
        | Category::Email
        | Category::Phone
        | Category::Address => !in_prose && !in_footer && !is_article(layout.page),
        _ => !in_prose,
    })
}

/// The tagger takes a rare word for a name on most long pages, and that must not cost a catalogue its prices.
fn is_sure(line: &str, span: &Span) -> bool {
    let value = &line[span.range.clone()];
    // A maker's name is followed by what it makes.
    let thing = line[span.range.end..].split(' ').nth(1).filter(|word| word.starts_with(char::is_uppercase));
    let is_whole = match span.category {
        Category::Name => words(value) > 1 && !value.split(' ').chain(thing).any(is_ordinary_word),
        Category::Address => words(value) > 2,
        // "250 g" and "Mark II" are no conditions.
        Category::Sensitive => {
            value.split(' ').filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2).count() > 1
        }
        Category::Username => words(value) > 1,
        _ => true,
    };
    span.rule != Rule::Tagger || (span.confidence >= SURE && is_whole)
}

fn tells_of_a_condition(spans: &[Span]) -> bool {
    [Category::Name, Category::Sensitive].iter().all(|kind| spans.iter().any(|span| span.category == *kind))
}

fn is_article(page: &RawPage) -> bool {
    let lengths = page.lines.iter().map(|line| words(line.text.expose()));
    let prose: usize = lengths.clone().filter(|&words| words > 2 * MOST_WORDS).sum();
    2 * prose > lengths.sum()
}
