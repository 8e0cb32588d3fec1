//! `privis doctor`: checks what PRIVIS needs, and says how to fix what is missing.

mod self_test;

use std::process::ExitCode;

use anyhow::{Context, anyhow};
use url::Url;

use super::page_window::PageWindow;
use crate::detect::Detector;
use crate::engine;
use crate::inference::{ModelStore, Part, PartState, Runtime};
use crate::planner::{Planner, Service, ServiceSettings, services, setting};
use crate::{platform, store};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum CheckStatus {
    Ok,
    /// PRIVIS works without it.
    Note,
    Fault,
}

type CheckResult = (CheckStatus, String, String);

fn check(subject: &str, result: anyhow::Result<String>) -> CheckResult {
    match result {
        Ok(detail) => (CheckStatus::Ok, subject.into(), detail),
        Err(error) => (CheckStatus::Fault, subject.into(), format!("{error:#}")),
    }
}

pub fn run() -> anyhow::Result<ExitCode> {
    let window = PageWindow::new();
    let found = if platform::has_display() { "found" } else { "none, and this engine's commands need none" };
    let display = window.as_ref().map(|_| found.into()).map_err(|error| anyhow!("{error:#}"));
    let mut checks = vec![check("display", display), check("engine", engine::description()), sandbox()];
    let window = window.ok().filter(|_| checks.iter().all(|(health, ..)| *health != CheckStatus::Fault));
    let (of_models, detector) = models(&ModelStore::from_environment()?);
    checks.extend(of_models);
    if let Some(window) = window {
        checks.extend(masks(window, detector)?);
    }
    checks.extend(tokio::runtime::Runtime::new()?.block_on(planners()));
    for (health, subject, detail) in &checks {
        println!("{health:6} {subject:17} {detail}");
    }
    Ok(if checks.iter().any(|(health, ..)| *health == CheckStatus::Fault) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

fn sandbox() -> CheckResult {
    let sandbox = engine::sandbox();
    (if sandbox.is_on { CheckStatus::Ok } else { CheckStatus::Note }, "sandbox".into(), sandbox.detail.into())
}

/// The detectors come too, unless a part is missing.
fn models(store: &ModelStore) -> (Vec<CheckResult>, Option<Detector>) {
    let part = |part: &'static Part| match store.state(part) {
        PartState::Ready => (CheckStatus::Ok, part.name.to_string(), part.title.clone()),
        state => (CheckStatus::Fault, part.name.to_string(), format!("{state}: run `privis models fetch`")),
    };
    let mut checks: Vec<_> = Part::all().iter().map(part).collect();
    checks.push(check("device", Runtime::load(store).map(|runtime| runtime.offer())));
    // A missing part has been reported already.
    let detector = checks.iter().all(|(health, ..)| *health == CheckStatus::Ok).then(|| Detector::load(store));
    if let Some(detector) = &detector {
        let faults = detector.degraded().into_iter().map(|warning| warning.to_string()).collect::<Vec<_>>().join(" ");
        let placed = format!("all load, on {}", detector.device());
        checks.push(check("detectors", if faults.is_empty() { Ok(placed) } else { Err(anyhow!(faults)) }));
    }
    (checks, detector)
}

fn masks(window: PageWindow, detector: Option<Detector>) -> anyhow::Result<[CheckResult; 2]> {
    let site = self_test::site().context("cannot write the fictional page to the temporary folder")?;
    let url = Url::from_file_path(site.path().join(self_test::PAGE)).expect("a temporary folder's path is absolute");
    window.show(&url, |page, stop| async move {
        let checks = async {
            let alignment = page.alignment().await.map_err(anyhow::Error::from).map(|offset| {
                format!("the picture and the page agree to {:.1} pixels at scale {:.2}", offset.pixels, offset.scale)
            });
            let redaction = match detector {
                Some(detector) => check("redaction", self_test::redact(page, detector).await),
                None => (CheckStatus::Note, "redaction".into(), "not tried until every part is ready".into()),
            };
            [check("alignment", alignment), redaction]
        };
        stop.run_until_cancelled(checks).await.context("stopped")
    })
}

async fn planners() -> Vec<CheckResult> {
    let setup = match store::saved_setup() {
        Ok(setup) => setup,
        Err(error) => return vec![check("settings", Err(error))],
    };
    let mut checks = vec![(CheckStatus::Ok, "offline".into(), Planner::offline().title())];
    checks.extend(futures_util::future::join_all(services().map(|service| planner(service, &setup))).await);
    let chosen = Planner::named(setting("PRIVIS_MODEL").as_deref(), &setup);
    checks.push(check("planner", chosen.map(|planner| planner.title())));
    checks
}

/// No provider's key is tried out: that would be a request that the user did not ask for.
async fn planner(service: &Service, setup: &ServiceSettings) -> CheckResult {
    if let Some(variable) = setup.missing_setting(service) {
        return (CheckStatus::Note, service.id.into(), format!("set {variable}, or use the window's model settings"));
    }
    if service.needs_key {
        return check(service.id, Planner::named(Some(service.id), setup).map(|planner| planner.title()));
    }
    match setup.offered(service).await {
        Ok(models) => (CheckStatus::Ok, service.id.into(), format!("answers; models listed: {}", models.len())),
        Err(error) => (CheckStatus::Note, service.id.into(), error.to_string()),
    }
}
