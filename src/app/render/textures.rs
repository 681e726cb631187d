//! Keeps the map's textures in step with its texels, sending only what changed, a little each frame.

use std::collections::VecDeque;

use crate::{Area, Size};
use macroquad::miniquad::{TextureAccess, TextureParams, TextureSource};
use macroquad::prelude::*;

use super::bitmap::{Bitmap, halved};
use super::texels::Texels;

/// Rows that are compared and sent together.
const BAND: i32 = 16;
/// How long a frame may spend on that, in seconds.
const BUDGET: f64 = 0.012;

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
    /// What may be out of date, in the order to send it.
    stale: VecDeque<Area>,
}

#[derive(Default)]
pub struct MapTextures {
    /// In the order of [`Texels::bitmaps`].
    all: Vec<Mirrored>,
    /// The bytes sent so far.
    pub sent: usize,
}

impl MapTextures {
    pub fn invalidate_all(&mut self, texels: &Texels) {
        let sizes = || texels.bitmaps().map(|bitmap| bitmap.size);
        if !self.all.iter().map(|own| own.copy.size).eq(sizes()) {
            for own in self.all.drain(..) {
                backend().delete_texture(own.texture.raw_miniquad_id());
            }
            self.all.extend(sizes().map(Mirrored::new));
        }
        for own in &mut self.all {
            own.stale = [own.copy.size.area()].into();
        }
    }

    /// Notes that [`Texels::update`] was called with each of `areas`.
    pub fn invalidate(&mut self, areas: &[Area]) {
        for (index, own) in self.all.iter_mut().enumerate() {
            let halvings = index.saturating_sub(Texels::FIRST_LOOK);
            for area in areas {
                let area = (0..halvings).fold(area.grown(1), |area, _| halved(area));
                own.stale.push_back(area.within(own.copy.size.area()));
            }
        }
    }

    pub fn is_current(&self) -> bool {
        self.all.iter().all(|own| own.stale.is_empty())
    }

    /// Sends changes until none is left or the frame's time is used up.
    pub fn send(&mut self, texels: &Texels) {
        let start = get_time();
        for (own, bitmap) in self.all.iter_mut().zip(texels.bitmaps()) {
            while get_time() - start < BUDGET
                && let Some(band) = own.next_band()
            {
                self.sent += own.send_band(bitmap, band);
            }
        }
    }

    pub fn tiles(&self) -> Texture2D {
        self.all[0].texture.clone()
    }

    pub fn overlays(&self, number: usize) -> Texture2D {
        self.all[1 + number].texture.clone()
    }

    pub fn looks(&self, level: usize) -> Texture2D {
        self.all[Texels::FIRST_LOOK + level].texture.clone()
    }
}

impl Mirrored {
    fn new(size: Size) -> Self {
        // Macroquad's own constructors would first upload a whole image of nothing.
        let width = size.width as u32;
        let height = size.height as u32;
        let filter = FilterMode::Nearest;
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
        Self { texture, copy: Bitmap::new(size), known: 0, stale: VecDeque::new() }
    }

    fn next_band(&mut self) -> Option<Area> {
        let area = self.stale.pop_front()?;
        let bottom = area.bottom.min(area.top + BAND);
        if bottom < area.bottom {
            self.stale.push_front(Area { top: bottom, ..area });
        }
        Some(Area { bottom, ..area })
    }

    /// Returns the number of bytes sent.
    fn send_band(&mut self, bitmap: &Bitmap, band: Area) -> usize {
        let rows = band.top as usize..band.bottom as usize;
        let left = band.left as usize;
        let right = band.right as usize;
        let width = bitmap.size.width;
        let changed = |y: usize| {
            let new = &bitmap.row(y)[left..right];
            let old = &self.copy.row(y)[left..right];
            if y >= self.known {
                return Some(left..right);
            }
            if new == old {
                return None;
            }
            let first = new.iter().zip(old).position(|(a, b)| a != b)?;
            let last = new.iter().zip(old).rposition(|(a, b)| a != b)?;
            Some(left + first..left + last + 1)
        };
        let columns =
            rows.clone().filter_map(changed).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        self.known = self.known.max(rows.end);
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
