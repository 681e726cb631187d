//! Thumbnails of other seeds with the present settings.

use std::sync::mpsc::{Receiver, channel};

use crate::{Picture, QUIET, Recipe, World};
use egui_macroquad::egui::{
    self, Align2, ColorImage, Context, ImageButton, TextureHandle, TextureOptions, vec2,
};

use super::toolbar::button;
use crate::app::shell::app::App;
use crate::app::shell::worker::in_background;

const COLUMNS: usize = 4;
const COUNT: usize = 12;
const THUMBNAIL: egui::Vec2 = vec2(196.0, 116.0);

pub struct SeedBrowser {
    /// The recipe of the first thumbnail. The others have the seeds after it.
    first: Recipe,
    arriving: Receiver<crate::Result<ColorImage>>,
    thumbnails: Vec<Result<TextureHandle, String>>,
}

impl SeedBrowser {
    pub fn new(recipe: &Recipe, first_seed: u64) -> Self {
        let (first, (done, arriving)) = (with_seed(recipe, first_seed), channel());
        let recipes: Vec<_> =
            (first_seed..).take(COUNT).map(|seed| with_seed(recipe, seed)).collect();
        // The work stops when the browser is dropped, since nothing can be sent any more.
        in_background(move || {
            let mut last = None;
            recipes
                .into_iter()
                .try_for_each(|recipe| done.send(thumbnail(recipe, &mut last)))
                .is_ok()
        });
        Self { first, arriving, thumbnails: Vec::new() }
    }
}

fn with_seed(recipe: &Recipe, seed: u64) -> Recipe {
    let mut recipe = recipe.clone();
    recipe.seed = seed;
    recipe
}

fn thumbnail(recipe: Recipe, last: &mut Option<World>) -> crate::Result<ColorImage> {
    let world = World::generate_with(recipe, last.as_ref(), QUIET)?;
    let scene = last.insert(world).scene();
    // Twice the size, for screens of high density.
    let picture = Picture::new(
        scene,
        (2.0 * f64::from(THUMBNAIL.x) / scene.bounds().size().width as f64).min(1.0),
    )?;
    Ok(ColorImage::from_rgba_unmultiplied(
        [picture.size().width, picture.size().height],
        &picture.image(),
    ))
}

pub fn show(app: &mut App, ctx: &Context) {
    let Some(browser) = &mut app.seeds else { return };
    let (recipe, first_seed) = (app.editor.recipe(), browser.first.seed);
    if with_seed(recipe, first_seed) != browser.first
        && !ctx.input(|input| input.pointer.any_down())
    {
        *browser = SeedBrowser::new(recipe, first_seed);
    }
    let load = |image| ctx.load_texture("thumbnail", image, TextureOptions::LINEAR);
    browser.thumbnails.extend(
        browser
            .arriving
            .try_iter()
            .map(|result| result.map(load).map_err(|error| error.to_string())),
    );
    let (mut open, mut chosen) = (true, None);
    let window = egui::Window::new("Seeds").open(&mut open).collapsible(false).resizable(false);
    window.pivot(Align2::CENTER_CENTER).default_pos(app.viewport.center()).show(ctx, |ui| {
        egui::Grid::new("seeds")
            .min_col_width(THUMBNAIL.x + 4.0)
            .min_row_height(THUMBNAIL.y + 4.0)
            .show(ui, |ui| {
                for (index, seed) in (first_seed..).take(COUNT).enumerate() {
                    let response = match browser.thumbnails.get(index) {
                        Some(Ok(texture)) => ui.add(
                            ImageButton::new(
                                egui::Image::new(texture).fit_to_exact_size(THUMBNAIL),
                            )
                            .frame(false),
                        ),
                        Some(Err(error)) => ui.label("No map").on_hover_text(error),
                        None => ui.spinner(),
                    };
                    chosen = chosen.or(response
                        .on_hover_text(format!("Seed {seed}"))
                        .on_hover_cursor(egui::CursorIcon::PointingHand)
                        .clicked()
                        .then_some(seed));
                    if index % COLUMNS == COLUMNS - 1 {
                        ui.end_row();
                    }
                }
            });
        if button(ui, "More", "Shows the next seeds") {
            *browser = SeedBrowser::new(recipe, first_seed + COUNT as u64);
        }
    });
    if let Some(seed) = chosen {
        app.editor.change(|recipe| recipe.seed = seed);
    }
    app.seeds.take_if(|_| !open || chosen.is_some());
}
