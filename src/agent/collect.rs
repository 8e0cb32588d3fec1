//! `collect`, which turns a table's pages with no request. Each click passes the guard.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::execution::{ActionReport, ActionResult, NotExecuted};
use super::local_page::LocalPage;
use super::step_problem::NotDone;
use super::{OrFinish, Task, lock};
use crate::guard::Mode;
use crate::page::{ActionError, Examined, Handle, Origin, RawPage, RawTable};
use crate::protocol::{Action, Direction, Proposal};
use crate::routine::Done;
use crate::sanitize::{ElementTarget, Targets};
use crate::tables::Collection;

/// Clicks, or screens.
const MOST_PAGES: usize = 2_000;
/// More controls of one name belong to the rows.
const MOST_PAGERS: usize = 4;
/// At a page that has brought nothing yet. Each lasts a second at most.
const MOST_WAITS: usize = 3;

/// The table that is being collected.
struct Wanted<'a> {
    first: &'a RawTable,
    origin: &'a Origin,
    collection: Collection,
}

impl Task {
    pub(super) async fn collect(
        &mut self,
        proposal: &Proposal,
        source: &str,
        id: &str,
        page: &LocalPage,
    ) -> ActionResult {
        let Some((first, origin)) = self.tables.as_read(source) else {
            return Ok(ActionReport::failure(NotDone::NoSuchTable));
        };
        let control = self.agent.page.examine(Some(page.targets.0[id].node.handle)).await?;
        let scrolls = !matches!(control.info.role.as_str(), "link" | "button" | "tab" | "menuitem");
        lock(&self.shared.trail).did(Done::new(proposal.action.clone(), vec![control.clone()]));
        let mut wanted = Wanted { first: &first, origin: &origin, collection: Collection::new(&first, scrolls) };
        // What the task holds may be an earlier collection.
        let Some(shown) = self.read_table(&wanted).await?.1 else {
            return Ok(ActionReport::failure(NotDone::TableGone));
        };
        wanted.collection = Collection::new(&shown, scrolls);
        // If the task is stopped meanwhile, the table says that it lacks rows.
        self.tables.keep_collected(source, &wanted.collection, false);
        let ended = match scrolls {
            true => self.scroll_through(&mut wanted, id, page).await,
            false => self.click_through(&mut wanted, proposal, (id, &control), page).await,
        };
        self.tables.keep_collected(source, &wanted.collection, ended.as_ref().is_ok_and(ActionReport::is_ok));
        ended
    }

    async fn click_through(
        &mut self,
        wanted: &mut Wanted<'_>,
        proposal: &Proposal,
        (id, control): (&str, &Examined),
        first_page: &LocalPage,
    ) -> ActionResult {
        // The control is known again by its place among those of its name, so that no namesake is clicked in its stead.
        let at_first = self.agent.page.controls_like(control).await?;
        let place =
            at_first.iter().position(|(handle, _)| *handle == control.handle).or((at_first.len() == 1).then_some(0));
        let Some(place) = place.filter(|_| at_first.len() <= MOST_PAGERS) else {
            return Ok(ActionReport::failure(NotDone::NotAPager));
        };
        let mut report = self.act_on_page(proposal, first_page, self.live_settings().mode).await?;
        let click = Action::Collect { source: String::new(), target_id: id.into() }.into();
        for _ in 0..MOST_PAGES {
            if !report.is_ok() {
                return Ok(report);
            }
            let page = match self.read_next_rows(wanted).await? {
                (_, None) => return Ok(ActionReport::failure(NotDone::TableGone)),
                (_, Some(false)) => return Ok(ActionReport::DONE),
                (_, Some(true)) if wanted.collection.is_full() => break,
                (page, Some(true)) => page,
            };
            let mut controls = self.agent.page.controls_like(control).await?;
            if controls.len() != at_first.len() || !controls[place].1 {
                // It may be off only while the page loads.
                self.agent.page.wait_for_change().await;
                controls = self.agent.page.controls_like(control).await?;
            }
            let handle = match controls.len().cmp(&at_first.len()) {
                Ordering::Equal if controls[place].1 => controls[place].0,
                Ordering::Equal | Ordering::Less => return Ok(ActionReport::DONE),
                Ordering::Greater => return Err(ActionError::Gone.into()),
            };
            // The user has agreed to the whole of it, so only a consequential click asks again.
            report = self.act_on_page(&click, &with_target(page, first_page, id, handle), Mode::Trusted).await?;
        }
        Ok(ActionReport::failure(NotDone::TooManyRows))
    }

    async fn scroll_through(&mut self, wanted: &mut Wanted<'_>, id: &str, page: &LocalPage) -> ActionResult {
        for _ in 0..MOST_PAGES {
            if !self.scroll(Direction::Up, id, page).await? {
                break;
            }
        }
        let Some(top) = self.read_table(wanted).await?.1 else { return Ok(ActionReport::failure(NotDone::TableGone)) };
        wanted.collection = Collection::new(&top, true);
        for _ in 0..MOST_PAGES {
            let has_moved = self.scroll(Direction::Down, id, page).await?;
            // At its end, a list may be fetching more.
            let is_new = match has_moved {
                true => self.read_table(wanted).await?.1.map(|table| wanted.collection.add(&table)),
                false => self.read_next_rows(wanted).await?.1,
            };
            match is_new {
                None => return Ok(ActionReport::failure(NotDone::TableGone)),
                Some(false) if !has_moved => return Ok(ActionReport::DONE),
                _ if wanted.collection.is_full() => break,
                _ => {}
            }
        }
        Ok(ActionReport::failure(NotDone::TooManyRows))
    }

    /// Says no at the end.
    async fn scroll(&mut self, direction: Direction, id: &str, page: &LocalPage) -> Result<bool, NotExecuted> {
        match self.scroll_within(direction, id, page).await? {
            None => Ok(true),
            Some(ActionError::AtEnd) => Ok(false),
            Some(error) => Err(error.into()),
        }
    }

    /// Says whether there were new rows, or nothing where the table has gone.
    async fn read_next_rows(&mut self, wanted: &mut Wanted<'_>) -> OrFinish<(RawPage, Option<bool>)> {
        let mut waits = 0;
        loop {
            let (page, table) = self.read_table(wanted).await?;
            let is_new = table.map(|table| wanted.collection.add(&table));
            if is_new == Some(true) || waits == MOST_WAITS {
                return Ok((page, is_new));
            }
            waits += 1;
            self.agent.page.wait_for_change().await;
        }
    }

    /// Of several with the same headings, the one in the same place or under the same title.
    async fn read_table(&mut self, wanted: &Wanted<'_>) -> OrFinish<(RawPage, Option<RawTable>)> {
        let page = self.capture().await?;
        let frames = self.agent.page.tables(HashMap::new()).await;
        let tables = frames
            .into_iter()
            .filter(|frame| frame.origin.as_str() == wanted.origin.as_str())
            .flat_map(|frame| frame.tables);
        let alike = tables.filter(|table| table.headings == wanted.first.headings);
        Ok((page, alike.min_by_key(|table| (table.title != wanted.first.title, table.key != wanted.first.key))))
    }
}

/// A later page, on which the planner's id stands for the control that was found again.
fn with_target(page: RawPage, first: &LocalPage, id: &str, handle: Handle) -> LocalPage {
    let mut target: ElementTarget = first.targets.0[id].clone();
    target.node.handle = handle;
    LocalPage::of(&page, first.user_rules.clone()).with_targets(Targets([(id.to_owned(), target)].into()))
}
