//! `privis inspect`: writes what a first step would send, and sends nothing.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use url::Url;

use super::agent_session::{AgentSession, page_address, saved_user_rules};
use super::privacy_option::PrivacyOption;
use crate::agent::{Inspection, LiveSettings};
use crate::consent::{Approval, ApprovalKind, Approver, Reply};
use crate::guard::Mode;
use crate::page::Raw;
use crate::planner::Planner;
use crate::store::{self, ProfileFile};

#[derive(clap::Args)]
pub struct InspectOptions {
    #[arg(value_parser = page_address)]
    url: Url,
    /// A goal to sanitize with the page
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    goal: String,
    /// The folder for request.json, sanitized-context.json, detections.json, kept.json and screenshot.png
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    privacy: PrivacyOption,
}

/// Lets the gate's doubts pass with a warning, since nothing leaves, and agrees to nothing on the page.
pub struct InspectApprover;

#[async_trait]
impl Approver for InspectApprover {
    async fn approve(&self, approval: Approval) -> Reply {
        let is_gate = approval.kind == ApprovalKind::Send;
        if is_gate {
            eprintln!("privis: before sending this, the gate would ask: {}", approval.reason.expose());
        }
        is_gate.into()
    }

    async fn private_input(&self, _: Raw, _: Option<Raw>) -> Option<Raw> {
        None
    }

    async fn pick_file(&self, _: Raw) -> Option<PathBuf> {
        None
    }
}

pub fn run(InspectOptions { url, goal, out, privacy }: InspectOptions) -> anyhow::Result<ExitCode> {
    std::fs::create_dir_all(&out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let user_rules = saved_user_rules(privacy.least_level, &ProfileFile::in_folder(&store::home()?))?;
    let live_settings =
        LiveSettings { mode: Mode::Suggest, planner: Arc::new(Planner::offline()), max_steps: 1, user_rules };
    let session = AgentSession { url, live_settings, approver: Arc::new(InspectApprover), events: Arc::new(drop) };
    session.run(move |mut task, stop| async move {
        match stop.run_until_cancelled(task.inspect(goal.into())).await.context("stopped")? {
            Ok(inspection) => write(&inspection, &out).with_context(|| format!("cannot write into {}", out.display())),
            Err(outcome) => {
                eprintln!("privis: {}", outcome.text.expose());
                Ok(super::task_options::exit_code(outcome.status).into())
            }
        }
    })
}

fn write(Inspection { sealed, detections, kept, privacy }: &Inspection, out: &Path) -> anyhow::Result<ExitCode> {
    let request = sealed.request();
    std::fs::write(out.join("request.json"), sealed.bytes())?;
    std::fs::write(out.join("sanitized-context.json"), serde_json::to_vec_pretty(&request.sanitized_context)?)?;
    std::fs::write(out.join("detections.json"), serde_json::to_vec_pretty(detections)?)?;
    std::fs::write(out.join("kept.json"), serde_json::to_vec_pretty(kept)?)?;
    let picture = out.join("screenshot.png");
    match request.screenshot.as_deref().and_then(|url| url.split_once(',')) {
        Some((_, encoded)) => image::load_from_memory(&BASE64_STANDARD.decode(encoded)?)?.save(picture)?,
        None => {
            tracing::warn!("the picture could not be verified, so there is no screenshot.png");
            // One from an earlier run would pass for this page's.
            std::fs::remove_file(picture).ok();
        }
    }
    let (elements, hidden) = (request.sanitized_context.elements.len(), detections.len());
    println!("{elements} elements and {hidden} detections are in {}. Nothing was sent.", out.display());
    println!("The privacy level is {} ({}).", privacy.level, privacy.reason);
    Ok(ExitCode::SUCCESS)
}
