//! A view's pixels.

use image::RgbImage;
use webkit2gtk::{SnapshotOptions, SnapshotRegion, WebView, WebViewExt};

pub async fn take(widget: &WebView) -> Option<RgbImage> {
    let surface = widget.snapshot_future(SnapshotRegion::Visible, SnapshotOptions::NONE).await.ok()?;
    let surface = gtk::cairo::ImageSurface::try_from(surface).ok()?;
    let mut pixels = RgbImage::new(surface.width().try_into().ok()?, surface.height().try_into().ok()?);
    let row_length = Some(3 * pixels.width() as usize).filter(|length| *length > 0)?;
    let copy = |bgra: &[u8]| {
        for (row, source) in pixels.chunks_exact_mut(row_length).zip(bgra.chunks(surface.stride() as usize)) {
            for (to, from) in row.as_chunks_mut::<3>().0.iter_mut().zip(source.as_chunks::<4>().0) {
                *to = [from[2], from[1], from[0]];
            }
        }
    };
    surface.with_data(copy).ok()?;
    Some(pixels)
}
