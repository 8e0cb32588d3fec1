//! Injects our script into an isolated world of every frame, and receives its messages.

use std::ptr::NonNull;

use gtk::glib::translate::ToGlibPtr;
use gtk::glib::{self, gobject_ffi};
use gtk::prelude::*;
use javascriptcore::ValueExt;
use webkit2gtk::{
    UserContentInjectedFrames, UserContentManager, UserContentManagerExt, UserScript, UserScriptInjectionTime, ffi,
};

use crate::engine::{EngineEvent, EventHandler};

/// The name of both the world and its message handler.
const NAME: &str = "privis";

/// The promise of one message. If it is dropped unanswered, WebKit resolves it with `undefined`.
struct MessageReply(NonNull<ffi::WebKitScriptMessageReply>);

impl MessageReply {
    /// The text goes as an error's message, which needs no JavaScript value. A value would have to belong to WebKit's
    /// shared context of this moment, which we cannot ask for. The message's own will not do: WebKit replaces that one
    /// after ten idle seconds, and would then read a cell of one virtual machine in another.
    fn send(self, text: &str) {
        // SAFETY: we hold a reference to the reply, and taking `self` answers it once. WebKit copies the text.
        unsafe { ffi::webkit_script_message_reply_return_error_message(self.0.as_ptr(), text.to_glib_none().0) };
    }
}

impl Drop for MessageReply {
    fn drop(&mut self) {
        // SAFETY: this gives back the reference that `open` took.
        unsafe { ffi::webkit_script_message_reply_unref(self.0.as_ptr()) };
    }
}

pub fn open(manager: &UserContentManager, script: &str, handler: EventHandler) {
    let signal = format!("script-message-with-reply-received::{NAME}");
    manager.connect_local(&signal, false, move |arguments: &[glib::Value]| {
        // SAFETY: the signal's last argument is a boxed WebKitScriptMessageReply, which the bindings do not wrap.
        let reply = unsafe {
            ffi::webkit_script_message_reply_ref(gobject_ffi::g_value_get_boxed(arguments[2].as_ptr()).cast())
        };
        let reply = NonNull::new(reply).map(MessageReply);
        if let (Ok(message), Some(reply)) = (arguments[1].get::<javascriptcore::Value>(), reply) {
            handler(EngineEvent::Message(message.to_str().into(), Box::new(move |text| reply.send(&text))));
        }
        Some(true.to_value())
    });
    manager.register_script_message_handler_with_reply(NAME, Some(NAME));
    let (frames, time) = (UserContentInjectedFrames::AllFrames, UserScriptInjectionTime::Start);
    manager.add_script(&UserScript::for_world(script, frames, time, NAME, &[], &[]));
}
