//! The gate on the operator's side: checks a request that a client says it has sealed, and seals it again.

use serde_json::Value;

use super::Sealed;
use crate::detect::text::{LabelRelation, find_by_rules, identifier_in};
use crate::protocol::{Category, Element, PlanRequest, WIRE_VERSION};
use crate::sanitize::blank_placeholders;

const MOST_ELEMENTS: usize = 5000;
const MOST_TEXT_BYTES: usize = 2 << 20;
/// No identifier has fewer.
const FEWEST_DIGITS: usize = 4;

/// Quotes nothing of the request.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum InvalidRequest {
    #[error("The request does not say `redacted: true`.")]
    Unredacted,
    #[error("This server speaks version {WIRE_VERSION} of the protocol.")]
    Version,
    #[error("The screenshot must be a PNG or JPEG data URL, or null.")]
    Picture,
    #[error("The request has more than {MOST_ELEMENTS} elements or 2 MiB of text.")]
    Size,
    #[error("The request spells out a {0} number, so it was not passed on.")]
    Identifier(Category),
}

/// For the operator server alone, which has no vault to search with. `tests/e2e/proof_types.rs` keeps it so.
pub fn seal_received(mut request: PlanRequest) -> Result<Sealed, InvalidRequest> {
    let is_base64 = |data: &str| {
        data.bytes().fold(true, |fits, byte| {
            fits & (byte.is_ascii_alphanumeric() | (byte == b'+') | (byte == b'/') | (byte == b'='))
        })
    };
    match &request {
        PlanRequest { redacted: false, .. } => return Err(InvalidRequest::Unredacted),
        _ if request.version != WIRE_VERSION => return Err(InvalidRequest::Version),
        // Any other address would be fetched by the provider.
        PlanRequest { screenshot: Some(_), .. }
            if !request.picture().is_some_and(|picture| is_base64(picture.data)) =>
        {
            return Err(InvalidRequest::Picture);
        }
        _ if request.sanitized_context.elements.len() > MOST_ELEMENTS => return Err(InvalidRequest::Size),
        _ => {}
    }

    let screenshot = request.screenshot.take();
    let mut json = serde_json::to_value(&request).expect("a request's keys are strings");
    request.screenshot = screenshot;
    let mut length = 0;
    strings(&json, &mut |text| length += text.len() + 1);
    if length > MOST_TEXT_BYTES {
        return Err(InvalidRequest::Size);
    }

    // The user may reveal any identifier but a card's.
    let is_card = |value: &String| find_by_rules(value).iter().any(|span| span.category == Category::Card);
    if request.revealed.values().any(is_card) {
        return Err(InvalidRequest::Identifier(Category::Card));
    }
    json["revealed"] = request.revealed.keys().cloned().collect();
    // A planner may note down what it was shown, and its notes come back as written.
    for (entry, in_json) in request.history.iter().zip(json["history"].as_array_mut().into_iter().flatten()) {
        let without_revealed =
            |notes: &String| request.revealed.values().fold(notes.clone(), |rest, value| rest.replace(value, "…"));
        in_json["notes"] = entry.notes.as_ref().map(without_revealed).into();
    }

    // A number that its label shows to be an order's is sent as it is, and may come back as a target's name or context.
    let (elements, mut excused) = (&request.sanitized_context.elements, Vec::new());
    for (at, element) in elements.iter().enumerate().filter(|(_, element)| identifier(&element.name, &[]).is_some()) {
        match identifier(&element.name, &labels(&elements[..at], element)) {
            Some(category) => return Err(InvalidRequest::Identifier(category)),
            None => excused.push(element.name.as_str()),
        }
    }
    json["sanitizedContext"]["elements"]
        .as_array_mut()
        .into_iter()
        .flatten()
        .for_each(|element| element["name"] = Value::Null);
    let mut found = None;
    strings(&json, &mut |text| {
        let rest = || excused.iter().fold(text.to_owned(), |text, number| text.replace(number, "…"));
        found = found.or_else(|| identifier(text, &[]).and_then(|_| identifier(&rest(), &[])));
    });
    found.map_or(Ok(()), |category| Err(InvalidRequest::Identifier(category)))?;
    Ok(Sealed::new(request))
}

fn identifier(text: &str, labels: &[(LabelRelation, &str)]) -> Option<Category> {
    text.chars().filter(|c| c.is_numeric()).nth(FEWEST_DIGITS - 1)?;
    identifier_in(&blank_placeholders(text), labels)
}

/// The element before it, and the head of its column.
fn labels<'a>(earlier: &'a [Element], element: &Element) -> Vec<(LabelRelation, &'a str)> {
    let table = earlier.iter().rev().take_while(|other| other.row.is_some());
    let head = table.filter(|other| other.column == element.column && element.column.is_some()).last();
    let beside = earlier.last().map(|other| (LabelRelation::Beside, other.name.as_str()));
    head.map(|head| (LabelRelation::Bound, head.name.as_str())).into_iter().chain(beside).collect()
}

/// Keys too: a client may have put anything anywhere.
fn strings(json: &Value, visit: &mut impl FnMut(&str)) {
    match json {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter().for_each(|item| strings(item, visit)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| {
            visit(key);
            strings(field, visit);
        }),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const CARD: &str = "5555 3412 4444 1115";

    fn showing(names: &[&str]) -> Value {
        let elements: Vec<_> = names.iter().map(|name| json!({"id": "e1", "role": "text", "name": name})).collect();
        json!({"version": 1, "redacted": true, "goal": "Pay", "sanitizedContext": {"url": "", "title": "", "elements": elements}})
    }

    fn verdict(request: Value) -> Option<InvalidRequest> {
        seal_received(serde_json::from_value(request).unwrap()).err()
    }

    #[test]
    fn an_identifier_is_found_in_every_string() {
        for change in [
            json!({"goal": format!("Pay with {CARD}")}),
            json!({"model": CARD}),
            json!({"placeholders": [CARD]}),
            json!({"legend": {CARD: {}}}),
            json!({"revealed": {CARD: ""}}),
            json!({"revealed": {"TEXT_1": format!("AKLPV4821R and {CARD}")}}),
            json!({"history": [{"action": {"type": "find", "text": CARD}, "result": {"ok": true}}]}),
            json!({"sanitizedContext": {"url": CARD.replace(' ', "%20"), "title": "", "elements": []}}),
            json!({"sanitizedContext": {"url": "", "title": "", "elements": [{"options": [CARD]}]}}),
        ] {
            let mut request = showing(&[]);
            request.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
            assert_eq!(verdict(request), Some(InvalidRequest::Identifier(Category::Card)), "{change}");
        }
        for raw in ["AKLPV4821R", "२३४५ ६७८९ ०१२४", "234567890124", "SSN 536-22-8741"] {
            assert!(matches!(verdict(showing(&["Yours", raw])), Some(InvalidRequest::Identifier(_))), "{raw}");
        }
    }

    #[test]
    fn what_a_browser_leaves_visible_passes() {
        assert_eq!(
            verdict(showing(&["Passport number: PASSPORT_1, issued 2019", "Order number", "234567890124"])),
            None
        );
    }

    #[test]
    fn an_identifier_that_the_user_revealed_passes_in_its_own_field_and_the_notes_alone() {
        let mut request = showing(&[]);
        request["revealed"] = json!({"PAN_1": "AKLPV4821R"});
        request["history"] = json!([{"action": null, "result": {"ok": true}, "notes": "It is AKLPV4821R"}]);
        assert_eq!(verdict(request.clone()), None);
        request["goal"] = "AKLPV4821R".into();
        assert_eq!(verdict(request), Some(InvalidRequest::Identifier(Category::Pan)));
    }

    #[test]
    fn a_picture_must_be_one() {
        for address in ["https://pictures.example/a.png", "data:text/plain;base64,QQ==", "data:image/png;base64,a b"] {
            let mut request = showing(&[]);
            request["screenshot"] = address.into();
            assert_eq!(verdict(request), Some(InvalidRequest::Picture));
        }
    }
}
