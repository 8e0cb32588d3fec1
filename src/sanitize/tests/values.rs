//! Hidden values stay usable: parts, spellings that fit their field, and comparisons.

use super::knowing;
use crate::page::{Field, FieldKind, Origin};
use crate::protocol::Category::{self, *};
use crate::protocol::Comparison::{self, *};
use crate::sanitize::testing::{SITE, TestPage, TestTask, holding};
use crate::sanitize::{Destination, Vault};

fn typed(value: &str, category: Category, part: &str, field: &Field) -> Option<String> {
    let text = format!("{category}_1{part}");
    let restored = knowing(&[(value, category)]).restore(&text, Destination::Field { field, label: "" });
    restored.ok().map(|restored| restored.text.expose().to_owned())
}

#[test]
fn parts_are_cut_from_their_values() {
    let home = "Flat 4, Sapphire Court, Lavelle Road, Bengaluru, Karnataka - 560 001, India";
    let cases = [
        ("Dr. Tara K. Menon Jr.", Name, ".first", "Tara"),
        ("Dr. Tara K. Menon Jr.", Name, ".last", "Menon"),
        ("Menon, Tara Devi", Name, ".middle", "Devi"),
        ("23 July 1991", Dob, ".month", "07"),
        ("499118665246", Aadhaar, ".part2", "1866"),
        ("078051120", Ssn, ".part2", "05"),
        ("+44 20 7946 0958", Phone, ".country", "+44"),
        ("qa@example.org", Email, ".domain", "example.org"),
        (home, Address, ".street", "Flat 4, Sapphire Court, Lavelle Road"),
        (home, Address, ".line2", "Lavelle Road"),
        (home, Address, ".city", "Bengaluru"),
        (home, Address, ".state", "Karnataka"),
        ("12045 Alder Way, Dayton, OH 45402", Address, ".postcode", "45402"),
        ("7 Mill Row\nLeeds LS1 4AP", Address, ".city", "Leeds"),
    ];
    for (value, category, part, text) in cases {
        assert_eq!(typed(value, category, part, &holding("")).as_deref(), Some(text), "{value}{part}");
    }
}

#[test]
fn a_part_is_offered_only_where_it_is_sure() {
    for (value, category, part, text) in [
        ("14 Temple Street, Mandaveli, 600028", Address, ".city", None),
        ("14 Temple Street, Mandaveli, Tamil Nadu", Address, ".city", None),
        ("14 Temple Street, Mandaveli, 600028", Address, ".street", Some("14 Temple Street, Mandaveli")),
        ("14 Temple Street, Mandaveli, Chennai 600028", Address, ".city", Some("Chennai")),
        ("Pieter van der Heijden", Name, ".last", Some("van der Heijden")),
        ("van der Heijden, Pieter", Name, ".last", Some("van der Heijden")),
        ("van der Heijden", Name, ".last", None),
    ] {
        assert_eq!(typed(value, category, part, &holding("")).as_deref(), text, "{value}{part}");
    }
}

#[test]
fn the_legend_says_what_is_the_same_and_who_the_user_is() {
    let page = TestPage::of(&["Welcome, Ishaan Bhandarkar", "Name: Harpreet Sandhu"]);
    let legend = TestTask::new("Reply to Mr Harpreet").send(page).legend;
    let facts: Vec<_> =
        legend.iter().map(|(name, entry)| (name.as_str(), entry.is_user, entry.same_as.join(" "))).collect();
    assert_eq!(
        facts,
        [("NAME_1", false, "NAME_3.first".into()), ("NAME_2", true, "".into()), ("NAME_3", false, "".into())]
    );
}

#[test]
fn the_spelling_fits_the_field() {
    let kind = |kind: &str| Field { input_type: kind.into(), ..holding("") };
    let most = |length| Field { max_length: Some(length), ..holding("") };
    let hint = |hint: &str| Field { hint: hint.into(), ..holding("") };
    let pattern = |pattern: &str| Field { pattern: pattern.into(), ..holding("") };
    let months = Field { kind: FieldKind::Select, options: vec!["Jun".into(), "Jul".into()], ..holding("") };
    let cases = [
        ("23/07/1991", Dob, "", kind("date"), "1991-07-23"),
        ("23/07/1991", Dob, "", hint("MM-DD-YYYY"), "07-23-1991"),
        ("1991-07-23", Dob, "", most(8), "23071991"),
        ("23/07/1991", Dob, ".year", most(2), "91"),
        ("23/07/1991", Dob, ".month", months, "Jul"),
        ("+91 98450 12763", Phone, "", most(10), "9845012763"),
        ("+91 98450 12763", Phone, "", hint("10-digit mobile number"), "9845012763"),
        ("+91 98450 12763", Phone, "", pattern(r"\+\d{12}"), "+919845012763"),
        ("+91 98450 12763", Phone, "", kind("tel"), "+91 98450 12763"),
        ("४९९१ १८६६ ५२४६", Aadhaar, "", most(12), "499118665246"),
        ("499118665246", Aadhaar, "", pattern(r"\d{4}-\d{4}-\d{4}"), "4991-1866-5246"),
        ("8,41,250.50", Amount, "", kind("number"), "841250.50"),
        ("bnzpm2501f", Pan, "", pattern("(unclosed"), "BNZPM2501F"),
        ("7 Mill Row,\nLeeds", Address, "", kind("text"), "7 Mill Row, Leeds"),
    ];
    for (value, category, part, field, text) in cases {
        assert_eq!(typed(value, category, part, &field).as_deref(), Some(text), "{value}{part}");
    }
    assert_eq!(typed("499118665246", Aadhaar, "", &most(4)), None);
}

fn bills() -> Vault {
    knowing(&[("1,200.50", Amount), ("980", Amount), ("12,000", Amount), ("23/07/1991", Dob), ("2 May 1960", Dob)])
}

fn compare(vault: &mut Vault, operation: Comparison, operands: &str, goal: &str) -> Option<String> {
    vault
        .compare(operation, &operands.split(' ').map(str::to_owned).collect::<Vec<_>>(), goal)
        .ok()
        .map(|verdict| verdict.into_string())
}

#[test]
fn comparisons_name_placeholders_only() {
    let cases = [
        (Largest, "AMOUNT_1 AMOUNT_2 AMOUNT_3", "The largest is AMOUNT_3"),
        (Smallest, "DOB_1 DOB_2", "The smallest is DOB_2"),
        (Order, "AMOUNT_1 AMOUNT_2 1000", "From smallest to largest: AMOUNT_2 < 1000 < AMOUNT_1"),
        (Equal, "AMOUNT_1 AMOUNT_2", "They are not equal"),
        (Sum, "AMOUNT_1 AMOUNT_2", "The sum is AMOUNT_4"),
    ];
    for (operation, operands, answer) in cases {
        assert_eq!(compare(&mut bills(), operation, operands, "Pay those over ₹1,000.").as_deref(), Some(answer));
    }
}

#[test]
fn a_derived_value_is_restored_is_hidden_on_the_page_and_goes_only_where_all_its_operands_may() {
    let mut vault = bills();
    vault.learn(&"70".into(), Amount, "", &Origin::of("https://other.example"));
    compare(&mut vault, Sum, "AMOUNT_1 AMOUNT_3", "").unwrap();
    compare(&mut vault, Difference, "AMOUNT_5 AMOUNT_4", "").unwrap();
    let uses = vault.restore("AMOUNT_5 AMOUNT_6", Destination::Url).unwrap().uses;
    assert_eq!((uses[0].value.expose(), uses[1].value.expose()), ("13200.50", "13130.50"));
    assert!(uses[0].origins[0].matches(&Origin::of(SITE)) && uses[1].origins.is_empty());
    assert_eq!(vault.replace_known_in("In all 13,200.50".into()), "In all AMOUNT_5");
}

#[test]
fn no_value_can_be_found_by_halving() {
    let mut vault = bills();
    let goal = "Pay 1000 now";
    for operands in ["AMOUNT_1 500", "AMOUNT_1 100", "AMOUNT_1 DOB_1", "AMOUNT_1", "AMOUNT_1 AMOUNT_9"] {
        assert_eq!(compare(&mut vault, Order, operands, goal), None, "{operands}");
    }
    assert_eq!(compare(&mut vault, Sum, "1000 1000", goal), None);
    compare(&mut vault, Difference, "AMOUNT_3 1000", goal).unwrap();
    assert_eq!(compare(&mut vault, Difference, "AMOUNT_4 1000", goal), None);
}

#[test]
fn neutral_values_are_compared_and_typed() {
    let values = ["10.46", "8.73 %", "AB1234", "CD1234", "0042 17", "100 mcg", "100 mg"].map(|value| (value, Number));
    let mut vault = knowing(&values);
    let mut compare =
        |how, operands: [&str; 2]| vault.compare(how, &operands.map(String::from), "").unwrap().into_string();
    assert_eq!(compare(Largest, ["NUMBER_1", "NUMBER_2"]), "The largest is NUMBER_1");
    assert_eq!(compare(Equal, ["NUMBER_3", "NUMBER_4"]), "They are not equal");
    assert_eq!(compare(Equal, ["NUMBER_6", "NUMBER_7"]), "They are not equal");
    assert_eq!(compare(Difference, ["NUMBER_1", "NUMBER_2"]), "The difference is NUMBER_8");
    assert_eq!(vault.restore("NUMBER_8", Destination::User).unwrap().text.expose(), "1.73");
    let doses = vault.compare(Largest, &["NUMBER_6".into(), "NUMBER_7".into()], "");
    assert!(doses.unwrap_err().to_string().contains("one unit"));

    for (pair, category, equal) in [
        (["120/80", "120/70"], Number, false),
        (["28k", "28,000"], Number, true),
        (["2 L", "2 lakh"], Number, false),
        (["Ward 7", "Bed 7"], Text, false),
        (["Night shift", "NIGHT SHIFT"], Text, true),
    ] {
        let operands = [1, 2].map(|n| format!("{category}_{n}"));
        let answer = knowing(&pair.map(|value| (value, category))).compare(Equal, &operands, "").unwrap().into_string();
        assert_eq!(answer.starts_with("They are equal"), equal, "{pair:?}");
    }

    let numeric = Field { input_type: "number".into(), ..holding("") };
    for (value, category, field, spelled) in [
        ("1,204.5", Number, &holding(""), "1,204.5"),
        ("1,204.5", Number, &numeric, "1204.50"),
        ("1.75 m", Number, &numeric, "1.75"),
        ("0.125", Number, &numeric, "0.125"),
        ("0042 17", Number, &numeric, "004217"),
        ("AB1234", Number, &numeric, "AB1234"),
        ("1,204", Text, &numeric, "1204"),
        ("3 Feb 2027", Text, &Field { input_type: "date".into(), ..holding("") }, "2027-02-03"),
        ("Ward ２, bed 7", Text, &holding(""), "Ward ２, bed 7"),
    ] {
        assert_eq!(typed(value, category, "", field).as_deref(), Some(spelled));
    }
}
