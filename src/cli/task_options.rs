//! What `run` and `routine run` share: their options, their setting up and their exit codes.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Context;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::agent_session::{AgentSession, page_address, saved_user_rules};
use super::privacy_option::PrivacyOption;
use super::terminal::Terminal;
use crate::agent::{Event, LiveSettings, Outcome, Status, Task, audited};
use crate::guard::Mode;
use crate::planner::{OFFLINE, Planner};
use crate::store::{self, AuditTrail, AuditWriter, ProfileFile};

#[derive(clap::Args)]
pub struct TaskOptions {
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
    /// Write events as JSON Lines
    #[arg(long)]
    json: bool,
    /// Keep the bytes of each request in this folder, as 1.json, 2.json and so on
    #[arg(long, value_name = "DIR")]
    receipts: Option<PathBuf>,
}

pub struct TaskSetup {
    pub terminal: Terminal,
    pub profile: ProfileFile,
    planner: Planner,
    options: TaskOptions,
}

impl TaskOptions {
    /// An error becomes the task's result.
    pub fn carry_out(self, work: impl FnOnce(TaskSetup) -> anyhow::Result<ExitCode>) -> ExitCode {
        let terminal = Terminal { json: self.json };
        let planner = match (&self.server, self.model.as_deref()) {
            (Some(server), model) => Planner::at(server, model),
            (None, Some(OFFLINE)) => Ok(Planner::offline()),
            (None, model) => store::saved_setup().and_then(|setup| Planner::named(model, &setup)),
        };
        let planner = planner.unwrap_or_else(|error| {
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{error:#}\n")).exit();
        });
        let setup = store::home().map(|home| TaskSetup {
            terminal,
            profile: ProfileFile::in_folder(&home),
            planner,
            options: self,
        });
        setup.and_then(work).unwrap_or_else(|error| {
            conclude(terminal, &Outcome { status: Status::Failed, text: format!("{error:#}").into() })
        })
    }
}

impl TaskSetup {
    /// `listener` hears each event after the terminal has.
    pub fn run<Work: Future<Output = anyhow::Result<ExitCode>> + Send + 'static>(
        self,
        url: Url,
        max_steps: u32,
        listener: impl Fn(&Event) + Send + Sync + 'static,
        work: impl FnOnce(Task, CancellationToken) -> Work,
    ) -> anyhow::Result<ExitCode> {
        let Self { terminal, profile, planner, options: TaskOptions { mode, privacy, receipts, .. } } = self;
        if let Some(folder) = &receipts {
            std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        let sent = AtomicU32::new(1);
        let events = move |event: Event| {
            terminal.report(&event);
            listener(&event);
            if let (Event::Sent(receipt), Some(folder)) = (&event, &receipts) {
                let file = folder.join(format!("{}.json", sent.fetch_add(1, Ordering::Relaxed)));
                if let Err(error) = std::fs::write(&file, &receipt.body) {
                    tracing::error!("cannot write {}: {error}", file.display());
                }
            }
        };
        let audit_writer =
            AuditWriter::start(AuditTrail::in_folder(&store::home()?), |error| tracing::error!("{error:#}"));
        let user_rules = saved_user_rules(privacy.least_level, &profile)?;
        let live_settings = LiveSettings { mode, planner: Arc::new(planner), max_steps, user_rules };
        let events = audited(audit_writer.clone(), Arc::new(events));
        let code = AgentSession { url, live_settings, approver: Arc::new(terminal), events }.run(work);
        audit_writer.flush();
        code
    }
}

pub fn conclude(terminal: Terminal, outcome: &Outcome) -> ExitCode {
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
