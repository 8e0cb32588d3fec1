//! The command line, and its answers to bad input.

use serde_json::{Value, json};

use crate::harness::{Display, Scenario, Server, act, privis};

fn closed_port() -> String {
    Server::bind("127.0.0.1").origin.clone()
}

#[test]
fn an_unreachable_page_or_planner_fails_with_advice() {
    let page = Scenario::on("").option("--url", &closed_port()).run();
    assert_eq!((page.status(), page.exit_code, page.requests.len()), ("failed", 1, 0));
    assert!(page.text().contains("connection was refused") && page.text().contains("check the address"));
    let planner = Scenario::on("<p>Desk").option("--server", &closed_port()).run();
    assert_eq!((planner.status(), planner.exit_code), ("failed", 1));
    assert!(planner.text().contains("127.0.0.1"), "{}", planner.text());
}

#[test]
fn without_a_display_the_result_says_how_to_get_one() {
    let home = tempfile::tempdir().unwrap();
    let output =
        privis(home.path()).args(["run", "--json", "--url", &closed_port(), "--goal", "Look"]).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["status"], output.status.code()), (&json!("failed"), Some(1)));
    assert!(result["reason"].as_str().unwrap().contains("xvfb-run"));
    let doctor = privis(home.path()).arg("doctor").output().unwrap();
    assert!(!doctor.status.success() && String::from_utf8_lossy(&doctor.stdout).contains("xvfb-run"));
}

#[test]
fn a_wrong_call_exits_2() {
    let home = tempfile::tempdir().unwrap();
    let run = |rest: &str| format!("run --url {} --goal Look {rest}", closed_port());
    for call in [
        run("--mode bold"),
        run("--model nobody"),
        run("--max-steps 0"),
        run("--max-steps 10001"),
        "run --goal Look".into(),
        "inspect javascript:1 --out x".into(),
    ] {
        assert_eq!(privis(home.path()).args(call.split(' ')).output().unwrap().status.code(), Some(2), "{call}");
    }
}

#[test]
fn a_level_that_does_not_exist_is_refused_by_name() {
    let home = tempfile::tempdir().unwrap();
    for call in
        [format!("run --url {} --goal Look", closed_port()), format!("inspect {} --out x", closed_port()), "mcp".into()]
    {
        let command = || {
            let mut command = privis(home.path());
            command.args(call.split(' '));
            command
        };
        for output in [command().args(["--privacy", "high"]).output(), command().env("PRIVIS_PRIVACY", "off").output()]
        {
            let output = output.unwrap();
            assert_eq!(output.status.code(), Some(2), "{call}");
            assert!(String::from_utf8_lossy(&output.stderr).contains("PRIVIS_PRIVACY take public, personal or strict"));
        }
    }
}

#[test]
#[ignore = "run by `make test-slow`"]
fn the_level_is_the_highest_of_the_option_and_the_stored_choices() {
    let run = Scenario::on("<p>Herons").env("PRIVIS_PRIVACY", " Strict").run();
    assert_eq!(run.requests[0]["sanitizedContext"]["privacy"], "strict");

    let (home, display, site) = (tempfile::tempdir().unwrap(), Display::start(), Server::bind("127.0.0.1"));
    let site = site.serve(axum::Router::new().fallback(async || axum::response::Html("<p>Herons")));
    for (stored, option, expected) in [
        ("", "public", "public"),
        ("strict_sites = ['127.0.0.1']", "personal", "strict"),
        ("public_sites = ['127.0.0.1']", "personal", "personal"),
        ("privacy = 'personal'", "public", "personal"),
    ] {
        std::fs::write(home.path().join("settings.toml"), stored).unwrap();
        let mut inspect = privis(home.path());
        inspect.env("DISPLAY", &display.name).args(["inspect", &site.origin, "--privacy", option, "--out"]);
        assert!(inspect.arg(home.path()).output().unwrap().status.success());
        let context = std::fs::read(home.path().join("sanitized-context.json")).unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&context).unwrap()["privacy"], expected, "{stored}");
    }
}

#[test]
fn a_plain_command_sends_no_request() {
    let run = Scenario::on("<body onscroll=report('moved')><p style=height:3000px>Top").goal("Scroll down").run();
    run.assert_reported(&["moved"]);
    assert!(run.requests.is_empty());
}

#[test]
fn the_step_limit_ends_a_task_and_each_step_is_timed() {
    let run = Scenario::on("<p style=height:9000px>Top")
        .option("--max-steps", "2")
        .steps(vec![act("scroll", json!({ "direction": "down" })); 3])
        .run();
    assert_eq!((run.status(), run.exit_code, run.requests.len()), ("step_limit", 3, 2));
    let step = run.events.iter().rfind(|event| event["event"] == "step").unwrap();
    assert_eq!((&step["n"], &step["action"]["type"]), (&json!(2), &json!("scroll")));
    assert!(
        ["capture", "vision", "sanitize", "gate", "plan", "execute"]
            .iter()
            .all(|stage| step["timingsMs"][stage].is_u64())
    );
}

#[test]
fn inspect_writes_four_files_without_the_values() {
    let (home, display) = (tempfile::tempdir().unwrap(), Display::start());
    let (page, out) = (home.path().join("page.html"), home.path().join("new folder"));
    std::fs::write(&page, "<p>PAN: BNZPM2501F").unwrap();
    let mut inspect = privis(home.path());
    inspect.env("DISPLAY", &display.name).args([
        "inspect",
        &format!("file://{}", page.display()),
        "--goal",
        "Write to kavya@example.org",
    ]);
    assert!(inspect.arg("--out").arg(&out).output().unwrap().status.success());

    let read = |name| serde_json::from_slice::<Value>(&std::fs::read(out.join(name)).unwrap()).unwrap();
    assert_eq!(read("request.json")["goal"], "Write to EMAIL_1");
    assert_eq!(read("sanitized-context.json")["elements"][0]["name"], "PAN: PAN_1");
    assert_eq!(read("detections.json")[0]["category"], "PAN");
    assert_eq!(image::image_dimensions(out.join("screenshot.png")).unwrap(), (1280, 800));
}

#[test]
fn a_gpu_that_cannot_start_is_named_and_the_cpu_does_its_work() {
    let home = tempfile::tempdir().unwrap();
    let mut bench = privis(home.path());
    let output = bench.args(["models", "bench"]).env("PRIVIS_DEVICE", "cuda").env("PRIVIS_CUDA", home.path()).output();
    let table = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(table.contains("CUDA is not used: libonnxruntime.so.1.32.0 in PRIVIS_CUDA is missing"), "{table}");
    for network in ["text-detection", "text-recognition", "tagger"] {
        let is_timed = |line: &str| line.starts_with(network) && line.contains(" CPU ") && line.ends_with(" ms");
        assert!(table.lines().any(is_timed), "{table}");
    }
}
