use super::{check, check_labelled};
use crate::detect::text::LabelRelation::{Above, Beside, Bound};
use crate::detect::text::{is_trait, label_category};
use crate::protocol::Category;

#[test]
fn labels_with_a_colon() {
    check(&[
        "Name: ⟦NAME Asha Rao⟧ Date of birth: ⟦DOB 14/03/1987⟧ Mobile: ⟦PHONE 23456789⟧",
        "Father's name (in capitals): Shri ⟦NAME MOHAN K. RAO⟧",
        "Name as per Aadhaar: ⟦NAME Asha Rao⟧",
        "Name ⟦NAME Asha Rao⟧",
        "first name: ⟦NAME zubin⟧, last name: ⟦NAME wadekar⟧",
        "**Patient:** ⟦NAME Ludwig van Dalen⟧",
        "- **Medical Record Number**: ⟦ID MRN-0045128⟧",
        "| Customer ID | ⟦ID C-48213⟧ |",
        "Address:\n⟦ADDRESS Rose Villa, Aluva, Kerala⟧",
        "Aadhaar: ⟦AADHAAR 1345 6789 0125⟧",
        "A/c No. ⟦ACCOUNT 234567890124⟧",
        "Card: ⟦CARD XXXX XXXX XXXX 4242⟧",
        "D.O.B.: ⟦DOB 14-Mar-87⟧",
        "Diagnosis: ⟦SENSITIVE Type 2 diabetes⟧; Blood group: ⟦SENSITIVE B+⟧",
        "PIN code: ⟦ADDRESS 411045⟧, ATM PIN: ⟦SECRET 4821⟧, PIN code ⟦SECRET 4821⟧",
        "Password: ⟦SECRET #Tr0ub4dor&3!⟧",
        r#"{"customerFirstName": "⟦NAME asha⟧", "user_name": "⟦USERNAME arao⟧", "pwd": "⟦SECRET a b c⟧", "qty": 3}"#,
        "<surname>⟦NAME Rao⟧</surname>",
        "DB_PASSWORD=⟦SECRET swordfish⟧",
        "?username=⟦USERNAME arao⟧&page=2",
    ]);
}

#[test]
fn labels_in_prose() {
    check(&[
        "I am ⟦NAME Asha Rao⟧, PAN ⟦PAN ABCPK1234F⟧, my password is ⟦SECRET qwerty-ABC12⟧. Please apply for a certificate",
        "my name is ⟦NAME asha rao⟧ and my password is ⟦SECRET sunshine⟧",
        "Dear ⟦NAME Asha⟧, ask Dr. ⟦NAME Mehta⟧. ⟦NAME Mehta⟧ knows.",
        "Welcome back, ⟦NAME ASHA RAO⟧",
        "Approved by ⟦NAME Asha K. Rao⟧ after review",
        "Regards,\n⟦NAME Asha⟧",
        "Signed in as ⟦USERNAME arao⟧",
        "⟦SECRET 482913⟧ is your verification code. Do not share it.",
        "Your OTP for the payment is ⟦SECRET 482913⟧",
        "She was born on ⟦DOB March 14, 1987⟧ and joined on 2 May 2011",
        "The policy number on our records is ⟦ID PL-20391-77⟧.",
        "The password for your account is ⟦SECRET River99$⟧.",
        "OTP for INR 900 on card ending ⟦CARD 4242⟧ at the shop is ⟦SECRET 482913⟧",
        "Name: ⟦NAME ASHA RAO⟧ S/O ⟦NAME MOHAN RAO⟧",
        "The employee id ⟦ID EMP-88⟧ belongs to customer ⟦ID 482130⟧",
        "He lives at ⟦ADDRESS 12 rose lane, leeds⟧",
        "Gender: ⟦SENSITIVE Male⟧ Age: 34",
        "https://www.linkedin.com/in/⟦USERNAME asha-rao-123⟧",
        "account ending in ⟦ACCOUNT 4821⟧",
        "He was diagnosed with ⟦SENSITIVE lupus⟧ and rests.",
    ]);
}

#[test]
fn each_value_of_a_goal_is_its_own_span() {
    check(&[
        "Change the first name to ⟦NAME Zubin⟧, the last name to ⟦NAME Wadekar⟧ and the email to ⟦EMAIL z@w.in⟧, then save",
        "change the first name to ⟦NAME mary ann⟧ and the last name to ⟦NAME van der berg⟧ and save",
        "Set first name to ⟦NAME Will⟧ last name to ⟦NAME Page⟧",
        "set surname as ⟦NAME O'Neil-Rao⟧.",
        "Update the last name of this user to \"⟦NAME de la Cruz⟧\"",
        "Change the name from ⟦NAME Asha⟧ to ⟦NAME Meera⟧",
        "Enter ⟦NAME Zubin⟧ as the first name and ⟦NAME Wadekar⟧ as the last name",
        "Type ⟦NAME zubin⟧ into the name field",
        "Fill in first name ⟦NAME Zubin⟧, last name ⟦NAME Wadekar⟧",
        "Sign in with username ⟦USERNAME admin⟧ and password ⟦SECRET swordfish⟧",
        "Change my address to ⟦ADDRESS 7 hill view, aluva⟧, phone to ⟦PHONE 2345678⟧ and save",
        "Set the date of birth to ⟦DOB 1987-03-14⟧ and the title to Hello",
        "Change the first name, last name and email to ⟦NAME Zubin⟧, ⟦NAME Wadekar⟧ and ⟦EMAIL z@w.in⟧",
        "Set the surname and the city to ⟦NAME wadekar⟧ and Pune",
        "First name ⟦NAME Zubin⟧ last name ⟦NAME Wadekar⟧",
        "Add a user named ⟦NAME zubin⟧ with email ⟦EMAIL z@w.in⟧",
        "Send ⟦AMOUNT 500⟧ to the landlord",
        "Ändere den Vornamen auf ⟦NAME Jörg⟧ und speichere",
    ]);
}

#[test]
fn other_languages() {
    check(&[
        "नाम: ⟦NAME सुरेखा देशपांडे⟧ जन्म तिथि: ⟦DOB १४ मार्च १९८७⟧",
        "मेरा नाम ⟦NAME सुरेखा देशपांडे⟧ है",
        "श्रीमती ⟦NAME सुरेखा देशपांडे⟧ ने कहा",
        "आपका ओटीपी ⟦SECRET 482913⟧ है",
        "பெயர்: ⟦NAME கவிதா⟧",
        "ఖాతా సంఖ్య: ⟦ACCOUNT 50100123456⟧",
        "জন্ম তারিখ: ⟦DOB ১৪/০৩/১৯৮৭⟧",
        "Geburtsdatum: ⟦DOB 14. März 1987⟧",
        "Mot de passe : ⟦SECRET soleil⟧",
        "Fecha de nacimiento: ⟦DOB 14 de marzo de 1987⟧",
    ]);
}

#[test]
fn interface_text_stays() {
    check(&[
        "Name: Not provided",
        "Password is required. Name is too long. Username: ",
        "Change your password to continue",
        "Enter your name to get started",
        "Forgot password? Reset password here",
        "Password must be 8-20 characters",
        "Log in with username and password",
        "Product name: Steel Kettle",
        "Name of the bank: Kaveri Gramin",
        "Order ID: 4839201",
        "Dear Customer, Welcome Back. Hello World",
        "Date: 14/03/2024",
        "MS Word took 200 ms Today",
        "Diabetes is common. Hindu temples of India",
        "Account settings 2024",
        "Name Email Phone",
        "The password is encrypted. Contact: Sales Team",
        "EMI from ₹250. Personal loan up to ₹40 lakh. Sent: 12",
        "AddedToken::from(text) and cookie = \"0.18\" and name = \"my_crate\"",
    ]);
}

#[test]
fn neighbouring_labels() {
    check_labelled(&[
        (&[(Bound, "Full name")], "⟦NAME Asha Rao⟧"),
        (&[(Bound, "Name")], "⟦NAME Rao, Asha⟧"),
        (&[(Bound, "First name")], "⟦NAME zubin⟧"),
        (&[(Beside, "Nominee:")], "⟦NAME Mohan Rao⟧"),
        (&[(Above, "Account holder")], "⟦NAME Asha Rao⟧"),
        (&[(Bound, "नाम")], "⟦NAME सुरेखा देशपांडे⟧"),
        (&[(Bound, "Address")], "⟦ADDRESS Rose Villa Aluva⟧"),
        (&[(Bound, "Annual income")], "₹⟦AMOUNT 12,34,567.50⟧"),
        (&[(Above, "Available balance")], "Rs. ⟦AMOUNT 900⟧"),
        (&[(Bound, "Debit")], "⟦AMOUNT 450⟧"),
        (&[(Bound, "Account number")], "Savings ⟦ACCOUNT 50100123456789⟧"),
        (&[(Bound, "Account number")], "⟦ACCOUNT 9845012345⟧"),
        (&[(Bound, "Mobile number linked with Aadhaar")], "⟦PHONE 23456789⟧"),
        (&[(Bound, "Driving licence")], "⟦ID MH12 20151234567⟧"),
        (&[(Bound, "जन्म तिथि")], "⟦DOB 14/03/1987⟧"),
        (&[(Bound, "Username")], "⟦USERNAME admin⟧"),
        (&[(Bound, "USERNAME")], "⟦USERNAME ofernandes⟧"),
        (&[(Bound, "Caste")], "⟦SENSITIVE Other Backward Class⟧"),
        (&[(Beside, "CVV")], "⟦SECRET 737⟧"),
        (&[(Bound, "Order no.")], "9845012345"),
        (&[(Bound, "Order no.")], "call back on ⟦PHONE 9845012345⟧"),
        (&[(Bound, "Price"), (Above, "Amount")], "₹1,499"),
        (&[(Bound, "Issued on")], "14/03/1987"),
        (&[(Bound, "Company name")], "Kaveri Mills"),
        (&[(Bound, "Name")], "README.md"),
        (&[(Bound, "Name")], "Edit"),
        (&[(Beside, "Login")], "Pricing"),
        (&[(Beside, "Author")], "Milestone"),
        (&[(Beside, "Sent")], "12"),
        (&[(Bound, "Blood group")], "⟦SENSITIVE A+⟧"),
        (&[(Beside, "Name")], "Email address"),
        (&[(Beside, "Password")], "Forgot password?"),
        (&[(Above, "Password")], "Must have 8 characters"),
        (&[(Above, "Address")], "Contact us"),
        (&[(Above, "Apply for Aadhaar")], "Train 12951"),
    ]);
}

#[test]
fn what_a_label_names() {
    use Category::*;
    let cases = [
        ("E-mail address", Some(Email)),
        ("Card holder's name", Some(Name)),
        ("Aadhaar-linked mobile", Some(Phone)),
        ("PAN card no.", Some(Pan)),
        ("Account balance", Some(Amount)),
        ("Employee code", Some(Id)),
        ("Login ID", Some(Username)),
        ("PIN code", Some(Address)),
        ("UPI PIN", Some(Secret)),
        ("Numéro de téléphone", Some(Phone)),
        ("ಹುಟ್ಟಿದ ದಿನಾಂಕ", Some(Dob)),
        ("Account type", None),
        ("File name", None),
        ("Transaction ID", None),
        ("Colour", None),
    ];
    for (label, expected) in cases {
        assert_eq!(label_category(label), expected, "{label}");
    }
    assert!(is_trait("OBC (non-creamy layer)") && !is_trait("Window seat"));
}
