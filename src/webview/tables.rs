//! Asks the frames of the last capture for their tables.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::join_all;

use super::orders::{FrameTables, ListControls, ReadTables};
use super::tab::Tab;
use crate::page::{ActionError, FrameId, Handle, Origin, TablesOfFrame};

const PATIENCE: Duration = Duration::from_secs(10);

fn frames(tab: &Tab) -> Vec<FrameId> {
    let mut children: Vec<_> = tab.parents.borrow().iter().map(|(frame, (_, key))| (*key, *frame)).collect();
    children.sort();
    tab.top().into_iter().chain(children.into_iter().map(|(_, frame)| frame)).collect()
}

pub async fn read(tab: &Tab, versions: &HashMap<FrameId, u64>) -> Vec<TablesOfFrame> {
    let read = async |frame| {
        let order = ReadTables { since: versions.get(&frame).copied() };
        let FrameTables { changes, origin, tables } = tab.call_within(PATIENCE, frame, order).await.ok()??;
        Some(TablesOfFrame { frame, version: changes, origin: Origin::of(origin.expose()), tables })
    };
    join_all(frames(tab).into_iter().map(read)).await.into_iter().flatten().collect()
}

pub async fn controls_named(tab: &Tab, name: &str, origin: &Origin) -> Result<Vec<(Handle, bool)>, ActionError> {
    let mut all = Vec::new();
    for frame in frames(tab) {
        let found = tab.call_within(PATIENCE, frame, ListControls { name: name.into() }).await?;
        if Origin::of(found.origin.expose()).as_str() == origin.as_str() {
            all.extend(found.controls.iter().map(|control| (Handle::Dom { frame, key: control.key }, control.enabled)));
        }
    }
    Ok(all)
}
