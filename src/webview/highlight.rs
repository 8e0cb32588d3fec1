//! Outlines the targets of an approval, and follows them as the page scrolls.

use std::rc::Rc;
use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::orders::Outline;
use super::tab::Tab;
use super::tabs::Tabs;
use crate::engine::spawn;
use crate::page::{ActionError, Handle, Rect};

const REFRESH: Duration = Duration::from_millis(120);

/// The outlines stay until the result is dropped.
pub fn begin(tabs: Rc<Tabs>, targets: Vec<(Handle, Rect)>) -> DropGuard {
    let ended = CancellationToken::new();
    let guard = ended.clone().drop_guard();
    spawn(async move {
        let tab = tabs.worked();
        ended.run_until_cancelled(follow(&tab, &targets)).await;
        tab.view.show_outlines(Vec::new());
    });
    guard
}

async fn follow(tab: &Tab, targets: &[(Handle, Rect)]) {
    let mut reveal = true;
    while !targets.is_empty() {
        let mut rects = Vec::new();
        for &(handle, last_seen) in targets {
            rects.extend(locate(tab, handle, last_seen, std::mem::take(&mut reveal)).await);
        }
        rects.retain(|rect| rect.width > 0.0 && rect.height > 0.0);
        let scale = tab.pixels_per_css_pixel();
        let in_view = |rect: Rect| <[f32; 4]>::from(rect).map(|length| f64::from(length) * scale);
        tab.view.show_outlines(rects.into_iter().map(in_view).collect());
        sleep(REFRESH).await;
    }
}

async fn locate(tab: &Tab, handle: Handle, last_seen: Rect, reveal: bool) -> Result<Rect, ActionError> {
    let Handle::Dom { frame, key } = handle else { return Ok(last_seen) };
    tab.in_top_frame(frame, tab.call(frame, Outline { key, reveal }).await?).await
}
