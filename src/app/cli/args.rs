//! The command line's grammar.

use std::path::PathBuf;

use crate::{Encoding, Format, Size, Tiles};
use clap::{Parser, Subcommand};

use super::extent::{Extent, extent, size};
use super::seeds::{Seeds, seeds};
use super::theme::ThemeCommand;
use crate::app::seed::random_seed;

const EXAMPLES: &str = "\
Examples:
  isogen --preset hills                          open the viewer
  isogen --preset island --seed 7 -o island.tmx  export a map for Tiled
  isogen --preset tycoon -o map.tscn             export a scene for Godot 4
  isogen --seeds 1..50 --tilesets art -o 'map{seed}.tmx'
  isogen --size 256x128 --set water.share=0.4 -o map.png -o map.ron
  isogen map.tmx --set props.density=0.2 -o map.tmx
                                                 change a map, keeping your own layers
  isogen alps.tif --size 200                     start from elevation data
  isogen theme export temperate -o my-theme      get the art to repaint";

/// Generates sloped isometric terrain, shows it live, and exports it to Tiled and game engines.
///
/// Without -o, --stats or --screenshot, the viewer opens.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, allow_negative_numbers = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A recipe (.ron), a map that isogen exported (.tmx), a link from the web page,
    /// or a heightmap: GeoTIFF, .hgt,
    /// .asc, .raw, .r16, .r32, .csv, EXR, PNG, JPEG, WebP, BMP or TGA
    pub file: Option<PathBuf>,
    /// What was given for `file`, if that is a link.
    #[arg(skip)]
    pub link: Option<String>,
    /// A built-in preset or a recipe to start from [default: hills]
    #[arg(long, value_name = "NAME|FILE.ron")]
    pub preset: Option<PathBuf>,
    /// temperate, arid, arctic, pixel or a theme file
    #[arg(long, value_name = "NAME|FILE.ron")]
    pub theme: Option<PathBuf>,
    /// Which map these settings give
    #[arg(long, value_name = "N|random", value_parser = seed)]
    pub seed: Option<u64>,
    /// Makes a map for each of these seeds, such as 1..50 or 3,9,27; {seed} in each -o is replaced
    #[arg(long, value_name = "A..B|A,B,C", value_parser = seeds, conflicts_with_all = ["seed", "screenshot"])]
    pub seeds: Option<Seeds>,
    /// Tiles a side, from 1 to 8192; with an image, N is the longer side
    #[arg(long, value_name = "N|WxH", value_parser = extent, allow_hyphen_values = true)]
    pub size: Option<Extent>,
    /// How many heights a corner can have, from 2 to 256; a heightmap gets the most that keep its shape
    #[arg(long, value_name = "N")]
    pub levels: Option<String>,
    /// Changes a setting; `isogen settings` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Writes a file: .tmx, .tmj, .json, .lua, .tscn, .png, .ron, .csv or .r16
    #[arg(short, long = "output", value_name = "OUT")]
    pub outputs: Vec<PathBuf>,
    /// The format of every -o, whatever its extension
    #[arg(long, ignore_case = true, requires = "outputs")]
    pub format: Option<Format>,
    /// How a TMX stores its layers [default: csv up to 256x256 tiles, then zlib]
    #[arg(long, ignore_case = true, requires = "outputs")]
    pub encoding: Option<Encoding>,
    /// The picture's scale, up to 16
    #[arg(long, value_name = "X", requires = "outputs")]
    pub scale: Option<f64>,
    /// Writes the map as stages of this many tiles, with a .world that places them
    #[arg(long, value_name = "WxH", value_parser = size, requires = "outputs")]
    pub split: Option<Size>,
    /// Writes the tilesets and their images into this folder, once for all maps that name it
    #[arg(long, value_name = "DIR", requires = "outputs")]
    pub tilesets: Option<PathBuf>,
    /// Which sprites the tilesets hold [default: all, or as in the TMX that is replaced]
    #[arg(long, ignore_case = true, requires = "outputs")]
    pub tiles: Option<Tiles>,
    /// Writes even where work would be lost, leaving .bak copies
    #[arg(long)]
    pub force: bool,
    /// Prints figures about the map as JSON
    #[arg(long)]
    pub stats: bool,
    /// Draws the viewer's window once, saves it and exits
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Lists the built-in presets
    Presets,
    /// Lists every setting with its default, range and meaning
    Settings,
    /// Makes theme files
    #[command(subcommand)]
    Theme(ThemeCommand),
    /// Prints a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn seed(text: &str) -> Result<u64, String> {
    match text.trim() {
        word if word.eq_ignore_ascii_case("random") => Ok(random_seed()),
        number => number
            .parse()
            .map_err(|_| format!("a seed is `random` or a whole number from 0 to {}", u64::MAX)),
    }
}
