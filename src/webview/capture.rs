//! Read, snapshot, verify.

use std::rc::Rc;

use futures_util::future::join_all;
use image::{Rgb, RgbImage};

use super::frame_content::{FrameContent, Placement};
use super::orders::{ReadFrame, ReadOutline, VerifyFrame};
use super::page_settling::{SettledPage, Settling};
use super::subframes::{FRAME_PATIENCE, Subframes, read_children};
use super::tab::Tab;
use super::tabs::Tabs;
use crate::page::{
    ActionError, Anchor, BrowserError, CaptureRange, FrameId, MarkScope, Origin, Raw, RawPage, RawTab, ReadFault, Rect,
    Region, RegionKind, Snapshot, UserMark,
};

const MOST_ATTEMPTS: u32 = 12;
const SCROLLBAR_COLOUR: Rgb<u8> = Rgb([221; 3]);

pub async fn capture(tabs: &Tabs, reach: CaptureRange, user_marks: &[UserMark]) -> Result<RawPage, BrowserError> {
    let front = tabs.worked();
    // A view that has loaded nothing has no document for our script to run in.
    if front.view.url().is_empty() && front.load.borrow().failure.is_none() && tabs.in_reach().len() == 1 {
        front.load_url("about:blank");
    }
    let mut settling = Settling::new();
    for attempt in 1..=MOST_ATTEMPTS {
        let mut settled = settling.wait(tabs).await?;
        let documents = tabs.documents.captured_in(&settled.tab);
        if !documents.is_empty() {
            join_all(documents.iter().map(|document| document.prepare(&settled.tab, reach))).await;
            settled.take_changes_so_far().await;
        }
        let mut page = match attempt_capture(&settled, reach, user_marks, tabs.in_reach().len() == 1).await {
            Ok(page) => page,
            Err(ActionError::Gone) => continue,
            Err(error) => return Err(unread(error)),
        };
        let tab = &settled.tab;
        let disturbed = settled.was_disturbed().await || !page.unstable.is_empty();
        if tabs.worked().id != tab.id || tab.top() != Some(settled.top) {
            continue;
        }
        // Only a reading shows which frames there are.
        let shown = tabs.documents.captured_in(tab);
        if shown.iter().any(|one| !documents.iter().any(|prepared| Rc::ptr_eq(one, prepared)))
            && attempt < MOST_ATTEMPTS
        {
            continue;
        }
        (page.shows_document, page.lock) =
            (shown.iter().any(|document| document.is_open()), shown.iter().find_map(|document| document.lock()));
        if (disturbed || page.snapshot.is_none()) && attempt < MOST_ATTEMPTS && settling.has_patience(tab) {
            continue;
        }
        tab.unstable.set(disturbed.then_some(settled.top));
        tab.last_snapshot.replace(tabs.interceptor.is_intercepting().then(|| page.snapshot.clone()).flatten());
        page.tabs = tabs_in_reach(tabs);
        return Ok(page);
    }
    Err(BrowserError::Unreadable(ReadFault::KeepsReloading))
}

/// Reads without a snapshot, so there is nothing to verify.
pub async fn outline(tabs: &Tabs) -> Result<RawPage, BrowserError> {
    let mut settling = Settling::new();
    for _ in 0..MOST_ATTEMPTS {
        let SettledPage { tab, top, .. } = settling.wait(tabs).await?;
        let content = match tab.call(top, ReadOutline {}).await {
            Ok(content) => content,
            Err(ActionError::Gone) => continue,
            Err(error) => return Err(unread(error)),
        };
        let mut page = page_of(&tab, top, &content);
        let mut children = read_children(&tab, top, &content).await;
        tab.parents.replace(children.iter().map(|(element, (frame, _))| (*frame, *element)).collect());
        // A child frame holds its animations until it is asked.
        for (frame, _) in children.values() {
            tab.frames.send(*frame, &VerifyFrame {});
        }
        assemble(&mut page, content, (top, Placement::TOP), &mut children, &mut Vec::new());
        return Ok(RawPage { tabs: tabs_in_reach(tabs), ..page });
    }
    Err(BrowserError::Unreadable(ReadFault::KeepsReloading))
}

fn unread(error: ActionError) -> BrowserError {
    match error {
        ActionError::Silent => BrowserError::Unresponsive,
        ActionError::TooLarge => BrowserError::TooLarge,
        _ => BrowserError::Unreadable(ReadFault::Malformed),
    }
}

fn tabs_in_reach(tabs: &Tabs) -> Vec<RawTab> {
    let describe = |tab: &Rc<Tab>| {
        let (title, origin) = (tab.view.title().into(), Origin::of(&tab.view.url()));
        RawTab { id: tab.id, title, origin, active: tab.id == tabs.worked().id }
    };
    tabs.in_reach().iter().map(describe).collect()
}

/// Without its lines and nodes.
fn page_of(tab: &Tab, top: FrameId, content: &FrameContent) -> RawPage {
    tab.note_css_width(content.viewport.width);
    RawPage {
        url: content.url.clone(),
        top_frame: top,
        title: content.title.clone(),
        signs_out: content.signs_out,
        origin: Origin::of(content.origin.expose()),
        viewport: content.viewport,
        ..RawPage::default()
    }
}

/// The anchors of the marks on this page, each with whether it was made here. No other site's reach its process.
fn anchors_at<'a>(address: &str, user_marks: &'a [UserMark]) -> (Vec<&'a Anchor>, Vec<bool>) {
    let here = user_marks.iter().filter(|user_mark| user_mark.scope.holds(address));
    here.flat_map(|user_mark| {
        user_mark.anchors.iter().map(|anchor| (anchor, matches!(user_mark.scope, MarkScope::Page(_))))
    })
    .unzip()
}

async fn attempt_capture(
    settled: &SettledPage,
    reach: CaptureRange,
    user_marks: &[UserMark],
    only_tab: bool,
) -> Result<RawPage, ActionError> {
    let SettledPage { tab, top, .. } = settled;
    let (anchors, expected) = anchors_at(&tab.view.url(), user_marks);
    let order = ReadFrame {
        area: None,
        screens_below: reach.screens_below(),
        anchors: anchors.iter().copied().cloned().collect(),
    };
    let content = tab.call(*top, order).await?;
    if anchors_at(content.url.expose(), user_marks).0 != anchors {
        return Err(ActionError::Gone);
    }
    let mut page = page_of(tab, *top, &content);
    page.marked.lost = expected.iter().zip(&content.anchors_found).any(|(expected, found)| *expected && !found);
    // Among several tabs, only being visible proves that a frame belongs to the one in the picture.
    let mut verified = only_tab || tab.view.has_own_channel() || !content.hidden;
    let mut children = if verified { read_children(tab, *top, &content).await } else { Subframes::new() };
    tab.parents.replace(children.iter().map(|(element, (frame, _))| (*frame, *element)).collect());
    let pixels = tab.snapshot().await;

    let whole = Rect::new(0.0, 0.0, page.viewport.width as f32, page.viewport.height as f32);
    let without_scrollbars = content.without_scrollbars;
    let mut placed = vec![(*top, Placement::TOP, whole)];
    assemble(&mut page, content, (*top, Placement::TOP), &mut children, &mut placed);
    let checks = placed.iter().map(|(frame, ..)| tab.call_within(4 * FRAME_PATIENCE, *frame, VerifyFrame {}));
    for (check, (frame, place, shown)) in join_all(checks).await.into_iter().zip(&placed) {
        match check {
            Ok(Some(areas)) => {
                page.unstable.extend(areas.into_iter().filter_map(|area| place.apply(area).intersection(*shown)))
            }
            _ if frame == top => verified = false,
            _ => page.unstable.push(*shown),
        }
    }
    page.snapshot = pixels.filter(|_| verified).and_then(|pixels| fitted(pixels, whole, without_scrollbars));
    Ok(page)
}

/// Zoom and the screen's scale factor both enlarge the picture, but they must do so evenly. An engine may leave out
/// scrollbars that take up room, and their place is filled in.
fn fitted(pixels: RgbImage, whole: Rect, without_scrollbars: Option<(f32, f32)>) -> Option<Snapshot> {
    let (scale, mismatch) = (without_scrollbars.into_iter().chain([(whole.width, whole.height)]))
        .map(|(width, height)| (pixels.width() as f32 / width, height))
        .map(|(scale, height)| (scale, (pixels.height() as f32 / scale - height).abs()))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    let [width, height] = [whole.width, whole.height].map(|side| (side * scale).round() as u32);
    match mismatch {
        0.0..=2.0 if width <= pixels.width() + 1 && height <= pixels.height() + 1 => Some(Snapshot { pixels, scale }),
        0.0..=2.0 => {
            let mut padded = RgbImage::from_pixel(width, height, SCROLLBAR_COLOUR);
            image::imageops::replace(&mut padded, &pixels, 0, 0);
            Some(Snapshot { pixels: padded, scale })
        }
        _ => None,
    }
}

fn assemble(
    page: &mut RawPage,
    content: FrameContent,
    (frame, place): (FrameId, Placement),
    children: &mut Subframes,
    placed: &mut Vec<(FrameId, Placement, Rect)>,
) {
    content.add_to(page, frame, place, |page, key, child| {
        let shown = place.apply(child.seen);
        if let Some((id, content)) = children.remove(&(frame, key)) {
            placed.push((id, place.of_child(child), shown));
            assemble(page, content, (id, place.of_child(child)), children, placed);
        } else if shown.width > 0.0 && shown.height > 0.0 {
            page.regions.push(Region {
                kind: RegionKind::Frame,
                rect: shown,
                label: Raw::default(),
                origin: Origin::default(),
            });
        }
    });
}
