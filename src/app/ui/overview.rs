//! A map from above, as one of egui's textures.

use egui_macroquad::egui::{
    Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions,
};

use crate::app::render::Shown;

/// With the revision of the stage that it shows.
#[derive(Default)]
pub struct Overview(Option<(u64, TextureHandle)>);

impl Overview {
    /// `side` is about the most pixels that are of use.
    pub fn of(&mut self, ctx: &Context, shown: &Shown, revision: u64, side: usize) -> TextureId {
        let load = || {
            let (size, colours) = shown.overview(side);
            let pixels = colours.map(|[r, g, b]| Color32::from_rgb(r, g, b)).collect();
            let image = ColorImage { size: [size.width, size.height], pixels };
            (revision, ctx.load_texture("overview", image, TextureOptions::LINEAR))
        };
        self.0.take_if(|(own, _)| *own != revision);
        self.0.get_or_insert_with(load).1.id()
    }
}
