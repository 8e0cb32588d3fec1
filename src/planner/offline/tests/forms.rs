use super::check;

const SETTINGS: &str = "searchbox Search
    button Log out; submits
    text Account; heading
    textbox Username:; =USERNAME_1; USERNAME
    textbox Given name; =NAME_8; NAME
    textbox Surname; =NAME_9; NAME
    textbox E-mail address; =EMAIL_9; EMAIL
    ---
    checkbox Send me the newsletter; checked
    button Cancel; submits
    button Save and add another; submits
    button Save and continue editing; submits
    button Save; submits; >1
    link Delete
    === text Your details were changed successfully.";

#[test]
fn changes_fields_and_saves_however_it_is_worded() {
    let goals = [
        "Change the first name to NAME_2, the last name to NAME_3 and the email to EMAIL_1",
        "change first name to NAME_2, last name to NAME_3, email to EMAIL_1 and save",
        "Please update this user's first name, last name and email address to NAME_2, NAME_3 and EMAIL_1 respectively.",
        "Set first name: NAME_2, last name: NAME_3, email: EMAIL_1. Then click Save.",
        "Set the first name to \"NAME_2\", set the last name to 'NAME_3', and set the email to “EMAIL_1”, then save the form",
        "Enter NAME_2 as the first name, NAME_3 as the last name and EMAIL_1 as email, and submit",
        "Update the profile with first name NAME_2, surname NAME_3 and email EMAIL_1",
        "Edit this user: first name NAME_2, last name NAME_3, email EMAIL_1. Save.",
        "first name = NAME_2; last name = NAME_3; email = EMAIL_1; save",
        "Could you change my first name from NAME_8 to NAME_2, my last name to NAME_3 and replace EMAIL_9 with EMAIL_1?",
        "My first name is NAME_2 and my last name is NAME_3. Change the email of USERNAME_1 to EMAIL_1.",
        "Type NAME_2 in the first name field, type NAME_3 into Last name, put EMAIL_1 in the email box and press the Save button",
    ];
    let steps = "Given name=NAME_2, Surname=NAME_3, E-mail address=EMAIL_1; down; click Save";
    check(
        SETTINGS,
        &goals,
        steps,
        "done: I filled in 3 fields. My last click was on “Save”. The page says: Your details",
    );
}

#[test]
fn submits_only_when_told() {
    let goals = [
        "Fill in the email as EMAIL_1",
        "Enter EMAIL_1",
        "Change the email to EMAIL_1 but don't save",
        "Change my email to EMAIL_1 without submitting.",
        "Update email to EMAIL_1. Do not submit the form.",
    ];
    check(SETTINGS, &goals, "E-mail address=EMAIL_1", "done: I filled in one field. Nothing has been submitted.");
}

#[test]
fn splits_a_name_and_trusts_a_label_over_a_category() {
    check(
        SETTINGS,
        &["Set my name to Mr NAME_1", "type NAME_1"],
        "Given name=NAME_1.first, Surname=NAME_1.last",
        "done",
    );
    check(SETTINGS, &["Set the last name to ADDRESS_2"], "Surname=ADDRESS_2", "done");
    check(SETTINGS, &["Untick the newsletter and save"], "down; Send me the newsletter=false; click Save", "done");
}

const APPLICATION: &str = "text Father's name: NAME_2
    text Name: NAME_1
    text Helpline: PHONE_1
    text Mobile: PHONE_2
    text Email: EMAIL_1
    text Balance: AMOUNT_1
    text Annual income: AMOUNT_2
    text Born: DOB_1
    text Address: ADDRESS_1
    text District: Pune
    text Aadhaar: AADHAAR_1
    searchbox Search
    textbox Applicant name
    textbox Name of father
    textbox Mother's name
    textbox Name of college
    textbox Contact number
    textbox Email
    textbox Re-enter email
    textbox Income per year
    textbox Year; @Date of birth
    textbox PIN code
    textbox Aadhaar 1 | textbox Aadhaar 2 | textbox Aadhaar 3
    combobox District; =Select; [Select, Nashik, Pune]
    ---
    textbox Roll number; required
    checkbox Send me offers
    checkbox I declare that this is true; required
    button Reset
    button Submit; submits; >1
    === text Thank you";

#[test]
fn fills_a_form_from_what_the_page_shows() {
    let goals = [
        "Fill in the form with my details and submit it",
        "Complete the application using the information shown in my profile, then send it",
        "Apply",
        "Apply for the scholarship with my profile",
        "fill it out and click submit",
    ];
    let steps = "Applicant name=NAME_1, Name of father=NAME_2, Contact number=PHONE_2, Email=EMAIL_1, Re-enter email=EMAIL_1, \
        Income per year=AMOUNT_2, Year=DOB_1.year, PIN code=ADDRESS_1.postcode, Aadhaar 1=AADHAAR_1.part1, \
        Aadhaar 2=AADHAAR_1.part2, Aadhaar 3=AADHAAR_1.part3; District=Pune; down; Roll number=PRIVATE_1; \
        I declare that this is true=true; click Submit";
    check(APPLICATION, &goals, steps, "done");
    let named = "Applicant name=NAME_1, Email=EMAIL_1, Re-enter email=EMAIL_1";
    check(APPLICATION, &["Fill in my name and email"], named, "done");
}

#[test]
fn leaves_alone_what_the_goal_spares() {
    let site = "text Email: EMAIL_1\ntext Phone: PHONE_1\ntextbox Email\ntextbox Phone\nbutton Send; submits";
    check(
        site,
        &["Fill the form except the phone", "Fill in the form. Leave the mobile number blank."],
        "Email=EMAIL_1",
        "done",
    );
}

#[test]
fn sets_choices_dates_and_free_text() {
    let site = "combobox State; =Choose; [Choose, Goa, Tamil Nadu]
        radio Standard; @Delivery
        radio Express; @Delivery
        textbox Visit date; date
        textbox Your message
        checkbox I accept the terms and conditions
        button Book; submits";
    let goals = [
        "Select Tamil Nadu as the state, choose express delivery, set the date to 3 March 2027, \
            write \"Ring, then wait. Open at 10:30\" in the message box and accept the terms",
        "select state as Tamil Nadu, delivery: Express, visit date 03/03/2027, message 'Ring, then wait. Open at 10:30', tick the terms",
        "Fill in state Tamil Nadu, visit date: 2027-03-03 and message \"Ring, then wait. Open at 10:30\". Pick Express. Agree to the terms.",
    ];
    let steps = "Visit date=2027-03-03, Your message=Ring, then wait. Open at 10:30; State=Tamil Nadu; Express=true; \
        I accept the terms and conditions=true";
    check(site, &goals, steps, "done");
    check(site, &["Set the message to The tap is leaking"], "Your message=The tap is leaking", "done");
    check(site, &["Set the state to Assam"], "", "ask: I found no field for “the state Assam”");
}

#[test]
fn works_a_custom_dropdown() {
    let site =
        "combobox Country; >1 === combobox Country\noption Indonesia\noption India; >2 === combobox Country; =India";
    check(site, &["Choose India as country", "set the country to india"], "click Country; click India", "done");
}

#[test]
fn follows_a_form_over_several_pages() {
    let site = "link Sign in\nlink Create an account; >1
        === textbox Full name\nbutton Next; submits; >2
        === textbox Email\ntextbox PAN\nbutton Back\nbutton Continue; submits; >3
        === text Review; heading\nbutton Submit; submits; >4
        === text Your account was created";
    let goals =
        ["Register with NAME_1, EMAIL_1 and PAN PAN_1", "Sign up as NAME_1 with email EMAIL_1 and PAN_1, and submit"];
    let steps =
        "click Create an account; Full name=NAME_1; click Next; Email=EMAIL_1, PAN=PAN_1; click Continue; click Submit";
    check(site, &goals, steps, "done");
}

#[test]
fn finds_the_way_to_a_form() {
    let site = "text Phone: PHONE_9\nlink Orders\nlink Edit profile; >1
        === textbox Phone; =PHONE_9\nbutton Update; submits; >2\ntextbox New password; secret\nbutton Save; submits
        === text Profile updated";
    check(site, &["Change my mobile number to PHONE_1"], "click Edit profile; Phone=PHONE_1; click Update", "done");
}

#[test]
fn hands_over_at_secrets() {
    let login = "textbox Username\ntextbox Password; secret\nbutton Sign in; submits";
    check(login, &["Log in as USERNAME_1"], "Username=USERNAME_1", "ask: The page asks for “Password”");
    let captcha = "textbox Email\ntextbox Enter the captcha\nbutton Subscribe; submits";
    check(captcha, &["Subscribe with EMAIL_1"], "Email=EMAIL_1", "ask: The page asks for a CAPTCHA");
    let card = "textbox Card number; CARD\ntextbox Amount\nbutton Pay now; submits";
    check(card, &["Pay ₹AMOUNT_1"], "Amount=AMOUNT_1", "ask: The page asks for “Card number”");
}

#[test]
fn does_not_call_a_refused_form_done() {
    let site = "textbox Email\nbutton Save; submits; >1 === text Enter a valid email address.; message\ntextbox Email; =EMAIL_1; invalid";
    let ending = "ask: The page did not accept the form. Enter a valid email";
    check(site, &["Change the email to EMAIL_1"], "Email=EMAIL_1; click Save", ending);
}
