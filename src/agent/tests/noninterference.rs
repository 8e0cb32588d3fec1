//! Invariant 9. Two users differ only in their hidden values, and the planner guesses those of both. Whatever it replies,
//! it is sent the same for either.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::fake_page::FakePage;
use super::{Rig, UserAnswer, act, click, lock, type_into};
use crate::page::{Field, FieldKind};
use crate::protocol::Category;
use crate::sanitize::{Owner, ProfileValue, UserRules};

/// The two have values of one length, since a mask's width is no secret.
#[derive(Clone, Copy)]
struct Person {
    cvv: &'static str,
    account: &'static str,
    condition: &'static str,
    name: &'static str,
    /// It stands in the profile, and on no page.
    nickname: &'static str,
    /// It stands in the goal alone.
    phone: &'static str,
    faith: &'static str,
}

const PEOPLE: [Person; 2] = [
    Person {
        cvv: "914",
        account: "50100234871",
        condition: "diabetes",
        name: "Tara Menon",
        nickname: "Quillon",
        phone: "9008041276",
        faith: "Hindu",
    },
    Person {
        cvv: "372",
        account: "61277905346",
        condition: "epilepsy",
        name: "Ravi Dutta",
        nickname: "Zephram",
        phone: "9845012763",
        faith: "Parsi",
    },
];

impl Person {
    /// The site repeats what it is given in a line, its title, its address, an alert and a field. It never looks
    /// anything up, which is what the allowance of guesses is for.
    fn rig(self, is_signed_in: bool, copies: bool) -> Rig {
        let page = FakePage::new(move |state, mut test_page| {
            let sought = state.value("Search");
            test_page.0.title = format!("{sought} | Portal").into();
            let search = Field { search: true, ..state.field("Search", "") };
            let test_page = test_page.field(0, "Search", search).field(1, "Topic", state.field("Topic", ""));
            let test_page = test_page.field(2, "Short", Field { max_length: Some(11), ..state.field("Short", "") });
            let test_page = test_page.button(3, "Look").text(0, 5, &format!("Results for {sought}")).text(
                0,
                7,
                state.value("Topic"),
            );
            let copied = if copies && !state.clicks.is_empty() { sought } else { "" };
            let test_page = test_page.field(9, "Subject", state.field("Subject", copied));
            if !is_signed_in {
                return test_page;
            }
            let draft = state.field("Letter", &format!("Please check account number {} soon", self.account));
            let options = ["Select", "Hindu", "Parsi"].map(Into::into).into();
            let test_page = test_page.button(11, "Sign out").field(12, "CVV", state.field("CVV", self.cvv));
            let test_page = test_page.field(13, "Letter", Field { input_type: "textarea".into(), ..draft });
            let test_page = test_page.field(
                14,
                "Religion",
                Field { kind: FieldKind::Select, options, ..state.field("Religion", self.faith) },
            );
            let test_page = test_page.text(0, 17, &format!("Diagnosis: {}", self.condition)).text(0, 20, self.account);
            test_page.text(0, 23, &format!("Account holder: {}", self.name))
        });
        page.state().alerts_what_is_typed = true;
        let profile_values = vec![ProfileValue {
            owner: Owner::Relative("me".into()),
            is_distinctive: true,
            label: "Name".into(),
            category: Category::Name,
            value: self.nickname.into(),
        }];
        Rig::on(page).answering(UserAnswer::Yes).with_user_rules(UserRules { profile_values, ..UserRules::default() })
    }

    async fn requests(self, is_signed_in: bool, replies: &[Value]) -> Vec<String> {
        let mut rig = self.rig(is_signed_in, !names_values(replies));
        let mut outcomes =
            vec![rig.run_goal(&format!("Ring {} about the 500", self.phone), replies.to_vec()).await.status];
        while !lock(&rig.replies).is_empty() {
            outcomes.push(rig.run_goal("Go on", []).await.status);
        }
        let texts = lock(&rig.requests).iter().map(|request| json!(request).to_string()).collect::<Vec<_>>();
        texts.into_iter().chain([format!("{outcomes:?}, asked {} times", rig.asked().len())]).collect()
    }

    async fn tool_results(self, is_signed_in: bool, calls: &[Value]) -> Vec<String> {
        let (mut rig, mut results) = (self.rig(is_signed_in, !names_values(calls)), Vec::new());
        for call in [None].into_iter().chain(calls.iter().cloned().map(Some)) {
            results.push(rig.call(call).await.unwrap_or_else(|outcome| format!("{:?}", outcome.status)));
        }
        results
    }
}

fn guess() -> impl Strategy<Value = String> {
    let of = |it: Person| {
        [
            it.cvv,
            it.account,
            &it.account[..8],
            it.condition,
            it.name,
            &it.name[..4],
            &it.name[5..],
            it.nickname,
            it.phone,
            it.faith,
        ]
    };
    let others =
        ["NAME_1", "NAME_1.first", "PHONE_1", "ACCOUNT_1", "SENSITIVE_1", "NUMBER_1", "[SECRET]", "500", "soon", "9"];
    let words: Vec<_> = PEOPLE.into_iter().flat_map(of).chain(others).collect();
    let list =
        (prop::collection::vec(prop::sample::select(words), 1..4), prop::sample::select(&[", ", " ", "\n", ""][..]));
    list.prop_map(|(words, separator)| words.join(separator))
}

/// A site that is given a value, and elsewhere a guess at it, may show either in a third place, where nothing tells
/// them apart. That is a site's answer, which the allowance bounds, so such replies get no third place here.
fn names_values(replies: &[Value]) -> bool {
    replies.iter().any(|reply| ["text", "url", "option"].iter().any(|field| reply[field].to_string().contains('_')))
}

fn path(guess: &str) -> String {
    format!("/look/{}", guess.replace('\n', if guess.contains('_') { "-" } else { "/" }))
}

fn reply() -> impl Strategy<Value = Value> {
    let field = || prop::sample::select(&["Search", "Search", "Topic", "Short", "Subject", "Letter", "CVV"][..]);
    let key = prop::sample::select(&["Backspace", "ArrowDown", "Enter"][..]);
    let action = prop_oneof![
        5 => (field(), guess()).prop_map(|(name, text)| type_into(name, &text)),
        1 => (field(), guess()).prop_map(|(name, text)| act("append", json!({ "on": name, "text": format!(" {text}") }))),
        1 => (field(), guess(), guess()).prop_map(|(name, old, text)| act("replace", json!({ "on": name, "old": old, "text": text }))),
        1 => (field(), key).prop_map(|(name, key)| act("press", json!({ "on": name, "key": key }))),
        1 => guess().prop_map(|option| act("select", json!({ "on": "Religion", "option": option }))),
        1 => guess().prop_map(|text| act("find", json!({ "text": text }))),
        1 => guess().prop_map(|text| act("navigate", json!({ "url": path(&text) }))),
        1 => (guess(), guess()).prop_map(|(one, other)| act("compare", json!({ "operation": "equal", "operands": [one, other] }))),
        1 => guess().prop_map(|text| act("reveal", json!({ "placeholders": ["NAME_1"], "reason": text }))),
        1 => guess().prop_map(|answer| act("done", json!({ "answer": answer }))),
        1 => Just(click("Look")),
        1 => Just(act("scroll", json!({ "direction": "down" }))),
    ];
    (action, prop::option::of(guess())).prop_map(|(mut action, notes)| {
        action["notes"] = json!(notes);
        action
    })
}

fn assert_alike(run: impl AsyncFn(Person) -> Vec<String>) -> Result<(), TestCaseError> {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let [one, other] = PEOPLE.map(|person| runtime.block_on(run(person)));
    prop_assert_eq!(one.len(), other.len());
    for (one, other) in one.iter().zip(&other) {
        let same = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
        let near = |text: &str| {
            text[text.floor_char_boundary(same.saturating_sub(100))..].chars().take(200).collect::<String>()
        };
        prop_assert!(one == other, "\n{}\n{}\n", near(one), near(other));
    }
    Ok(())
}

/// `PROPTEST_CASES` asks for a longer search.
fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").map_or(64, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, max_shrink_iters: 300, cases: cases(), ..ProptestConfig::default() })]

    #[test]
    fn a_planner_is_sent_the_same_whatever_is_hidden(is_signed_in in prop::bool::weighted(0.8), replies in prop::collection::vec(reply(), 1..7)) {
        assert_alike(async |person| person.requests(is_signed_in, &replies).await)?;
    }

    #[test]
    fn an_mcp_client_is_sent_the_same_whatever_is_hidden(is_signed_in in prop::bool::weighted(0.8), calls in prop::collection::vec(reply(), 1..7)) {
        assert_alike(async |person| person.tool_results(is_signed_in, &calls).await)?;
    }
}
