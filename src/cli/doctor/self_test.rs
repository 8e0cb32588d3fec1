//! Redacts a fictional page as a step would, and searches what would be sent for its values.

use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::Rgb;
use tempfile::TempDir;
use tokio::sync::watch;

use crate::agent::{Agent, Inspection, LiveSettings, Task};
use crate::cli::inspect::InspectApprover;
use crate::detect::Detector;
use crate::guard::Mode;
use crate::planner::Planner;
use crate::protocol::{Category, PlanRequest};
use crate::webview::PageHandle;

pub const PAGE: &str = "fictional.html";
const VALUES: [&str; 6] = ["Devika", "Raghunathan", "devika.r58", "ZZQPR7315K", "Monsoon-kite71", "26418"];
/// The phone number is on a canvas, where only OCR can read it.
const KINDS: [Category; 6] =
    [Category::Name, Category::Email, Category::Pan, Category::Secret, Category::Phone, Category::Face];
const HARMLESS: &str = "Library membership";

/// A folder that holds `PAGE`.
pub fn site() -> std::io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join(PAGE), include_str!("../../../assets/checks/fictional.html"))?;
    let portrait = include_bytes!("../../../demo-portal/sites/scholarship/portrait.jpg");
    std::fs::write(folder.path().join("portrait.jpg"), portrait)?;
    Ok(folder)
}

pub async fn redact(page: Arc<PageHandle>, detector: Detector) -> anyhow::Result<String> {
    let planner = Arc::new(Planner::offline());
    let (_, live_settings) =
        watch::channel(LiveSettings { mode: Mode::Suggest, planner, max_steps: 1, user_rules: Arc::default() });
    let (_, detector) = watch::channel(Some(Arc::new(detector)));
    let agent = Agent { page, detector, live_settings, approver: Arc::new(InspectApprover), events: Arc::new(drop) };
    let Inspection { sealed, .. } =
        Task::new(agent).inspect("".into()).await.map_err(|outcome| anyhow!("{}", outcome.text.expose()))?;
    search(sealed.request())
}

fn search(request: &PlanRequest) -> anyhow::Result<String> {
    let text = serde_json::to_string(&PlanRequest { screenshot: None, ..request.clone() })?;
    let left: Vec<_> = VALUES.into_iter().filter(|value| text.contains(value)).collect();
    ensure!(left.is_empty(), "the fictional {} would be sent", left.join(", "));
    ensure!(text.contains(HARMLESS), "the page's harmless text was not read");

    let picture = request.screenshot.as_deref().and_then(|url| url.split_once(','));
    let (_, encoded) = picture.context("the text is redacted, but no picture would be sent")?;
    let pixels = image::load_from_memory(&BASE64_STANDARD.decode(encoded)?)?.into_rgb8();
    let showing = pixels.pixels().filter(|Rgb([red, green, blue])| red.min(blue).saturating_sub(*green) > 80).count();
    ensure!(showing == 0, "{showing} pixels of the fictional values show in the picture");

    let missed: Vec<_> =
        KINDS.iter().filter(|kind| !request.redactions.contains_key(kind)).map(Category::to_string).collect();
    ensure!(missed.is_empty(), "not found on the fictional page: {}", missed.join(", "));
    Ok(format!("a fictional page's {} are hidden in text and picture", KINDS.map(|kind| kind.to_string()).join(", ")))
}
