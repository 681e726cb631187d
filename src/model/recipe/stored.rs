//! A finished landscape carried inside a recipe or a file.

use std::io::Read;
use std::sync::Arc;

use base64::prelude::*;
use flate2::{Compression, read::ZlibDecoder};
use serde::{Deserialize, Serialize};

use crate::basics::error::{Error, Result};
use crate::bytes::deflate::packed;
use crate::bytes::text;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Size, Tile};
use crate::model::features::River;
use crate::model::map::{Altitudes, Map};
use crate::model::settings::Rivers;

/// Corner heights that are used as they are, with the rivers, the spawns and the towns on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Packed", into = "Packed")]
pub struct StoredHeights(Arc<Packed>);

impl From<Packed> for StoredHeights {
    fn from(packed: Packed) -> Self {
        Self(Arc::new(packed))
    }
}

impl From<StoredHeights> for Packed {
    fn from(stored: StoredHeights) -> Self {
        Arc::unwrap_or_clone(stored.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Packed {
    size: (usize, usize),
    sea_level: u8,
    /// One byte a corner, row by row, in zlib and then base64.
    corners: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    features: Option<StoredFeatures>,
}

/// What finished heights alone would not give again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredFeatures {
    /// One byte a tile, packed like the corners; `None` if there is no river.
    rivers: Option<String>,
    /// The settings for which those rivers hold.
    settings: Rivers,
    spawns: Vec<(i32, i32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    towns: Vec<Corner>,
    altitudes: Altitudes,
}

/// Stored heights and features, unpacked.
pub(crate) struct Finished {
    pub corners: Grid<u8>,
    pub sea_level: u8,
    features: Option<StoredFeatures>,
}

impl StoredFeatures {
    pub fn new(
        rivers: &Grid<River>,
        settings: Rivers,
        spawns: &[Tile],
        altitudes: Altitudes,
    ) -> Self {
        let any = rivers.cells().iter().any(|river| river.exists());
        let rivers = any.then(|| pack(bytemuck::cast_slice(rivers.cells()), Compression::new(2)));
        let spawns = spawns.iter().map(|spawn| (spawn.x, spawn.y)).collect();
        Self { rivers, settings, spawns, towns: Vec::new(), altitudes }
    }

    /// Those of a map with these settings, as one line of text.
    pub fn text(map: &Map, settings: Rivers) -> String {
        let towns = map.towns.iter().map(|town| town.corner()).collect();
        text::to_ron(
            &Self { towns, ..Self::new(&map.rivers, settings, &map.spawns, map.altitudes) },
            0,
        )
    }
}

impl Finished {
    pub fn new(corners: Grid<u8>, sea_level: u8, features: Option<StoredFeatures>) -> Self {
        Self { corners, sea_level, features }
    }

    /// The stored rivers, unless there are none for these `settings`. They may be any bytes.
    pub fn rivers(&self, settings: &Rivers) -> Result<Option<Grid<River>>> {
        let features = self.features.as_ref();
        let Some(features) = features.filter(|own| own.settings == *settings) else {
            return Ok(None);
        };
        let size = Size::new(self.corners.size().width - 1, self.corners.size().height - 1);
        let Some(packed) = &features.rivers else { return Ok(Some(Grid::zeroed(size))) };
        let rivers =
            unpack(packed, size)?.cells().iter().map(|&byte| River::from_byte(byte)).collect();
        Ok(Some(Grid::new(size, rivers)))
    }

    /// Rivers that were drawn by hand are there whatever the amount.
    pub fn has_rivers(&self, settings: &Rivers) -> bool {
        self.features.as_ref().is_some_and(|own| own.settings == *settings && own.rivers.is_some())
    }

    pub fn altitudes(&self) -> Option<Altitudes> {
        self.features.as_ref().map(|features| features.altitudes)
    }

    pub fn towns(&self) -> Vec<Tile> {
        self.features.iter().flat_map(|features| &features.towns).map(|town| town.tile()).collect()
    }

    pub fn spawns(&self) -> Vec<Tile> {
        let spawns = self.features.iter().flat_map(|features| &features.spawns);
        spawns.map(|&(x, y)| Tile::new(x, y)).collect()
    }
}

impl StoredHeights {
    pub(crate) fn pack(
        corners: &Grid<u8>,
        sea_level: u8,
        features: Option<StoredFeatures>,
    ) -> Self {
        Self(Arc::new(Packed {
            size: (corners.size().width - 1, corners.size().height - 1),
            sea_level,
            corners: pack(corners.cells(), Compression::default()),
            features,
        }))
    }

    pub(crate) fn unpack(&self) -> Result<Finished> {
        let Packed { size: (width, height), sea_level, corners, features } = &*self.0;
        let size = Size::new(*width, *height);
        size.check().map_err(damaged)?;
        Ok(Finished::new(unpack(corners, size.corners())?, *sea_level, features.clone()))
    }
}

fn pack(bytes: &[u8], level: Compression) -> String {
    BASE64_STANDARD.encode(packed(bytes, level))
}

fn unpack(text: &str, size: Size) -> Result<Grid<u8>> {
    let zlib = BASE64_STANDARD.decode(text).map_err(damaged)?;
    let mut grid = Grid::zeroed(size);
    ZlibDecoder::new(&zlib[..]).read_exact(grid.cells_mut()).map_err(damaged)?;
    Ok(grid)
}

fn damaged(problem: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the stored heights or rivers are damaged: {problem}"))
}
