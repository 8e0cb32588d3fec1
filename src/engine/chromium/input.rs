//! The browser's own input events. Pages see them as trusted, they reach every frame, and the real pointer stays put.

use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::page::Page;
use crate::engine::{KeyInput, Point, spawn};
use crate::protocol::Key;

/// A frame in another process may tell of a press just after the browser has called it delivered.
const ECHO: Duration = Duration::from_millis(100);

/// The keys of a US keyboard that are no letters: what they give without and with Shift, their name, and their number.
const SIGN_KEYS: [(&str, &str, u8); 12] = [
    (" ", "Space", 32),
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
];
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";
const SHIFT: u8 = 8;

fn describe(input: KeyInput) -> Value {
    let (name, number) = match input {
        KeyInput::Letter(letter) => return describe_letter(letter),
        KeyInput::Named(Key::Space) => return describe_letter(' '),
        KeyInput::Named(Key::Enter) => {
            return json!({ "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "text": "\r" });
        }
        KeyInput::Blank => return json!({ "key": "Unidentified" }),
        KeyInput::Named(Key::Tab) => ("Tab", 9),
        KeyInput::Named(Key::Escape) => ("Escape", 27),
        KeyInput::Named(Key::Backspace) => ("Backspace", 8),
        KeyInput::Named(Key::Delete) => ("Delete", 46),
        KeyInput::Named(Key::PageUp) => ("PageUp", 33),
        KeyInput::Named(Key::PageDown) => ("PageDown", 34),
        KeyInput::Named(Key::End) => ("End", 35),
        KeyInput::Named(Key::Home) => ("Home", 36),
        KeyInput::Named(Key::ArrowLeft) => ("ArrowLeft", 37),
        KeyInput::Named(Key::ArrowUp) => ("ArrowUp", 38),
        KeyInput::Named(Key::ArrowRight) => ("ArrowRight", 39),
        KeyInput::Named(Key::ArrowDown) => ("ArrowDown", 40),
    };
    json!({ "key": name, "code": name, "windowsVirtualKeyCode": number })
}

fn describe_letter(letter: char) -> Value {
    let capital = letter.to_ascii_uppercase();
    let sign = SIGN_KEYS.iter().find(|(signs, ..)| signs.contains(letter));
    let (code, number, is_shifted) = match (sign, SHIFTED_DIGITS.find(letter)) {
        (Some((signs, code, number)), _) => (code.to_string(), *number, !signs.starts_with(letter)),
        (_, Some(digit)) => (format!("Digit{digit}"), b'0' + digit as u8, true),
        _ if letter.is_ascii_digit() => (format!("Digit{letter}"), letter as u8, false),
        _ if letter.is_ascii_alphabetic() => (format!("Key{capital}"), capital as u8, letter == capital),
        _ => Default::default(),
    };
    let modifiers = if is_shifted { SHIFT } else { 0 };
    json!({ "key": letter, "text": letter, "code": code, "windowsVirtualKeyCode": number, "modifiers": modifiers })
}

impl Page {
    /// A page cannot tell ours from the user's, so only the time tells them apart.
    pub fn has_own_input(&self) -> bool {
        let (on_their_way, arrived) = self.own_input.get();
        on_their_way > 0 || arrived.is_some_and(|arrived| arrived.elapsed() < ECHO)
    }

    fn dispatch(self: &Rc<Self>, method: &'static str, event: Value) {
        self.own_input.update(|(count, arrived)| (count + 1, arrived));
        let (page, delivered) = (self.clone(), self.call(method, event));
        spawn(async move {
            delivered.await;
            page.own_input.update(|(count, _)| (count - 1, Some(Instant::now())));
        });
    }

    pub fn move_pointer(self: &Rc<Self>, (x, y): Point, dragging: bool) {
        self.clicks.set(0);
        let button = if dragging { "left" } else { "none" };
        let event = json!({ "type": "mouseMoved", "x": x, "y": y, "button": button, "buttons": u8::from(dragging) });
        self.dispatch("Input.dispatchMouseEvent", event);
    }

    pub fn button(self: &Rc<Self>, (x, y): Point, down: bool) {
        self.clicks.update(|clicks| clicks + u32::from(down));
        let event = json!({
            "type": if down { "mousePressed" } else { "mouseReleased" }, "x": x, "y": y,
            "button": "left", "buttons": u8::from(down), "clickCount": self.clicks.get().max(1),
        });
        self.dispatch("Input.dispatchMouseEvent", event);
    }

    pub fn press_key(self: &Rc<Self>, input: KeyInput) {
        let mut event = describe(input);
        for kind in [if event["text"].is_null() { "rawKeyDown" } else { "keyDown" }, "keyUp"] {
            event["type"] = kind.into();
            self.dispatch("Input.dispatchKeyEvent", event.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_letter_has_a_key_and_no_sign_passes_for_an_editing_key() {
        for letter in ' '..='~' {
            let number = describe_letter(letter)["windowsVirtualKeyCode"].as_u64().unwrap();
            assert!(number == 32 || number >= 48, "{letter}");
        }
        let key = |letter| ["code", "modifiers"].map(|field| describe_letter(letter)[field].to_string()).join(" ");
        assert_eq!(['@', 'a', 'A', '.'].map(key), ["\"Digit2\" 8", "\"KeyA\" 0", "\"KeyA\" 8", "\"Period\" 0"]);
    }
}
