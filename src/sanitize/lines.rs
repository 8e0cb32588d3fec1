//! What must be hidden in each of the page's lines.

use super::echo::TextSpot;
use super::replacement::{Replacement, Replacements};
use super::scanned_text::ScannedText;
use super::vault::Vault;
use crate::detect::{Findings, LineGroup};
use crate::page::RawPage;

pub struct PageLines<'a> {
    page: &'a RawPage,
    findings: &'a Findings,
    /// None for a text of the user's own, which repeats nothing of the planner's.
    spots: Vec<TextSpot>,
}

impl<'a> PageLines<'a> {
    pub fn new(page: &'a RawPage, findings: &'a Findings, vault: &mut Vault) -> Self {
        Self { page, findings, spots: vault.echoes.spots_of_lines(page) }
    }

    pub fn of_users_file(page: &'a RawPage, findings: &'a Findings) -> Self {
        Self { page, findings, spots: Vec::new() }
    }

    pub fn texts(&self) -> impl Iterator<Item = ScannedText<'a>> {
        let runs = self.findings.runs.iter().map(|run| self.of_run(run));
        runs.chain((0..self.page.lines.len()).map(|line| self.of_line(line)))
    }

    /// A value that reaches over several lines leaves a mark in each.
    pub fn marks(&self, vault: &mut Vault) -> Vec<Replacements> {
        let mut settled = vec![Vec::new(); self.page.lines.len()];
        for run in &self.findings.runs {
            for mark in vault.replacements_where(self.of_run(run), |range| run.pieces(range).len() > 1).hidden {
                for piece in run.pieces(&mark.range) {
                    settled[piece.line].push(Replacement { range: piece.range, ..mark });
                }
            }
        }
        settled.into_iter().enumerate().map(|(line, settled)| vault.replacements(self.of_line(line), settled)).collect()
    }

    fn of_line(&self, line: usize) -> ScannedText<'a> {
        let (text, origin) = (self.page.lines[line].text.expose(), &self.page.lines[line].origin);
        let (spans, caption) = (&self.findings.lines[line], self.findings.captions[line].expose());
        ScannedText { text, spans, origin, caption, spot: self.spots.get(line).copied() }
    }

    fn of_run(&self, run: &'a LineGroup) -> ScannedText<'a> {
        ScannedText { text: run.text.expose(), spans: &run.spans, ..self.of_line(run.first_line()) }
    }
}
