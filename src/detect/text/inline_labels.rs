//! Labels that stand in the same text as their values: "Name: …", JSON keys, "my PAN is …", "set the name to …".

use std::ops::Range;

use super::label_kind::Label;
use super::tokens::{TokenClass, Tokens};
use super::trust;
use super::value_bounds::{self, CueStrength};
use super::word_lists::{WordClass, WordClasses};
use crate::detect::Span;
use crate::protocol::Rule;

/// How many tokens may stand between a label and a value that looks the part.
const REACH: usize = 12;
/// How far back a verb still governs a label.
const COMMAND_REACH: usize = 80;

pub fn find(text: &Tokens, spans: &mut Vec<Span>) {
    let mut label_start = 0;
    for at in 0..text.len() {
        if at >= label_start && is_separator(text, at) {
            label_start = after_separator(text, label_start, at, spans).unwrap_or(at + 1);
        }
    }
    let mut at = 0;
    while at < text.len() {
        match label_at(text, at) {
            Some((label, end)) => {
                in_prose(text, label, at..end, spans);
                before_label(text, label.kind, at..end, spans);
                at = end;
            }
            None => at = text.skip(at, WordClasses::ANY).unwrap_or(at + 1),
        }
    }
}

/// Reads the value at `at` and records it. Returns its end.
pub fn take(text: &Tokens, kind: WordClass, mut at: usize, lead: CueStrength, spans: &mut Vec<Span>) -> Option<usize> {
    if matches!(kind, WordClass::Name | WordClass::Role)
        && let Some(end) = text
            .skip(at, WordClass::Honorific)
            .filter(|&end| text[end].is_mark(".") || text[end].class == TokenClass::Word)
    {
        at = end + usize::from(text[end].is_mark("."));
    }
    let value = value_bounds::read(text, kind, at, lead)?;
    // Six digits after a bare "PIN" are postal where they end an address, which must then outrank them.
    let maybe_postal = kind == WordClass::Passcode && text.digits(value.clone()) == 6;
    let confidence = match lead {
        CueStrength::Near => trust::CUE,
        _ if maybe_postal && text.leading_to(at, 4).any(|word| text[word].reads("pin")) => trust::CUE,
        _ if WordClasses::SECRETS.has(kind) => trust::KEY,
        _ => trust::LABEL,
    };
    // "PIN code 4821" is no postcode.
    let short_pin = kind == WordClass::Postcode && text.digits(value.clone()) == 4;
    let kind = if short_pin && text.leading_to(at, 5).any(|word| text[word].reads("pin")) {
        WordClass::Passcode
    } else {
        kind
    };
    spans.push(text.span(value.clone(), kind.category()?, confidence, Rule::InlineLabel));
    Some(value.end)
}

fn is_separator(text: &Tokens, at: usize) -> bool {
    let (previous, next) = (text.before(at, 1), &text[at + 1]);
    match text[at].text {
        ":" => {
            !(next.is_glued_mark("/:")
                || previous.is_mark(":")
                || previous.class == TokenClass::Number && next.glued && next.has_digit())
        }
        "=" | "|" => true,
        // `<name>Asha</name>`
        ">" => previous.class == TokenClass::Word && next.glued,
        "-" | "—" => !text[at].glued && !next.glued,
        _ => false,
    }
}

/// "Name of the applicant (in capitals): …". Returns the end of the value.
fn after_separator(text: &Tokens, earliest: usize, separator: usize, spans: &mut Vec<Span>) -> Option<usize> {
    let inside = |at: &usize| *at >= earliest && !text[*at].is_mark(",;{[<&•");
    let end = separator - usize::from(text.before(separator, 1).is_mark("."));
    let start = text.leading_to(end, 16).take_while(inside).last()?;
    let whole = Label::read(text.slice(start..end));
    // Prose may run up to the label: "… about my card. Reach me by phone: …".
    let nearest =
        (start..end).find_map(|at| label_at(text, at).filter(|(_, after)| *after >= end)).map(|(label, _)| label);
    let mut at = separator + 1;
    while at < separator + 6 && is_decoration(text, at) {
        at += 1;
    }
    let value_below = text[at].class == TokenClass::Break && text[separator].is_mark(":");
    if value_below
        && !(at + 1..at + 8)
            .take_while(|&next| text[next].class != TokenClass::Break)
            .any(|next| text[next].is_mark(":"))
    {
        at += 1;
    }
    let firm = text[separator].is_mark(":=>");
    [
        whole.filter(|label| label.exact),
        nearest.filter(|_| !whole.is_some_and(|label| label.kind == WordClass::Public)),
        whole,
    ]
    .into_iter()
    .flatten()
    .filter(|label| firm || label.exact)
    .find_map(|label| {
        let doubtful = !label.exact
            && matches!(label.kind, WordClass::Role | WordClass::Sensitive | WordClass::Amount | WordClass::Id);
        let lead = if doubtful || !firm && label.kind != WordClass::Name {
            CueStrength::Adjacent
        } else {
            CueStrength::Stated
        };
        take(text, label.kind, at, lead, spans)
    })
}

/// Markdown's emphasis, and the rest of `:-` or `=>`.
fn is_decoration(text: &Tokens, at: usize) -> bool {
    let doubled = text[at + 1].text == text[at].text || text.before(at, 1).text == text[at].text;
    let tripled = text[at + 1].is_mark("*") && text[at + 2].is_glued_mark("*") && text[at + 3].is_glued_mark("*");
    (text[at].is_mark("*_") && doubled && !tripled) || (text[at].is_glued_mark("->=") && !text[at + 1].glued)
}

/// The run of label words that starts at `at`: "customer ID", "father's name", "bank account number".
pub fn label_at(text: &Tokens, at: usize) -> Option<(Label, usize)> {
    let (mut end, terms) = text.phrase(at, WordClasses::ANY)?;
    if !terms.has(WordClasses::LABELS | WordClass::Thing) {
        return None;
    }
    for _ in 0..4 {
        let possessive = text[end].is_glued_mark("'") && text[end + 1].reads("s");
        let next = end + if possessive { 2 } else { usize::from(text[end].is_glued_mark("_")) };
        // A value may be a label's word too: "username admin", "ID MRN-123".
        let is_value = |after: usize| {
            text[after].is_glued_mark("-_.@")
                && text[after + 1].glued
                && text.digits(next..text.joined(next, "-_.@")) > 0
        };
        match text.phrase(next, WordClasses::ANY) {
            Some((after, terms))
                if terms.has(WordClasses::LABELS | WordClass::Numbering | WordClass::Thing) && !is_value(after) =>
            {
                end = after
            }
            _ => break,
        }
    }
    Some((Label::among(text, at..end)?, end))
}

/// Who is speaking before a label, and whether they give an order.
struct SentenceMood {
    mine: bool,
    changes: bool,
    commands: bool,
}

impl SentenceMood {
    fn before(text: &Tokens, label: usize) -> Self {
        let said = |terms: WordClasses, reach| text.leading_to(label, reach).any(|word| text.is(word, terms));
        // "Change your password to continue" is a page speaking, not the user.
        let to_reader = text.leading_to(label, 3).any(|word| text[word].reads("your"));
        Self {
            mine: said(WordClass::Mine.into(), 4),
            changes: !to_reader && said(WordClass::Change.into(), COMMAND_REACH),
            commands: !to_reader && said(WordClass::Change | WordClass::Enter, COMMAND_REACH),
        }
    }
}

fn in_prose(text: &Tokens, label: Label, words: Range<usize>, spans: &mut Vec<Span>) {
    let kind = label.kind;
    if !WordClasses::PERSONAL.has(kind) && kind != WordClass::Role {
        return;
    }
    let inside_slug =
        text.continues(words.start, "-") && text.continues(words.end + 1, "-") && !text[words.end + 1].has_digit();
    if inside_slug {
        return;
    }
    // The label is only the start of a code, as in "MRN-004512".
    let code = text.joined(words.start, "-_");
    if kind == WordClass::Id
        && code > words.end
        && text[words.start].is_upper_case()
        && text.digits(words.start..code) >= 4
    {
        spans.extend(kind.category().map(|id| text.span(words.start..code, id, trust::LABEL, Rule::InlineLabel)));
        return;
    }
    // "Customer 482130", and "a user named zubin".
    if kind == WordClass::Role
        && (take(text, WordClass::Id, words.end, CueStrength::Near, spans).is_some()
            || (text[words.end].reads("named") || text[words.end].reads("called"))
                && take(text, WordClass::Name, words.end + 1, CueStrength::Stated, spans).is_some())
    {
        return;
    }
    let voice = SentenceMood::before(text, words.start);
    let opens_line = text.before(words.start, 1).class == TokenClass::Break;
    let listed =
        text.leading_to(words.start, 2).any(|word| text[word].is_mark(",") || text.is(word, WordClass::Divider));
    // "Diagnosed with", "lives at" and "signed in as" bring their own link.
    let linked = words.len() > 1 && text.is(words.end - 1, WordClass::Divider) && text[words.end - 1].is_lower_case();
    let mut lead = match kind {
        WordClass::Password | WordClass::Username if voice.commands && listed => CueStrength::Dictated,

        _ if linked && (kind != WordClass::Address || text[words.end].has_digit()) => CueStrength::Stated,
        _ => CueStrength::Adjacent,
    };
    let (mut at, mut strayed) = (words.end, false);
    // A message names the sum, the shop and the card between "OTP" and the code.
    let persists = kind == WordClass::Passcode;
    while at < words.end + if persists { 3 * REACH } else { REACH } && !text.ends_sentence(at) {
        let link = text
            .skip(at, WordClass::Link)
            .map(|end| (end, if voice.mine { CueStrength::Dictated } else { CueStrength::Stated }));
        let orders = voice.changes || (voice.commands && !text[at].reads("to"));
        let towards = text.skip(at, WordClass::Towards).or(text[at].reads("from").then_some(at + 1)).filter(|_| orders);
        if let Some((end, firmer)) = link.or(towards.map(|end| (end, CueStrength::Dictated))) {
            // After other words, only a command's link still belongs to the label: "the name of user 7 to …".
            let sure = !strayed || link.is_none() || !is_free_text(kind);
            lead = if sure { firmer } else { CueStrength::Adjacent };
            at = end;
            continue;
        }
        // A name in running text needs a link, or the place of a label: "Name Asha Rao".
        let unlinked_name = kind == WordClass::Name
            && lead == CueStrength::Adjacent
            && !(opens_line || listed || voice.commands || voice.mine || words.len() > 1);
        let old_value = text[at - 1].reads("from");
        let in_words = is_free_text(kind) && lead == CueStrength::Stated && !linked && text[at].is_lower_case();
        let lead_here = if in_words && !matches!(kind, WordClass::Password | WordClass::Key | WordClass::Username) {
            CueStrength::Adjacent
        } else {
            lead
        };
        let attached = text[at].glued && is_free_text(kind) && !text[at - 1].is_mark("\"'`(");
        if !unlinked_name
            && !attached
            && !text[at].is_mark(":=")
            && let Some(end) = take(text, kind, at, lead_here, spans)
        {
            let end = end + usize::from(text[end].is_glued_mark("\"'"));
            if !(old_value && text.is(end, WordClass::Towards) || persists && lead == CueStrength::Near) {
                return;
            }
            at = end;
            continue;
        }
        if text[at].is_alphanumeric() {
            let (end, terms) =
                text.phrase(at, WordClasses::ANY).unwrap_or((text.joined(at, "-/.,:"), WordClasses::NONE));
            let is_other_label =
                terms.has(WordClasses::PERSONAL | WordClass::Public) && !terms.has(kind | WordClass::Numbering);
            let is_other_number =
                terms.has(WordClass::Thing) && (text.is(end, WordClass::Numbering) || text[end].has_digit());
            // "The password for your account is …", "debited from a/c 1234 by …".
            let qualifies =
                text.leading_to(at, 3).any(|word| ["for", "of", "on"].iter().any(|own| text[word].reads(own)));
            let is_sum = matches!(kind, WordClass::Amount | WordClass::Payment);
            let is_its_account = terms.has(WordClasses::PERSONAL)
                && ((qualifies && !text[end].has_digit())
                    || (is_sum
                        && terms.has(WordClass::Account | WordClass::Card | WordClass::Amount | WordClass::Payment)));
            if is_other_label && !is_its_account && !persists || is_other_number && !persists {
                return;
            }
            let ending = text[at].reads("ending") || text[at - 1].reads("ending");
            let is_glue = terms.has(WordClass::Numbering) || text[at].reads("of") && !is_free_text(kind) || ending;
            if !is_glue {
                (lead, strayed) = (CueStrength::Near, true);
            }
            at = end;
        } else {
            lead = if text[at].is_mark(",(") { lead.min(CueStrength::Adjacent) } else { lead };
            at += 1;
        }
    }
}

fn is_free_text(kind: WordClass) -> bool {
    matches!(
        kind,
        WordClass::Name
            | WordClass::Role
            | WordClass::Address
            | WordClass::Sensitive
            | WordClass::Password
            | WordClass::Key
            | WordClass::Username
    )
}

/// The value comes first: "482913 is your verification code", "enter Asha as the first name".
fn before_label(text: &Tokens, kind: WordClass, words: Range<usize>, spans: &mut Vec<Span>) {
    let between = WordClass::Link | WordClass::Towards;
    let inside = |word: usize| text[word].reads("in") || text[word].reads("for");
    let Some(link) = text.leading_to(words.start, 5).find(|&word| text.is(word, between) || inside(word)) else {
        return;
    };
    let owned = text.is(link + 1, WordClass::Mine | WordClass::Theirs) || text[link + 1].reads("the");
    if !WordClasses::PERSONAL.has(kind) || !(owned || link + 1 == words.start) {
        return;
    }
    let starts_item =
        |word: usize| text.is(word, WordClass::Enter) || text[word].reads("and") || text[word].is_mark(",");
    let dictated =
        !text.is(link, WordClass::Link) && SentenceMood::before(text, link).commands && !text[link].reads("to");
    let starts: Vec<usize> = if dictated {
        let item = text.leading_to(link, 2 * REACH).find(|&word| starts_item(word) && !text[word + 1].glued);
        item.map(|word| text.skip(word, WordClass::Enter).unwrap_or(word + 1)).into_iter().collect()
    } else if text.is(link, WordClass::Link)
        && !matches!(kind, WordClass::Name | WordClass::Address | WordClass::Sensitive)
    {
        (link.saturating_sub(8)..link).filter(|&start| !text[start].glued).collect()
    } else {
        return;
    };
    for start in starts.into_iter().filter(|&start| start < link && !text.is(start, WordClasses::LABELS)) {
        let mut found = Vec::new();
        let end =
            take(text, kind, start, if dictated { CueStrength::Dictated } else { CueStrength::Adjacent }, &mut found);
        if end.is_some_and(|end| end + usize::from(text[end].is_mark("\"'")) == link) {
            return spans.append(&mut found);
        }
    }
}
