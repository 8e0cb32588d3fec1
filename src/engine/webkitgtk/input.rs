//! Native input. Pages see it as trusted, it reaches every frame, and the real pointer stays where it is.

use std::cell::Cell;

use gtk::gdk::keys::constants as keys;
use gtk::gdk::{self, EventType, ModifierType, ffi};
use gtk::glib::Propagation;
use gtk::glib::translate::{IntoGlib, ToGlibPtr, ToGlibPtrMut};
use gtk::prelude::*;
use webkit2gtk::WebView;

use crate::engine::{KeyInput, Point};
use crate::protocol::Key;

thread_local! {
    /// WebKit counts clicks by their times. Ours run ahead between actions, so that two never make a double click.
    static CLOCK_MS: Cell<u32> = const { Cell::new(1) };
}

fn tick(millis: u32) -> u32 {
    CLOCK_MS.set(CLOCK_MS.get().wrapping_add(millis));
    CLOCK_MS.get()
}

/// Our own events are flagged, and stay so when WebKit passes one round again.
pub fn is_users(event: &gdk::Event) -> bool {
    !event.is_send_event()
}

fn keyval_of(input: KeyInput) -> u32 {
    *match input {
        KeyInput::Letter(letter) => gdk::keys::Key::from_unicode(letter),
        KeyInput::Blank => keys::VoidSymbol,
        KeyInput::Named(Key::Enter) => keys::Return,
        KeyInput::Named(Key::Tab) => keys::Tab,
        KeyInput::Named(Key::Escape) => keys::Escape,
        KeyInput::Named(Key::Space) => keys::space,
        KeyInput::Named(Key::Backspace) => keys::BackSpace,
        KeyInput::Named(Key::Delete) => keys::Delete,
        KeyInput::Named(Key::ArrowUp) => keys::Up,
        KeyInput::Named(Key::ArrowDown) => keys::Down,
        KeyInput::Named(Key::ArrowLeft) => keys::Left,
        KeyInput::Named(Key::ArrowRight) => keys::Right,
        KeyInput::Named(Key::Home) => keys::Home,
        KeyInput::Named(Key::End) => keys::End,
        KeyInput::Named(Key::PageUp) => keys::Page_Up,
        KeyInput::Named(Key::PageDown) => keys::Page_Down,
    }
}

/// An event for the view, with the fields of its kind filled in by `fill`.
fn new_event(widget: &WebView, kind: EventType, fill: impl FnOnce(&mut ffi::GdkEvent)) -> Option<gdk::Event> {
    // A compositor with no input devices has no seat.
    let (window, seat) = (widget.window()?, widget.display().default_seat());
    let keyboard = matches!(kind, EventType::KeyPress | EventType::KeyRelease | EventType::FocusChange);
    let mut event = gdk::Event::new(kind);
    event.set_device(seat.and_then(|seat| if keyboard { seat.keyboard() } else { seat.pointer() }).as_ref());
    let raw: *mut ffi::GdkEvent = event.to_glib_none_mut().0;
    // SAFETY: GDK allocates the whole union, zeroed, and nothing else refers to this event yet.
    let raw = unsafe { &mut *raw };
    // Every kind of event begins with these fields. The event owns the window's reference, and frees it.
    raw.any.window = window.to_glib_full();
    raw.any.send_event = 1;
    fill(raw);
    Some(event)
}

fn dispatch(widget: &WebView, kind: EventType, fill: impl FnOnce(&mut ffi::GdkEvent)) {
    if let Some(event) = new_event(widget, kind, fill) {
        widget.event(&event);
    }
}

/// The page gets focus events only while its view has the focus, which an inactive window never gives it.
pub fn feign_focus(widget: &WebView) {
    let arrives = |event: &mut ffi::GdkEvent| event.focus_change.in_ = 1;
    if let Some(event) = new_event(widget, EventType::FocusChange, arrives).filter(|_| !widget.has_focus()) {
        widget.send_focus_change(&event);
    }
}

/// WebKit passes a key that the page has ignored round the window again, which would give it to whatever has the user's
/// keyboard: the goal box, or another site's tab.
pub fn keep_keys_in(widget: &WebView) {
    let Some(window) = widget.toplevel().and_downcast::<gtk::Window>() else { return };
    let view = widget.downgrade();
    let send_back = move |_: &gtk::Window, event: &gdk::EventKey| {
        let own = view.upgrade().filter(|view| !is_users(event) && view.window() == event.window());
        Propagation::from(own.map(|view| view.event(event)).is_some())
    };
    let handlers = [window.connect_key_press_event(send_back.clone()), window.connect_key_release_event(send_back)];
    let (window, handlers) = (window.downgrade(), Cell::new(Vec::from(handlers)));
    widget.connect_destroy(move |_| {
        if let Some(window) = window.upgrade().filter(|window| !window.in_destruction()) {
            handlers.take().into_iter().for_each(|handler| window.disconnect(handler));
        }
    });
}

pub fn move_pointer(widget: &WebView, (x, y): Point, dragging: bool) {
    dispatch(widget, EventType::MotionNotify, |event| {
        // SAFETY: the event is of the kind whose fields are written.
        let motion = unsafe { &mut event.motion };
        (motion.x, motion.y, motion.x_root, motion.y_root) = (x, y, x, y);
        motion.time = tick(if dragging { 16 } else { 1000 });
        motion.state = if dragging { ModifierType::BUTTON1_MASK.into_glib() } else { 0 };
    });
}

pub fn button(widget: &WebView, (x, y): Point, down: bool) {
    // WebKit takes the keyboard at a press.
    widget.set_can_focus(widget.is_focus());
    dispatch(widget, if down { EventType::ButtonPress } else { EventType::ButtonRelease }, |event| {
        // SAFETY: the event is of the kind whose fields are written.
        let button = unsafe { &mut event.button };
        (button.x, button.y, button.x_root, button.y_root) = (x, y, x, y);
        (button.button, button.time) = (1, tick(10));
        button.state = if down { 0 } else { ModifierType::BUTTON1_MASK.into_glib() };
    });
    widget.set_can_focus(true);
}

pub fn press_key(widget: &WebView, input: KeyInput) {
    let keyval = keyval_of(input);
    let keymap = gdk::Keymap::for_display(&widget.display());
    let place = keymap.and_then(|keymap| keymap.entries_for_keyval(keyval).into_iter().min_by_key(|key| key.level()));
    for kind in [EventType::KeyPress, EventType::KeyRelease] {
        dispatch(widget, kind, |event| {
            // SAFETY: the event is of the kind whose fields are written.
            let key = unsafe { &mut event.key };
            (key.keyval, key.time) = (keyval, tick(10));
            if let Some(place) = &place {
                (key.hardware_keycode, key.group) = (place.keycode() as u16, place.group() as u8);
                key.state = if place.level() == 1 { ModifierType::SHIFT_MASK.into_glib() } else { 0 };
            }
        });
    }
}
