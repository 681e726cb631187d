//! What one start of the viewer keeps for the next, on the desktop.

use std::path::PathBuf;

use crate::app::seams::Memory;

pub struct DataFolder;

/// A list that cannot be read or written is only a convenience that is missing.
impl Memory for DataFolder {
    fn themes(&self) -> Vec<PathBuf> {
        let text =
            theme_list().and_then(|list| std::fs::read_to_string(list).ok()).unwrap_or_default();
        text.lines().map(PathBuf::from).filter(|theme| theme.is_file()).collect()
    }

    fn set_themes(&self, themes: &[PathBuf]) {
        let text: String = themes.iter().map(|theme| format!("{}\n", theme.display())).collect();
        let _ = theme_list().map(|list| std::fs::write(list, text));
    }
}

pub fn data_folder() -> Option<PathBuf> {
    dirs::data_local_dir().map(|data| data.join("isogen"))
}

fn theme_list() -> Option<PathBuf> {
    data_folder().map(|folder| folder.join("themes.txt"))
}
