//! A unit walks to the tile that you click, by road where that is quicker, over slopes and bridges
//! and among the trees. A right click raises the ground.

use isogen::{Atlas, Corner, Projection, Recipe, Size, Tile, World};
use macroquad::prelude::*;

/// Tiles a second.
const SPEED: f32 = 4.0;

#[macroquad::main("isogen: click to walk")]
async fn main() -> isogen::Result<()> {
    let mut recipe = Recipe::preset("tycoon")?;
    recipe.resize(Size::new(56, 56));
    let mut world = World::generate(recipe)?;
    let projection = world.projection();
    let tileset = world.tileset().clone();
    let (mut ground, mut origin) = ground_texture(&world)?;
    let props = texture(tileset.props().size(), &tileset.props().image());
    let mut unit = middle(world.map().towns()[0]);
    let mut route = Vec::new();
    loop {
        let feet =
            Vec2::from(projection.project(unit.x, unit.y, world.map().surface_at(unit.x, unit.y)));
        let scroll = (vec2(screen_width(), screen_height()) / 2.0 - feet).round();
        let mouse = Vec2::from(mouse_position()) - scroll;
        if let Some((x, y)) = projection.pick(world.map().heights(), mouse.x, mouse.y) {
            if is_mouse_button_pressed(MouseButton::Left) {
                let path = world
                    .path(Tile::new(unit.x as i32, unit.y as i32), Tile::new(x as i32, y as i32));
                route = path.map_or(Vec::new(), |path| path.tiles.into_iter().rev().collect());
            } else if is_mouse_button_pressed(MouseButton::Right) {
                world.raise(Corner(x.round() as i32, y.round() as i32))?;
                (ground, origin) = ground_texture(&world)?;
            }
        }
        if let Some(&next) = route.last() {
            unit += (middle(next) - unit).clamp_length_max(SPEED * get_frame_time());
            route.pop_if(|_| unit.distance(middle(next)) < 0.01);
        }

        clear_background(BLACK);
        draw_texture(&ground, scroll.x + origin.x, scroll.y + origin.y, WHITE);
        let figures = world.scene().props(world.map().size().area());
        let behind = figures.partition_point(|prop| {
            Projection::depth(prop.x, prop.y) < Projection::depth(unit.x, unit.y)
        });
        figures[..behind]
            .iter()
            .for_each(|prop| draw_sprite(&props, tileset.props(), prop, scroll));
        draw_rectangle(scroll.x + feet.x - 5.0, scroll.y + feet.y - 20.0, 10.0, 20.0, RED);
        draw_circle(scroll.x + feet.x, scroll.y + feet.y - 24.0, 5.0, BEIGE);
        figures[behind..]
            .iter()
            .for_each(|prop| draw_sprite(&props, tileset.props(), prop, scroll));
        next_frame().await;
    }
}

fn middle(tile: Tile) -> Vec2 {
    vec2(tile.x as f32 + 0.5, tile.y as f32 + 0.5)
}

/// All but the props as one texture, and the pixel at its top left.
fn ground_texture(world: &World) -> isogen::Result<(Texture2D, Vec2)> {
    let scene = world.scene();
    let bounds = world.scene().bounds();
    let picture = isogen::Picture::of_ground(scene, 1.0)?;
    Ok((texture(picture.size(), &picture.image()), vec2(bounds.left as f32, bounds.top as f32)))
}

fn texture(size: Size, rgba: &[u8]) -> Texture2D {
    Texture2D::from_rgba8(size.width as u16, size.height as u16, rgba)
}

fn draw_sprite(texture: &Texture2D, atlas: &Atlas, figure: &isogen::Figure, scroll: Vec2) {
    let cell = vec2(atlas.cell().width as f32, atlas.cell().height as f32);
    let sprite = usize::from(figure.sprite);
    let source = Rect::new(
        (sprite % atlas.columns()) as f32 * cell.x,
        (sprite / atlas.columns()) as f32 * cell.y,
        cell.x,
        cell.y,
    );
    let params = DrawTextureParams { source: Some(source), ..Default::default() };
    draw_texture_ex(
        texture,
        scroll.x + figure.pixel.0 as f32,
        scroll.y + figure.pixel.1 as f32,
        WHITE,
        params,
    );
}
