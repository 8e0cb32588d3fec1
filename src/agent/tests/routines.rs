//! A task becomes a routine, and the routine runs for rows.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;
use tempfile::TempDir;

use super::fake_page::FakeState;
use super::{FakePage, Rig, UserAnswer, act, click, type_into};
use crate::agent::{Event, Outcome, RoutineRun, RowSource, RowStatus, Status, lock};
use crate::consent::{ApprovalKind, Reply};
use crate::guard::Mode;
use crate::page::{Origin, PageQuestion};
use crate::routine::{Library, Routine};
use crate::sanitize::testing::{SITE, TestPage};
use crate::store::{FieldName, Person, ProfileField, ProfileFile};

const PEOPLE: [(&str, &str); 3] = [
    ("Farhan Qureshi", "farhan@example.org"),
    ("Lalrinpuii Ralte", "ralte@example.org"),
    ("Clive D'Souza", "clive@example.org"),
];

fn form(state: &FakeState, page: TestPage, fields: &[&str], buttons: &[&str]) -> TestPage {
    if state.clicks_here > 0 && state.value("Email") == "ralte@example.org" && buttons.contains(&"Strict") {
        return page.text(0, 0, "Error: that address is already registered");
    }
    if state.clicks_here > 0 {
        let reference = format!("Your reference number is ACK-{}.", 1000 + state.sent.len());
        return page.text(0, 0, &format!("{} has been registered", state.value("Full name"))).text(0, 2, &reference);
    }
    let page =
        fields.iter().enumerate().fold(page, |page, (row, label)| page.field(2 * row, label, state.field(label, "")));
    buttons.iter().enumerate().fold(page, |page, (row, name)| page.button(10 + 2 * row, name))
}

fn page(fields: &'static [&str], buttons: &'static [&str]) -> FakePage {
    FakePage::new(|state, page| form(state, page, fields, buttons))
}

const FIELDS: &[&str] = &["Full name", "Email"];

/// A home with the routine "register", and the three people in its profile.
struct Desk {
    home: TempDir,
    library: Library,
}

impl Desk {
    async fn recorded_on(page: FakePage, button: &str) -> Self {
        let mut rig = Rig::on(page).answering(UserAnswer::Yes);
        let steps = [json!([type_into("Full name", "NAME_1"), type_into("Email", "EMAIL_1")]), click(button)];
        rig.run_goal("Register the name Ishwari Gaikwad, whose email is ishwari.g@example.org", steps).await;
        Self::keeping(rig.task.as_routine().unwrap())
    }

    fn keeping(routine: Routine) -> Self {
        let home = tempfile::tempdir().unwrap();
        let profile = ProfileFile::in_folder(home.path());
        profile.unlock("a passphrase for the test".into()).unwrap();
        for (name, email) in PEOPLE {
            let details = [(ProfileField::Name, name), (ProfileField::Email, email)];
            let details = details.map(|(field, value)| (FieldName::Known(field), value.into())).into();
            profile.change(|all| all.describe(&Person::Named(name.into()), &details)).unwrap();
        }
        let library = Library::beside(&profile);
        library.save(Routine { name: "register".into(), ..routine }).unwrap();
        Self { home, library }
    }

    async fn new() -> Self {
        Self::recorded_on(page(FIELDS, &["Send"]), "Send").await
    }

    async fn run(&self, rig: &mut Rig) -> Outcome {
        let rows = RowSource::People(PEOPLE.map(|(name, _)| name.into()).into());
        let run =
            RoutineRun { library: self.library.clone(), name: "Register".into(), address: None, rows, afresh: false };
        rig.task.run_routine(run, &rig.stop).await
    }

    fn steps(&self) -> Vec<String> {
        self.library.named("register").unwrap().steps_in_words()
    }
}

fn agreeing(page: FakePage) -> Rig {
    Rig::on(page).in_mode(Mode::Confirm).answering(UserAnswer::Yes)
}

fn received(rig: &Rig) -> Vec<String> {
    rig.page.state().sent.iter().filter_map(|(_, values)| values.get("Email").cloned()).collect()
}

fn kinds(rig: &Rig) -> Vec<ApprovalKind> {
    lock(&rig.user.cards).iter().map(|card| card.kind).collect()
}

fn statuses(rig: &Rig) -> Vec<RowStatus> {
    let status = |event: &Event| if let Event::Row(row) = event { Some(row.status) } else { None };
    lock(&rig.events).iter().filter_map(status).filter(|status| *status != RowStatus::Running).collect()
}

const EMAILS: [&str; 3] = [PEOPLE[0].1, PEOPLE[1].1, PEOPLE[2].1];

#[tokio::test]
async fn a_task_is_kept_as_plain_steps_and_nothing_of_it_is_readable_or_exported() {
    let desk = Desk::new().await;
    let expected = [
        "1. Fill “Full name” with {Full name}",
        "2. Fill “Email” with {Email}",
        "3. Click “Send”; the page then shows “{*} has been registered”",
        "4. Read “Your reference number is {reference number}.”; only if it is there",
    ];
    assert_eq!(desk.steps(), expected);
    let exported = desk.library.export(&desk.library.named("register").unwrap()).unwrap();
    let stored = std::fs::read(desk.home.path().join("encrypted/routines.json")).unwrap();
    let all = String::from_utf8([exported, stored].concat()).unwrap().to_lowercase();
    assert!(["ishwari", "gaikwad", "1001"].iter().all(|value| !all.contains(value)), "{all}");
}

#[tokio::test]
async fn rows_run_under_one_approval_with_no_request_on_a_page_in_another_order() {
    let (desk, mut rig) = (Desk::new().await, agreeing(page(&["Search", "EMAIL: *", "Full name"], &["Help", "Send"])));
    assert_eq!(desk.run(&mut rig).await.status, Status::Done);
    let sent = rig
        .page
        .state()
        .sent
        .iter()
        .map(|(_, values)| (values["Full name"].clone(), values["EMAIL: *"].clone()))
        .collect::<Vec<_>>();
    assert_eq!(sent, PEOPLE.map(|(name, email)| (name.into(), email.into())));
    assert_eq!((kinds(&rig), lock(&rig.requests).len()), (vec![ApprovalKind::Batch], 0));
    let card = lock(&rig.user.cards)[0].clone();
    assert_eq!(
        (card.values[2].1.expose(), card.destination.as_deref()),
        ("Clive D'Souza · clive@example.org", Some(SITE))
    );
    let results = lock(&rig.events)
        .iter()
        .find_map(|event| if let Event::Results(table) = event { Some(table.clone()) } else { None });
    assert_eq!(
        results.unwrap().rows.iter().map(|row| row[2].expose()).collect::<Vec<_>>(),
        ["ACK-1001", "ACK-1002", "ACK-1003"]
    );
}

#[tokio::test]
async fn a_no_sends_nothing_and_paying_asks_for_every_row() {
    let (desk, mut rig) =
        (Desk::recorded_on(page(FIELDS, &["Pay now"]), "Pay now").await, Rig::on(page(FIELDS, &["Pay now"])));
    assert_eq!((desk.run(&mut rig).await.status, received(&rig).len()), (Status::Denied, 0));
    lock(&rig.user.replies).extend([Reply::Yes, Reply::Yes]);
    assert_eq!((desk.run(&mut rig).await.status, received(&rig)), (Status::Denied, vec![EMAILS[0].into()]));
    // The row that was denied is in no doubt.
    let mut rig = agreeing(page(FIELDS, &["Pay now"]));
    desk.run(&mut rig).await;
    assert_eq!(
        (received(&rig), kinds(&rig)),
        (
            EMAILS[1..].iter().map(|email| email.to_string()).collect(),
            [ApprovalKind::Batch, ApprovalKind::Action, ApprovalKind::Action].into()
        )
    );
}

#[tokio::test]
async fn a_question_that_was_not_recorded_is_put_to_the_user() {
    let (desk, mut rig) = (Desk::new().await, Rig::on(page(FIELDS, &["Send"])));
    rig.page.state().on_click.push(PageQuestion::Confirm("Overwrite the old record?".into(), Origin::of(SITE)));
    lock(&rig.user.replies).push_back(Reply::Yes);
    assert_eq!(desk.run(&mut rig).await.status, Status::Denied);
    assert!(rig.asked()[1].contains("Overwrite") && rig.page.state().agreed.is_empty());
}

#[tokio::test]
async fn stopped_at_any_look_it_goes_on_and_sends_no_row_twice() {
    for look in 1..25 {
        let (desk, stop) = (Desk::new().await, tokio_util::sync::CancellationToken::new());
        let (looks, stopper) = (Arc::new(AtomicUsize::new(0)), stop.clone());
        let mut rig = agreeing(FakePage::new(move |state, page| {
            if looks.fetch_add(1, Ordering::Relaxed) == 2 * look {
                stopper.cancel();
            }
            form(state, page, FIELDS, &["Send"])
        }));
        rig.stop = stop;
        if desk.run(&mut rig).await.status != Status::Done {
            rig.stop = Default::default();
            assert_eq!(desk.run(&mut rig).await.status, Status::Done);
        }
        assert_eq!(received(&rig), EMAILS, "stopped at {look}");
    }
}

#[tokio::test]
async fn a_refused_row_is_reported_and_the_others_go_on() {
    let (desk, mut rig) = (Desk::new().await, agreeing(page(FIELDS, &["Send", "Strict"])));
    let outcome = desk.run(&mut rig).await;
    assert_eq!(
        (outcome.status, statuses(&rig)),
        (Status::NeedsHuman, vec![RowStatus::Done, RowStatus::Refused, RowStatus::Done])
    );
    assert!(
        outcome.text.expose().contains("Row 2: Refused by the site. Error: that address"),
        "{}",
        outcome.text.expose()
    );
    // It is sent again only if the user says first not to leave it out, and then to send it.
    desk.run(&mut rig).await;
    assert_eq!(received(&rig), EMAILS);
    lock(&rig.user.replies).push_back(Reply::No);
    desk.run(&mut rig).await;
    assert_eq!(received(&rig)[3..], [EMAILS[1]]);
}

#[tokio::test]
async fn a_renamed_field_takes_one_sealed_request_and_the_repair_is_kept() {
    let (desk, mut rig) = (Desk::new().await, agreeing(page(&["Your name", "Email"], &["Send"])));
    lock(&rig.replies).push_back(type_into("Your name", "made up"));
    desk.run(&mut rig).await;
    let names: Vec<_> = rig.page.state().sent.iter().map(|(_, values)| values["Your name"].clone()).collect();
    assert_eq!(names, PEOPLE.map(|(name, _)| name));
    assert_eq!((lock(&rig.requests).len(), &*desk.steps()[0]), (1, "1. Fill “Your name” with {Full name}"));
    let request = serde_json::to_string(&rig.last_request()).unwrap();
    assert!(rig.last_request().goal.ends_with("NAME_1") && !request.to_lowercase().contains("farhan"), "{request}");
    assert_eq!(kinds(&rig), [ApprovalKind::Batch, ApprovalKind::Action, ApprovalKind::Check]);
}

#[tokio::test]
async fn of_two_buttons_alike_it_never_picks_one() {
    let (desk, mut rig) = (Desk::new().await, agreeing(page(FIELDS, &["Send", "Send"])));
    lock(&rig.replies).push_back(act("ask_human", json!({ "reason": "Which?" })));
    let outcome = desk.run(&mut rig).await;
    assert_eq!((outcome.status, received(&rig).len()), (Status::NeedsHuman, 0));
    assert_eq!(kinds(&rig), [ApprovalKind::Batch, ApprovalKind::YourTurn]);
}

#[tokio::test]
async fn the_row_of_a_table_is_found_by_the_value_and_a_pages_value_is_read_anew() {
    let list = |order: [usize; 3]| {
        FakePage::new(move |state, page| match state.clicks_here {
            0 => order.into_iter().zip(2..).fold(page, |page, (person, row)| {
                let cell = |column| move |node: &mut crate::page::Node| node.cell = Some((row as u32, column));
                (page.text(0, 2 * row, PEOPLE[person].1).with(cell(1)))
                    .text(40, 2 * row, "Edit")
                    .with(cell(2))
                    .with(|node| node.role = "button")
            }),
            1 => (page.text(0, 0, &format!("Account number: 5010023487{}", state.sent.len())))
                .field(2, "Repeat it", state.field("Repeat it", ""))
                .button(4, "Send"),
            _ => page.text(0, 0, "Saved"),
        })
    };
    let mut rig = Rig::on(list([0, 1, 2])).answering(UserAnswer::Yes);
    rig.run_goal("Update farhan@example.org", [click("Edit"), type_into("Repeat it", "ACCOUNT_1"), click("Send")])
        .await;
    let desk = Desk::keeping(rig.task.as_routine().unwrap());
    assert_eq!(desk.steps()[..2], ["1. Click “Edit” by “{Email address}”", "2. Read “Account number: {Repeat it}”"]);

    let mut rig = agreeing(list([2, 0, 1]));
    assert_eq!(desk.run(&mut rig).await.status, Status::Done);
    let state = rig.page.state();
    assert_eq!(state.clicked_keys.iter().step_by(2).collect::<Vec<_>>(), [&3, &5, &1]);
    assert_eq!(state.sent[5].1["Repeat it"], "50100234875");
}
