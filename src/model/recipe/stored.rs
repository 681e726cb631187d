//! Finished heights carried inside a recipe.

use std::io::{Read, Write};
use std::sync::Arc;

use base64::prelude::*;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::Deserialize;

use crate::basics::error::{Error, Result};
use crate::geometry::grid::Grid;
use crate::geometry::place::Size;

/// Corner heights that are used as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredHeights(Arc<Packed>);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Packed {
    pub size: (usize, usize),
    pub sea_level: u8,
    /// One byte a corner, row by row, in zlib and then base64.
    pub corners: String,
}

impl StoredHeights {
    pub(crate) fn pack(corners: &Grid<u8>, sea_level: u8) -> Self {
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
        let bytes = zlib
            .write_all(corners.cells())
            .and_then(|()| zlib.finish())
            .expect("memory takes any write");
        let size = (corners.size().width - 1, corners.size().height - 1);
        Self::new(Packed { size, sea_level, corners: BASE64_STANDARD.encode(bytes) })
    }

    /// The corner heights and the sea level.
    pub(crate) fn unpack(&self) -> Result<(Grid<u8>, u8)> {
        let damaged = |problem: String| {
            Error::Invalid(format!("the recipe's stored heights are damaged: {problem}"))
        };
        let size = Size::new(self.0.size.0, self.0.size.1);
        super::check_size(size).map_err(damaged)?;
        let zlib =
            BASE64_STANDARD.decode(&self.0.corners).map_err(|error| damaged(error.to_string()))?;
        let mut corners = Grid::zeroed(size.corners());
        ZlibDecoder::new(&zlib[..])
            .read_exact(corners.cells_mut())
            .map_err(|error| damaged(error.to_string()))?;
        Ok((corners, self.0.sea_level))
    }

    pub(super) fn new(packed: Packed) -> Self {
        Self(Arc::new(packed))
    }

    pub(super) fn packed(&self) -> &Packed {
        &self.0
    }
}
