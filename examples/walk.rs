//! A unit walks to the tile that you click, over the slopes and among the trees. A right click
//! raises the ground.

use std::collections::{HashMap, VecDeque};

use isogen::{Atlas, Corner, Projection, Recipe, Side, Size, Tile, World};
use macroquad::prelude::*;

/// Tiles a second.
const SPEED: f32 = 4.0;

#[macroquad::main("isogen: click to walk")]
async fn main() -> isogen::Result<()> {
    let mut recipe = Recipe::preset("hills")?;
    (recipe.size, recipe.settings.spawns.count, recipe.settings.spawns.plot) =
        (Size::new(48, 48), 1, 3);
    let mut world = World::generate(recipe)?;
    let (projection, tileset) = (world.projection(), world.tileset().clone());
    let (mut ground, mut origin) = ground_texture(&world)?;
    let props = texture(tileset.props().size(), &tileset.props().image());
    let (mut unit, mut route) = (middle(world.map().spawns()[0]), Vec::new());
    loop {
        let feet =
            Vec2::from(projection.project(unit.x, unit.y, world.map().height_at(unit.x, unit.y)));
        let scroll = (vec2(screen_width(), screen_height()) / 2.0 - feet).round();
        let mouse = Vec2::from(mouse_position()) - scroll;
        if let Some((x, y)) = projection.pick(world.map().heights(), mouse.x, mouse.y) {
            if is_mouse_button_pressed(MouseButton::Left) {
                route = find_route(
                    &world,
                    Tile::new(unit.x as i32, unit.y as i32),
                    Tile::new(x as i32, y as i32),
                );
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

/// The tiles to walk through, last first; none if there is no way.
fn find_route(world: &World, from: Tile, to: Tile) -> Vec<Tile> {
    let (mut came_from, mut frontier) = (HashMap::from([(from, None)]), VecDeque::from([from]));
    while let Some(tile) = frontier.pop_front() {
        for next in Side::ALL.map(|side| tile.across(side)) {
            if world.walkable(next) && !came_from.contains_key(&next) {
                came_from.insert(next, Some(tile));
                frontier.push_back(next);
            }
        }
    }
    std::iter::successors(came_from.contains_key(&to).then_some(to), |tile| came_from[tile])
        .collect()
}

/// All but the props as one texture, and the pixel at its top left.
fn ground_texture(world: &World) -> isogen::Result<(Texture2D, Vec2)> {
    let (scene, bounds) = (world.scene(), world.scene().bounds());
    let picture = isogen::Picture::of_ground(scene, 1.0)?;
    Ok((texture(picture.size(), &picture.image()), vec2(bounds.left as f32, bounds.top as f32)))
}

fn texture(size: Size, rgba: &[u8]) -> Texture2D {
    Texture2D::from_rgba8(size.width as u16, size.height as u16, rgba)
}

fn draw_sprite(texture: &Texture2D, atlas: &Atlas, figure: &isogen::Figure, scroll: Vec2) {
    let (cell, sprite) =
        (vec2(atlas.cell().width as f32, atlas.cell().height as f32), usize::from(figure.sprite));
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
