//! Scatters trees, bushes and boulders. A tile's prop depends only on that tile and the seed.

use super::climate::Climate;
use crate::basics::math::smoothstep;
use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::model::features::{PropKind, PropSlot};
use crate::model::map::Map;
use crate::model::material::Material;
use crate::model::settings::Settings;

pub(crate) fn scatter(map: &Map, climate: &Climate, settings: &Settings) -> Grid<PropSlot> {
    let seed = Seed::new(map.seed, "props");
    let kinds = seed.nth(1);
    let chances = Material::ALL.map(|material| {
        let grove = |warmth: usize| smoothstep(170.0, 240.0, warmth as f32);
        let chance = |warmth| cover(material, grove(warmth)) * settings.props.density as f32;
        std::array::from_fn::<u32, 256, _>(|warmth| (chance(warmth) * 65536.0) as u32)
    });
    let land_levels = f32::from(map.top.saturating_sub(map.sea_level).max(1));
    Grid::from_rows(map.size(), |y, row| {
        let (materials, warmth) = (map.materials.row(y), climate.warmth.row(y));
        let (water, rivers) = (map.water.row(y), map.rivers.row(y));
        for (x, slot) in row.iter_mut().enumerate() {
            let tile = Tile::new(x as i32, y as i32);
            let random = seed.at(tile.x, tile.y);
            let grows = random >> 16 < chances[materials[x] as usize][usize::from(warmth[x])];
            if grows & (water[x] == 0) && !rivers[x].exists() {
                let altitude =
                    f32::from(map.heights.grid().row(y)[x].saturating_sub(map.sea_level))
                        / land_levels;
                let local = (f32::from(warmth[x]) / 255.0 - 0.5) * 0.25
                    + (kinds.unit(tile.y, tile.x) - 0.5) * 0.15;
                let heat = settings.biomes.temperature as f32 + 0.17 - 0.5 * altitude + local;
                if let Some(kind) = kind(materials[x], heat, kinds.unit(tile.x, !tile.y)) {
                    *slot = PropSlot::new(kind, random);
                }
            }
        }
    })
}

/// The share of tiles with a prop at density 1. `grove` rises to 1 inside a copse.
fn cover(material: Material, grove: f32) -> f32 {
    match material {
        Material::Forest => 0.85 + 0.5 * grove,
        Material::Grass => 0.025 + 0.3 * grove,
        Material::Dry => 0.04 + 0.14 * grove,
        Material::Rock => 0.1 + 0.06 * grove,
        Material::Snow => 0.01 + 0.05 * grove,
        Material::Sand => 0.03 + 0.3 * grove,
    }
}

/// What grows on `material` at this `heat`, given a `roll` in 0..1.
fn kind(material: Material, heat: f32, roll: f32) -> Option<PropKind> {
    let tree = match heat {
        ..0.42 => PropKind::Conifer,
        ..0.98 => PropKind::Broadleaf,
        _ => PropKind::Palm,
    };
    Some(match (material, roll) {
        (Material::Forest, ..0.06) | (Material::Grass, ..0.3) => PropKind::Bush,
        (Material::Grass, ..0.35) | (Material::Dry, ..0.2) | (Material::Rock, ..0.7) => {
            PropKind::Boulder
        }
        (Material::Forest | Material::Grass, _) => tree,
        (Material::Dry, 0.5..) if heat > 0.85 => PropKind::Cactus,
        (Material::Dry, ..0.85) => PropKind::Bush,
        (Material::Dry, _) => tree,
        (Material::Rock, _) if heat < 0.45 => PropKind::Conifer,
        (Material::Snow, ..0.4) if heat > -0.1 => PropKind::Conifer,
        (Material::Sand, _) if heat > 0.92 => PropKind::Palm,
        (Material::Sand, ..0.12) | (Material::Rock | Material::Snow, _) => PropKind::Boulder,
        (Material::Sand, _) => return None,
    })
}
