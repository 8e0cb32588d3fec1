use super::{SketchedSite, check, plan};
use crate::protocol::{Action, PlanRequest};

const PORTAL: &str = "link Home\nlink New application\nlink Check application status\nlink Track your application; >1
    === text Track your application; heading\ntextbox Reference no.; ID\nbutton Go; submits; >2
    === text Reference: ID_1\ntext Current status | text Under review\nlink Withdraw application\nlink Request a correction; >3
    === combobox What is wrong?; =--; [--, Name, Mobile number]; required\ntextbox New value; required\nbutton Send request; submits; >4
    === textbox Enter OTP; secret\nbutton Verify; submits";

#[test]
fn finds_reads_corrects_and_hands_over_at_the_code() {
    let goals = [
        "Find application ID_1, read its status, then request a correction of the mobile number to PHONE_1 and submit it",
        "Track application ID_1. Tell me the status. Click Request a correction, change the phone number to PHONE_1. Stop at the OTP.",
        "What is the status of application ID_1? Then request a correction: mobile number PHONE_1",
        "Open Track your application, enter ID_1 and press Go; check the status and correct my mobile to PHONE_1",
    ];
    let steps = "click Track your application; Reference no.=ID_1; click Go; click Request a correction; New value=PHONE_1; \
        What is wrong?=Mobile number; click Send request";
    check(PORTAL, &goals, steps, "ask: Current status: Under review. The page asks for a one-time code");
}

const BILLS: &str = "link Settings; >1
    searchbox Search; >2
    text Bill | text Number | text Due date | text Amount | text Actions
    text Water | text W-17 | text 4 May | text AMOUNT_1 | button Pay | link View; >2
    text Electricity | text E-52 | text 9 May | text AMOUNT_2 | button Pay | link View; >2
    text Total | text - | text - | text AMOUNT_3
    text Opening hours: 10 to 5
    === link Notifications; >2\nbutton Delete account; >3
    === text Nothing more
    === text Are you sure?\nbutton No\nbutton Yes, delete it; >2";

#[test]
fn follows_what_the_goal_names() {
    let goals =
        ["Open Settings, then Notifications", "go to settings > notifications", "Open the notification settings"];
    check(BILLS, &goals, "click Settings; click Notifications", "done");
    check(BILLS, &["Pay the electricity bill", "Pay bill E-52", "click Pay for Electricity"], "click Pay @3", "done");
    check(BILLS, &["Open bill W-17", "View the water bill"], "click View @2", "done");
    check(
        BILLS,
        &["Open settings and delete my account"],
        "click Settings; click Delete account; click Yes, delete it",
        "done",
    );
    check(
        BILLS,
        &["Search for pension schemes", "search \"pension schemes\""],
        "Search=pension schemes; enter Search",
        "done",
    );
    check(
        "text Top --- text Middle --- link Contact us",
        &["Open the contact page"],
        "down; down; click Contact us",
        "done",
    );
}

#[test]
fn never_guesses_between_rows() {
    check(BILLS, &["Pay the bill", "Pay the gas bill", "Pay bill G-11"], "", "ask: I found no");
}

#[test]
fn reads_values() {
    check(BILLS, &["What is the due date of the water bill?"], "", "done: Due date: 4 May.");
    check(
        BILLS,
        &["Tell me the amount for electricity", "What is the amount of bill E-52?"],
        "",
        "done: Amount: AMOUNT_2.",
    );
    check(BILLS, &["What are the opening hours?"], "", "done: Opening hours: 10 to 5.");
    check(
        "text Savings balance\ntext AMOUNT_1",
        &["What's my balance?", "Check my savings balance"],
        "",
        "done: Savings balance: AMOUNT_1.",
    );
}

#[test]
fn guesses_no_answer() {
    let statement = "text Date | text Details | text TDS | text Balance
        text 4 May | text Salary | text AMOUNT_1 | text AMOUNT_2
        text 9 May | text Rent | text AMOUNT_3 | text AMOUNT_4";
    check(statement, &["What is the closing balance?", "What is the balance?"], "", "ask: ");
    check("text Opening balance: AMOUNT_1", &["What is the closing balance?"], "", "ask: ");
    check(
        "text Savings balance: AMOUNT_1\ntext Current balance: AMOUNT_2",
        &["What is the savings balance?"],
        "",
        "done: Savings",
    );
    check(
        "text Loan balance: AMOUNT_1\ntext Card balance: AMOUNT_2",
        &["What is my balance?"],
        "",
        "ask: Several values",
    );
}

#[test]
fn weighs_amounts_on_the_device() {
    check(BILLS, &["Pay the largest bill"], "Largest AMOUNT_1 AMOUNT_2; click Pay @3", "done");
    check(
        BILLS,
        &["Which bill is the highest?"],
        "Largest AMOUNT_1 AMOUNT_2",
        "done: Electricity, E-52, 9 May, AMOUNT_2",
    );
    check(BILLS, &["What do I owe in all?"], "Sum AMOUNT_1 AMOUNT_2", "done: The result is");
}

#[test]
fn says_when_a_goal_is_beyond_it() {
    let goals = [
        "",
        "Summarize this page",
        "Pay the water bill if it is overdue",
        "Book me a flight to Goa",
        "Why is my bill so high?",
        "Write a poem about the sea",
        "What is the capital of Peru?",
        "Help me with this page",
        "मेरा बिल भरें",
    ];
    check(BILLS, &goals, "", "ask: ");
}

fn next(sketch: &str, goal: &str, history: serde_json::Value) -> Action {
    let mut request =
        PlanRequest { goal: goal.into(), history: serde_json::from_value(history).unwrap(), ..Default::default() };
    SketchedSite::new(sketch).show(&mut request);
    plan(&request).action
}

#[test]
fn tries_once_more_after_a_failure_and_starts_afresh_on_a_follow_up() {
    let click = Action::Click { target_id: "e1".into() };
    let failed =
        serde_json::json!({"action": click, "result": {"ok": false, "message": "Covered."}, "notes": "part0 ends"});
    assert_eq!(next("link Help", "Open help", [failed.clone()].into()), click);
    let twice = next("link Help", "Open help", [failed.clone(), failed].into());
    assert_eq!(twice, Action::AskHuman { reason: "The same step failed twice. Covered.".into() });
    let earlier = serde_json::json!([{"action": {"type": "done", "answer": ""}, "result": {"ok": true}, "notes": "part1", "goal": "x"}]);
    assert_eq!(next("link Help", "Open help", earlier), click);
}

const BANK: &str = "link Transfer money; >1\nlink Statements; >3\nlink Contact us; >4\nlink My profile; >5
    text Available balance: AMOUNT_9\ntext Account number: ACCOUNT_9
    === textbox Beneficiary name\ntextbox Account number\ntextbox IFSC\ntextbox Amount (₹)\nbutton Transfer; submits; >2
    === text Thank you
    === combobox Period; =Last month; [Last month, Last 3 months]\nbutton Download PDF; >2
    === textbox Your name\ntextbox Your email\ntextbox How can we help?; textarea\nbutton Send message; submits; >2
    === textbox Address line 1\ntextbox City; =Agra\ntextbox Postal code\ncheckbox SMS alerts\nbutton Save changes; submits; >2";

#[test]
fn takes_goals_as_people_type_them() {
    let contact = [
        "Contact support with name NAME_1, email EMAIL_1 and message \"Card lost\"",
        "I am NAME_1 and my email is EMAIL_1. Fill in the contact form. Message: Card lost. Send it.",
        "Fill the contact form for NAME_1 (EMAIL_1) saying Card lost, and submit",
        "1. Open Contact us\n2. Type NAME_1, EMAIL_1\n3) Message: Card lost\n4. Click Send message",
        "Open Contact us\r\nname: NAME_1\r\nemail: EMAIL_1\r\nmessage: Card lost\r\nsubmit\r\n",
    ];
    let steps =
        "click Contact us; Your name=NAME_1, Your email=EMAIL_1, How can we help?=Card lost; click Send message";
    check(BANK, &contact, steps, "done");
    let steps = "click Transfer money; Beneficiary name=NAME_1, Account number=ACCOUNT_1, IFSC=ABCD0001234, Amount (₹)=AMOUNT_1; click Transfer";
    check(BANK, &["Transfer ₹AMOUNT_1 to NAME_1, account ACCOUNT_1, IFSC ABCD0001234"], steps, "done");
    let steps = "click Statements; Period=Last 3 months; click Download PDF";
    check(BANK, &["Open statements, select last 3 months and download the PDF"], steps, "done");
    let steps = "click My profile; Address line 1=ADDRESS_1.line1, City=ADDRESS_1.city, Postal code=ADDRESS_1.postcode; click Save changes";
    check(BANK, &["Update my address to ADDRESS_1", "In my profile, change the address to ADDRESS_1"], steps, "done");
    let alerts = [
        "Go to my profile, turn on SMS alerts and save changes",
        "On the profile page check SMS alerts, then hit save",
    ];
    check(BANK, &alerts, "click My profile; SMS alerts=true; click Save changes", "done");
    check(BANK, &["Open my profile and clear the city"], "click My profile; City=", "done");
    check(BANK, &["Show me my statements", "Statements", "Click on 'Statements'"], "click Statements", "done");
    check(
        BANK,
        &["Show my balance and account number"],
        "",
        "done: Available balance: AMOUNT_9. Account number: ACCOUNT_9.",
    );
}

#[test]
fn adds_up_a_column_only_where_the_goal_names_that_and_no_condition() {
    let next = |goal: &str, partial: bool| {
        let mut request = PlanRequest { goal: goal.into(), ..Default::default() };
        SketchedSite::new("link Help").show(&mut request);
        let columns = serde_json::json!([{"name": "Date", "kind": "date"}, {"name": "Withdrawals", "kind": "number"}]);
        let table =
            serde_json::json!([{"id": "t1", "name": "Statement", "rows": 9, "columns": columns, "partial": partial}]);
        request.sanitized_context.tables = serde_json::from_value(table).unwrap();
        plan(&request).action
    };
    assert_eq!(next("Add up the withdrawals", false), Action::Query { sql: "SELECT sum(c2) FROM t1".into() });
    for (goal, partial) in [("Add up the withdrawals", true), ("Add up the withdrawals in March", false)] {
        assert!(!matches!(next(goal, partial), Action::Query { .. }), "{goal}");
    }
}
