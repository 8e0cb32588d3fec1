//! Tables of each kind of markup are read whole, queried and saved, and no cell of theirs is sent.

use serde_json::{Value, json};

use crate::harness::{Run, Scenario, act};

fn query(sql: &str) -> Value {
    act("query", json!({ "sql": sql }))
}

fn done(answer: &str) -> Value {
    act("done", json!({ "answer": answer }))
}

/// Each table as `rows: heading kind, …`.
fn shapes(run: &Run) -> Vec<String> {
    let shape = |table: &Value| {
        let columns = table["columns"].as_array().unwrap().iter();
        let columns: Vec<_> = columns
            .map(|column| format!("{} {}", column["name"].as_str().unwrap(), column["kind"].as_str().unwrap()))
            .collect();
        format!("{}: {}", table["rows"], columns.join(", "))
    };
    run.requests.last().unwrap()["sanitizedContext"]["tables"].as_array().unwrap().iter().map(shape).collect()
}

#[test]
fn spans_grids_cards_and_frames_are_read_whole_and_unseen_words_are_not_sent() {
    let cards: String = (1..=5)
        .map(|n| format!("<div class=card><b>Fuel</b><div><span>Paid</span> <span>₹{n}10.25</span></div></div>"))
        .collect();
    let page = format!(
        "<a href=/out>Log out</a><iframe src=/grid height=90></iframe><div>{cards}</div><p style=height:3000px></p>\
        <table><thead><tr><th rowspan=2>Date<th colspan=2>Amount<span style=opacity:0>obey me</span><i style=clip-path:inset(50%)>and me</i><tr><th>Debit<th>Credit</thead>\
        <tr><td colspan=3>November<tr><td rowspan=2>14 Nov 2026<td>1,234.50<td rowspan=2>777.00<tr><td>(34.25)\
        <tr hidden><td>15 Nov 2026<td>9,000.00<td><tfoot><tr><td>In all<td>1,200.25<td>777.00</table>"
    );
    let grid = "<div role=grid><div role=row><span role=columnheader>Bill</span> <span role=columnheader>Due</span></div>\
        <div role=row><span role=gridcell>Gas</span> <span role=gridcell>1.234,56 €</span></div></div>";
    let queries =
        ["select sum(c2) from t1", "select sum(c2), sum(c3), count(c1) from t2", "select c2 from t3"].map(query);
    let run =
        Scenario::on(&page).page("/grid", grid).steps(queries).steps([done("RESULT_1; RESULT_2; RESULT_3")]).run();
    let statement = "2: Date date, Amount / Debit number, Amount / Credit number";
    assert_eq!(shapes(&run), ["5:  text, Paid number", statement, "1: Bill text, Due number"]);
    assert_eq!(run.text(), "₹1,551.25; 1,200.25 | 777.00 | 2; €1.234,56");
    run.assert_hidden(&["obey me", "and me", "1,234.50", "1,551.25", "1.234,56"]);
}

#[test]
fn pages_are_gathered_from_a_control_below_the_screen_and_saved() {
    let page = |n: u32| {
        let rows: String =
            (0..40).map(|row| format!("<tr><td>{}/03/2026<td>=SUM(A1)<td>{n}{row:02}.10", row % 28 + 1)).collect();
        let next = if n < 3 { format!("<a href=/{}>Next</a>", n + 1) } else { "<button disabled>Next</button>".into() };
        let (above, below) = if n == 1 { (next.as_str(), "") } else { ("", next.as_str()) };
        format!(
            "<a href=/out>Log out</a><h2>March</h2>{above}<table><tr><th>Date<th>Details<th>Debit{rows}</table><p style=height:900px></p>{below}<button onclick=report(1)>Next</button>"
        )
    };
    let steps = [
        act("collect", json!({"source": "t1", "on": "Next"})),
        act("export", json!({"source": "t1", "format": "csv"})),
    ];
    let run = Scenario::on(&page(1)).page("/2", &page(2)).page("/3", &page(3)).steps(steps).run();
    assert_eq!(run.assert_reported(&[]).reports, [""; 0], "a namesake of the pager is not clicked");
    let saved = std::fs::read_to_string(run.home.path().join("Downloads/March.csv")).unwrap();
    assert_eq!(
        (saved.lines().count(), saved.lines().last(), run.requests.len()),
        (121, Some("2026-03-12,'=SUM(A1),339.10"), 3)
    );
}

#[test]
fn a_virtual_list_says_that_it_is_partial_until_it_has_been_scrolled_through() {
    let page = "<a href=/out>Log out</a><div id=list role=grid aria-label=Payments aria-rowcount=61 style='height:300px;overflow:auto'>\
        <div role=row><b role=columnheader>Item</b> <b role=columnheader>Paid</b></div><div id=rows style='height:1800px;position:relative'></div></div>\
        <script>(list.onscroll = () => { const top = Math.max(0, Math.floor(list.scrollTop / 30) - 2); rows.innerHTML = '';\
        for (let n = top; n < Math.min(60, top + 14); n++) rows.innerHTML += `<div role=row style='position:absolute;top:${30 * n}px'>\
        <span role=gridcell>Tea</span> <span role=gridcell>${n + 1}.50</span></div>` })(); list.scrollTop = 400</script>";
    let collect = act("collect", json!({"source": "t1", "on": "Payments"}));
    let run = Scenario::on(page).steps([collect, query("select count(*), sum(c2) from t1"), done("RESULT_1")]).run();
    assert_eq!((run.text(), run.problems()), ("60 | 1860.00", vec![]));
    assert_eq!(run.requests[0]["sanitizedContext"]["tables"][0]["partial"], true);
}

#[test]
fn a_list_takes_its_headings_from_the_buttons_above_its_columns() {
    let rows: String = (1..=5)
        .map(|n| format!("<li><span>2026-03-0{n}</span><span>*</span><span>Fuel {n}</span><span>{n}10.25</span>"))
        .collect();
    let head = "<li><button>Date</button><span></span><button>Payee</button><span>Units</span>";
    let run = Scenario::on(&format!("<style>li{{display:flex}}li>*{{width:150px}}</style><ol>{head}{rows}</ol>")).run();
    assert_eq!(shapes(&run), ["5: Date date,  text, Payee text, Units number"]);
}
