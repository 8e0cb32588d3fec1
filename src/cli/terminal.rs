//! The user at a terminal, or the program that plays one through JSON Lines.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use async_trait::async_trait;
use serde_json::{Value, json};

use crate::agent::{Event, Outcome, RowReport, RowStatus, Status};
use crate::consent::{Approval, ApprovalKind, Approver, Reply};
use crate::page::Raw;
use crate::protocol::Usage;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub json: bool,
}

impl Terminal {
    pub fn print(self, event: &Value, words: &str) {
        // A page's text must not steer the terminal.
        let harmless = |letter: char| if letter.is_control() && letter != '\n' { ' ' } else { letter };
        let line = if self.json { event.to_string() } else { words.chars().map(harmless).collect() };
        // A reader that has gone away also gives no approval.
        writeln!(std::io::stdout(), "{line}").ok();
    }

    pub fn report(self, event: &Event) {
        if let Event::Used(usage @ Usage { input_tokens, output_tokens, cost_usd }) = event {
            let mut used = json!(usage);
            used["event"] = "usage".into();
            let cost = cost_usd.map(|dollars| format!(", about ${dollars:.4}")).unwrap_or_default();
            self.print(&used, &format!("   Tokens so far: {input_tokens} in, {output_tokens} out{cost}"));
        }
        match event {
            Event::Saved(Ok((path, notes))) => {
                let notes: Vec<_> = notes.iter().map(Raw::expose).collect();
                let words = format!("   Saved as {}. {}", path.display(), notes.join(" "));
                self.print(
                    &json!({"event": "saved", "path": path.to_string_lossy(), "notes": notes}),
                    words.trim_end(),
                );
            }
            Event::Saved(Err(problem)) => {
                self.print(&json!({"event": "saved", "problem": problem.expose()}), problem.expose())
            }
            Event::Row(row) if row.status != RowStatus::Running => self.report_row(row),
            _ => {}
        }
        // The question still takes its line, so that a late "y" cannot answer the next one.
        if let Event::Withdrawn = event {
            self.print(
                &json!({"event": "withdrawn"}),
                "The page has gone, so that question no longer counts. Press Enter.",
            );
        }
        if let Event::Step { n, action, summary, rationale, problem, timings_ms, .. } = event {
            let step = json!({
                "event": "step", "n": n, "action": action, "timingsMs": timings_ms,
                "summary": summary, "rationale": rationale, "problem": problem,
            });
            let problem = problem.as_ref().map(|problem| format!(" ({problem})")).unwrap_or_default();
            self.print(&step, &format!("{n}. {summary}{problem}"));
        }
    }

    fn report_row(self, RowReport { number, count, status, note, results, .. }: &RowReport) {
        let results: BTreeMap<_, _> = results.iter().map(|(name, value)| (name, value.expose())).collect();
        let event = json!({"event": "row", "n": number, "of": count, "status": status, "note": note.expose(), "results": results});
        let brought: String = results.iter().map(|(name, value)| format!(" {name}: {value}.")).collect();
        self.print(&event, format!("Row {number} of {count}: {status}.{brought} {}", note.expose()).trim_end());
    }

    pub fn conclude(self, outcome: &Outcome) {
        let field = if outcome.status == Status::Done { "answer" } else { "reason" };
        let text = outcome.text.expose();
        self.print(&json!({ "event": "result", "status": outcome.status, field: text }), text);
    }

    /// Without its line ending. `None` at the end of input.
    async fn read_line() -> Option<Raw> {
        let line = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()).await.ok()??;
        Some(line.ok()?.trim_start_matches('\u{feff}').into())
    }
}

#[async_trait]
impl Approver for Terminal {
    async fn approve(&self, approval: Approval) -> Reply {
        let pairs = || approval.values.iter().map(|(label, value)| (label.expose(), value.expose()));
        let mut lines = vec![approval.reason.expose().to_owned()];
        lines.extend(pairs().map(|(label, value)| format!("  {label}: {value}")));
        lines.extend(approval.destination.iter().map(|destination| format!("  To: {destination}")));
        lines.extend(approval.warning.iter().map(|error| format!("  The page shows an error: {}", error.expose())));
        let reason = lines.join("\n");
        let values: Vec<_> = pairs().map(|(label, value)| json!({ "label": label, "value": value })).collect();
        // Scripts know two kinds: the gate's, and any other.
        let kind = if approval.kind == ApprovalKind::Send { ApprovalKind::Send } else { ApprovalKind::Action };
        let event = json!({
            "event": "approval", "kind": kind, "reason": reason, "values": values, "destination": approval.destination,
        });
        let ask = match approval.kind {
            ApprovalKind::Check => "[y/N]",
            ApprovalKind::YourTurn => "Go on? [y/N]",
            _ => "Approve? [y/N]",
        };
        self.print(&event, &format!("{reason}\n{ask}"));
        Self::read_line().await.is_some_and(|line| line.expose().trim().eq_ignore_ascii_case("y")).into()
    }

    async fn private_input(&self, prompt: Raw, _: Option<Raw>) -> Option<Raw> {
        self.print(&json!({ "event": "input", "prompt": prompt.expose() }), prompt.expose());
        Self::read_line().await.map(|line| Raw::from(line.expose().trim())).filter(|value| !value.is_empty())
    }

    async fn pick_file(&self, prompt: Raw) -> Option<PathBuf> {
        let prompt = format!("{}: type its path", prompt.expose());
        self.print(&json!({ "event": "input", "kind": "file", "prompt": prompt }), &prompt);
        std::path::absolute(Self::read_line().await?.expose().trim().trim_matches(['"', '\''])).ok()
    }
}
