//! Asks frames for their tables, for a task or for the context menu.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::join_all;

use super::orders::{FrameTables, ListControls, PointedTable, ReadPointedTable, ReadTables};
use super::tab::Tab;
use super::tabs::Tabs;
use super::window_updates::ViewEvent;
use crate::page::{ActionError, FrameId, Handle, Origin, TablesOfFrame};
use crate::protocol::ExportFormat;

const PATIENCE: Duration = Duration::from_secs(10);

pub async fn read(tabs: &Tabs, versions: &HashMap<FrameId, u64>) -> Vec<TablesOfFrame> {
    let tab = tabs.worked();
    let read = async |frame| {
        let since = versions.get(&frame).copied();
        if let Some(document) = tabs.documents.in_frame(frame) {
            return document.tables(since);
        }
        let FrameTables { changes, origin, tables } =
            tab.call_within(PATIENCE, frame, ReadTables { since }).await.ok()??;
        Some(TablesOfFrame { frame, version: changes, origin: Origin::of(origin.expose()), tables })
    };
    join_all(tab.captured_frames().into_iter().map(read)).await.into_iter().flatten().collect()
}

pub async fn controls_named(tab: &Tab, name: &str, origin: &Origin) -> Result<Vec<(Handle, bool)>, ActionError> {
    let mut all = Vec::new();
    for frame in tab.captured_frames() {
        let found = tab.call_within(PATIENCE, frame, ListControls { name: name.into() }).await?;
        if Origin::of(found.origin.expose()).as_str() == origin.as_str() {
            all.extend(found.controls.iter().map(|control| (Handle::Dom { frame, key: control.key }, control.enabled)));
        }
    }
    Ok(all)
}

pub async fn export_pointed(tabs: Rc<Tabs>, frame: FrameId, format: ExportFormat) {
    let table = match tabs.front().call_within(PATIENCE, frame, ReadPointedTable {}).await {
        Ok(PointedTable::OfPage(table)) => Ok(table),
        Ok(PointedTable::OfDocument(key)) => {
            tabs.documents.in_frame(frame).and_then(|document| document.table(key)).ok_or(ActionError::Gone)
        }
        Err(error) => Err(error),
    };
    (tabs.tell)(ViewEvent::ExportWanted(table, format));
}
