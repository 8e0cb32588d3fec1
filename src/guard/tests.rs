//! The guard against proposals, with no page behind them.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Decision, FieldContent, Guard, GuardContext, Mode, Objection, Operation, Permit};
use crate::consent::testing::agreed;
use crate::page::{CaptureRange, ElementInfo, Examined, Field, Form, Handle, Origin};
use crate::protocol::{Action, Comparison, FieldText, Key, Proposal};
use crate::sanitize::testing::{SITE, TestPage, TestTask, holding};

const OTHER: &str = "https://frame.example";
/// Shown by the site, shown by the foreign frame, and given in the goal.
const PAN: &str = "AKLPV4821R";
const PHONE: &str = "9008041276";
const EMAIL: &str = "vqmorrow62@example.org";

/// Label, origin, and where its form posts.
const FIELDS: [(&str, &str, Option<&str>); 9] = [
    ("Topic", SITE, None),
    ("Remarks", SITE, Some(SITE)),
    ("Feedback", SITE, Some(OTHER)),
    ("Chat", OTHER, None),
    ("Sandboxed", "about:blank", None),
    ("Password", SITE, Some(SITE)),
    ("Card number", SITE, None),
    ("One-time code", OTHER, None),
    ("Dotted", SITE, None),
];
const FIRST_SECRET: usize = 5;

/// A page with all those fields, after its first request.
struct GuardedPage {
    task: TestTask,
    guard: Guard,
    examined: HashMap<Option<String>, Examined>,
}

fn id(field: usize) -> String {
    // Two lines of text come before the fields.
    format!("e{}", field + 3)
}

fn field_of(handle: Handle) -> usize {
    let Handle::Dom { key, .. } = handle else { unreachable!("every field is in the DOM") };
    key as usize - 2
}

impl GuardedPage {
    fn new() -> Self {
        let mut test_page = TestPage::of(&[&format!("PAN {PAN}"), &format!("Mobile {PHONE}")]);
        (test_page.0.lines[1].origin, test_page.0.nodes[1].origin) = (Origin::of(OTHER), Origin::of(OTHER));
        let mut examined = HashMap::new();
        for (index, (label, origin, posts_to)) in FIELDS.into_iter().enumerate() {
            let field = Field { concealed: label == "Dotted", ..holding("") };
            test_page = test_page.field(6 + index, label, field.clone()).with(|node| node.origin = Origin::of(origin));
            let form = posts_to.map(|action| Form { action: action.into(), ..Form::default() });
            let info = ElementInfo {
                role: "textbox".into(),
                names: vec![label.into()],
                field: Some(field),
                form,
                ..ElementInfo::default()
            };
            let handle = test_page.0.nodes.last().unwrap().handle;
            examined.insert(Some(id(index)), Examined { handle, origin: Origin::of(origin), info });
        }
        examined.insert(None, examined[&Some(id(FIRST_SECRET))].clone());
        let mut task = TestTask::new(&format!("Write to {EMAIL}"));
        assert_eq!(task.send(test_page).placeholders, ["EMAIL_1", "PAN_1", "PHONE_1"]);
        let mut guard = Guard::default();
        guard.begin_at(&Origin::of(SITE));
        Self { task, guard, examined }
    }

    fn review(&mut self, action: Action) -> Result<Decision, Objection> {
        let context = GuardContext {
            mode: Mode::Trusted,
            url: &SITE.into(),
            origin: &Origin::of(SITE),
            reach: CaptureRange::Near,
            sanitizer: &self.task.sanitizer,
            targets: &self.task.targets,
            examined: &self.examined,
            file: None,
        };
        let proposal = Proposal::from(action);
        self.guard.review(&proposal, &context)
    }

    fn typing(&mut self, label: &str, text: &str) -> Result<Decision, Objection> {
        let target_id = id(FIELDS.iter().position(|field| field.0 == label).unwrap());
        self.review(Action::Type { target_id, text: text.into() })
    }
}

#[test]
fn a_value_goes_freely_only_where_it_was_seen() {
    let mut bench = GuardedPage::new();
    for (label, text, free) in [
        ("Topic", "PAN_1 and EMAIL_1", true),
        ("Remarks", "PAN_1", true),
        ("Chat", "PHONE_1", true),
        ("Chat", "hello", true),
        ("Chat", "PAN_1", false),
        ("Chat", "EMAIL_1", false),
        ("Topic", "PHONE_1", false),
        ("Feedback", "PAN_1", false),
        ("Sandboxed", "PAN_1", false),
    ] {
        assert_eq!(matches!(bench.typing(label, text).unwrap(), Decision::Allow(_)), free, "{text} into {label}");
    }
}

#[test]
fn an_edit_is_judged_as_typing_is() {
    let mut bench = GuardedPage::new();
    let mut append = |field, text: &str| bench.review(Action::Append { target_id: id(field), text: text.into() });
    assert!(matches!(append(0, "PAN_1"), Ok(Decision::Allow(_))));
    assert!([2, 3, 4].into_iter().all(|abroad| matches!(append(abroad, "PAN_1"), Ok(Decision::Ask(_)))));
    assert!((FIRST_SECRET..FIELDS.len()).all(|secret| matches!(append(secret, "x"), Err(Objection::Refused(_)))));
    assert!(["", "[SECRET]", "PAN_2"].into_iter().all(|text| matches!(append(0, text), Err(Objection::Refused(_)))));

    bench.examined.get_mut(&Some(id(0))).unwrap().info.field = Some(holding("typed meanwhile"));
    let late = bench.review(Action::Append { target_id: id(0), text: "x".into() });
    assert!(matches!(late, Err(Objection::Impossible(_))));
}

#[test]
fn a_revealed_value_stays_with_its_origin_when_it_is_spelled_out() {
    let mut bench = GuardedPage::new();
    let vault = &mut bench.task.sanitizer.vault;
    vault.reveal(agreed(vault.to_reveal(&["EMAIL_1".into()], "", "").unwrap()));
    assert!(matches!(bench.typing("Topic", EMAIL), Ok(Decision::Allow(_))));
    assert!(matches!(bench.typing("Chat", &EMAIL.to_uppercase()), Ok(Decision::Ask(_))));
    let url = format!("/?to={}", EMAIL.replace('@', "%40"));
    assert!(matches!(bench.review(Action::Navigate { url }), Ok(Decision::Ask(_))));
}

#[test]
fn an_approval_holds_for_its_value_and_destination_alone() {
    let mut bench = GuardedPage::new();
    for label in ["Chat", "Sandboxed"] {
        let Ok(Decision::Ask(pending)) = bench.typing(label, "PAN_1") else { panic!("{label} did not ask") };
        bench.guard.release(agreed(*pending));
    }
    assert!(matches!(bench.typing("Chat", "PAN_1"), Ok(Decision::Allow(_))));
    assert!(matches!(bench.typing("Chat", "EMAIL_1"), Ok(Decision::Ask(_))));
    assert!(matches!(bench.typing("Sandboxed", "PAN_1"), Ok(Decision::Ask(_))), "an opaque origin matches nothing");
}

#[test]
fn a_derived_value_needs_the_leave_of_all_its_operands() {
    let mut test_page = TestPage::of(&["Balance ₹4,210.50", "Amount due ₹980.25"]).field(8, "Topic", holding(""));
    (test_page.0.lines[1].origin, test_page.0.nodes[1].origin) = (Origin::of(OTHER), Origin::of(OTHER));
    let mut bench = GuardedPage { task: TestTask::new("Add them up"), ..GuardedPage::new() };
    bench.task.send(test_page);
    let operands = ["AMOUNT_1".into(), "AMOUNT_2".into()];
    bench.task.sanitizer.vault.compare(Comparison::Sum, &operands, "").unwrap();
    assert!(matches!(bench.typing("Topic", "AMOUNT_1"), Ok(Decision::Allow(_))));
    assert!(matches!(bench.typing("Topic", "AMOUNT_3"), Ok(Decision::Ask(_))));
}

fn any_action() -> impl Strategy<Value = Action> {
    let pieces = "PAN_1|PHONE_1|EMAIL_1|pan_1|PAN_2|EMAIL_1.domain|[SECRET]|PAN|_1|%50AN_1| |/|?q=|x";
    let text = || {
        let piece = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
        prop::collection::vec(piece, 1..4).prop_map(|pieces| pieces.concat())
    };
    let target = || (0..=FIELDS.len()).prop_map(id);
    let key = prop::sample::select(vec![Key::Enter, Key::Tab, Key::Space, Key::Backspace, Key::ArrowUp]);
    let start = prop::sample::select(vec!["", "/", SITE, "https://frame.example/", "//", "javascript:"]);
    let field = (target(), text()).prop_map(|(target_id, text)| FieldText { target_id, text });
    prop_oneof![
        (target(), text()).prop_map(|(target_id, text)| Action::Type { target_id, text }),
        (target(), text()).prop_map(|(target_id, text)| Action::Append { target_id, text }),
        (target(), text()).prop_map(|(target_id, option)| Action::Select { target_id, option }),
        (target(), text()).prop_map(|(target_id, value)| Action::Set { target_id, value }),
        prop::collection::vec(field, 0..4).prop_map(|fields| Action::Fill { fields }),
        (key, prop::option::of(target())).prop_map(|(key, target_id)| Action::Press { key, target_id }),
        (target(), target()).prop_map(|(target_id, to_id)| Action::Drag { target_id, to_id }),
        (start, text()).prop_map(|(start, rest)| Action::Navigate { url: format!("{start}{rest}") }),
    ]
}

fn changes_a_secret_field(permit: &Permit) -> bool {
    let is_secret = |handle| field_of(handle) >= FIRST_SECRET;
    match permit.operation() {
        Operation::Write(writings) => writings.iter().any(|writing| is_secret(writing.permitted.handle)),
        Operation::Press { permitted, key } => is_secret(permitted.handle) && !matches!(key, Key::Enter | Key::Tab),
        Operation::Drag { onto, .. } => is_secret(onto.handle),
        _ => false,
    }
}

fn carries_a_value_abroad(permit: &Permit) -> bool {
    let homes = [(PAN, SITE), ("vqmorrow62", SITE), (PHONE, OTHER)];
    let holds = |text: &str, value: &str| text.to_lowercase().contains(&value.to_lowercase());
    match permit.operation() {
        Operation::Write(writings) => writings.iter().any(|writing| {
            let (_, origin, posts_to) = FIELDS[field_of(writing.permitted.handle)];
            let (FieldContent::Text { text, .. } | FieldContent::Passage { text, .. }) = &writing.content else {
                return false;
            };
            let abroad = |home| origin != home || posts_to.is_some_and(|action| action != home);
            homes.iter().any(|&(value, home)| holds(text.expose(), value) && abroad(home))
        }),
        Operation::Navigate(url) => homes.iter().any(|(value, _)| holds(url.as_str(), value)),
        _ => false,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn unapproved_proposals_take_no_value_from_its_origin(actions in prop::collection::vec(any_action(), 1..16)) {
        let mut bench = GuardedPage::new();
        for action in actions {
            if let Ok(Decision::Allow(permit)) = bench.review(action) {
                prop_assert!(!carries_a_value_abroad(&permit));
            }
        }
    }

    #[test]
    fn no_approval_opens_a_secret_field(actions in prop::collection::vec(any_action(), 1..16)) {
        let mut bench = GuardedPage::new();
        for action in actions {
            let permit = match bench.review(action) {
                Ok(Decision::Allow(permit)) => permit,
                Ok(Decision::Ask(pending)) => bench.guard.release(agreed(*pending)),
                Err(_) => continue,
            };
            prop_assert!(!changes_a_secret_field(&permit));
        }
    }
}
