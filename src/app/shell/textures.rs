//! Keeps the map's textures in step with its texels, sending only what changed, a little each frame.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::Size;
use macroquad::miniquad::{TextureAccess, TextureParams, TextureSource};
use macroquad::prelude::*;

use super::texels::{Bitmap, Texels};

/// Rows that are compared and sent together.
const BAND: usize = 16;
/// How long a frame may spend on that.
const BUDGET: Duration = Duration::from_millis(12);

pub fn upload(bitmap: &Bitmap, filter: FilterMode) -> Texture2D {
    let texture = Texture2D::from_rgba8(
        bitmap.size.width as u16,
        bitmap.size.height as u16,
        bitmap.texels.as_flattened(),
    );
    texture.set_filter(filter);
    texture
}

struct Mirrored {
    texture: Texture2D,
    /// What the texture holds, in the rows before `known`.
    copy: Bitmap,
    known: usize,
    /// Rows that may be out of date.
    stale: Range<usize>,
}

#[derive(Default)]
pub struct MapTextures {
    /// In the order of [`Texels::bitmaps`].
    all: Vec<Mirrored>,
    /// The bytes sent so far.
    pub sent: usize,
}

impl MapTextures {
    /// Notes that the tiles of these rows may have changed, or with `None` all of them.
    pub fn invalidate(&mut self, texels: &Texels, rows: Option<Range<usize>>) {
        if !self.all.iter().map(|own| own.copy.size).eq(texels.bitmaps().map(|bitmap| bitmap.size))
        {
            self.all
                .drain(..)
                .for_each(|own| backend().delete_texture(own.texture.raw_miniquad_id()));
            self.all.extend(texels.bitmaps().map(|bitmap| Mirrored::new(bitmap.size)));
        }
        for (index, own) in self.all.iter_mut().enumerate() {
            let (halvings, height) = (index.saturating_sub(1), own.copy.size.height);
            let rows = rows.as_ref().map_or(0..height, |rows| {
                rows.start >> halvings..((rows.end >> halvings) + 1).min(height)
            });
            own.stale = if own.stale.is_empty() {
                rows
            } else {
                own.stale.start.min(rows.start)..own.stale.end.max(rows.end)
            };
        }
    }

    pub fn is_current(&self) -> bool {
        self.all.iter().all(|own| own.stale.is_empty())
    }

    /// Sends changes until none is left or the frame's time is used up.
    pub fn send(&mut self, texels: &Texels) {
        let start = Instant::now();
        for (own, bitmap) in self.all.iter_mut().zip(texels.bitmaps()) {
            while !own.stale.is_empty() && start.elapsed() < BUDGET {
                self.sent += own.send_band(bitmap);
            }
        }
    }

    pub fn tiles(&self) -> Texture2D {
        self.all[0].texture.clone()
    }

    pub fn looks(&self, level: usize) -> Texture2D {
        self.all[1 + level].texture.clone()
    }
}

impl Mirrored {
    fn new(size: Size) -> Self {
        // Macroquad's own constructors would first upload a whole image of nothing.
        let (width, height, filter) = (size.width as u32, size.height as u32, FilterMode::Nearest);
        let params = TextureParams {
            width,
            height,
            min_filter: filter,
            mag_filter: filter,
            ..Default::default()
        };
        let texture = Texture2D::from_miniquad_texture(backend().new_texture(
            TextureAccess::Static,
            TextureSource::Empty,
            params,
        ));
        Self { texture, copy: Bitmap::new(size), known: 0, stale: 0..size.height }
    }

    /// Returns the number of bytes sent.
    fn send_band(&mut self, bitmap: &Bitmap) -> usize {
        let (rows, width) =
            (self.stale.start..self.stale.end.min(self.stale.start + BAND), bitmap.size.width);
        let changed = |y: usize| {
            let pairs = || bitmap.row(y).iter().zip(self.copy.row(y));
            match y < self.known {
                true if bitmap.row(y) == self.copy.row(y) => None,
                true => Some(
                    pairs().position(|(a, b)| a != b)?..pairs().rposition(|(a, b)| a != b)? + 1,
                ),
                false => Some(0..width),
            }
        };
        let columns =
            rows.clone().filter_map(changed).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        (self.stale.start, self.known) = (rows.end, self.known.max(rows.end));
        let Some(columns) = columns else { return 0 };
        let mut bytes = Vec::with_capacity(rows.len() * columns.len() * 4);
        for y in rows.clone() {
            let texels = &bitmap.row(y)[columns.clone()];
            self.copy.texels[y * width..][columns.clone()].copy_from_slice(texels);
            bytes.extend_from_slice(texels.as_flattened());
        }
        let part = Image { bytes, width: columns.len() as u16, height: rows.len() as u16 };
        self.texture.update_part(
            &part,
            columns.start as i32,
            rows.start as i32,
            part.width.into(),
            part.height.into(),
        );
        part.bytes.len()
    }
}

#[expect(unsafe_code, reason = "macroquad has no safe way to its backend")]
fn backend() -> &'static mut dyn macroquad::miniquad::RenderingBackend {
    // SAFETY: each caller makes one call on it, on the UI thread, while macroquad is not using it.
    unsafe { get_internal_gl() }.quad_context
}
