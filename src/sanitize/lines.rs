//! What must be hidden in each of the page's lines.

use super::marks::{Found, Mark};
use super::vault::Vault;
use crate::detect::{Findings, Run};
use crate::page::RawPage;

pub fn texts<'a>(page: &'a RawPage, findings: &'a Findings) -> impl Iterator<Item = Found<'a>> {
    let runs = findings.runs.iter().map(|run| of_run(page, findings, run));
    runs.chain((0..page.lines.len()).map(|line| of_line(page, findings, line)))
}

/// A value that reaches over several lines leaves a mark in each.
pub fn marks(page: &RawPage, findings: &Findings, vault: &mut Vault) -> Vec<Vec<Mark>> {
    let mut settled = vec![Vec::new(); page.lines.len()];
    for run in &findings.runs {
        for mark in vault.marks_where(of_run(page, findings, run), |range| run.pieces(range).len() > 1) {
            for piece in run.pieces(&mark.range) {
                settled[piece.line].push(Mark { range: piece.range, ..mark });
            }
        }
    }
    settled.into_iter().enumerate().map(|(line, settled)| vault.marks(of_line(page, findings, line), settled)).collect()
}

fn of_line<'a>(page: &'a RawPage, findings: &'a Findings, line: usize) -> Found<'a> {
    let (text, origin) = (page.lines[line].text.expose(), &page.lines[line].origin);
    Found { text, spans: &findings.lines[line], origin, caption: findings.captions[line].expose() }
}

fn of_run<'a>(page: &'a RawPage, findings: &'a Findings, run: &'a Run) -> Found<'a> {
    Found { text: run.text.expose(), spans: &run.spans, ..of_line(page, findings, run.first_line()) }
}
