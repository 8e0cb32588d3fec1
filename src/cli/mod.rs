//! The command line.

mod agent_session;
mod doctor;
mod inspect;
mod man_pages;
mod models;
mod page_window;
mod privacy_option;
mod redact;
mod routine;
mod run;
mod serve;
mod task_options;
mod terminal;

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::detect::Detector;
use crate::engine;
use crate::guard::Mode;
use crate::inference::ModelStore;
use crate::language::Language;
use crate::protocol::Level;
use crate::store::{self, EngineChoice, SettingsFile};

/// A browser whose agent hides personal data on the device before a model sees a page.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The address to open, or a PDF, picture, CSV file or workbook
    url: Option<String>,
    /// Open a window that keeps nothing
    #[arg(long)]
    private: bool,
    /// What shows the pages, in place of the saved choice
    #[arg(long, global = true, env = "PRIVIS_ENGINE", value_enum, ignore_case = true)]
    engine: Option<EngineChoice>,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(clap::Subcommand)]
enum CliCommand {
    /// Open the browser on the demonstration portal, with a goal ready
    Demo {
        /// Open no window: serve the portal, and print each site's address and goal as a line of JSON
        #[arg(long)]
        serve: bool,
        /// Serve the first site here, and the others on the ports that follow
        #[arg(long, requires = "serve", default_value_t = crate::demo::ANY_PORT, value_name = "IP:PORT")]
        listen: SocketAddr,
    },
    /// Work on one goal in a throw-away browsing profile
    Run(run::RunOptions),
    /// Replay and manage routines, which are tasks that need no model
    #[command(subcommand)]
    Routine(routine::RoutineCommand),
    /// Write what would be sent for a page, and send nothing
    Inspect(inspect::InspectOptions),
    /// Redact a text, an image or a PDF
    Redact(redact::RedactOptions),
    /// Run the operator server, which holds the providers' keys. Reads .env
    Serve(serve::ServeOptions),
    /// Offer the browser to another agent, as an MCP server on standard input and output
    Mcp {
        /// Open the window at once on this address, not at the first call
        url: Option<String>,
        /// How much may be done without asking, in place of the saved mode
        #[arg(long, value_enum, ignore_case = true)]
        mode: Option<Mode>,
        #[command(flatten)]
        privacy: privacy_option::PrivacyOption,
    },
    /// Manage the runtime and the on-device models
    #[command(subcommand)]
    Models(models::ModelsCommand),
    /// Check the display, runtime, models and planners, and prove the masks on a fictional page
    Doctor,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual { dir: PathBuf },
    /// PRIVIS starts itself so, to parse a file outside its own process
    #[command(hide = true)]
    ReadDocument { language: String },
}

/// What is left for the caller to do once the command line has been dealt with.
pub enum Next {
    Exit(ExitCode),
    OpenBrowser { address: Option<String>, private: bool },
    OpenDemo,
    ServeMcp(Option<String>, Option<Mode>, Level),
}

/// Reads the process's arguments and carries out any command that needs no browser window.
pub fn dispatch() -> anyhow::Result<Next> {
    let arguments = Arguments::parse();
    crate::inference::disable_telemetry();
    if matches!(arguments.command, Some(CliCommand::Mcp { .. })) {
        crate::platform::find_desktop_session();
    }
    if !matches!(
        arguments.command,
        Some(CliCommand::Serve(_) | CliCommand::Demo { serve: true, .. } | CliCommand::ReadDocument { .. })
    ) {
        choose_engine(arguments.engine);
        engine::prepare_process();
    }
    if matches!(arguments.command, Some(CliCommand::Models(_) | CliCommand::Doctor)) {
        crate::platform::end_when_output_closes();
    }
    match arguments.command {
        None => return Ok(Next::OpenBrowser { address: arguments.url, private: arguments.private }),
        Some(CliCommand::Demo { serve: false, .. }) => return Ok(Next::OpenDemo),
        Some(CliCommand::Demo { listen, .. }) => tokio::runtime::Runtime::new()?.block_on(serve_demo(listen))?,
        Some(CliCommand::Mcp { url, mode, privacy }) => return Ok(Next::ServeMcp(url, mode, privacy.least_level)),
        Some(CliCommand::Serve(_)) => {
            serve::read_dotenv()?;
            // The file may hold the options too.
            if let Some(CliCommand::Serve(options)) = Arguments::parse().command {
                tokio::runtime::Runtime::new()?.block_on(serve::run(options))?;
            }
        }
        Some(CliCommand::Run(options)) => return Ok(Next::Exit(run::run(options))),
        Some(CliCommand::Routine(command)) => return routine::run(command).map(Next::Exit),
        Some(CliCommand::Inspect(options)) => return inspect::run(options).map(Next::Exit),
        Some(CliCommand::Doctor) => return doctor::run().map(Next::Exit),
        Some(CliCommand::Completions { shell }) => man_pages::print_completions(Arguments::command(), shell)?,
        Some(CliCommand::Manual { dir }) => man_pages::write_pages(Arguments::command(), &dir)?,
        Some(CliCommand::ReadDocument { language }) => {
            Language::named(&language).unwrap_or_default().make_current();
            crate::documents::serve()?
        }
        Some(CliCommand::Redact(options)) => redact::run(&options, &Detector::load(&ModelStore::from_environment()?))?,
        Some(CliCommand::Models(command)) => tokio::runtime::Runtime::new()?.block_on(models::run(command))?,
    }
    Ok(Next::Exit(ExitCode::SUCCESS))
}

/// A mistake in the settings is reported by whatever needs them next.
fn choose_engine(given: Option<EngineChoice>) {
    let saved = store::home().and_then(|home| SettingsFile::in_folder(&home).load()).unwrap_or_default();
    let program = crate::planner::setting("PRIVIS_BROWSER").or(Some(saved.browser).filter(|path| !path.is_empty()));
    engine::choose(given.unwrap_or(saved.engine) == EngineChoice::Chromium, program.map(PathBuf::from));
}

async fn serve_demo(listen: SocketAddr) -> anyhow::Result<()> {
    let lines: Result<Vec<_>, _> = crate::demo::start(listen).await?.iter().map(serde_json::to_string).collect();
    // In one piece, since a reader may close the pipe once it has the line that it wants.
    std::io::stdout().write_all((lines?.join("\n") + "\n").as_bytes())?;
    crate::platform::termination()?.await;
    Ok(())
}
