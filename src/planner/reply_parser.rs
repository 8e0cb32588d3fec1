//! Finds the one proposal in a planner's reply.

use serde_json::{Deserializer, Value};

use super::reply_schema::TYPE_SORTED_FIRST;
use super::{PlanError, ReplyFault};
use crate::protocol::Proposal;

/// Stray braces that are tried before giving up, which keeps the search linear.
const MAX_FALSE_STARTS: usize = 32;

/// Reads bare JSON, and JSON in a code fence or between sentences.
pub fn proposal(text: &str) -> Result<Proposal, PlanError> {
    let problem = match objects_with_an_action(text)[..] {
        [] => ReplyFault::NoAction,
        [only] => match read(only) {
            Ok(proposal) => return Ok(proposal),
            Err(fault) => fault,
        },
        _ => ReplyFault::SeveralActions,
    };
    Err(PlanError::Malformed(problem))
}

/// The wire's form, or the one with a list of `actions` that models are asked for.
fn read(text: &str) -> Result<Proposal, ReplyFault> {
    let mut reply: Value = serde_json::from_str(text).map_err(|error| fault_of(&error))?;
    let Value::Array(mut actions) = reply["actions"].take() else {
        return serde_json::from_str(text).map_err(|error| fault_of(&error));
    };
    if actions.is_empty() || reply.get("action").is_some() {
        return Err(if actions.is_empty() { ReplyFault::NoAction } else { ReplyFault::SeveralActions });
    }
    for action in actions.iter_mut().filter_map(Value::as_object_mut) {
        if let Some(kind) = action.remove(TYPE_SORTED_FIRST) {
            action.entry("type").or_insert(kind);
        }
    }
    reply["action"] = actions.remove(0);
    reply["then"] = if actions.is_empty() { Value::Null } else { actions.into() };
    proposal_in(reply)
}

/// One that came as JSON already.
pub fn proposal_in(json: Value) -> Result<Proposal, ReplyFault> {
    serde_json::from_value(json).map_err(|error| fault_of(&error))
}

fn objects_with_an_action(mut rest: &str) -> Vec<&str> {
    let (mut found, mut false_starts) = (Vec::new(), 0);
    while let Some(start) = rest.find('{') {
        rest = &rest[start..];
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        let length = match values.next() {
            Some(Ok(value)) => {
                found.extend(value.get("action").or(value.get("actions")).map(|_| &rest[..values.byte_offset()]));
                values.byte_offset()
            }
            _ if false_starts == MAX_FALSE_STARTS => return Vec::new(),
            _ => {
                false_starts += 1;
                1
            }
        };
        rest = &rest[length..];
    }
    found
}

/// serde quotes the offending value, so only the name of a missing field, which is ours, is passed on.
fn fault_of(error: &serde_json::Error) -> ReplyFault {
    match error.to_string().strip_prefix("missing field `").and_then(|rest| rest.split_once('`')) {
        Some((field, _)) => ReplyFault::MissingField(field.into()),
        None => ReplyFault::InvalidAction,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::protocol::Action;

    const WAIT: &str = r#"{"action": {"type": "wait"}, "rationale": "a } in text", "notes": null}"#;

    #[test]
    fn reads_one_action_however_it_is_wrapped() {
        for text in [
            WAIT.to_owned(),
            format!("\u{feff}{WAIT}\r\n"),
            format!("```json\n{WAIT}\n```"),
            format!("Sure {{really}}, given {{\"a\": 1}}: {WAIT} Anything else?"),
        ] {
            assert_eq!(proposal(&text).unwrap().action, Action::Wait, "{text}");
        }
    }

    #[test]
    fn refuses_all_else_without_quoting_it() {
        for text in [
            "Sure! I will click zebra.".to_owned(),
            format!("{WAIT} or {WAIT}"),
            format!("[{WAIT}, {WAIT}]"),
            r#"{"action": [{"type": "wait"}, {"type": "back"}]}"#.into(),
            r#"{"action": {"type": "wait"}, "action": {"type": "back"}}"#.into(),
            r#"{"action": {"type": "zebra"}}"#.into(),
            r#"{"actions": []}"#.into(),
            r#"{"actions": [{"type": "wait"}, "zebra"]}"#.into(),
            r#"{"actions": [{"type": "wait"}], "action": {"type": "back"}}"#.into(),
            r#"{"action": {"type": "press", "key": "zebra"}}"#.into(),
            r#"{"action": {"type": "done", "answer": "zebra"#.into(),
            r#"{"zebra":"#.repeat(100_000),
        ] {
            let Err(PlanError::Malformed(problem)) = proposal(&text) else { panic!("accepted {text}") };
            assert!(!problem.to_string().contains("zebra"), "{problem}");
        }
    }

    #[test]
    fn reads_a_list_in_each_form() {
        for text in [
            r#"{"action": {"type": "back"}, "then": [{"type": "wait"}]}"#,
            r#"{"actions": [{"type": "back"}, {"type": "wait"}], "notes": null}"#,
            r#"{"actions": [{"action": "back"}, {"action": "wait"}]}"#,
        ] {
            assert_eq!(proposal(text).unwrap().actions().collect::<Vec<_>>(), [&Action::Back, &Action::Wait], "{text}");
        }
    }

    #[test]
    fn names_a_missing_field() {
        let problem = proposal(r#"{"action": {"type": "click"}}"#).unwrap_err();
        assert_eq!(problem.to_string(), "The reply's action lacks \"targetId\".");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_answer_survives_any_prose(answer in ".*", before in "[^{]*", after in "[^{]*") {
            let action = Action::Done { answer };
            let text = format!("{before}{}{after}", serde_json::json!({"action": action}));
            prop_assert_eq!(proposal(&text).unwrap().action, action);
        }
    }
}
