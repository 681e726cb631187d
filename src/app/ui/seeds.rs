//! The window that offers other seeds.

use std::sync::Arc;

use egui_macroquad::egui::{
    self, Align2, ColorImage, Context, CursorIcon, ImageButton, Rect, Response, TextureHandle,
    TextureOptions, Ui, vec2,
};

use super::notices::with_labels;
use super::state::Actions;
use super::style::button;
use crate::app::editor::{Action, Change, Seeds, THUMBNAIL_WIDTH, Thumbnail};

const COLUMNS: usize = 4;
/// In points. A thumbnail has twice as many pixels, for screens of high density.
const CELL: egui::Vec2 = vec2(THUMBNAIL_WIDTH as f32 / 2.0, 116.0);

#[derive(Default)]
pub struct SeedBrowser {
    textures: [Option<(Arc<Thumbnail>, TextureHandle)>; Seeds::COUNT],
}

impl SeedBrowser {
    pub fn show(
        &mut self,
        ctx: &Context,
        seeds: Option<&Seeds>,
        viewport: Rect,
        actions: &mut Actions,
    ) {
        let Some(seeds) = seeds else { return };
        let mut open = true;
        let window = egui::Window::new("Seeds").open(&mut open).collapsible(false).resizable(false);
        window.pivot(Align2::CENTER_CENTER).default_pos(viewport.center()).show(ctx, |ui| {
            let grid =
                egui::Grid::new("seeds").min_col_width(CELL.x + 4.0).min_row_height(CELL.y + 4.0);
            grid.show(ui, |ui| self.cells(ui, seeds, actions));
            if button(ui, "More", "Shows the next seeds") {
                actions.edit(Action::BrowseSeeds(Some(seeds.first_seed() + Seeds::COUNT as u64)));
            }
        });
        if !open {
            actions.edit(Action::BrowseSeeds(None));
        }
    }

    fn cells(&mut self, ui: &mut Ui, seeds: &Seeds, actions: &mut Actions) {
        for (index, seed) in (seeds.first_seed()..).take(Seeds::COUNT).enumerate() {
            let cell = match seeds.thumbnails().get(index) {
                Some(Ok(thumbnail)) => self.picture(ui, index, thumbnail),
                Some(Err(error)) => {
                    ui.label("No map").on_hover_text(with_labels(&error.to_string()))
                }
                None => ui.spinner(),
            };
            if cell
                .on_hover_text(format!("Seed {seed}"))
                .on_hover_cursor(CursorIcon::PointingHand)
                .clicked()
            {
                actions.edit(Action::BrowseSeeds(None));
                actions.edit(Action::Change(Change::Seed(seed)));
            }
            if index % COLUMNS == COLUMNS - 1 {
                ui.end_row();
            }
        }
    }

    fn picture(&mut self, ui: &mut Ui, index: usize, thumbnail: &Arc<Thumbnail>) -> Response {
        let slot = &mut self.textures[index];
        slot.take_if(|(own, _)| !Arc::ptr_eq(own, thumbnail));
        let (_, texture) = slot.get_or_insert_with(|| {
            let size = [thumbnail.size.width, thumbnail.size.height];
            let image = ColorImage::from_rgba_unmultiplied(size, &thumbnail.rgba);
            (thumbnail.clone(), ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR))
        });
        ui.add(ImageButton::new(egui::Image::new(&*texture).fit_to_exact_size(CELL)).frame(false))
    }
}
