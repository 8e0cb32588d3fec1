//! The injected script's messages, and the calls into its world. `bridge.js` has the other side.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::page::{Page, WORLD, World};
use super::protocol::Context;
use crate::engine::{EngineEvent, Handling, UserInput};

/// A session, and a context in it.
type WorldKey = (String, u64);

/// What is passed is data, and never part of the function's text.
fn function_call(world: &str, function: &'static str, arguments: &[Value]) -> Value {
    let arguments: Vec<_> = arguments.iter().map(|value| json!({ "value": value })).collect();
    json!({
        "uniqueContextId": world, "functionDeclaration": function, "arguments": arguments,
        "returnByValue": true, "awaitPromise": true,
    })
}

impl Page {
    pub fn add_world(&self, session: &str, Context { id, unique_id, name, aux_data }: Context) {
        if name == WORLD {
            let key = (session.to_owned(), id);
            self.forget_worlds(|own| *own == key);
            let frame = aux_data["frameId"].as_str().unwrap_or_default().into();
            self.state.borrow_mut().worlds.insert(key, World { unique_id, frame, first_message: None });
        }
    }

    /// A frame's first, empty document hands its world on to the next of its origin, and the browser runs no script anew.
    pub fn restart_script_in(&self, session: &str, frame: &str) {
        let state = self.state.borrow();
        if let Some((_, world)) = state.worlds.iter().find(|((own, _), world)| own == session && world.frame == frame) {
            self.send_in(
                session,
                "Runtime.evaluate",
                json!({ "expression": self.script, "uniqueContextId": world.unique_id }),
            );
        }
    }

    pub fn forget_worlds(&self, is_gone: impl Fn(&WorldKey) -> bool) {
        let gone: Vec<_> = self.state.borrow_mut().worlds.extract_if(|key, _| is_gone(key)).collect();
        for message in gone.into_iter().filter_map(|(_, world)| world.first_message) {
            self.report(EngineEvent::FrameGone(message));
        }
    }

    pub fn take_message(self: &Rc<Self>, key: WorldKey, payload: String) {
        if payload == "start" && self.state.borrow().worlds.get(&key).is_some_and(|world| self.is_top(&world.frame)) {
            self.read_history();
        }
        let mut state = self.state.borrow_mut();
        let (is_used, is_driven) = (state.shown.is_some(), state.is_driven);
        // Only our world has the function that sends these, and nothing from another is believed.
        let Some(world) = state.worlds.get_mut(&key).filter(|_| is_used) else { return };
        let (page, unique_id, frame) = (Rc::downgrade(self), world.unique_id.clone(), world.frame.clone());
        let call = move |function, argument: String| {
            if let Some(page) = page.upgrade() {
                page.send_in(&key.0, "Runtime.callFunctionOn", function_call(&unique_id, function, &[argument.into()]));
            }
        };
        let event = match &*payload {
            "start" => world.first_message.take().map(EngineEvent::FrameGone),
            "press" => Some(EngineEvent::UserInput(UserInput::Press)).filter(|_| !self.has_own_input()),
            "shown" if is_driven || self.is_background => None,
            "shown" => {
                self.shared.front.replace(Rc::downgrade(self));
                Some(EngineEvent::Raised)
            }
            "print" => {
                drop(state);
                if matches!(self.report(EngineEvent::Print), Handling::Default) && !self.is_unwatched {
                    call("() => print()", String::new());
                }
                return;
            }
            "pdf" => {
                let pdf = state.pdfs.remove(&frame).unwrap_or_default();
                drop(state);
                return call("(base64) => privisPdf(base64)", BASE64_STANDARD.encode(pdf));
            }
            _ => {
                world.first_message.get_or_insert_with(|| payload.clone());
                Some(EngineEvent::Message(payload, Box::new(move |text| call("(text) => privisAnswer(text)", text))))
            }
        };
        drop(state);
        event.map(|event| self.report(event));
    }

    /// In our world of the top frame.
    pub fn run(&self, function: &'static str, arguments: &[Value]) -> impl Future<Output = Option<Value>> + use<> {
        let state = self.state.borrow();
        let top = state.worlds.values().find(|world| self.is_top(&world.frame));
        let reply =
            top.map(|top| self.call("Runtime.callFunctionOn", function_call(&top.unique_id, function, arguments)));
        async { Some(reply?.await?["result"]["value"].take()) }
    }
}
