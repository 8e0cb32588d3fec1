use super::check;

#[test]
fn indian_identifiers() {
    check(&[
        "⟦PAN ABCPK1234F⟧",
        "it is ⟦PAN abcpk1234f⟧.",
        "⟦PAN ABCPK 1234 F⟧ and ⟦PAN abcpk-1234-f⟧",
        "⟦AADHAAR 234567890124⟧",
        "⟦AADHAAR 2345 6789 0124⟧, ⟦AADHAAR 2345-6789-0124⟧",
        "⟦AADHAAR २३४५ ६७८९ ०१२४⟧",
        "⟦ID 27ABCPK1234F1Z5⟧",
        "⟦ID XKD1234567⟧ ⟦PASSPORT K1234567⟧",
        "Towed: ⟦ID MH 12 AB 1234⟧ and ⟦ID KA05MX4821⟧",
        "⟦ID MH12 20150012345⟧",
        "⟦ID 91-2345-6789-0123⟧",
        "⟦UPI asha.rao@okaxis⟧ or ⟦UPI 9845012345@ybl⟧.",
    ]);
}

#[test]
fn cards() {
    check(&[
        "⟦CARD 4111111111111111⟧",
        "⟦CARD 4111 1111 1111 1111⟧ 12/29",
        "⟦CARD 4111\u{a0}1111\u{a0}1111\u{a0}1111⟧ is active",
        "⟦CARD 3782 822463 10005⟧",
        "row 7 ⟦CARD 5555-5555-5555-4444⟧",
        "mistyped ⟦CARD 4111 1111 1111 1112⟧",
    ]);
}

#[test]
fn a_card_that_starts_like_an_aadhaar_number_is_one_card() {
    let aadhaar = format!("41111111112{}", verhoeff::calculate("41111111112"));
    let card = (0..10).map(|digit| format!("{aadhaar}567{digit}")).find(|card| luhn::valid(card)).unwrap();
    let grouped = [&card[..4], &card[4..8], &card[8..12], &card[12..]].join(" ");
    check(&[&format!("⟦CARD {card}⟧"), &format!("with ⟦CARD {grouped}⟧ today")]);
}

#[test]
fn ibans() {
    check(&[
        "to ⟦IBAN DE89 3704 0044 0532 0130 00⟧ TODAY please",
        "⟦IBAN gb82west12345698765432⟧",
        "⟦IBAN NO93 8601 1117 947⟧ 2024",
        "⟦IBAN MT84 MALT 0110 0001 2345 MTLC AST0 01S⟧.",
        "⟦IBAN FR14-2004-1010-0505-0001-3M02-606⟧",
    ]);
}

#[test]
fn phones() {
    check(&[
        "on ⟦PHONE 9845012345⟧ about",
        "⟦PHONE +91 98450 12345⟧, ⟦PHONE 098450-12345⟧",
        "⟦PHONE 9845012345⟧/⟦PHONE 9845067890⟧",
        "⟦PHONE 9845012345⟧ ⟦PHONE 9845067890⟧",
        "⟦PHONE (415) 555-0132⟧ or ⟦PHONE 415.555.0132⟧ or ⟦PHONE 1-415-555-0132x12⟧",
        "⟦PHONE +44 (0)20 7946 0958⟧",
        "⟦PHONE 080-2345 6789⟧ and ⟦PHONE 06 12 34 56 78⟧",
        "मुझे ⟦PHONE 9845012345⟧पर बताएं",
    ]);
}

#[test]
fn mailboxes_and_devices() {
    check(&[
        "write to ⟦EMAIL asha.rao+bank@mail.example.co.in⟧.",
        "<⟦EMAIL o'neil_7@example.org⟧>",
        "⟦EMAIL ash\u{200b}a@example.org⟧",
        "⟦EMAIL asha [at] example [dot] org⟧, ⟦EMAIL asha(at)example.org⟧",
        "try ⟦EMAIL asha dot rao at example dot org⟧ soon",
        "⟦EMAIL asha @ example.org⟧ ⟦EMAIL a***o@example.org⟧",
        "⟦EMAIL आशा@डाक.भारत⟧",
        "/users/⟦EMAIL asha@example.org⟧/edit",
        "thanks @⟦USERNAME asha_r⟧!",
        "from ⟦IP 203.0.113.42⟧:443 and ⟦IP 2001:db8:85a3::8a2e:370:7334⟧.",
        "⟦ID 3C:5A:B4:01:9F:E2⟧",
        "⟦SSN 536-22-1847⟧",
    ]);
}

#[test]
fn values_that_touch_what_is_before_them() {
    check(&[
        "Mob⟦PHONE 9845012345⟧ DOB⟦DOB 14/03/1987⟧ PAN⟦PAN ABCPK1234F⟧",
        "\u{1b}[1;32m⟦PAN ABCPK1234F⟧\u{1b}[0m",
        r"done\n⟦PHONE 9845012345⟧\n⟦PAN ABCPK1234F⟧",
        "?to=⟦EMAIL asha%40example.org⟧&x=1",
        "⟦EMAIL mob98@example.org⟧",
    ]);
}

#[test]
fn keys() {
    // Assembled here, so that no scanner takes this file for a leak.
    let body = "x7Kq2mZ9vB4nR8tY1wL5cD3fG6hJ0pS2aE9u";
    check(&[
        &format!("export X=⟦SECRET ghp_{body}⟧"),
        &format!("⟦SECRET sk-proj-{}⟧ works", body.to_lowercase()),
        &format!("/reset/⟦SECRET {body}⟧"),
        &format!("⟦SECRET eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{body}⟧"),
        &format!("-----⟦SECRET BEGIN {} KEY-----\n{body}\nab==⟧\n-----END", "PRIVATE"),
        "postgres://app:⟦SECRET hunter2⟧@localhost/shop",
    ]);
}

#[test]
fn addresses() {
    check(&[
        "goes to ⟦ADDRESS Flat 12B, Gulmohar Apartments, Baner Road, Pune 411045⟧ and arrives tomorrow.",
        "⟦ADDRESS H.No. 4-21/2, 5th Cross, near City Park, Indira Nagar, Bengaluru - 560 038⟧. Thanks",
        "at ⟦ADDRESS 221B Baker Street, London NW1 6XE⟧ since May",
        "⟦ADDRESS 742 Evergreen Terrace Apt. 4\nSpringfield, IL 62704⟧\nThank You",
        "⟦ADDRESS 12 Kaveri Lane⟧\nOur Offers",
        "⟦ADDRESS 14 M.G. Road, Kochi, PIN 682016⟧",
        "in der ⟦ADDRESS Lindenstraße 12, 10969 Berlin⟧ wohnen",
        "⟦ADDRESS 8 rue de la Paix, 75002 Paris⟧",
        "⟦ADDRESS Calle Mayor, 5⟧",
        "⟦ADDRESS PO Box 4417⟧",
        "⟦ADDRESS मकान नंबर 45, गांधी नगर, जयपुर 302015⟧ में",
    ]);
}

#[test]
fn a_persons_money() {
    check(&[
        "Available balance: ₹⟦AMOUNT 12,34,567.50⟧",
        "Your salary of Rs.⟦AMOUNT 85,000⟧ is on its way",
        "INR ⟦AMOUNT 2,500.00⟧ has been debited",
        "⟦AMOUNT 1,200.00⟧ Dr",
        "+₹⟦AMOUNT 500⟧",
        "Transfer ₹⟦AMOUNT 5000⟧ to the landlord",
        "Kontostand: ⟦AMOUNT 1.234,56⟧ €",
        "I earn ⟦AMOUNT 12 lakh⟧ rupees",
    ]);
}

#[test]
fn what_is_nobodys_stays() {
    check(&[
        "Steel kettle 1.7 L, ₹1,499",
        "Price: $1,299.00, was $1,499.00. Save ₹200",
        "Find a kettle under ₹1500",
        "₹500 - ₹1,000",
        "ISBN 978-0-13-468599-1 and 0-13-468599-1",
        "Release 10.4.2 of 12 March 2024, version 10.20.30.40, Chrome/120.0.60.1",
        "Train 12951 Mumbai Central to New Delhi",
        "Apply for Aadhaar",
        "Order number 9845012345, order #403-1234567-1234567, Invoice INV1234567",
        "2024-03-12 10:45:07.123 and 1710240307123 and 20240312104507 and 01-02-2024 10:45",
        "2019 2020 2021 2022",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "request 123e4567-e89b-12d3-a456-426614174000",
        "AbstractSingletonProxyFactoryBean getElementsByTagNameNS2 sk-learn-compatible-estimators",
        "logo@2x.png react@18.2.0 vite@latest @types/node @media",
        "See you at example.org. Meet at 5. Dot com boom",
        "http://127.0.0.1:8000/admin/",
        "see graph 2024 a for pi, 3.14159265358979",
        "Part 47375, shelf 7374",
        "In 2019, Wall Street fell. Unit 3 covers Baker Street",
        "Toll free 1800 123 4567",
        "Population 1,428,627,663 (2023) 1990-1995",
    ]);
}
