//! Where the value of a labelled kind begins and ends.

use std::ops::Range;

use super::label_kind::is_interface_text;
use super::patterns::{dates, money, postal_address};
use super::tokens::{TokenClass, Tokens};
use super::word_lists::{WordClass, WordClasses};

const NAME_WORDS: usize = 6;
/// The most tokens in a value without a fixed shape.
const MOST_TOKENS: usize = 80;

/// How sure it is that a value comes next. The less sure, the more the value must look the part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CueStrength {
    /// The label is somewhere near.
    Near,
    /// The label is just before it.
    Adjacent,
    /// "Name: …", "the name is …".
    Stated,
    /// "My name is …", "set the name to …".
    Dictated,
}

/// The tokens of the value at `at`, if one of this kind stands there.
pub fn read(text: &Tokens, kind: WordClass, at: usize, lead: CueStrength) -> Option<Range<usize>> {
    let stated = lead >= CueStrength::Stated;
    if let Some(inside) = quoted(text, at) {
        let is_free = match kind {
            WordClass::Name => {
                !text.slice(inside.clone()).contains(['_', ':', '/', '@'])
                    && (lead == CueStrength::Dictated || text.digits(inside.clone()) == 0)
            }
            _ => matches!(kind, WordClass::Password | WordClass::Username | WordClass::Address),
        };
        let is_value = lead == CueStrength::Dictated || (stated && !is_interface_text(text, inside.clone()));
        return if is_free && is_value { Some(inside) } else { read(text, kind, inside.start, lead) };
    }
    let by_lead = |near, adjacent, stated| match lead {
        CueStrength::Near => near,
        CueStrength::Adjacent => adjacent,
        CueStrength::Stated | CueStrength::Dictated => stated,
    };
    let end = match kind {
        WordClass::Name if lead > CueStrength::Near => name(text, at, lead)?,
        // "Manager: Sales" and "User: admin" name no person.
        WordClass::Role if stated => name(text, at, CueStrength::Adjacent).filter(|&end| {
            (end > at + 1 || !text[at].is_upper_case()) && !text.is(end, WordClass::Plain | WordClass::Thing)
        })?,
        WordClass::Address if lead > CueStrength::Near => postal_address(text, at, lead)?,
        WordClass::Sensitive if stated => phrase(text, at)?,
        WordClass::Password | WordClass::Username if lead > CueStrength::Near => credential(text, at, kind, lead)?,
        WordClass::Key if lead > CueStrength::Near => {
            let is_key =
                |key: &str| key.len() >= by_lead(16, 16, 8) && !key.contains(['(', '[', '`']) && !key.contains("::");
            credential(text, at, kind, lead)
                .filter(|&end| is_key(text.slice(at..end)) && dates::read(text, at).is_none())?
        }
        WordClass::Email | WordClass::Upi if stated => {
            chunk(text, at).filter(|&end| text.slice(at + 1..end).contains('@'))?
        }
        WordClass::Amount | WordClass::Payment => {
            let sum = money::read(text, at)?;
            let is_sent = lead == CueStrength::Adjacent
                && text[sum.end].reads("to")
                && text[at].is_number(2..=9)
                && !text[sum.end + 1].has_digit();
            let in_paise = sum.formatted && text[sum.figure.end - 1].is_number(2..=2);
            let looks_it = if kind == WordClass::Amount { sum.formatted } else { in_paise };
            let is_money = sum.has_currency
                || is_sent
                || (looks_it && lead > CueStrength::Near)
                || (stated && kind == WordClass::Amount);
            let on_offer = !stated && text.phrase_before(at, WordClass::Offer).is_some();
            return (is_money && !on_offer).then_some(sum.figure);
        }
        WordClass::Dob => dates::read(text, at).or_else(|| {
            let bare = (dates::is_year(&text[at]) && lead > CueStrength::Near) || (stated && text[at].is_number(6..=8));
            bare.then_some(at + 1)
        })?,
        WordClass::Passcode => passcode(text, at, lead)?,
        WordClass::Postcode => postal_address::postcode(text, at).or_else(|| identifier(text, at, by_lead(5, 4, 2)))?,
        WordClass::Ip if stated => {
            Some(text.joined(at, ".:")).filter(|&end| end >= at + 7 && text.digits(at..end) > 3)?
        }
        WordClass::Phone => identifier(text, at, 7).filter(|&end| text.digits(at..end) <= 20)?,
        WordClass::Pan | WordClass::Passport | WordClass::Id => {
            let lettered = text[at].is_upper_case()
                && text[at].class != TokenClass::Number
                && text.slice(at..text.joined(at, "-")).len() >= 5;
            identifier(text, at, if lettered { by_lead(4, 2, 1) } else { by_lead(5, 4, 3) })?
        }
        WordClass::Aadhaar | WordClass::Ssn | WordClass::Card | WordClass::Account | WordClass::Iban => {
            identifier(text, at, by_lead(8, 4, 4))?
        }
        _ => return None,
    };
    let is_year =
        end == at + 1 && dates::is_year(&text[at]) && !stated && !matches!(kind, WordClass::Dob | WordClass::Passcode);
    (!is_year).then_some(at..end)
}

/// What stands between the quote at `at` and its partner.
fn quoted(text: &Tokens, at: usize) -> Option<Range<usize>> {
    if !text[at].is_mark("\"'`") || (text[at].glued && text[at - 1].is_alphanumeric()) {
        return None;
    }
    let closes = |next: usize| {
        let inside_word = text[next + 1].glued && text[next + 1].is_alphanumeric();
        text[next].text == text[at].text && !inside_word && !text[next - 1].is_mark("\\")
    };
    let close = (at + 1..at + MOST_TOKENS)
        .take_while(|&next| text[next].class != TokenClass::Break)
        .find(|&next| closes(next))?;
    (close > at + 1).then_some(at + 1..close)
}

/// Whether another label with its colon starts here, as in "Name: Asha Rao Date of birth: …".
fn starts_label(text: &Tokens, mut at: usize) -> bool {
    let mut named = false;
    for _ in 0..5 {
        let Some((end, terms)) =
            text.phrase(at, WordClasses::LABELS | WordClass::Filler | WordClass::Numbering | WordClass::Thing)
        else {
            break;
        };
        named |= terms.has(WordClasses::LABELS | WordClass::Thing);
        at = end + usize::from(text[end].is_glued_mark("'."));
    }
    named && text[at].is_mark(":=")
}

/// The end of a person's name. It keeps to the case of its first word.
pub fn name(text: &Tokens, start: usize, lead: CueStrength) -> Option<usize> {
    let first = &text[start];
    let lower = first.is_lower_case() && !(text.is(start, WordClass::Particle) && text[start + 1].is_capitalised());
    let dictated = lead == CueStrength::Dictated;
    let wordy =
        |at: usize| text[at].class == TokenClass::Word || (dictated && text[at].text.starts_with(char::is_alphabetic));
    if !wordy(start) || (lower && lead < CueStrength::Stated) {
        return None;
    }
    let listed = WordClasses::LABELS
        | WordClass::Plain
        | WordClass::Thing
        | WordClass::Change
        | WordClass::Enter
        | WordClass::Numbering;
    let (mut at, mut end) = (start, start);
    for _ in 0..NAME_WORDS {
        let token = &text[at];
        let is_initial = token.is_capitalised() && token.text.len() == 1;
        let fits = if token.is_capitalised() {
            // Will, May and Page are names, once a label has promised one.
            let shouted = token.is_upper_case() && !is_initial;
            let promised =
                lead >= CueStrength::Stated && !(shouted && text.is(at, WordClass::Stop | WordClasses::PERSONAL));
            promised || (is_initial && at > start) || !text.is(at, listed | WordClass::Stop | WordClass::Month)
        } else if text.is(at, WordClass::Particle) && !lower && text[at + 1].class == TokenClass::Word {
            at += 1;
            continue;
        } else {
            let same_case = token.is_lower_case() == lower || at == start;
            same_case && (text.is(at, WordClass::Particle) || !text.is(at, listed | WordClass::Stop | WordClass::Link))
        };
        if !wordy(at)
            || !fits
            || starts_label(text, at)
            || (at > start && !is_initial && text.is(at, WordClasses::PERSONAL))
            || is_relation(text, at)
        {
            break;
        }
        // A hyphen joins two names, but not a name and a code.
        end = (at + 1..text.joined(at, "-'"))
            .find(|&part| text[part].has_digit() && !dictated)
            .map_or(text.joined(at, "-'"), |code| code - 1)
            .max(at + 1);
        if end > at + 2 && text[end - 1].reads("s") && text[end - 2].is_mark("'") {
            end -= 2;
            break;
        }
        at = end + usize::from(is_initial && text[end].is_glued_mark("."));
    }
    let is_path = end == start + 1 && text[end].is_glued_mark("/");
    let is_part = is_path || text[end].is_glued_mark("@_(") || (text.is_inner_dot(end) && text[end + 1].glued);
    (end > start && !is_part && (dictated || !is_interface_text(text, start..end))).then_some(end)
}

/// "S/o" and its kin.
fn is_relation(text: &Tokens, at: usize) -> bool {
    text[at + 1].is_mark("/") && text.skip(at, WordClass::Honorific | WordClass::Address) == Some(at + 3)
}

fn postal_address(text: &Tokens, at: usize, lead: CueStrength) -> Option<usize> {
    let first = at + usize::from(text[at].is_mark("#"));
    let shaped = postal_address::rest(text, first);
    let end = if lead >= CueStrength::Stated { free_text(text, at).max(shaped) } else { shaped };
    let has = |test: &dyn Fn(usize) -> bool| (at..end).any(test);
    let words = (at..end).filter(|&word| text[word].class == TokenClass::Word).count();
    let is_other =
        has(&|mark| text[mark].is_glued_mark("@") || (text[mark].is_glued_mark(":") && text[mark + 1].glued));
    let is_postal = text.digits(at..end) > 0
        || (lead >= CueStrength::Stated && has(&|part| text[part].is_mark(",")))
        || has(&|word| word > at && text.is(word, WordClass::Street));
    let is_prose = text.is(at, WordClass::Stop | WordClass::Plain) && text[at].is_lower_case();
    (words > 0 && !is_other && !is_prose && (is_postal || lead == CueStrength::Dictated)).then_some(end)
}

/// The end of the words that run on from `start`, up to the next label, clause or sentence.
fn free_text(text: &Tokens, start: usize) -> usize {
    let joins_clause = |at: usize| {
        let word = &text[at];
        let inside =
            ["of", "no", "in", "at"].iter().any(|inside| word.reads(inside)) || text.is(at, WordClass::Particle);
        let next_item = text[at - 1].is_mark(",")
            && text.is(at, WordClasses::PERSONAL | WordClass::Change | WordClass::Enter)
            && !text.is(at, WordClass::AddressPart | WordClass::Unit | WordClass::Street | WordClass::Postcode);
        next_item || (!word.is_capitalised() && text.is(at, WordClass::Stop) && !inside)
    };
    let shortened = |at: usize| text[at].is_glued_mark(".") && text[at + 1].is_mark(",");
    let ends = |at: usize| {
        (text.ends_sentence(at) && !shortened(at))
            || text[at].is_mark(";|\"<{}*")
            || (at > start
                && (starts_label(text, at)
                    || text[at + 1].is_glued_mark(":")
                        && text[at].is_capitalised()
                        && !text.is(at, WordClass::AddressPart)
                    || joins_clause(at)))
    };
    let run = (start..start + MOST_TOKENS).take_while(|&at| !ends(at));
    run.filter(|&at| text[at].is_alphanumeric() && !text.is(at, WordClass::Divider))
        .last()
        .map_or(start, |last| last + 1)
}

/// A diagnosis, a faith, a blood group.
fn phrase(text: &Tokens, at: usize) -> Option<usize> {
    let end = free_text(text, at);
    let is_group = ["a", "b", "ab", "o"].iter().any(|group| text[at].reads(group));
    let end = if is_group && text[at + 1].is_mark("+-") { end.max(at + 2) } else { end };
    let is_prose = text.is(at, WordClass::Stop) && text[at].is_lower_case() && !is_group;
    (end > at && !is_prose && (is_group || !is_interface_text(text, at..end))).then_some(end)
}

/// The end of what stands before the next space, without the punctuation of the sentence around it.
fn chunk(text: &Tokens, at: usize) -> Option<usize> {
    let in_query = text[at].glued && text[at - 1].is_mark("=");
    let closes = |next: usize| {
        text[next].is_mark("\"<")
            || (in_query && text[next].is_mark("&;") && text[next + 2].is_mark("="))
            || (text[next].is_mark("*") && text[next + 1].is_glued_mark("*") && text[next - 1].is_alphanumeric())
    };
    let run = (at..at + MOST_TOKENS * 3).take_while(|&next| next == at || (text[next].glued && !closes(next)));
    let mut end = run.filter(|&next| !text[next].is_mark(".,;:।'`")).last()? + 1;
    let unopened = |close, open| text[end - 1].is_mark(close) && !text.slice(at..end).contains(open);
    if unopened(")", '(') || unopened("]", '[') || unopened("}", '{') {
        end -= 1;
    }
    (at..end).any(|part| text[part].is_alphanumeric()).then_some(end)
}

/// A password, key or user name.
fn credential(text: &Tokens, at: usize, kind: WordClass, lead: CueStrength) -> Option<usize> {
    let end = chunk(text, at)?;
    let written = text.slice(at..end);
    let is_template = text[at].is_mark("<[{(") || written.starts_with("${") || written.contains("://");
    let is_word = (at..end).all(|part| text[part].class == TokenClass::Word || text[part].is_mark("-'/?!"))
        && !written.chars().skip(1).zip(written.chars()).any(|(c, before)| c.is_uppercase() && before.is_lowercase());
    let fits = if is_word {
        let alone = !text[end].is_alphanumeric() || text.is(end, WordClass::Divider) || starts_label(text, end);
        let listed = text.is(at, WordClass::Stop | WordClass::Plain) && end == at + 1;
        match lead {
            CueStrength::Dictated => !listed,
            CueStrength::Stated => {
                // "The password is encrypted."
                let describes = text.before(at, 1).class == TokenClass::Word
                    && ["ed", "ing", "ble", "ly"].iter().any(|end| written.ends_with(end));
                alone && !describes && !is_interface_text(text, at..end) && !written.ends_with('?')
            }
            CueStrength::Adjacent | CueStrength::Near => false,
        }
    } else {
        let is_measure =
            text[at].is_number(1..=2) && text.digits(at..end) <= 4 && text[at + 1].class != TokenClass::Word;
        (written.len() >= 4 && !is_measure) || lead == CueStrength::Dictated
    };
    // Dots in place of a password hide nothing, and an email address is better known as one.
    let is_mailbox = kind == WordClass::Username && text.slice(at + 1..end).contains('@');
    (fits && !is_template && !is_mailbox).then_some(end)
}

/// A one-time code, a PIN or a CVV.
fn passcode(text: &Tokens, at: usize, lead: CueStrength) -> Option<usize> {
    let end = identifier(text, at, if lead >= CueStrength::Stated { 2 } else { 3 })?;
    let length: usize = (at..end).filter(|&part| text[part].is_alphanumeric()).map(|part| text[part].text.len()).sum();
    let fits = match lead {
        CueStrength::Near => (4..=8).contains(&text.digits(at..end)) && length <= 9 && !dates::is_year(&text[at]),
        _ => length >= 3 && (length <= 9 || lead >= CueStrength::Stated),
    };
    fits.then_some(end)
}

/// The end of a number or code in groups, of which some may be masked: "MH12 2015001", "XXXX XXXX 1234".
fn identifier(text: &Tokens, start: usize, least_digits: usize) -> Option<usize> {
    let is_sum = money::read(text, start).is_some_and(|sum| sum.has_currency);
    let inside = text.continues(start, ",.:/") && text[start - 2].has_digit();
    if is_sum || inside || dates::read(text, start).is_some() || text.before(start, 1).is_mark("₹$€£") {
        return None;
    }
    let (mut at, mut end) = (start, start);
    while at < start + MOST_TOKENS / 2 {
        let after = text.joined(at, "-/._");
        let token = &text[at];
        let is_mask =
            token.is_mark("*•") || (token.class == TokenClass::Word && token.text.chars().all(|c| "xX".contains(c)));
        let numbered = token.is_alphanumeric() && text.digits(at..after) > 0 && text.slice(at..after).is_ascii();
        // A group that a word follows is a count: "12345 2 days ago".
        let is_count =
            end > start && token.is_number(1..=1) && text[after].is_lower_case() && text[end - 1].text.len() > 1;
        let is_next = end > start && (text.digits(start..end) >= 10 && text[end - 1].text.len() >= 9);
        if numbered && (is_count || is_next || text[after].is_glued_mark("@%") || (end > start && is_time(text, at))) {
            break;
        } else if numbered {
            (at, end) = (after, after);
        } else if token.is_mark("(") && text[at + 1].class == TokenClass::Number && text[at + 2].is_mark(")") {
            at += 3;
        } else if is_mask || (token.is_mark("+") && at == start) || (token.is_mark("-") && at > start) {
            at += 1;
        } else if token.is_upper_case() && token.text.len() <= 5 && !text.is(at, WordClasses::LABELS | WordClass::Stop)
        {
            // Letters count where digits follow, or as a last check letter.
            at += 1;
            end = if end > start && token.text.len() == 1 { at } else { end };
        } else {
            break;
        }
    }
    let is_decimal = end == start + 3 && text[start + 1].is_mark(".") && text[start + 2].is_number(1..=2);
    let is_grouped = text[end].is_glued_mark(",") && text[end + 1].glued && text[end + 1].is_number(2..=3);
    (text.digits(start..end) >= least_digits && !is_decimal && !is_grouped && !is_time(text, start)).then_some(end)
}

fn is_time(text: &Tokens, at: usize) -> bool {
    let clock = text[at].is_number(1..=2) && text[at + 1].is_glued_mark(":");
    clock || (dates::read(text, at).is_some_and(|end| (at + 1..end).any(|part| !text[part].is_number(2..=2))))
}
