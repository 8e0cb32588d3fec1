//! A query's result in the panel.

use serde_json::json;

use super::mock_site_and_model::{Model, Site};

#[test]
fn the_panel_shows_a_sum_with_the_rows_behind_it_and_copies_it() {
    let page = "<a href=/out>Log out</a><p style=height:3000px></p><table><tr><th>Details<th>Debit\
        <tr><td>City Pharmacy<td>₹1,204.10<tr><td>Fuel station<td>₹900.00<tr><td>Town Pharmacy<td>₹310.25</table>";
    let (site, model) = (Site::of(&[("/", page)]), Model::start());
    let desktop = model.desktop().start(&[&site.origin]);
    desktop.give_goal("How much did I spend on medicines?");
    model
        .asked(&desktop)
        .answer(json!({"action": {"type": "query", "sql": "select sum(c2) from t1 where c1 like '%pharmacy%'"}}));
    let request = model.asked(&desktop);
    assert!(
        request.text().contains("3 rows: c1 \"Details\" text, c2 \"Debit\" number") && !request.text().contains("514")
    );
    request.finish("You spent RESULT_1");
    desktop.see("You spent ₹1,514.35");

    desktop.click("From 2 of 3 rows");
    assert!(!desktop.see("Town Pharmacy").says("Fuel station"));
    desktop.click("Copy");
    desktop.click("Goal");
    desktop.press("ctrl+v");
    desktop.until("the pasted sum", |screen| screen.field("Goal").is_some_and(|field| field.text == "₹1,514.35"));
}
