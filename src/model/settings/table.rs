//! Every setting, declared once. Recipes, `--set`, sliders and the manual all read this table.

use serde::{Deserialize, Deserializer, Serialize};

use super::declare::settings;
use super::kind::{Kind, Number};
use crate::geometry::symmetry::Symmetry;

settings! {
    /// The noise that heights come from when there is no image.
    noise: Noise {
        /// The width of the main hills, in tiles.
        wavelength as "Hill width": f64 = 80.0, real(2.0, 2048.0);
        /// How many layers of ever finer detail are added. Those finer than a tile are left out.
        octaves as "Detail": u32 = 4, whole(1, 10);
        /// The strength of each octave against the one before.
        persistence as "Roughness": f64 = 0.35, SHARE;
        /// How much finer each octave is than the one before.
        lacunarity as "Detail step": f64 = 2.0, real(1.0, 4.0);
        /// Swells from three hills to half the map wide, which gather the sea and the highlands into regions.
        continents as "Continents": f64 = 0.0, SHARE;
        /// Mountain chains with sharp crests. At 0 the country rolls.
        ridges as "Ridges": f64 = 0.0, SHARE;
        /// Bends hills and coasts out of their round shapes.
        warp as "Warp": f64 = 0.0, SHARE;
    }
    /// How a heightmap image is read.
    image: Image {
        /// Pixels at or under this value are sea: metres, or the file's own values where it has no unit.
        sea as "Image sea": f64 = 0.0, real(-11000.0, 65535.0);
        /// Reads a coloured image by its brightness.
        brightness as "By brightness": bool = false, Kind::Switch;
        /// Reads a coloured image as a Terrarium tile, even if it does not look like one.
        terrarium as "Terrarium": bool = false, Kind::Switch;
        /// Takes a marker such as -9999 or 65535 for nodata, if it lies far from all other values.
        markers as "Nodata marks": bool = false, Kind::Switch;
        /// Applies a GeoTIFF's own scale, offset and unit of height, and puts north first.
        georeference as "Georeference": bool = false, Kind::Switch;
        /// Keeps large closed basins, such as craters, as lakes. Otherwise they silt up.
        basins as "Keep basins": bool = false, Kind::Switch;
        /// Keeps low land beside deep sea, which averaging would drown.
        lowlands as "Keep lowlands": bool = false, Kind::Switch;
        /// The samples in a row of a file that has no header. At 0 it is found from the data.
        width as "Row length": u32 = 0, whole(0, 16384);
    }
    /// The shape of the land.
    land: Land {
        /// The least share of dry tiles that lie in flat patches of 3x3 tiles or more.
        flat_share as "Flat land": f64 = 0.0, SHARE;
        /// How deep valleys are cut along the drainage.
        valleys as "Valleys": f64 = 0.0, SHARE;
        /// Spurs and branching gullies down every slope.
        erosion as "Erosion": f64 = 0.0, SHARE;
        /// Closed hollows at every height, which `water.lakes` can fill.
        hollows as "Hollows": f64 = 0.0, SHARE;
        /// Gathers slopes into cliffs between flat-topped mesas.
        plateaus as "Mesas": f64 = 0.0, SHARE;
        /// The level of the lowest land, which leaves room to dig.
        lift as "Lowest land": u32 = 0, whole(0, 64);
        /// How many of the top levels are left for edits. Adding as many to `levels` keeps the land as it is.
        headroom as "Headroom": u32 = 0, whole(0, 254);
        /// Repeats the map and every edit exactly: mirrored along x, or along x and y, or by half or quarter turns. `turn4` needs a square.
        symmetry as "Symmetry": Symmetry = Symmetry::None, Kind::Choice(&Symmetry::NAMES);
        /// Sinks the land towards all four edges.
        island as "Island": f64 = 0.0, SHARE;
        /// Sinks the land towards the upper right edge, where y is 0.
        coast_ne as "Sea top right": f64 = 0.0, SHARE;
        /// Sinks the land towards the lower right edge.
        coast_se as "Sea low right": f64 = 0.0, SHARE;
        /// Sinks the land towards the lower left edge.
        coast_sw as "Sea low left": f64 = 0.0, SHARE;
        /// Sinks the land towards the upper left edge, where x is 0.
        coast_nw as "Sea top left": f64 = 0.0, SHARE;
    }
    /// How heights become legal slopes.
    terrace: Terrace {
        /// Allows tiles that span two levels: 19 slopes in place of 15.
        steep as "Steep tiles": bool = true, Kind::Switch;
        /// Uses no more levels than the slopes can climb with the flat share kept, so that more never give lower hills.
        cap as "Slope cap": bool = false, Kind::Switch;
        /// Removes pimples and pits of a single corner.
        tidy as "Tidy bumps": bool = false, Kind::Switch;
    }
    /// The sea and the lakes.
    water: Water {
        /// The share of tiles under water, lakes included. It never lowers an image's own sea.
        share as "Water": f64 = 0.0, SHARE;
        /// Moves the sea up or down by whole levels over the finished land, and moves no ground.
        rise as "Sea rise": i32 = 0, whole(-32, 32);
        /// How much of that water may lie in lakes. Other basins are breached or silt up.
        lakes as "Lakes": f64 = 0.0, SHARE;
    }
    /// Running water.
    rivers: Rivers {
        /// How many rivers there are, and how far up their valleys they start.
        amount as "Rivers": f64 = 0.0, SHARE;
        /// How widely rivers swing on gentle ground.
        meander as "Meanders": f64 = 0.6, SHARE;
        /// How much rivers widen with their flow, from brooks to estuaries. Above 0 they also bend more softly.
        width as "River width": f64 = 0.0, SHARE;
    }
    /// What covers the ground. Lines are shares of the way from the sea to the top level.
    biomes: Biomes {
        /// Snow lies above this line. At 1 there is none.
        snow_line as "Snow line": f64 = 0.8, SHARE;
        /// Bare rock lies above this line. At 1 there is none.
        rock_line as "Rock line": f64 = 0.62, SHARE;
        /// Sand lies below this line, besides the beaches.
        sand_line as "Sand line": f64 = 0.18, SHARE;
        /// How readily steep ground turns to rock.
        cliffs as "Cliffs": f64 = 0.0, SHARE;
        /// How much of the open land is forest.
        forest as "Forest": f64 = 0.0, SHARE;
        /// How much of the open land is dry.
        dryness as "Dry land": f64 = 0.0, SHARE;
        /// Cold land grows conifers; hot land grows palms and cacti.
        temperature as "Warmth": f64 = 0.5, SHARE;
        /// How far local warmth moves the snow and rock lines.
        patchiness as "Patchiness": f64 = 0.0, SHARE;
        /// How far rock and crags follow the spurs and steep shores, and grass and snow the gullies.
        shape as "Crags": f64 = 0.0, SHARE;
    }
    /// Trees, bushes and boulders.
    props: Props {
        /// How thickly trees, bushes and boulders stand.
        density as "Props": f64 = 0.0, SHARE;
    }
    /// The sun.
    light: Light {
        /// Hill shading, cast shadows and a tint by height. At 0 there is no shade layer.
        relief as "Hill shading": f64 = 0.0, SHARE;
    }
    /// Starting places for players.
    spawns: Spawns {
        /// How many starting places are marked, far apart. Where the land has no plot for one, it gets one.
        count as "Players": u32 = 0, whole(0, MOST_SPAWNS as i32);
        /// The side of the flat, dry, treeless square around each, in tiles.
        plot as "Start size": u32 = 5, whole(1, 32);
        /// Keeps all within reach of each other on foot, by a pass or a ford where one is cut off.
        connected as "Connected": bool = true, Kind::Switch;
        /// Keeps them clear of the edge, and levels ground until each has about as much to build on within 20 tiles.
        fair as "Fair starts": bool = false, Kind::Switch;
    }
    /// Deposits of each prop that the theme marks as a resource.
    resources: Resources {
        /// How many of each lie by every spawn, at the same walking distances.
        near as "Near starts": u32 = 0, whole(0, 8);
        /// How many of each lie out in the open, where they are contested.
        far as "Contested": u32 = 0, whole(0, 256);
    }
    /// Settlements, and the roads between them.
    towns: Towns {
        /// How many there are. A symmetric map rounds it up to a whole number of images.
        count as "Towns": u32 = 0, whole(0, 4096);
        /// The side of each one's flat square, in tiles.
        plot as "Town size": u32 = 9, whole(3, 32);
    }
    /// The size of the sprites.
    tile: TileSize {
        /// A tile's width in pixels. It is half as high.
        width as "Tile width": u32 = 64, Kind::Whole { min: 8, max: 256, step: 4 };
        /// The height of one level in pixels, at most a quarter of the tile's width.
        step as "Level height": u32 = 8, whole(1, 64);
    }
}

impl TileSize {
    pub(crate) fn checked(self) -> Result<Self, crate::basics::error::Error> {
        Settings { tile: self, ..Settings::default() }.check().map(|()| self)
    }
}

impl Noise {
    /// How far a `warp` of 1 moves a corner at most, in tiles.
    pub(crate) fn warp_range(&self) -> f64 {
        (self.wavelength * 0.3).min(48.0)
    }
}

pub(crate) const MOST_SPAWNS: u8 = 64;
pub(crate) const MOST_LEVELS: u32 = 256;
pub(super) const LEVELS: Kind = whole(2, MOST_LEVELS as i32);
const SHARE: Kind = real(0.0, 1.0);

const fn real(min: f64, max: f64) -> Kind {
    Kind::Real { min, max }
}

const fn whole(min: i32, max: i32) -> Kind {
    Kind::Whole { min, max, step: 1 }
}

/// One setting: its key, its meaning and its range.
#[derive(Debug)]
pub struct Setting {
    /// Its name for `--set`, such as `noise.wavelength`.
    pub key: &'static str,
    /// Its name in the viewer, such as "Hill width".
    pub label: &'static str,
    /// What it does, in a sentence or two.
    pub meaning: &'static str,
    /// The values that it can take.
    pub kind: Kind,
    pub(super) get: fn(&Settings) -> f64,
    pub(super) set: fn(&mut Settings, f64),
}
