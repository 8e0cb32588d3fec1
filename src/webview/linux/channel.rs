//! Injects our script into an isolated world of every frame, and receives its messages.

use gtk::glib::translate::ToGlibPtr;
use gtk::glib::{self, gobject_ffi};
use gtk::prelude::*;
use javascriptcore::ValueExt;
use webkit2gtk::{
    UserContentInjectedFrames, UserContentManagerExt, UserScript, UserScriptInjectionTime, WebViewExt, ffi,
};

use super::View;

/// The name of both the world and its message handler.
const NAME: &str = "privis";

/// Settles the promise of one message.
pub struct MessageReply {
    reply: *mut ffi::WebKitScriptMessageReply,
    context: javascriptcore::Context,
    sent: bool,
}

impl MessageReply {
    pub fn send(mut self, text: &str) {
        self.settle(&javascriptcore::Value::new_string(&self.context, Some(text)));
    }

    fn settle(&mut self, value: &javascriptcore::Value) {
        self.sent = true;
        // SAFETY: we hold a reference to the reply, and it is answered once.
        unsafe { ffi::webkit_script_message_reply_return_value(self.reply, value.to_glib_none().0) };
    }
}

impl Drop for MessageReply {
    fn drop(&mut self) {
        if !self.sent {
            self.settle(&javascriptcore::Value::new_null(&self.context));
        }
        // SAFETY: this gives back the reference that `open` took.
        unsafe { ffi::webkit_script_message_reply_unref(self.reply) };
    }
}

pub fn open(view: &View, script: &str, receive: impl Fn(&str, MessageReply) + 'static) {
    let manager = view.widget.user_content_manager().expect("each view has a content manager");
    let signal = format!("script-message-with-reply-received::{NAME}");
    manager.connect_local(&signal, false, move |arguments: &[glib::Value]| {
        let message = arguments[1].get::<javascriptcore::Value>().ok();
        if let Some((context, message)) = message.as_ref().and_then(ValueExt::context).zip(message) {
            // SAFETY: the signal's last argument is a boxed WebKitScriptMessageReply, which the bindings do not wrap.
            let reply = unsafe {
                ffi::webkit_script_message_reply_ref(gobject_ffi::g_value_get_boxed(arguments[2].as_ptr()).cast())
            };
            receive(&message.to_str(), MessageReply { reply, context, sent: false });
        }
        Some(true.to_value())
    });
    manager.register_script_message_handler_with_reply(NAME, Some(NAME));
    let (frames, time) = (UserContentInjectedFrames::AllFrames, UserScriptInjectionTime::Start);
    manager.add_script(&UserScript::for_world(script, frames, time, NAME, &[], &[]));
}
