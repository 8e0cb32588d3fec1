//! The log on standard error. `PRIVIS_LOG` sets its level. It holds names, counts and times, and never a page's data.

use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

/// The target of the server's line for each request, which has no prefix.
pub const REQUESTS: &str = "privis::requests";

pub fn start() -> anyhow::Result<()> {
    let level = match std::env::var("PRIVIS_LOG").unwrap_or_default().trim() {
        "" => LevelFilter::INFO,
        named => {
            named.parse().map_err(|_| anyhow::anyhow!("PRIVIS_LOG must be off, error, warn, info, debug or trace"))?
        }
    };
    // A library's own events may quote a request, so only ours pass.
    let ours = Targets::new().with_target("privis", level);
    // A log that has gone away must not fail the work.
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
    Ok(tracing_subscriber::registry().with(lines.event_format(PlainLine)).with(ours).try_init()?)
}

struct PlainLine;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for PlainLine {
    fn format_event(&self, context: &FmtContext<S, N>, mut line: Writer, event: &Event) -> std::fmt::Result {
        if event.metadata().target() != REQUESTS {
            write!(line, "privis: ")?;
        }
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}
