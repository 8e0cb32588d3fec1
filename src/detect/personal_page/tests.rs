use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::detect::text::find_by_rules;
use crate::detect::text_position::NumberContext;

const DATA: TextPosition =
    TextPosition { level: Level::Personal, part: LineRole::Data, label: "", figure: NumberContext::Unexplained };

fn bracketed(text: &str, spans: &[Span]) -> String {
    let mut written = text.to_owned();
    for span in spans.iter().rev() {
        written.replace_range(span.range.clone(), &format!("⟦{} {}⟧", span.category, &text[span.range.clone()]));
    }
    written
}

fn unmarked(marked: &str) -> String {
    regex::Regex::new(r"⟦[A-Z]+ |⟧").unwrap().replace_all(marked, "").into_owned()
}

fn check(place: TextPosition, cases: &[&str]) {
    let found = |marked: &&str| {
        let text = unmarked(marked);
        bracketed(&text, &add(&text, &place, find_by_rules(&text)))
    };
    let wrong: Vec<_> = cases.iter().map(found).zip(cases).filter(|(found, wanted)| found != *wanted).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn numbers_are_hidden_however_they_are_written() {
    check(
        DATA,
        &[
            "⟦NUMBER 48⟧ / F",
            "Linked to ⟦NUMBER XXXX XXXX 0915⟧",
            "Expecting ⟦AMOUNT 14.5 LPA⟧",
            "bhej diya ⟦NUMBER 28k⟧",
            "Paid ⟦AMOUNT Rupees Eighty Six Thousand only⟧",
            "⟦AMOUNT 1,24,530.00⟧",
            "⟦NUMBER ४८२१⟧",
            "Gate code ⟦NUMBER 4471⟧",
            "Valid for forty-five days",
            "She is ⟦NUMBER ninety⟧ days old",
        ],
    );
}

#[test]
fn a_number_gets_no_kind_that_it_cannot_prove() {
    check(DATA, &["UPI/⟦NUMBER 234567890124⟧/rent", "Take ⟦SENSITIVE 100 mcg⟧ with water each morning"]);
}

#[test]
fn dates_pages_and_numbered_names_are_sent() {
    check(
        DATA,
        &["Paid on 14/03/2026 at 10:30", "12 Mar 2026", "FY 2025-26", "Page 2 of 14", "Form 26AS", "3 days ago"],
    );
    check(TextPosition { part: LineRole::Menu, ..DATA }, &["Inbox (12)"]);
    check(TextPosition { figure: NumberContext::Price, ..DATA }, &["₹1,299"]);
}

#[test]
fn a_figure_that_only_looks_like_a_date_is_hidden() {
    check(DATA, &["⟦NUMBER 14/03/1961⟧", "⟦NUMBER 45/13/2026⟧", "⟦NUMBER 140/90⟧", "⟦NUMBER 2024⟧"]);
}

#[test]
fn terms_are_hidden_in_data_and_stay_in_a_menu_or_on_a_public_page() {
    check(
        DATA,
        &[
            "Please refill the ⟦SENSITIVE metformin⟧ by next Friday",
            "She was seen for ⟦SENSITIVE chronic pancreatitis⟧ again today",
        ],
    );
    check(TextPosition { part: LineRole::Menu, ..DATA }, &["Diabetes care"]);
    check(TextPosition::default(), &["Metformin 500 mg is used in pancreatitis"]);
}

#[test]
fn a_short_clause_is_hidden_with_its_term_and_a_bank_named_after_a_faith_is_sent() {
    check(DATA, &["⟦SENSITIVE Asthma since 2019⟧ · Reviewed", "Catholic Syrian Bank", "INR"]);
}

#[test]
fn the_rest_of_a_clause_on_health_is_hidden_but_for_its_grammar_and_dates() {
    check(
        DATA,
        &[
            "Her ⟦SENSITIVE lupus⟧ has ⟦TEXT flared badly⟧ since 12 Mar 2026, and the gate was painted",
            "He is ⟦TEXT allergic⟧ to ⟦SENSITIVE peanuts⟧",
        ],
    );
}

#[test]
fn capitalised_words_that_no_list_holds_are_hidden_unless_they_name_a_public_body() {
    check(DATA, &["Bed for ⟦TEXT Vrellik Oshmand⟧ today", "Vrellik Oshmand Hospital", "Vrellik offers"]);
}

#[test]
fn a_blood_group_is_hidden_and_a_grade_is_not() {
    check(DATA, &["⟦SENSITIVE B−ve⟧", "⟦SENSITIVE AB negative⟧", "A+", "A positive review"]);
}

#[test]
fn a_title_or_a_kinship_is_hidden_beside_its_name() {
    check(DATA, &["Flowers from ⟦TEXT Late⟧ ⟦NAME Vrellik D'Cruz⟧", "Ask ⟦NAME Vrellik D'Cruz⟧ ⟦TEXT bhai⟧ today"]);
    check(DATA, &["Signed, Ms ⟦NAME Glory⟧", "Opened in MS Paint", "Late fee waived", "bhai, call back"]);
}

#[test]
fn a_firm_is_private_by_its_trade_only_if_no_list_holds_its_name() {
    check(DATA, &["Earlier with ⟦TEXT Vrellik Technologies⟧", "Public Works", "Infosys Technologies"]);
}

#[test]
fn letters_and_digits_that_symbols_join_are_one_value() {
    check(DATA, &["Use ⟦TEXT monsoon!Trip26⟧ there", "Seen as ⟦TEXT BKXPG****7⟧"]);
}

#[test]
fn a_date_or_an_ordinal_that_tells_of_someone_is_hidden() {
    check(TextPosition { label: "LMP", ..DATA }, &["⟦NUMBER 12 Mar 2026⟧"]);
    check(DATA, &["Cake for the ⟦NUMBER 70th⟧", "Due on the 15th", "Mon 11"]);
}

#[test]
fn whole_names_and_private_firms_are_hidden_and_well_known_ones_are_sent() {
    check(DATA, &["Left with ⟦NAME Vrellik D'Cruz⟧ today", "Clerk at ⟦TEXT Blue Heron Mills Pvt Ltd⟧"]);
    check(DATA, &["Zomato Pvt Ltd", "Prof Tax", "City: Lucknow", "Place of birth: ⟦TEXT Lucknow⟧"]);
}

#[test]
fn a_label_hides_a_value_that_no_list_holds() {
    check(TextPosition { label: "Impression", ..DATA }, &["⟦SENSITIVE Shadow near the apex⟧"]);
    check(DATA, &["Employer: ⟦SENSITIVE Blue Heron Mills⟧"]);
}

#[test]
fn the_strict_level_sends_no_data() {
    let strict = TextPosition { level: Level::Strict, ..DATA };
    check(strict, &["⟦TEXT See you at lunch⟧", "⟦TEXT 12 Mar 2026⟧"]);
    check(TextPosition { part: LineRole::Control, ..strict }, &["Download statement"]);
}

#[test]
fn the_strict_level_takes_bare_wording_for_data_once_it_tells_of_someone() {
    let bare = TextPosition { level: Level::Strict, part: LineRole::Bare, ..DATA };
    check(bare, &["Claims are settled in ⟦NUMBER 45⟧ or so.", "⟦TEXT Give him a lower berth for his arthritis.⟧"]);
}

#[test]
fn the_strict_level_sends_a_heading_of_plain_words_or_the_name_of_a_public_body() {
    let heading = TextPosition { level: Level::Strict, part: LineRole::Heading, ..DATA };
    check(heading, &["Quick actions", "Vrellik Valley Bank", "⟦TEXT Vrellik⟧ papers"]);
}

#[test]
fn a_goal_hides_long_numbers_in_any_language_and_keeps_short_ones() {
    for marked in ["mera khata sankhya ⟦NUMBER 30418273645⟧ hai", "Open row 12 of 2026"] {
        let goal = unmarked(marked);
        assert_eq!(bracketed(&goal, &add_to_goal(&goal, Level::Public, Vec::new())), marked);
    }
}

#[test]
fn a_trait_that_is_said_of_someone_is_hidden_even_on_a_public_page() {
    check(
        TextPosition::default(),
        &[
            "I am ⟦SENSITIVE diabetic⟧, find me a meal plan",
            "we're ⟦SENSITIVE Muslim⟧",
            "my wife is ⟦SENSITIVE deaf⟧, add a note",
            "I'm a ⟦SENSITIVE Dalit⟧ student",
            "If you are diabetic, ask a doctor",
        ],
    );
}

#[test]
fn a_goal_on_a_public_page_hides_a_term_only_if_it_speaks_of_someone() {
    for marked in ["Find a diet for my ⟦SENSITIVE pancreatitis⟧", "Summarise the article on pancreatitis"] {
        let goal = unmarked(marked);
        assert_eq!(bracketed(&goal, &add_to_goal(&goal, Level::Public, Vec::new())), marked);
    }
}

#[test]
fn what_is_kept_names_its_reason() {
    let rule = |text, part| keep_rule(text, &TextPosition { part, ..DATA }, &[]);
    assert_eq!(rule("Due 14/03/2026", LineRole::Data), KeepRule::Date);
    assert_eq!(rule("Form 16", LineRole::Heading), KeepRule::NumberedName);
    assert_eq!(rule("Statements", LineRole::Menu), KeepRule::Control);
    assert_eq!(rule("Delivered", LineRole::Data), KeepRule::CheckedData);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 512, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_long_number_shows_whatever_stands_around_it(
        before in "(Form |Page |on |FY |₹|Rs\\.|[ (/:.,*-]|12|Mar |\\PC){0,6}",
        number in "[2-9][0-9]{4,15}",
        after in "( of | days| am|%|[ )/:.,*-]|12|\\PC){0,6}",
        part in prop::sample::select(vec![LineRole::Menu, LineRole::Control, LineRole::Heading, LineRole::Label, LineRole::Help, LineRole::Bare, LineRole::Data]),
    ) {
        let text = format!("{before}{number}{after}");
        let spans = add(&text, &TextPosition { part, ..DATA }, find_by_rules(&text));
        prop_assert!(spans.is_sorted_by(|first, second| first.range.end <= second.range.start));
        let mut digits = before.len()..before.len() + number.len();
        prop_assert!(digits.all(|at| spans.iter().any(|span| span.range.contains(&at))), "{}", bracketed(&text, &spans));
    }
}
