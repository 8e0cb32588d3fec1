//! `privis mcp`, spoken to in JSON-RPC. `tests/sites` has the official client.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc;

use serde_json::{Value, json};

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site, id_in};
use super::{ACTION, let_the_gate_pass};
use crate::harness::{Child, privis};

const EMAIL: &str = "meera.joshi@example.org";
const PAGE: &str = "<p>Email: meera.joshi@example.org <p>Balance: ₹48,210.55<form method=post action=/join>\
    <label>Contact <input name=to></label> <label>Password <input type=password></label> <button>Subscribe</button></form>";

pub struct Client {
    input: ChildStdin,
    pub lines: mpsc::Receiver<String>,
    sent: u32,
}

impl Client {
    pub fn greet((input, output): (ChildStdin, ChildStdout)) -> Self {
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut client = Self { input, lines, sent: 0 };
        let about = json!({"name": "test", "version": "1"});
        client.send("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": about}));
        client.lines.recv().unwrap();
        writeln!(client.input, r#"{{"jsonrpc": "2.0", "method": "notifications/initialized"}}"#).unwrap();
        client
    }

    fn send(&mut self, method: &str, params: Value) {
        self.sent += 1;
        writeln!(self.input, "{}", json!({"jsonrpc": "2.0", "id": self.sent, "method": method, "params": params}))
            .unwrap();
    }

    pub fn begin(&mut self, tool: &str, arguments: Value) {
        self.send("tools/call", json!({"name": format!("browser_{tool}"), "arguments": arguments}));
    }

    #[track_caller]
    fn result(&self, desktop: &Desktop) -> String {
        let line = desktop.wait("a tool's result", || {
            self.lines.try_iter().find(|line| !line.contains("notifications/progress")).or_else(|| {
                let_the_gate_pass(desktop, &desktop.look()?);
                None
            })
        });
        assert!(!line.contains("joshi") && !line.contains("48,210"), "{line}");
        serde_json::from_str::<Value>(&line).unwrap()["result"]["content"][0]["text"].as_str().expect(&line).into()
    }

    #[track_caller]
    pub fn call(&mut self, desktop: &Desktop, tool: &str, arguments: Value) -> String {
        self.begin(tool, arguments);
        self.result(desktop)
    }
}

fn start(site: &Site) -> (Desktop, Client, String) {
    let mut desktop = Desktop::new().start(&["mcp", &site.origin, "--mode", "trusted"]);
    let mut client = Client::greet(desktop.pipes());
    let page = client.call(&desktop, "snapshot", json!({}));
    (desktop, client, page)
}

#[test]
fn a_client_works_with_placeholders_and_the_user_approves_in_the_window() {
    let site = Site::of(&[("/", PAGE)]);
    let (mut desktop, mut client, page) = start(&site);
    let typed = client.call(&desktop, "type", json!({"targetId": id_in(&page, "Contact"), "text": "EMAIL_1"}));
    assert!(typed.contains(r#""Contact" ="EMAIL_1""#), "{typed}");

    let arguments =
        json!({"action": {"type": "click", "targetId": id_in(&typed, "Subscribe")}, "then": [{"type": "wait"}]});
    client.send("tools/call", json!({"name": "browser_act", "arguments": arguments, "_meta": {"progressToken": 7}}));
    assert!(desktop.see(ACTION).says(EMAIL));
    assert!(client.lines.recv().unwrap().contains("notifications/progress"), "the client hears that the call lives");
    assert_eq!(site.received(), [""; 0]);
    desktop.click("Approve");
    assert!(client.result(&desktop).contains("Received"));
    assert_eq!(site.received(), ["/join to=meera.joshi%40example.org"]);

    client.call(&desktop, "show_answer", json!({"answer": "Subscribed as EMAIL_1"}));
    desktop.see(&format!("Subscribed as {EMAIL}"));
    drop(client);
    desktop.end();
}

#[test]
fn what_the_user_reveals_to_a_client_does_not_reach_the_planner_that_takes_over() {
    let (site, model) = (Site::of(&[("/", PAGE)]), Model::start());
    let mut desktop = model.desktop().start(&["mcp", &site.origin, "--mode", "trusted"]);
    let mut client = Client::greet(desktop.pipes());
    let page = client.call(&desktop, "snapshot", json!({}));
    client.begin("reveal", json!({"placeholders": ["EMAIL_1.domain"], "reason": "To <b>name</b> the provider"}));
    let asked = desktop.see("Let the model see this?");
    assert!(["example.org", "the MCP client", "To <b>name</b> the provider"].iter().all(|words| asked.says(words)));
    desktop.click("Approve");
    assert!(client.result(&desktop).contains("REVEALED\nEMAIL_1.domain = \"example.org\""));
    let typed = client.call(&desktop, "append", json!({"targetId": id_in(&page, "Contact"), "text": "a zebra"}));
    assert!(typed.contains(r#""Contact" ="a zebra""#), "{typed}");

    desktop.give_goal("Go on");
    let text = model.asked(&desktop).text();
    assert!(
        text.contains("append") && ["example.org", "provider", "zebra"].iter().all(|word| !text.contains(word)),
        "{text}"
    );
}

#[test]
fn a_client_is_no_user() {
    let (site, other) = (Site::of(&[("/", PAGE)]), Site::of(&[]));
    let (desktop, mut client, page) = start(&site);
    let halving = json!({"action": {"type": "compare", "operation": "largest", "operands": ["AMOUNT_1", "50000"]}});
    assert!(client.call(&desktop, "act", halving).contains("Refused"));
    assert!(client.call(&desktop, "navigate", json!({"url": "privis://app/index.html"})).contains("Refused"));
    assert!(client.call(&desktop, "click", json!({})).contains("targetId"));

    client.begin("navigate", json!({"url": format!("{}/?who=EMAIL_1", other.origin)}));
    desktop.click("Deny");
    assert!(client.result(&desktop).contains("denied"));
    assert!(client.call(&desktop, "snapshot", json!({})).contains("paused"));
    desktop.click("Resume");
    desktop.see("Resumed");
    let secret = client.call(&desktop, "type", json!({"targetId": id_in(&page, "Password"), "text": "guess"}));
    assert!(secret.contains("Resume") || secret.contains("Refused"), "{secret}");
    assert_eq!(other.received(), [""; 0]);
}

#[test]
fn the_window_opens_at_the_first_call_and_its_failure_is_told() {
    let home = tempfile::tempdir().unwrap();
    let mut command = privis(home.path());
    command.arg("mcp").env("GDK_BACKEND", "x11").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut program = Child(command.spawn().unwrap());
    let mut client = Client::greet((program.0.stdin.take().unwrap(), program.0.stdout.take().unwrap()));
    client.send("tools/list", json!({}));
    assert!(client.lines.recv().unwrap().contains("browser_fill_form"));
    for _ in 0..2 {
        client.begin("snapshot", json!({}));
        assert!(client.lines.recv().unwrap().contains("Pass DISPLAY"));
    }
}
