//! The Model menu and the settings page.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;

use super::desktop::Desktop;
use super::mock_site_and_model::{Model, Site};
use super::{FORM, approve_until_the_end};
use crate::harness::Server;

const KEY: &str = "sk-ant-for-tests-93c1";

#[test]
fn the_menu_lists_what_is_usable_and_switches_between_two_steps() {
    let (site, model) = (Site::of(&[("/", FORM)]), Model::start());
    let tags = json!({"models": [{"model": "qwen3-vl:latest"}, {"model": "gpt-oss:120b-cloud"}]});
    let done = json!({"action": {"type": "done", "answer": "Finished locally"}}).to_string();
    let reply = json!({"message": {"content": done}, "done": true, "prompt_eval_count": 812, "eval_count": 34});
    let theirs = json!({"default": "claude", "models": [{"id": "claude", "title": "Anthropic any", "local": true}]});
    let routes = Router::new().route("/api/tags", get(Json(tags))).route("/api/chat", post(Json(reply)));
    let others = Server::bind("127.0.0.1").serve(routes.route("/models", get(Json(theirs))));
    let desktop =
        model.desktop().reading_menus().env("OLLAMA_BASE_URL", &others.origin).env("PRIVIS_SERVER", &others.origin);
    let desktop = desktop.env("PRIVIS_MODEL", "chatgpt").start(&[&site.origin]);

    let listed =
        desktop.until("the lists", |screen| screen.everything.words().contains("Server: Anthropic any · remote"));
    let menu = listed.everything.words();
    for entry in ["(rule-based) · local", "gpt-5.4-mini · remote", "Ollama qwen3-vl · local", "120b-cloud · remote"]
    {
        assert!(menu.contains(entry), "{entry} is not in {menu}");
    }
    assert!(!menu.contains("Google"));

    desktop.give_goal("Look around");
    let first = model.asked(&desktop);
    desktop.click("Model");
    desktop.click("Ollama qwen3-vl");
    desktop.see("Ollama qwen3-vl · Confirm");
    first.answer(json!({"action": {"type": "wait"}}));
    assert!(desktop.see("Finished locally").says("Tokens in this task: 812 in, 34 out"));
}

fn enter(desktop: &Desktop, field: &str, text: &str) {
    desktop.click(field);
    desktop.press("ctrl+a");
    desktop.keys(text);
    desktop.press("Return");
}

#[test]
fn a_key_goes_to_the_keyring_and_to_its_own_address_alone() {
    let keys = Arc::<Mutex<Vec<String>>>::default();
    let heard = keys.clone();
    let answer = async move |headers: HeaderMap| {
        let key = headers["x-api-key"].to_str().unwrap();
        heard.lock().unwrap().push(key.into());
        let done = json!({"action": {"type": "done", "answer": "Claude has answered"}}).to_string();
        let reply =
            json!({"data": [{"id": "any"}], "content": [{"type": "text", "text": done}], "stop_reason": "end_turn"});
        (if key == KEY { StatusCode::OK } else { StatusCode::UNAUTHORIZED }, Json(reply))
    };
    let (site, provider) = (Site::of(&[("/", FORM)]), Server::bind("127.0.0.1").serve(Router::new().fallback(answer)));
    let desktop = Desktop::new().with_keyring().start(&[&site.origin]);
    desktop.choose("Model", "Keys and addresses");
    desktop.click("Address for Anthropic");
    desktop.type_in("Address for Anthropic", &provider.origin);
    enter(&desktop, "Key for Anthropic", "wrong");
    desktop.see("refused the key (HTTP 401). Check the key in the model settings");
    enter(&desktop, "Key for Anthropic", &format!(" {KEY} "));
    desktop.see("It works. On a fictional form, Anthropic claude-haiku-5-5 chose");
    desktop.click("Use it");
    desktop.see("Anthropic claude-haiku-5-5 · Confirm");

    let desktop = desktop.quit().start(&[&site.origin]);
    desktop.give_goal("Look around");
    approve_until_the_end(&desktop);
    desktop.see("Claude has answered");
    assert_eq!(*keys.lock().unwrap(), ["wrong", KEY, KEY]);
    let search = std::process::Command::new("grep").args(["-rl", KEY]).arg(desktop.path("")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&search.stdout), "", "no file holds the key");

    desktop.choose("Model", "Keys and addresses");
    enter(&desktop, "Address for Anthropic", &site.origin);
    desktop.see("The saved key belongs to the old address");
    assert_eq!(site.received(), [""; 0]);
    desktop.click("Forget the key");
    desktop.see("It needs a key");
}

#[test]
fn without_a_keyring_a_key_is_kept_under_the_profiles_passphrase() {
    let answer = async |headers: HeaderMap| {
        assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
        let done = json!({"actions": [{"type": "done", "answer": "It has answered"}]}).to_string();
        Json(json!({"output": [{"type": "message", "content": [{"type": "output_text", "text": done}]}]}))
    };
    let (site, provider) = (Site::of(&[("/", FORM)]), Server::bind("127.0.0.1").serve(Router::new().fallback(answer)));
    let desktop = Desktop::new().start(&[]);
    desktop.choose("Model", "Keys and addresses");
    desktop.click("Address for OpenAI");
    desktop.type_in("Address for OpenAI", &provider.origin);
    enter(&desktop, "Key for OpenAI", KEY);
    desktop.see("Choose a passphrase");
    desktop.enter("Passphrase", "monsoon evening\tmonsoon evening\n");
    desktop.see("It works.");
    desktop.click("Use it");
    desktop.see("OpenAI gpt-5.4-mini · Confirm");
    assert!(desktop.files_holding(KEY).is_empty());

    let desktop = desktop.quit().start(&[&site.origin]);
    desktop.give_goal("Look around");
    approve_until_the_end(&desktop);
    desktop.see("kept under your profile's passphrase");
    desktop.choose("Model", "Keys and addresses");
    desktop.enter("Passphrase", "monsoon evening\n");
    desktop.until("the profile is open", |screen| !screen.says("Passphrase"));
    desktop.press("Escape");
    desktop.give_goal("Look again");
    approve_until_the_end(&desktop);
    desktop.see("It has answered");
}
