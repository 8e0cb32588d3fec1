//! `privis routine`, and the saving of a task as one.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde_json::json;
use url::Url;

use super::agent_session::{page_address, with_advice};
use super::task_options::{TaskOptions, conclude};
use super::terminal::Terminal;
use crate::agent::{Event, MOST_STEPS, RoutineRun, RowSource, Task};
use crate::consent::{Approval, ApprovalKind, Approver, Reply};
use crate::protocol::ExportFormat;
use crate::routine::{Library, Routine, tidy_name};
use crate::store::{self, ProfileError, ProfileFile};
use crate::tables::{self, Table};

#[derive(clap::Subcommand)]
pub enum RoutineCommand {
    /// Do a routine again, with no request unless a step no longer fits
    Run(Box<ReplayOptions>),
    /// List the routines
    List(Output),
    /// Print a routine's values and steps
    Show {
        name: String,
        #[command(flatten)]
        output: Output,
    },
    /// Delete a routine, and what it has noted of its rows
    Delete {
        name: String,
        #[command(flatten)]
        output: Output,
    },
    /// Write a routine as readable JSON, without any of its values
    Export {
        name: String,
        /// Without one, standard output
        file: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Add an exported routine. A name that is taken gets a number
    Import {
        file: PathBuf,
        /// In the place of its own
        #[arg(long, value_parser = name_of_routine)]
        name: Option<String>,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(clap::Args)]
pub struct Output {
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
    /// So that a script can give every command the same options.
    #[arg(long, hide = true)]
    mode: Option<String>,
}

#[derive(clap::Args)]
pub struct ReplayOptions {
    name: String,
    /// A CSV file or workbook. The routine runs once for each row, and the headings name its values
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Run it for this person of the profile. May be given several times
    #[arg(long, value_name = "NAME", conflicts_with = "rows")]
    person: Vec<String>,
    /// Begin on this page, and not on the recorded one
    #[arg(long, value_parser = page_address)]
    url: Option<Url>,
    /// Do the rows again that an unfinished run has done
    #[arg(long)]
    afresh: bool,
    /// Write each row's results into this file: a workbook if it ends in .xlsx, and else CSV
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    task: TaskOptions,
}

pub fn name_of_routine(typed: &str) -> Result<String, String> {
    tidy_name(typed).map_err(|error| error.to_string())
}

pub fn run(command: RoutineCommand) -> anyhow::Result<ExitCode> {
    let library = Library::beside(&ProfileFile::in_folder(&store::home()?));
    let tell = |output: Output, event: &str, routine: &Routine, words: &str| {
        Terminal { json: output.json }.print(&json!({ "event": event, "name": routine.name }), words)
    };
    match command {
        RoutineCommand::Run(options) => return Ok(replay(*options)),
        RoutineCommand::List(output) => {
            for routine in library.all().map_err(with_advice)? {
                let words = format!("{}\t{} steps\t{}", routine.name, routine.steps.len(), routine.address);
                Terminal { json: output.json }.print(&described(&routine), &words.replace('\t', "  "));
            }
        }
        RoutineCommand::Show { name, output } => {
            let routine = library.named(&name).map_err(with_advice)?;
            let values = routine.variables.iter().map(|one| format!("  {{{}}}: {}", one.name, one.source_in_words()));
            let heading = [format!("{} begins at {}", routine.name, routine.address)].into_iter();
            let lines: Vec<_> = heading.chain(values).chain(routine.steps_in_words()).collect();
            Terminal { json: output.json }.print(&described(&routine), &lines.join("\n"));
        }
        RoutineCommand::Delete { name, output } => {
            let routine = library.named(&name).map_err(with_advice)?;
            library.delete(&routine).map_err(with_advice)?;
            tell(output, "deleted", &routine, &format!("Deleted “{}”.", routine.name));
        }
        RoutineCommand::Export { name, file, output } => {
            let routine = library.named(&name).map_err(with_advice)?;
            let shared = library.export(&routine).map_err(with_advice)?;
            let Some(file) = file else { return Ok(std::io::stdout().write_all(&shared).map(|()| ExitCode::SUCCESS)?) };
            store::write_atomically(&file, &shared).with_context(|| format!("cannot write {}", file.display()))?;
            tell(output, "exported", &routine, &format!("Saved as {}.", file.display()));
        }
        RoutineCommand::Import { file, name, output } => {
            let routine = library.import(&file, name.as_deref()).map_err(with_advice)?;
            tell(output, "imported", &routine, &format!("Imported as “{}”.", routine.name));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn described(routine: &Routine) -> serde_json::Value {
    let variables: Vec<_> = routine.inputs().map(|variable| &variable.name).collect();
    let steps: Vec<_> = routine.steps.iter().map(|step| step.in_words()).collect();
    json!({ "event": "routine", "name": routine.name, "address": routine.address, "variables": variables, "steps": steps })
}

fn replay(ReplayOptions { name, rows, person, url, afresh, out, task: options }: ReplayOptions) -> ExitCode {
    options.carry_out(|setup| {
        let (terminal, library) = (setup.terminal, Library::beside(&setup.profile));
        let routine = library.named(&name).map_err(with_advice)?;
        let start = url.clone().map_or_else(|| routine.start(), Ok)?;
        let folder = out.as_ref().and_then(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
        ensure!(
            folder.as_ref().is_none_or(|folder| folder.is_dir()),
            "there is no folder for the file that --out names"
        );
        let rows = match rows {
            Some(file) => RowSource::File(std::path::absolute(file)?),
            None if person.is_empty() => RowSource::User,
            None => RowSource::People(person),
        };
        let run = RoutineRun { library, name, address: url.map(String::from), rows, afresh };
        let write_results = move |event: &Event| {
            let (Event::Results(table), Some(file)) = (event, &out) else { return };
            let is_workbook = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx"));
            let bytes = tables::to_bytes(
                &Table::of_text(table),
                if is_workbook { ExportFormat::Xlsx } else { ExportFormat::Csv },
            );
            let written = bytes.and_then(|bytes| Ok(store::write_atomically(file, &bytes)?));
            let failure = |error| format!("cannot write {}: {error:#}", file.display()).into();
            terminal.report(&Event::Saved(written.map(|()| (file.clone(), Vec::new())).map_err(failure)));
        };
        setup.run(start, MOST_STEPS, write_results, move |mut task, stop| async move {
            Ok(conclude(terminal, &task.run_routine(run, &stop).await))
        })
    })
}

pub struct SaveAs {
    name: String,
    library: Library,
}

impl SaveAs {
    /// Fails before the task begins, where nothing could be saved after it.
    pub fn prepare(name: String, profile: &ProfileFile) -> anyhow::Result<Self> {
        let library = Library::beside(profile);
        profile.ensure_key().and_then(|()| library.all()).map_err(with_advice)?;
        Ok(Self { name, library })
    }

    /// Says whether it is saved.
    pub async fn save(self, task: &Task, terminal: Terminal) -> bool {
        let saved = self.stored(task, terminal).await;
        match &saved {
            Ok(routine) => terminal.print(&described(routine), &format!("Saved as the routine “{}”.", routine.name)),
            Err(problem) => {
                terminal.print(&json!({ "event": "routine", "problem": problem.to_string() }), &problem.to_string())
            }
        }
        saved.is_ok()
    }

    async fn stored(self, task: &Task, terminal: Terminal) -> Result<Routine, ProfileError> {
        let mut routine = Routine { name: self.library.free_name(&self.name)?, ..task.as_routine()? };
        if let Ok(old) = self.library.named(&self.name) {
            let reason =
                format!("Replace the routine “{}”? If not, this one is kept as “{}”.", old.name, routine.name).into();
            if let Reply::Yes =
                terminal.approve(Approval { kind: ApprovalKind::Check, reason, ..Approval::default() }).await
            {
                (routine.id, routine.name) = (old.id, old.name);
            }
        }
        self.library.save(routine)
    }
}
