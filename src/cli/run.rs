//! `privis run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Context;
use url::Url;

use super::agent_session::{AgentSession, page_address, saved_user_rules};
use super::privacy_option::PrivacyOption;
use super::terminal::Terminal;
use crate::agent::{Event, LiveSettings, MOST_STEPS, Outcome, Status, audited};
use crate::guard::Mode;
use crate::planner::{OFFLINE, Planner};
use crate::store::{self, AuditTrail, AuditWriter};

#[derive(clap::Args)]
pub struct RunOptions {
    /// The page to start on
    #[arg(long, value_parser = page_address)]
    url: Url,
    /// What to do there
    #[arg(long, allow_hyphen_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    goal: String,
    /// A PDF, picture, CSV file or workbook of yours for the goal to use. May be given several times
    #[arg(long, value_name = "FILE")]
    attach: Vec<PathBuf>,
    /// A server that answers POST /plan
    #[arg(long, value_parser = page_address)]
    server: Option<Url>,
    /// The planner: offline, chatgpt, gemini, claude, ollama, compatible, server, or provider:model
    #[arg(long, env = "PRIVIS_MODEL")]
    model: Option<String>,
    /// How much may be done without asking
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    mode: Mode,
    #[command(flatten)]
    privacy: PrivacyOption,
    /// Stop after this many steps
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_STEPS)))]
    max_steps: u32,
    /// Write events as JSON Lines
    #[arg(long)]
    json: bool,
    /// Keep the bytes of each request in this folder, as 1.json, 2.json and so on
    #[arg(long, value_name = "DIR")]
    receipts: Option<PathBuf>,
}

pub fn run(options: RunOptions) -> ExitCode {
    let terminal = Terminal { json: options.json };
    let planner = match (&options.server, options.model.as_deref()) {
        (Some(server), model) => Planner::at(server, model),
        (None, Some(OFFLINE)) => Ok(Planner::offline()),
        (None, model) => store::saved_setup().and_then(|setup| Planner::named(model, &setup)),
    };
    let planner = planner.unwrap_or_else(|error| {
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{error:#}\n")).exit();
    });
    start(options, planner, terminal).unwrap_or_else(|error| {
        conclude(terminal, &Outcome { status: Status::Failed, text: format!("{error:#}").into() })
    })
}

fn start(options: RunOptions, planner: Planner, terminal: Terminal) -> anyhow::Result<ExitCode> {
    let RunOptions { url, goal, attach, mode, privacy, max_steps, receipts, .. } = options;
    if let Some(folder) = &receipts {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let sent = AtomicU32::new(1);
    let events = move |event: Event| {
        terminal.report(&event);
        if let (Event::Sent(receipt), Some(folder)) = (&event, &receipts) {
            let file = folder.join(format!("{}.json", sent.fetch_add(1, Ordering::Relaxed)));
            if let Err(error) = std::fs::write(&file, &receipt.body) {
                tracing::error!("cannot write {}: {error}", file.display());
            }
        }
    };
    let home = store::home()?;
    let audit_writer = AuditWriter::start(AuditTrail::in_folder(&home), |error| tracing::error!("{error:#}"));
    let live_settings = LiveSettings {
        mode,
        planner: Arc::new(planner),
        max_steps,
        user_rules: saved_user_rules(privacy.least_level)?,
    };
    let events = audited(audit_writer.clone(), Arc::new(events));
    let session = AgentSession { url, live_settings, approver: Arc::new(terminal), events };
    let code = session.run(move |mut task, stop| async move {
        task.attach(attach);
        Ok(conclude(terminal, &task.run_goal(goal.into(), &stop).await))
    });
    audit_writer.flush();
    code
}

fn conclude(terminal: Terminal, outcome: &Outcome) -> ExitCode {
    terminal.conclude(outcome);
    ExitCode::from(exit_code(outcome.status))
}

pub fn exit_code(status: Status) -> u8 {
    match status {
        Status::Done | Status::Suggested => 0,
        Status::Failed => 1,
        Status::NeedsHuman | Status::Denied | Status::Stopped | Status::Blocked | Status::StepLimit => 3,
    }
}
