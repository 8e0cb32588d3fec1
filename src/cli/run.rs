//! `privis run`.

use std::path::PathBuf;
use std::process::ExitCode;

use url::Url;

use super::agent_session::page_address;
use super::routine::{SaveAs, name_of_routine};
use super::task_options::{TaskOptions, conclude};
use crate::agent::{MOST_STEPS, Status};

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
    /// Stop after this many steps
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_STEPS)))]
    max_steps: u32,
    /// Keep the task as a routine, if it ends as done
    #[arg(long, value_name = "NAME", value_parser = name_of_routine)]
    save_routine: Option<String>,
    #[command(flatten)]
    task: TaskOptions,
}

pub fn run(RunOptions { url, goal, attach, max_steps, save_routine, task: options }: RunOptions) -> ExitCode {
    options.carry_out(|setup| {
        let (terminal, save_as) =
            (setup.terminal, save_routine.map(|name| SaveAs::prepare(name, &setup.profile)).transpose()?);
        setup.run(
            url,
            max_steps,
            |_| (),
            move |mut task, stop| async move {
                task.attach(attach);
                let outcome = task.run_goal(goal.into(), &stop).await;
                let is_kept = match save_as.filter(|_| outcome.status == Status::Done) {
                    Some(save_as) => stop.run_until_cancelled(save_as.save(&task, terminal)).await.unwrap_or(false),
                    None => true,
                };
                let code = conclude(terminal, &outcome);
                Ok(if is_kept { code } else { ExitCode::FAILURE })
            },
        )
    })
}
