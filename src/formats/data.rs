//! The map for game logic: flat arrays and no art.

use std::io;

use rayon::prelude::*;

use crate::formats::table_writer::TableWriter;
use crate::generate::Country;
use crate::geometry::grid::Grid;
use crate::geometry::slope::Slope;
use crate::model::features::River;
use crate::model::material::Terrain;
use crate::world::World;

/// The version of this format.
const VERSION: i64 = 1;

pub(crate) fn write(out: &mut TableWriter, world: &World) -> io::Result<()> {
    let map = world.map();
    let projection = world.projection();
    let size = world.map().size();
    out.field("format", "isogen data")?;
    out.field("seed", world.recipe().seed.to_string().as_str())?;
    out.numbers(&[
        ("version", VERSION),
        ("width", size.width as i64),
        ("height", size.height as i64),
        ("tile_width", projection.tile_width().into()),
        ("level_step", projection.step().into()),
        ("sea_level", map.sea_level().into()),
    ])?;
    out.tables("terrains", world.theme().terrains(), |out, terrain| {
        out.field("name", world.theme().terrain_name(terrain))?;
        out.table("properties", |out| {
            world
                .theme()
                .properties(terrain)
                .iter()
                .try_for_each(|(name, value)| out.named(name, value))
        })
    })?;
    let country = Country::of(map, &world.theme().vocabulary);
    out.grid("corners", size.corners(), rows_of(map.heights().grid(), |height| height))?;
    out.grid(
        "material",
        size.corners(),
        rows_of(&map.materials, |own| Terrain::Land(own).index() as u8),
    )?;
    out.grid("slope", size, |y, row| {
        row.iter_mut()
            .zip(map.heights().tile_row(y))
            .for_each(|(mask, corners)| *mask = Slope::mask_of(corners));
    })?;
    out.grid("terrain", size, |y, row| country.terrain_row(y, row))?;
    out.grid("water", size, rows_of(&map.water, |surface| surface))?;
    out.grid(
        "river",
        size,
        rows_of(&map.rivers, |river| river.flow().map_or(0, |side| side as u8 + 1)),
    )?;
    out.grid("river_width", size, rows_of(&map.rivers, River::width))?;
    out.grid("road", size, rows_of(&map.roads, |links| links))?;
    out.grid("flags", size, rows_of(&country.marks(), bytemuck::cast))?;
    let props: Vec<_> = map.props_in(size.area()).collect();
    out.many_tables(
        "props",
        props.len(),
        |places| &props[places],
        |out, prop| {
            out.word("kind", world.theme().prop_name(prop.kind))?;
            out.numbers(&[("variant", prop.variant.into())])?;
            let position = [("x", prop.x), ("y", prop.y), ("z", map.height_at(prop.x, prop.y))];
            position.into_iter().try_for_each(|(axis, value)| out.fraction(axis, value))
        },
    )?;
    [("spawns", map.spawns()), ("towns", map.towns())].into_iter().try_for_each(|(name, tiles)| {
        out.tables(name, tiles, |out, &tile| {
            out.numbers(&[
                ("x", tile.x.into()),
                ("y", tile.y.into()),
                ("z", map.level(tile).into()),
            ])
        })
    })
}

pub(crate) fn rows_of<T: Copy + Send + Sync>(
    grid: &Grid<T>,
    number: impl Fn(T) -> u8 + Sync,
) -> impl Fn(usize, &mut [u8]) + Sync {
    move |y, row| row.iter_mut().zip(grid.row(y)).for_each(|(own, &value)| *own = number(value))
}
