//! Text that the viewport's edge cuts through. A person can still make it out where the models no longer do.

use super::legibility::RecognisedLine;
use super::ocr::OcrLine;
use crate::page::{RawPage, Rect, Snapshot};

/// In CSS pixels. With more than this showing, the detector finds a line.
const BAND: f32 = 12.0;

/// The edges beyond which the page goes on, each a pixel thick.
pub struct ViewportEdges {
    edges: Vec<Rect>,
    band: f32,
}

impl ViewportEdges {
    pub fn of(page: &RawPage, Snapshot { pixels, scale }: &Snapshot) -> Self {
        let edge = |y| Rect::new(0.0, y, pixels.width() as f32, 1.0);
        let sides = [(page.viewport.above, 0.0), (page.viewport.below, pixels.height() as f32 - 1.0)];
        let edges = sides.into_iter().filter(|(beyond, _)| *beyond > 0).map(|(_, y)| edge(y));
        Self { edges: edges.collect(), band: BAND * scale }
    }

    /// Half a line is misread too easily to be judged by its letters.
    pub fn distrust(&self, lines: &mut [OcrLine]) {
        for (frame, reading) in lines {
            if self.edges.iter().any(|edge| edge.intersection(frame.bounds()).is_some()) {
                *reading = RecognisedLine::unread(frame.length);
            }
        }
    }

    /// The strip of each cut area in which a line could go unnoticed.
    pub fn bands(&self, areas: &[Rect]) -> Vec<Rect> {
        let of_edge = |edge: &Rect| {
            let cut = areas.iter().filter(|area| area.intersection(*edge).is_some());
            cut.filter_map(|area| area.intersection(edge.grown(self.band))).collect::<Vec<_>>()
        };
        self.edges.iter().flat_map(of_edge).collect()
    }
}
