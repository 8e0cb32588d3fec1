//! From a passage as it was sent to its place in the real text.

use crate::page::{Draft, Field, Origin};
use crate::protocol::Category::*;
use crate::sanitize::testing::{SITE, TestPage, TestTask, holding};
use crate::sanitize::{Edit, PlaceholderError};

/// A search box, since only the personal spans of one are hidden at any level.
struct Editor {
    task: TestTask,
    real: String,
    masks: usize,
}

impl Editor {
    fn holding(real: &str) -> Self {
        let mut task = TestTask::new("");
        for (value, category) in
            [("Tara Menon", Name), ("4, Lavelle Road, Bengaluru", Address), ("9008041276", Phone), ("482913", Secret)]
        {
            task.sanitizer.vault.learn(&value.into(), category, "", &Origin::of(SITE));
        }
        let mut editor = Self { task, real: real.into(), masks: 0 };
        editor.list(None);
        editor
    }

    fn list(&mut self, edited: Option<Draft>) {
        let field = Field { search: true, edited, ..holding(&self.real) };
        self.masks =
            self.task.sanitize(TestPage::at(SITE).field(0, "Find", field), |_| ()).unwrap().decisions().masks.len();
    }

    fn sent(&self) -> &Draft {
        &self.task.targets.0["e1"].sent_value
    }

    fn edit(&mut self, old: Option<&str>, text: &str) -> Result<&mut Self, PlaceholderError> {
        let sent = self.sent().clone();
        let edit = Edit::new(&sent, old, text)?;
        let range = edit.locate(&self.real).expect("the passage has a place");
        self.real.replace_range(range, &self.task.restored(edit.text));
        self.list(Some(edit.result(&self.task.sanitizer.vault, &self.real)));
        Ok(self)
    }

    fn refusal(&mut self, old: Option<&str>, text: &str) -> String {
        self.edit(old, text).err().expect("a refusal").to_string()
    }
}

#[test]
fn a_passage_is_found_around_hidden_values_however_they_are_spelled() {
    let real = "TARA MENON; 4, Lavelle Road, Bengaluru; 90080-41276; then 482913.\n\nनमस्ते 🙂 PAN＿1 ok";
    assert_eq!(Editor::holding(real).sent().text, "NAME_1; ADDRESS_1; PHONE_1; then [SECRET].\n\nनमस्ते 🙂 PAN~1 ok");
    for (old, text, real_old, real_text) in [
        ("NAME_1", "Dr NAME_1.last", "TARA MENON", "Dr Menon"),
        (" ADDRESS_1;", "", " 4, Lavelle Road, Bengaluru;", ""),
        ("PHONE_1; then", "PHONE_1; now", "then", "now"),
        (" then [SECRET].\n", "", " then 482913.\n", ""),
        ("\n\n", " ", "\n\n", " "),
        ("🙂 PAN~1", "x", "🙂 PAN＿1", "x"),
        ("ok", "ok then", "ok", "ok then"),
        ("NAME_1; ", "To NAME_1; ", "TARA", "To TARA"),
    ] {
        assert_eq!(
            Editor::holding(real).edit(Some(old), text).unwrap().real,
            real.replace(real_old, real_text),
            "{old}"
        );
    }
}

#[test]
fn words_inside_a_hidden_value_are_neither_found_nor_counted() {
    let mut editor = Editor::holding("Bengaluru? 4, Lavelle Road, Bengaluru");
    let absent = editor.refusal(Some("Brigade"), "x");
    for old in ["Lavelle", "ADDRESS", "_1", "? ADD"] {
        assert_eq!(editor.refusal(Some(old), "x"), absent, "{old}");
    }
    let mut editor = Editor::holding("Way, to 4, Lavelle Road, Bengaluru");
    assert_eq!(editor.edit(Some(","), ":").unwrap().real, "Way: to 4, Lavelle Road, Bengaluru");
}

#[test]
fn a_guess_between_two_hidden_values_is_placed_whether_or_not_they_hold_it() {
    for guess in ["8", "7"] {
        let mut editor = Editor::holding("482913");
        editor.edit(None, &format!(" {guess} NAME_1.upper")).unwrap().edit(Some(guess), "and").unwrap();
        assert_eq!((&*editor.real, &*editor.sent().text), ("482913 and TARA MENON", "[SECRET] and NAME_1.upper"));
    }
}

#[test]
fn a_known_value_that_the_planner_spelled_out_stays_as_it_wrote_it() {
    let mut editor = Editor::holding("Ring");
    editor.edit(None, " 90080 41276 or NAME_1 soon").unwrap().edit(Some("41276 or"), "41276 and").unwrap();
    assert_eq!(
        (&*editor.real, &*editor.sent().text),
        ("Ring 90080 41276 and Tara Menon soon", "Ring 90080 41276 and NAME_1 soon")
    );
}

#[test]
fn a_passage_must_stand_once_in_what_was_sent() {
    let long = format!("{}end", "word ".repeat(1000));
    for (real, old, why) in [
        ("a b a", "a", "2 times"),
        ("aaa", "aa", "2 times"),
        (&long, "end", "not in the field"),
        ("a", "", "needs an old passage"),
        ("x", "x", "differs"),
    ] {
        assert!(Editor::holding(real).refusal(Some(old), "x").contains(why), "{old}");
    }
}

#[test]
fn no_place_is_guessed_in_a_text_that_the_page_has_respelled() {
    let mut editor = Editor::holding("one two");
    editor.real = "one 2 two".into();
    let sent = editor.sent().clone();
    assert_eq!(Edit::new(&sent, Some("one"), "1").unwrap().locate(&editor.real), None);
}

#[test]
fn nothing_is_joined_to_a_hidden_value() {
    let mut editor = Editor::holding("take 482913 then 482913");
    for (old, text) in [(None, "0"), (None, "\u{200b}0"), (Some("take "), "1"), (Some(" then "), "")] {
        assert!(editor.refusal(old, text).contains("leave a space"), "{old:?} {text}");
    }
}

#[test]
fn an_edit_neither_makes_nor_spoils_a_placeholder() {
    for (real, text, sent) in
        [("Tara Menon", ".first", "NAME_1 .first"), ("NAME", "_1", "NAME~1"), ("Tara Menon", ".", "NAME_1.")]
    {
        assert_eq!(Editor::holding(real).edit(None, text).unwrap().sent().text, sent);
    }
}

#[test]
fn what_was_hidden_stays_hidden_and_masked_when_its_label_is_edited_away() {
    for (real, old, sent) in [("OTP: 771204", "OTP:", "Form [SECRET]"), ("Balance: ₹47", "Balance:", "Form ")] {
        let mut editor = Editor::holding(real);
        editor.edit(Some(old), "Form").unwrap();
        let text = &editor.sent().text;
        assert!(text.starts_with(sent) && !text.contains('7') && editor.masks == 1, "{text}");
    }
}

#[test]
fn a_number_that_the_planner_adds_gets_no_placeholder_to_compare_with() {
    let mut editor = Editor::holding("Tara Menon");
    assert_eq!(editor.edit(None, ", balance: ₹50,000").unwrap().sent().text, "NAME_1, balance: ₹50,000");
}
