//! The choices that an export offers.

use egui_macroquad::egui::{Checkbox, ComboBox, DragValue, Ui};

use crate::app::editor::{FORMATS, Order};
use crate::{Encoding, Format, Size, Tiles};

const ENCODINGS: [(Option<Encoding>, &str); 3] =
    [(None, "By size"), (Some(Encoding::Csv), "CSV"), (Some(Encoding::Zlib), "zlib")];
/// The size that stages are first offered at.
const STAGE: Size = Size::new(64, 64);

/// Only the options that apply to the formats that are ticked.
pub fn show(ui: &mut Ui, order: &mut Order) {
    ui.set_min_width(190.0);
    for (format, name, extension, _) in FORMATS {
        let mut is_ticked = order.formats.contains(&format);
        let is_the_only = order.formats == [format];
        if ui.add(Checkbox::new(&mut is_ticked, format!("{name} (.{extension})"))).changed()
            && !is_the_only
        {
            order.formats.retain(|&own| own != format);
            order.formats.extend(is_ticked.then_some(format));
        }
    }
    ui.separator();
    if order.formats.contains(&Format::Png) {
        ui.horizontal(|ui| {
            ui.label("Picture scale");
            ui.add(DragValue::new(&mut order.scale).range(0.001..=16.0).speed(0.01));
        });
    }
    if order.formats.contains(&Format::Tmx) {
        let mut index = ENCODINGS.iter().position(|&(own, _)| own == order.encoding).unwrap_or(0);
        ComboBox::from_label("Layer format").width(76.0).show_index(
            ui,
            &mut index,
            ENCODINGS.len(),
            |index| ENCODINGS[index].1,
        );
        order.encoding = ENCODINGS[index].0;
    }
    if order.formats.iter().any(|format| format.has_tilesets()) {
        let mut only_used = order.tiles == Some(Tiles::Used);
        if ui
            .checkbox(&mut only_used, "Only the tiles in use")
            .on_hover_text("Smaller images, which Unity and Bevy need")
            .changed()
        {
            order.tiles = Some(if only_used { Tiles::Used } else { Tiles::All });
        }
    }
    let can_split = order.formats.iter().any(|format| format.is_tiled());
    let mut is_split = can_split && order.split.is_some();
    if can_split {
        ui.checkbox(&mut is_split, "Split into stages");
    }
    order.split = is_split.then(|| order.split.unwrap_or(STAGE));
    if let Some(stage) = &mut order.split {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut stage.width).range(1..=Size::MAX_SIDE));
            ui.label("×");
            ui.add(DragValue::new(&mut stage.height).range(1..=Size::MAX_SIDE));
        });
    }
}
