//! `isogen theme`, which makes theme files.

use std::path::PathBuf;

use clap::Subcommand;

use super::extent::size;
use crate::files::export::{detect_theme, export_theme};
use crate::look::theme::Hints;
use crate::{Report, Result, Size, ThemeSource};

#[derive(Subcommand)]
pub enum ThemeCommand {
    /// Writes a theme as sheets and DIR/theme.ron, ready to repaint
    Export {
        /// temperate, arid, arctic or a theme file
        name: PathBuf,
        /// The folder to write into
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Replaces existing files, leaving .bak copies
        #[arg(long)]
        force: bool,
    },
    /// Finds the slopes on a sprite sheet or in a folder, and writes a theme for them
    Detect {
        /// The sheet, or a folder of images
        sheet: PathBuf,
        /// The size of the sheet's cells, if isogen cannot part its sprites
        #[arg(long, value_name = "WxH", value_parser = size)]
        cell: Option<Size>,
        /// The background's colour, if it is not transparent
        #[arg(long, value_name = "RRGGBB")]
        key: Option<String>,
        /// The theme to write
        #[arg(short, long, value_name = "THEME.ron")]
        output: PathBuf,
        /// Replaces an existing theme, leaving a .bak copy
        #[arg(long)]
        force: bool,
    },
}

pub fn run(command: ThemeCommand) -> Result<Report> {
    match command {
        ThemeCommand::Export { name, output, force } => {
            export_theme(&ThemeSource::new(&name), &output, force)
        }
        ThemeCommand::Detect { sheet, cell, key, output, force } => {
            detect_theme(&sheet, &Hints { cell, key }, &output, force)
        }
    }
}
