//! Checks on a page of our own that a snapshot's pixels lie where the DOM says, since masks are placed by its word.

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use image::{Rgb, RgbImage};
use tokio::sync::Mutex;

use super::capture::capture;
use super::tabs::Tabs;
use crate::engine::{Offscreen, ScaleKey, spawn};
use crate::page::{AlignmentError, CaptureRange, RawPage, Rect, Snapshot};

const PAGE: &str = include_str!("../../assets/checks/alignment.html");
/// How far a mask reaches beyond its rectangle, in CSS pixels.
const MASK_MARGIN: f32 = 1.0;

/// What has been measured on this desktop. A check that could not be made is tried again.
#[derive(Default)]
pub struct Alignment(Mutex<Vec<(ScaleKey, Offset)>>);

/// The largest distance between an edge in the snapshot and the same edge in the DOM.
#[derive(Clone, Copy)]
pub struct Offset {
    pub pixels: f32,
    /// Pixels for each CSS pixel.
    pub scale: f32,
}

impl Offset {
    /// A mask's edges are rounded outwards to whole pixels.
    fn is_covered(self) -> bool {
        self.pixels < MASK_MARGIN * self.scale + 1.0
    }
}

impl Alignment {
    /// Starts the check for the tab in front, so that a later step need not wait for it.
    pub fn prepare(self: &Rc<Self>, tabs: &Rc<Tabs>) {
        let (alignment, tabs) = (self.clone(), tabs.clone());
        spawn(async move {
            // Of several zooms in quick succession, only the last is worth measuring.
            drop(alignment.0.lock().await);
            alignment.verify(&tabs).await.ok();
        });
    }

    /// For the tab in front, as it is magnified now.
    pub async fn verify(&self, tabs: &Tabs) -> Result<Offset, AlignmentError> {
        let scale_key = tabs.worked().view.scale_key();
        let mut measured = self.0.lock().await;
        let offset = match measured.iter().find(|(key, _)| *key == scale_key) {
            Some((_, offset)) => *offset,
            None => {
                let offset = measure(tabs, scale_key).await.ok_or(AlignmentError::Unchecked)?;
                measured.push((scale_key, offset));
                offset
            }
        };
        if offset.is_covered() {
            return Ok(offset);
        }
        Err(AlignmentError::Off { count: offset.pixels.round() as u32 })
    }
}

/// The page is captured just as a user's is, in a view of the same window, size and zoom.
async fn measure(tabs: &Tabs, scale_key: ScaleKey) -> Option<Offset> {
    let Offscreen { host: _host, container, session } = tabs.worked().view.offscreen_beside()?;
    let own = Tabs::new(container, super::site_session::SiteSession::new(session), Rc::new(drop));
    let tab = own.front();
    tab.set_zoom(scale_key.zoom);
    tab.load_url(&format!("data:text/html;base64,{}", BASE64_STANDARD.encode(PAGE)));
    let page = capture(&own, CaptureRange::Near, &[]).await.ok()?;
    // The window may have gone to another monitor meanwhile.
    offset_in(&page).filter(|_| tab.view.scale_key() == scale_key)
}

fn offset_in(page: &RawPage) -> Option<Offset> {
    let Snapshot { pixels, scale } = page.snapshot.as_ref()?;
    let words: Vec<_> = page.lines.iter().flat_map(|line| &line.words).map(|word| word.rect.scaled(*scale)).collect();
    let (width, height) = (pixels.width() / 2, pixels.height() / 2);
    let mut farthest = 0f32;
    for (x, y) in [(0, 0), (width, 0), (0, height), (width, height)] {
        let painted = magenta_box(pixels, [x, y, width, height])?;
        farthest = farthest.max(words.iter().map(|word| distance(*word, painted)).reduce(f32::min)?);
    }
    Some(Offset { pixels: farthest, scale: *scale })
}

fn magenta_box(pixels: &RgbImage, [left, top, width, height]: [u32; 4]) -> Option<Rect> {
    let is_magenta = |&Rgb([red, green, blue]): &Rgb<u8>| red.min(blue).saturating_sub(green) > 127;
    let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    let painted = places.filter(|&(x, y)| is_magenta(pixels.get_pixel(x, y)));
    painted.map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0)).reduce(Rect::union)
}

fn distance(a: Rect, b: Rect) -> f32 {
    [a.x - b.x, a.y - b.y, a.right() - b.right(), a.bottom() - b.bottom()].into_iter().map(f32::abs).fold(0.0, f32::max)
}
