//! `privis models`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};
use strum::VariantArray;

use crate::inference::{ModelStore, Network, Part, PartState, Runtime, fastest};

#[derive(clap::Subcommand)]
pub enum ModelsCommand {
    /// Download and verify whatever is missing or corrupt
    Fetch,
    /// Show each part and its state
    List,
    /// Take the parts found in a folder, loose or inside wheels
    Import { dir: PathBuf },
    /// Time each model on each device, and remember the fastest
    Bench,
}

pub async fn run(command: ModelsCommand) -> anyhow::Result<()> {
    let store = ModelStore::from_environment()?;
    match command {
        ModelsCommand::Fetch => {
            fetch_with_progress(&store).await?;
            println!("Every part is ready in {}", store.folder().display());
        }
        ModelsCommand::List => list(&store),
        ModelsCommand::Import { dir } => import(&store, &dir)?,
        ModelsCommand::Bench => bench(&store)?,
    }
    Ok(())
}

/// Fetches what is missing, with a progress bar on standard error.
pub async fn fetch_with_progress(store: &ModelStore) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{spinner} {msg:17} {bar:32} {decimal_bytes}/{decimal_total_bytes}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let fetched = store
        .fetch(&|progress| {
            if bar.message() != progress.part {
                bar.suspend(|| eprintln!("Fetching {} ({})", progress.part, DecimalBytes(progress.total_bytes)));
                bar.set_message(progress.part);
                bar.set_length(progress.total_bytes);
                bar.enable_steady_tick(std::time::Duration::from_millis(120));
            }
            bar.set_position(progress.done_bytes);
        })
        .await;
    bar.finish_and_clear();
    fetched
}

fn list(store: &ModelStore) {
    let mut all_ready = true;
    for part in Part::all() {
        let (state, size) = (store.state(part), DecimalBytes(part.bytes).to_string());
        all_ready &= state == PartState::Ready;
        println!("{:17} {state:10} {size:>9}  {} ({})", part.name, part.title, part.licence);
    }
    println!("\nFolder: {}", store.folder().display());
    match Runtime::load(store) {
        Ok(runtime) => println!("Device: {}", runtime.offer()),
        Err(error) => println!("Device: none ({error:#})"),
    }
    if !all_ready {
        println!("Run `privis models fetch` to get what is not ready.");
    }
}

fn bench(store: &ModelStore) -> anyhow::Result<()> {
    let runtime = Runtime::load(store)?;
    println!("Devices: {}", runtime.offer());
    for &network in Network::VARIANTS {
        let trials = runtime.time_on(network, store).unwrap_or_else(|error| {
            println!("{network:17} {error:#}");
            Vec::new()
        });
        for trial in &trials {
            let mark = if trials.len() > 1 && trial.device == fastest(&trials) { "  fastest" } else { "" };
            match &trial.outcome {
                Ok(time) => println!("{network:17} {:7} {:8.1} ms{mark}", trial.device, time.as_secs_f64() * 1e3),
                Err(error) => println!("{network:17} {:7} failed: {error:#}", trial.device),
            }
        }
    }
    Ok(())
}

fn import(store: &ModelStore, folder: &Path) -> anyhow::Result<()> {
    let outcomes = store.import(folder)?;
    let files: Vec<_> = Part::all().iter().map(|part| part.file.as_str()).collect();
    ensure!(!outcomes.is_empty(), "{} holds none of these files: {}", folder.display(), files.join(", "));
    let mut failures = Vec::new();
    for (part, outcome) in outcomes {
        match outcome {
            Ok(()) => println!("Imported {}", part.name),
            Err(error) => failures.push(format!("\n  {}: {error:#}", part.name)),
        }
    }
    ensure!(
        failures.is_empty(),
        "some parts were not imported. Copy them again, or run `privis models fetch`.{}",
        failures.concat()
    );
    Ok(())
}
