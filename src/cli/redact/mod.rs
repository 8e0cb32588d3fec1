//! `privis redact`: text, JSON Lines, images and PDFs.

mod line_reader;
mod pages;
mod pdf_writer;
mod text;

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use self::line_reader::LineReader;
use super::privacy_option::PrivacyOption;
use crate::detect::Detector;
use crate::documents::{DocumentError, Format};

#[derive(clap::Args)]
pub struct RedactOptions {
    /// A text, an image or a PDF; standard input if left out or `-`
    file: Option<PathBuf>,
    /// Read {"text": …} lines, and write each with its text redacted and its spans
    #[arg(long)]
    jsonl: bool,
    /// Write here instead of standard output, once all is redacted
    #[arg(long)]
    out: Option<PathBuf>,
    #[command(flatten)]
    privacy: PrivacyOption,
}

pub fn run(options: &RedactOptions, detector: &Detector) -> anyhow::Result<()> {
    let file = options.file.as_deref().filter(|&file| file != Path::new("-"));
    let name = file.map_or_else(|| "standard input".into(), |file| file.display().to_string());
    let source: Box<dyn Read> = match file {
        Some(file) => Box::new(File::open(file).with_context(|| format!("cannot open {name}"))?),
        None => Box::new(io::stdin()),
    };
    let mut source = BufReader::new(source);
    let head = source.fill_buf().with_context(|| format!("cannot read {name}"))?;
    let kind = match Format::of(head) {
        Ok(Format::Pdf) => Some("a PDF"),
        Ok(Format::Picture) => Some("an image"),
        Err(DocumentError::Heic) => bail!("{name} is a HEIC photo; save it as JPEG or PNG, and redact that"),
        Ok(Format::Workbook) if head.contains(&0) => {
            bail!("{name} is a workbook or an archive; save it as CSV, and redact that")
        }
        _ => None,
    };
    if let Some(kind) = kind {
        ensure!(!options.jsonl, "{name} is {kind}; leave out --jsonl");
        ensure!(options.out.is_some() || !io::stdout().is_terminal(), "{name} is {kind}; name a file with --out");
    }
    for warning in detector.degraded() {
        tracing::warn!("{warning}");
    }

    let level = options.privacy.least_level;
    let written = write_to(options.out.as_deref(), |out| {
        let redacted = match (kind.is_some(), options.jsonl) {
            (true, _) => {
                let runtime = tokio::runtime::Builder::new_current_thread().build()?;
                runtime.block_on(pages::redact(source, out, options.out.as_deref(), detector, level))
            }
            (false, true) => text::redact_records(LineReader::new(source), out, detector, level),
            (false, false) => text::redact_document(LineReader::new(source), out, detector, level),
        };
        redacted.with_context(|| format!("cannot redact {name}"))
    });
    match written {
        // The reader has all that it wants, as `head` does.
        Err(error) if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe) => {
            Ok(())
        }
        other => other,
    }
}

/// A file is replaced only once `write` has succeeded, so it may be the input, and a failure costs nothing.
fn write_to(path: Option<&Path>, write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::new(out);
        write(&mut out)?;
        Ok(out.flush()?)
    };
    let Some(path) = path else { return buffered(&mut io::stdout().lock()) };
    let cannot_write = || format!("cannot write {}", path.display());
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.is_dir() {
        bail!("{} is a folder; name a file with --out", path.display());
    } else if target.exists() && !target.is_file() {
        return buffered(&mut File::create(path).with_context(cannot_write)?);
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::NamedTempFile::new_in(folder).with_context(cannot_write)?;
    buffered(&mut draft)?;
    draft.persist(&target).with_context(cannot_write)?;
    Ok(())
}
