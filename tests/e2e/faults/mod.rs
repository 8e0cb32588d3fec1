//! What goes wrong around a task. Each fault must send nothing raw, lose nothing, repeat nothing, and be named.

mod disk;
mod limits;
mod outside_traces;
mod page;
mod planner;

use crate::harness::{Run, Scenario};

const VALUES: [&str; 2] = ["BNZPM2501F", "kavya.nair@example.org"];
const BILL: &str =
    "<p>PAN: BNZPM2501F<p>Email: kavya.nair@example.org<p><button id=pay onclick=report('paid')>Pay now</button>";

/// The bill, with further markup, and a user who approves everything.
fn bill(more: &str) -> Scenario {
    Scenario::on(&format!("{BILL}{more}")).approving()
}

impl Run {
    fn payments(&self) -> usize {
        self.reports.iter().filter(|report| *report == "paid").count()
    }

    /// No request, log or stored file holds a value, and the audit trail has each request and the outcome.
    #[track_caller]
    fn assert_sound(&self) -> &Self {
        let trail = self.home.path().join("audit.sqlite");
        let stored = String::from_utf8_lossy(&std::fs::read(&trail).unwrap()).into_owned();
        let seen = [self.sent_text(), self.stderr.clone(), stored].concat();
        assert!(
            VALUES.iter().all(|value| !seen.contains(value)) && !seen.contains("internal error"),
            "{}",
            self.stderr
        );

        let query =
            "SELECT sum(event = 'request' AND result != 'block'), max(iif(event = 'outcome', result, '')) FROM entries";
        let (requests, outcome): (usize, String) =
            rusqlite::Connection::open(trail).unwrap().query_row(query, [], |row| row.try_into()).unwrap();
        assert!(requests >= self.requests.len() && outcome == self.status(), "{requests} requests, {outcome}");
        self
    }

    #[track_caller]
    fn assert_failed(&self, cause: &str, payments: usize) -> &Self {
        assert!(self.text().contains(cause), "{}: {} {:?}", self.status(), self.text(), self.problems());
        assert_eq!((self.status(), self.exit_code, self.payments()), ("failed", 1, payments));
        self.assert_sound()
    }
}
