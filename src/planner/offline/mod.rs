//! A planner of fixed rules, for use without a key.

use crate::protocol::{PlanRequest, Proposal};

pub fn plan(request: &PlanRequest) -> Proposal {
    todo!()
}
