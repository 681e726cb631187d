//! Writes theme files: for a sheet that exists, or with a sheet for an artist to repaint.

use std::fmt::Write;
use std::path::Path;

use crate::basics::colour::Shades;
use crate::basics::error::{InFile, Result};
use crate::basics::property::Property;
use crate::bytes::text::quoted;
use crate::formats::png_file::Png;
use crate::geometry::slope::Slope;
use crate::look::art::{Atlas, Tileset};
use crate::look::projection::Projection;
use crate::look::theme::{self, Hints, Theme};
use crate::model::features::{Prop, PropKind};
use crate::model::material::{Material, Terrain};
use crate::model::recipe::ThemeSource;
use crate::model::settings::Settings;
use crate::store::staging::{Report, Staging};

const TAKEN: &str = "the file exists";

/// Finds the slopes on `sheet`, and writes a theme for them at `path`.
pub fn detect_theme(sheet: &Path, hints: &Hints, path: &Path, force: bool) -> Result<Report> {
    let (ron, found) = theme::detect(sheet, hints, path)?;
    let mut staging = Staging::protecting([sheet.to_owned()]);
    staging.write_unless_taken(path, ron.as_bytes(), TAKEN)?;
    staging.note(found);
    staging.commit(force)
}

/// Writes a theme into `folder` as `theme.ron`, `ground.png` and `props.png`.
pub fn export_theme(source: &ThemeSource, folder: &Path, force: bool) -> Result<Report> {
    let theme = Theme::load(source)?;
    let tile = theme.tile.unwrap_or(Settings::default().tile);
    let tileset = Tileset::new(&theme, Projection::new(tile));
    // A row for each variant of each material, and a column for each slope.
    let rows = Material::ALL
        .into_iter()
        .flat_map(|material| (0..Slope::FLAT.variants()).map(move |variant| (material, variant)));
    let cells: Vec<_> = rows
        .flat_map(|(material, variant)| Slope::all().map(move |slope| (material, slope, variant)))
        .collect();
    let ground = Atlas::draw(
        tileset.tiles.cell(),
        Slope::COUNT,
        &cells,
        |&(material, slope, variant), out| {
            if variant < slope.variants() {
                out.copy_from_slice(tileset.tiles.sprite(tileset.catalog.ground(
                    [material; 4],
                    slope,
                    variant as u32,
                )));
            }
        },
    );
    let ids: Vec<_> = (0..Tileset::FLAG).collect();
    let props = Atlas::draw(tileset.props.cell(), Prop::VARIANTS, &ids, |&id, out| {
        out.copy_from_slice(tileset.props.sprite(id))
    });

    std::fs::create_dir_all(folder).in_file(folder)?;
    let mut staging = Staging::protecting(theme.files().to_vec());
    for (name, atlas) in [("ground.png", &ground), ("props.png", &props)] {
        staging.write_unless_taken(
            &folder.join(name),
            &Png::rgba(atlas.size()).of_atlas(atlas),
            TAKEN,
        )?;
    }
    let ron = describe(&theme, &tileset).expect("a string takes any write");
    staging.write_unless_taken(&folder.join("theme.ron"), ron.as_bytes(), TAKEN)?;
    staging.commit(force)
}

fn describe(theme: &Theme, tileset: &Tileset) -> Result<String, std::fmt::Error> {
    let rect = |atlas: &Atlas, column: usize, row: usize| {
        let cell = atlas.cell();
        format!("rect: {:?}", (column * cell.width, row * cell.height, cell.width, cell.height))
    };
    let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
    let (projection, water, Shades(soil)) = (tileset.projection, theme.water, theme.soil);
    let mut ron = String::new();
    writeln!(
        ron,
        "// Repaint ground.png and props.png. Blends, rivers and water are made from them and the colours here."
    )?;
    writeln!(ron, "(\n    version: {},", theme::VERSION)?;
    writeln!(ron, "    tile: (width: {}, step: {}),", projection.tile_width(), projection.step())?;
    writeln!(
        ron,
        "    blends: [{}],",
        list(&mut theme.blends.pairs.iter().map(|(over, under)| format!(
            "({}, {})",
            over.name(),
            under.name()
        )))
    )?;
    writeln!(
        ron,
        r#"    water: (shallow: "{}", deep: "{}", river: "{}", foam: "{}"),"#,
        water.shallow, water.deep, water.river, water.foam
    )?;
    writeln!(ron, r#"    soil: ["{}", "{}", "{}"],"#, soil[0], soil[1], soil[2])?;
    writeln!(ron, "    terrains: {{")?;
    for terrain in Terrain::all() {
        let entry = |(name, value): (&String, &Property)| match value {
            Property::String(text) => format!("{}: {}", quoted(name), quoted(text)),
            Property::Float(number) => format!("{}: {number:?}", quoted(name)),
            _ => format!("{}: {value}", quoted(name)),
        };
        writeln!(
            ron,
            "        \"{}\": {{{}}},",
            terrain.name(),
            list(&mut theme.properties(terrain).iter().map(entry))
        )?;
    }
    writeln!(
        ron,
        "    }},\n    // Each material has a column for each slope, and a row for each variant.\n    materials: {{"
    )?;
    for material in Material::ALL {
        writeln!(ron, "        {}: (sheet: \"ground.png\", slopes: {{", material.name())?;
        for slope in Slope::all() {
            let entry = |variant| {
                format!(
                    "({})",
                    rect(
                        &tileset.tiles,
                        slope.index(),
                        material as usize * Slope::FLAT.variants() + variant
                    )
                )
            };
            writeln!(
                ron,
                "            \"{}\": [{}],",
                slope.name(),
                list(&mut (0..slope.variants()).map(entry))
            )?;
        }
        writeln!(ron, "        }}),")?;
    }
    writeln!(
        ron,
        "    }},\n    // A prop's foot is the point of its rect that stands on the ground.\n    props: {{"
    )?;
    let foot =
        (tileset.props.cell().width / 2, tileset.props.cell().height as i32 - tileset.below_foot);
    for kind in PropKind::ALL {
        writeln!(ron, "        {}: (sheet: \"props.png\", sprites: [", kind.name())?;
        for variant in 0..Prop::VARIANTS {
            writeln!(
                ron,
                "            ({}, foot: {foot:?}),",
                rect(&tileset.props, variant, kind as usize)
            )?;
        }
        writeln!(ron, "        ]),")?;
    }
    writeln!(ron, "    }},\n)").map(|()| ron)
}
