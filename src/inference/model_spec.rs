//! The four networks: where their weights are, and what they take.

use std::path::PathBuf;

use ort::session::{Session, SessionOutputs};
use ort::value::TensorRef;

use super::{ModelStore, PartName};

static TAGGER: &[u8] = include_bytes!("../../models/tagger/tagger.onnx");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Network {
    Faces,
    TextDetection,
    TextRecognition,
    Tagger,
}

pub(super) enum Weights {
    File(PathBuf),
    BuiltIn(&'static [u8]),
}

pub enum ModelInput {
    /// A batch of planar pictures, and its shape.
    Pictures([usize; 4], Vec<f32>),
    /// One row of tokens.
    Tokens { ids: Vec<i64>, shapes: Vec<i64>, positions: Vec<i64> },
}

impl Network {
    pub(super) fn weights(self, store: &ModelStore) -> anyhow::Result<Weights> {
        let part = match self {
            Self::Faces => PartName::Faces,
            Self::TextDetection => PartName::TextDetection,
            Self::TextRecognition => PartName::TextRecognition,
            Self::Tagger => return Ok(Weights::BuiltIn(TAGGER)),
        };
        store.verified(part).map(Weights::File)
    }

    /// A made-up input of the usual size: a sheet of pictures, a card, a line, a full row of tokens.
    pub(super) fn sample(self) -> ModelInput {
        let strokes = |height: usize, width: usize, (ink, paper): (f32, f32)| {
            let is_ink =
                |y: usize, x: usize| (12..36).contains(&(y % 48)) && (x / 3 + y / 8 * (x / 17)).is_multiple_of(3);
            let pixels =
                (0..3 * height * width).map(|at| if is_ink(at / width % height, at % width) { ink } else { paper });
            ModelInput::Pictures([1, 3, height, width], pixels.collect())
        };
        match self {
            Self::Faces => strokes(640, 640, (0.0, 255.0)),
            Self::TextDetection => strokes(256, 416, (-1.0, 1.0)),
            Self::TextRecognition => strokes(48, 320, (-1.0, 1.0)),
            Self::Tagger => ModelInput::Tokens {
                ids: (0..128).map(|at| 1000 + 37 * at).collect(),
                shapes: vec![3; 128],
                positions: (0..128).collect(),
            },
        }
    }
}

impl ModelInput {
    /// The text detector's tiny weights make denormal numbers, which take an Intel core three times as long.
    pub(super) fn feed<'a>(&self, session: &'a mut Session) -> ort::Result<SessionOutputs<'a>> {
        // SAFETY: no Rust code in there computes with floats. The runtime's own threads are set the same way.
        unsafe { no_denormals::no_denormals(|| self.run(session)) }
    }

    fn run<'a>(&self, session: &'a mut Session) -> ort::Result<SessionOutputs<'a>> {
        match self {
            Self::Pictures(shape, planes) => {
                session.run(ort::inputs![TensorRef::from_array_view((*shape, &planes[..]))?])
            }
            Self::Tokens { ids, shapes, positions } => {
                let [ids, shapes, positions] =
                    [ids, shapes, positions].map(|row| TensorRef::from_array_view(([1, row.len()], &row[..])));
                session.run(ort::inputs!["ids" => ids?, "shapes" => shapes?, "positions" => positions?])
            }
        }
    }
}
