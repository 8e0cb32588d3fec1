use crate::detect::text::{FieldPurpose, field_purpose};
use crate::page::Field;
use crate::protocol::Category::*;

/// Each case is a label, and the field as the extractor reports it.
fn check(expected: FieldPurpose, cases: &[(&str, &str)]) {
    let judged = |label, json| field_purpose(&serde_json::from_str::<Field>(&format!("{{{json}}}")).unwrap(), label);
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(label, json)| (label, json, judged(label, json)))
        .filter(|case| case.2 != expected)
        .collect();
    assert!(wrong.is_empty(), "expected {expected:?}: {wrong:#?}");
}

#[test]
fn secret_fields() {
    check(
        FieldPurpose::Personal(Secret),
        &[
            ("", r#""inputType": "password""#),
            ("Email", r#""concealed": true"#),
            ("", r#""autocomplete": "section-a one-time-code""#),
            ("", r#""identifiers": "ctl00$Main$txtUserPwd""#),
            ("", r#""identifiers": "newpassword2""#),
            ("", r#""identifiers": "loginotp""#),
            ("", r#""identifiers": "user[pass]""#),
            ("", r#""identifiers": "cardCVV2""#),
            ("", r#""identifiers": "2fa_code""#),
            ("", r#""hint": "Enter 6-digit OTP""#),
            ("Enter the OTP sent to your mobile", r#""inputType": "tel""#),
            ("We sent a message to your phone. Type the verification code", ""),
            ("Email verification code", ""),
            ("Mobile", r#""identifiers": "otp""#),
            ("Code", ""),
            ("", r#""maxLength": 1, "inputMode": "numeric""#),
            ("Card PIN", ""),
            ("PIN", r#""maxLength": 6"#),
            ("PIN code", r#""maxLength": 4"#),
            ("Security code", r#""search": true"#),
            ("Password (8 characters or more)", ""),
            ("API key", r#""inputType": "textarea""#),
            ("पासवर्ड दर्ज करें", ""),
            ("Kennwort wiederholen", ""),
            ("Cryptogramme visuel", ""),
        ],
    );
}

#[test]
fn a_postal_pin_is_an_address() {
    check(
        FieldPurpose::Personal(Address),
        &[
            ("PIN code", r#""maxLength": 6"#),
            ("Pincode", r#""identifiers": "pin""#),
            ("Enter 6-digit PIN code", r#""identifiers": "pincode""#),
            ("PIN", r#""autocomplete": "postal-code""#),
            ("पिन कोड", ""),
            ("ZIP / Postal code", r#""inputType": "tel""#),
            ("", r#""identifiers": "billingpostcode""#),
            ("City", ""),
        ],
    );
}

#[test]
fn other_purposes() {
    check(
        FieldPurpose::Search,
        &[("", r#""inputType": "search""#), ("Search by name", ""), ("", r#""identifiers": "q""#)],
    );
    check(
        FieldPurpose::Personal(Email),
        &[
            ("", r#""inputType": "email""#),
            ("Email", r#""identifiers": "forgotPasswordEmail", "autocomplete": "username""#),
        ],
    );
    check(
        FieldPurpose::Personal(Name),
        &[
            ("Applicant", ""),
            ("Name on card", ""),
            ("Middle initial", r#""maxLength": 1"#),
            ("", r#""identifiers": "billingfirstname""#),
        ],
    );
    check(FieldPurpose::Personal(Card), &[("Card number", r#""inputType": "tel""#), ("", r#""identifiers": "ccNum""#)]);
    check(FieldPurpose::Personal(Phone), &[("Mobile number (an OTP will be sent)", ""), ("", r#""inputType": "tel""#)]);
    check(FieldPurpose::Personal(Sensitive), &[("Religion", r#""kind": "select""#)]);
    check(
        FieldPurpose::Other,
        &[
            ("Remarks", ""),
            ("Promo code", ""),
            ("Company name", ""),
            ("IFSC code", ""),
            ("Shipping method", r#""kind": "select""#),
            ("Show password", r#""kind": "toggle""#),
            ("Email", r#""kind": "toggle""#),
        ],
    );
}
