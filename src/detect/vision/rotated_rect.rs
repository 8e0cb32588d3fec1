//! A rectangle at any angle, and the pixels under it. Everything here is in the snapshot's own pixels.

use image::RgbImage;

use crate::page::Rect;

/// `u` runs along the text from its start, and `v` down across it.
#[derive(Clone, Copy, Debug)]
pub struct RotatedRect {
    pub origin: (f32, f32),
    /// The unit vector of `u`.
    pub along: (f32, f32),
    pub length: f32,
    pub height: f32,
}

impl From<Rect> for RotatedRect {
    fn from(rect: Rect) -> Self {
        Self { origin: (rect.x, rect.y), along: (1.0, 0.0), length: rect.width, height: rect.height }
    }
}

impl RotatedRect {
    pub fn point(self, u: f32, v: f32) -> (f32, f32) {
        let (cos, sin) = self.along;
        (self.origin.0 + u * cos - v * sin, self.origin.1 + u * sin + v * cos)
    }

    /// The inverse of `point`.
    pub fn local(self, (x, y): (f32, f32)) -> (f32, f32) {
        let ((cos, sin), dx, dy) = (self.along, x - self.origin.0, y - self.origin.1);
        (dx * cos + dy * sin, dy * cos - dx * sin)
    }

    pub fn corners(self) -> [(f32, f32); 4] {
        [(0.0, 0.0), (self.length, 0.0), (self.length, self.height), (0.0, self.height)].map(|(u, v)| self.point(u, v))
    }

    pub fn bounds(self) -> Rect {
        around(self.corners())
    }

    /// Where another frame lies in this one's coordinates.
    pub fn view_of(self, other: Self) -> Rect {
        around(other.corners().map(|corner| self.local(corner)))
    }

    /// The part that `rect` names in this frame's coordinates.
    pub fn part(self, rect: Rect) -> Self {
        Self { origin: self.point(rect.x, rect.y), length: rect.width, height: rect.height, ..self }
    }

    pub fn grown(self, along: f32, across: f32) -> Self {
        self.part(Rect::from_edges(-along, -across, self.length + along, self.height + across))
    }

    pub fn moved(self, dx: f32, dy: f32) -> Self {
        Self { origin: (self.origin.0 + dx, self.origin.1 + dy), ..self }
    }

    /// The same area, read a quarter turn clockwise.
    pub fn turned(self) -> Self {
        let along = (-self.along.1, self.along.0);
        Self { origin: self.point(self.length, 0.0), along, length: self.height, height: self.length }
    }

    pub fn flipped(self) -> Self {
        self.turned().turned()
    }

    /// The pixels under the frame, set upright at the given size. The picture's edge repeats beyond it.
    pub fn sample(self, picture: &RgbImage, width: u32, height: u32) -> RgbImage {
        let (step_u, step_v) = (self.length / width as f32, self.height / height as f32);
        // Shrinking averages several taps, or thin strokes would fall between them.
        let taps = (step_u.max(step_v).round() as usize).clamp(1, 6);
        let shares: Vec<_> = (0..taps).map(|tap| (tap as f32 + 0.5) / taps as f32).collect();
        let mut out = Vec::with_capacity(width as usize * height as usize * 3);
        for row in 0..height {
            for column in 0..width {
                let mut sum = [0; 3];
                for down in &shares {
                    for right in &shares {
                        let point = self.point((column as f32 + right) * step_u, (row as f32 + down) * step_v);
                        add_bilinear(picture, point, &mut sum);
                    }
                }
                let mean = if taps == 1 { sum } else { sum.map(|channel| channel / (taps * taps) as u32) };
                out.extend_from_slice(&[(mean[0] >> 16) as u8, (mean[1] >> 16) as u8, (mean[2] >> 16) as u8]);
            }
        }
        RgbImage::from_raw(width, height, out).expect("one pixel was pushed for each place")
    }
}

/// Adds the colour at a point, in 65536ths.
fn add_bilinear(picture: &RgbImage, (x, y): (f32, f32), sum: &mut [u32; 3]) {
    let (last_x, last_y) = (picture.width() as usize - 1, picture.height() as usize - 1);
    // The casts saturate at zero, which repeats the left and top edges.
    let (x, y) = (((x - 0.5) * 256.0 + 0.5) as usize, ((y - 0.5) * 256.0 + 0.5) as usize);
    let (right, down) = ((x & 255) as u32, (y & 255) as u32);
    let (x0, x1) = ((x >> 8).min(last_x) * 3, ((x >> 8) + 1).min(last_x) * 3);
    let (y0, y1) = ((y >> 8).min(last_y) * (last_x + 1) * 3, ((y >> 8) + 1).min(last_y) * (last_x + 1) * 3);
    let bytes = picture.as_raw().as_slice();
    for (channel, sum) in sum.iter_mut().enumerate() {
        let upper = bytes[y0 + x0 + channel] as u32 * (256 - right) + bytes[y0 + x1 + channel] as u32 * right;
        let lower = bytes[y1 + x0 + channel] as u32 * (256 - right) + bytes[y1 + x1 + channel] as u32 * right;
        *sum += upper * (256 - down) + lower * down;
    }
}

pub fn around(points: [(f32, f32); 4]) -> Rect {
    let [first, rest @ ..] = points.map(|(x, y)| Rect::new(x, y, 0.0, 0.0));
    rest.into_iter().fold(first, Rect::union)
}

/// The share of `rect` that lies in `cover`.
pub fn share_in(rect: Rect, cover: Rect) -> f32 {
    rect.intersection(cover).map_or(0.0, |common| common.area() / rect.area())
}

/// The whole pixels of a picture that a rectangle touches.
pub fn within(picture: &RgbImage, rect: Rect) -> Option<Rect> {
    let whole = Rect::from(rect.bbox().map(|side| side as f32));
    rect.area().is_finite().then_some(())?;
    whole.intersection(Rect::new(0.0, 0.0, picture.width() as f32, picture.height() as f32))
}

/// The bytes of each row of a rectangle of whole pixels inside the picture.
pub fn rows_of(picture: &RgbImage, rect: Rect) -> impl Iterator<Item = &[u8]> {
    let [x, y, width, height] = rect.bbox().map(|side| side as usize);
    let rows = picture.as_raw().chunks_exact(picture.width() as usize * 3);
    rows.skip(y).take(height).map(move |row| &row[x * 3..(x + width) * 3])
}

pub fn crop(picture: &RgbImage, rect: Rect) -> RgbImage {
    let bytes = rows_of(picture, rect).collect::<Vec<_>>().concat();
    RgbImage::from_raw(rect.width as u32, rect.height as u32, bytes).expect("the rectangle is of whole pixels")
}

/// Fills a rectangle with the colour of its corner.
pub fn erase(picture: &mut RgbImage, rect: Rect) {
    if let Some(rect) = within(picture, rect) {
        let [x, y, width, height] = rect.bbox().map(|side| side as u32);
        let ground = picture[(x, y)];
        (y..y + height).for_each(|y| (x..x + width).for_each(|x| picture[(x, y)] = ground));
    }
}

/// Writes a picture into three planes of `width` columns, in the blue, green, red order that all our models take.
/// `value` gets a plane's number and a byte.
pub fn write_planes(
    picture: &RgbImage,
    planes: &mut [f32],
    width: usize,
    corner: (usize, usize),
    value: fn(usize, f32) -> f32,
) {
    for (at, (plane, channel)) in planes.chunks_exact_mut(planes.len() / 3).zip([2, 1, 0]).enumerate() {
        let values: [f32; 256] = std::array::from_fn(|byte| value(at, byte as f32));
        let rows = picture.as_raw().chunks_exact(picture.width() as usize * 3);
        for (line, row) in plane.chunks_exact_mut(width).skip(corner.1).zip(rows) {
            for (place, pixel) in line[corner.0..].iter_mut().zip(row.chunks_exact(3)) {
                *place = values[pixel[channel] as usize];
            }
        }
    }
}
