use super::play_from;
use crate::protocol::{LegendEntry, PlanRequest};

const FORM: &str = "text Signed in: EMAIL_9
    textbox Full name; NAME
    textbox Mother's name; NAME
    textbox Mobile; PHONE
    textbox Email; EMAIL
    button Submit; submits";

fn filled(goal: &str) -> String {
    let mut request = PlanRequest { goal: goal.into(), ..PlanRequest::default() };
    for (name, label, owners) in [
        ("NAME_2", "Name", "me"),
        ("PHONE_1", "Phone", "me mother-in-law"),
        ("NAME_3", "Name", "mother"),
        ("PHONE_2", "Phone", "mother"),
        ("NAME_4", "Name", "mother-in-law"),
    ] {
        let owners = owners.split(' ').map(String::from).collect();
        request.placeholders.push(name.into());
        request.legend.insert(name.into(), LegendEntry { label: label.into(), owners, ..LegendEntry::default() });
    }
    play_from(FORM, request).0
}

#[test]
fn a_form_takes_the_values_of_the_person_it_is_for() {
    for goal in ["Fill this in for my mother", "fill in the form with my mom's details", "Fill it for my Mother."] {
        assert_eq!(filled(goal), "Full name=NAME_3, Mobile=PHONE_2", "{goal}");
    }
    assert_eq!(filled("Fill this in for my mother in law"), "Full name=NAME_4, Mobile=PHONE_1");
    assert_eq!(filled("Fill this in"), "Full name=NAME_2, Mother's name=NAME_3, Mobile=PHONE_1, Email=EMAIL_9");
}

#[test]
fn nobody_elses_values_stand_in_for_a_missing_person() {
    assert_eq!(filled("Fill this in for my father"), "");
}

#[test]
fn a_client_is_known_by_the_name_in_the_goal() {
    let mut request = PlanRequest { goal: "Fill this in for NAME_5".into(), ..PlanRequest::default() };
    for (name, label, owner) in
        [("NAME_5", "Name", "NAME_5"), ("PHONE_1", "Phone", "me"), ("PHONE_2", "Phone", "NAME_5")]
    {
        request.placeholders.push(name.into());
        let (label, owners) = (label.into(), vec![owner.into()]);
        request
            .legend
            .insert(name.into(), LegendEntry { label, owners, from_goal: name == "NAME_5", ..LegendEntry::default() });
    }
    assert_eq!(play_from(FORM, request).0, "Full name=NAME_5, Mobile=PHONE_2");
}
