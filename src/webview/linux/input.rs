//! Native input. Pages see it as trusted, it reaches every frame, and the real pointer stays where it is.

use std::cell::Cell;

use gtk::gdk::keys::constants as keys;
use gtk::gdk::{self, EventType, ModifierType, ffi};
use gtk::glib::translate::{IntoGlib, ToGlibPtr, ToGlibPtrMut};
use gtk::prelude::*;

use super::View;
use crate::protocol::Key;
use crate::webview::target::Point;

#[derive(Clone, Copy)]
pub enum KeyInput {
    Named(Key),
    Letter(char),
    /// A key that does nothing, like those that on-screen keyboards report.
    Blank,
}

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

impl KeyInput {
    fn keyval(self) -> u32 {
        *match self {
            Self::Letter(letter) => gdk::keys::Key::from_unicode(letter),
            Self::Blank => keys::VoidSymbol,
            Self::Named(Key::Enter) => keys::Return,
            Self::Named(Key::Tab) => keys::Tab,
            Self::Named(Key::Escape) => keys::Escape,
            Self::Named(Key::Space) => keys::space,
            Self::Named(Key::Backspace) => keys::BackSpace,
            Self::Named(Key::Delete) => keys::Delete,
            Self::Named(Key::ArrowUp) => keys::Up,
            Self::Named(Key::ArrowDown) => keys::Down,
            Self::Named(Key::ArrowLeft) => keys::Left,
            Self::Named(Key::ArrowRight) => keys::Right,
            Self::Named(Key::Home) => keys::Home,
            Self::Named(Key::End) => keys::End,
            Self::Named(Key::PageUp) => keys::Page_Up,
            Self::Named(Key::PageDown) => keys::Page_Down,
        }
    }
}

impl View {
    /// An event for this view, with the fields of its kind filled in by `fill`.
    fn event(&self, kind: EventType, fill: impl FnOnce(*mut ffi::GdkEvent)) -> Option<gdk::Event> {
        // A compositor with no input devices has no seat.
        let (window, seat) = (self.widget.window()?, self.widget.display().default_seat());
        let keyboard = matches!(kind, EventType::KeyPress | EventType::KeyRelease | EventType::FocusChange);
        let mut event = gdk::Event::new(kind);
        event.set_device(seat.and_then(|seat| if keyboard { seat.keyboard() } else { seat.pointer() }).as_ref());
        let raw: *mut ffi::GdkEvent = event.to_glib_none_mut().0;
        // SAFETY: every kind of event begins with these fields. The event owns the window's reference, and frees it.
        unsafe { ((*raw).any.window, (*raw).any.send_event) = (window.to_glib_full(), 1) };
        fill(raw);
        Some(event)
    }

    fn dispatch(&self, kind: EventType, fill: impl FnOnce(*mut ffi::GdkEvent)) {
        if let Some(event) = self.event(kind, fill) {
            self.widget.event(&event);
        }
    }

    /// From CSS pixels to GTK's. The desktop's text scaling zooms a page too.
    fn to_widget(&self, (x, y): Point) -> Point {
        let zoom = self.pixels_per_css_pixel();
        (x * zoom, y * zoom)
    }

    /// The page gets focus events only while its view has the focus, which an inactive window never gives it.
    pub fn take_focus(&self) {
        self.widget.grab_focus();
        // SAFETY: the event is of the kind whose fields are written.
        let arrives = |event: *mut ffi::GdkEvent| unsafe { (*event).focus_change.in_ = 1 };
        if let Some(event) = self.event(EventType::FocusChange, arrives).filter(|_| !self.widget.has_focus()) {
            self.widget.send_focus_change(&event);
        }
    }

    pub fn move_pointer(&self, point: Point, dragging: bool) {
        let (x, y) = self.to_widget(point);
        self.dispatch(EventType::MotionNotify, |event| {
            // SAFETY: the event is of the kind whose fields are written.
            let motion = unsafe { &mut (*event).motion };
            (motion.x, motion.y, motion.x_root, motion.y_root) = (x, y, x, y);
            motion.time = tick(if dragging { 16 } else { 1000 });
            motion.state = if dragging { ModifierType::BUTTON1_MASK.into_glib() } else { 0 };
        });
    }

    pub fn button(&self, point: Point, down: bool) {
        let (x, y) = self.to_widget(point);
        self.dispatch(if down { EventType::ButtonPress } else { EventType::ButtonRelease }, |event| {
            // SAFETY: the event is of the kind whose fields are written.
            let button = unsafe { &mut (*event).button };
            (button.x, button.y, button.x_root, button.y_root) = (x, y, x, y);
            (button.button, button.time) = (1, tick(10));
            button.state = if down { 0 } else { ModifierType::BUTTON1_MASK.into_glib() };
        });
    }

    pub fn click(&self, point: Point, times: u32) {
        for _ in 0..times {
            self.button(point, true);
            self.button(point, false);
        }
    }

    pub fn press_key(&self, stroke: KeyInput) {
        let keyval = stroke.keyval();
        let keymap = gdk::Keymap::for_display(&self.widget.display());
        let place =
            keymap.and_then(|keymap| keymap.entries_for_keyval(keyval).into_iter().min_by_key(|key| key.level()));
        for kind in [EventType::KeyPress, EventType::KeyRelease] {
            self.dispatch(kind, |event| {
                // SAFETY: the event is of the kind whose fields are written.
                let key = unsafe { &mut (*event).key };
                (key.keyval, key.time) = (keyval, tick(10));
                if let Some(place) = &place {
                    (key.hardware_keycode, key.group) = (place.keycode() as u16, place.group() as u8);
                    key.state = if place.level() == 1 { ModifierType::SHIFT_MASK.into_glib() } else { 0 };
                }
            });
        }
    }
}
