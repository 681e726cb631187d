//! The map for game logic: flat arrays and no art.

use std::io;

use crate::formats::table_writer::TableWriter;
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::model::material::Terrain;
use crate::world::World;

/// The version of this format.
const VERSION: i64 = 1;

pub(crate) fn write(out: &mut TableWriter, world: &World) -> io::Result<()> {
    let (map, projection, size) = (world.map(), world.projection(), world.map().size());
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
    out.grid("corners", size.corners(), rows_of(map.heights().grid()))?;
    out.grid("material", size.corners(), |y, row| {
        for (number, &material) in row.iter_mut().zip(map.materials.row(y)) {
            *number = Terrain::Land(material).index() as u32;
        }
    })?;
    let arrays: [(&str, &(dyn Fn(Tile) -> u32 + Sync)); 7] = [
        ("slope", &|tile| map.slope(tile).mask().into()),
        ("terrain", &|tile| map.terrain(tile).index() as u32),
        ("water", &|tile| map.water(tile).unwrap_or(0).into()),
        ("river", &|tile| map.river(tile).map_or(0, |side| side as u32 + 1)),
        ("river_width", &|tile| map.river_width(tile).into()),
        ("road", &|tile| map.roads[tile].into()),
        ("flags", &|tile| u32::from(world.walkable(tile)) | u32::from(world.buildable(tile)) << 1),
    ];
    for (name, value) in arrays {
        out.grid(name, size, |y, row| {
            (0..).zip(row).for_each(|(x, cell)| *cell = value(Tile::new(x, y as i32)))
        })?;
    }
    out.tables("props", map.props(), |out, prop| {
        out.field("kind", world.theme().prop_name(prop.kind))?;
        out.field("variant", i32::from(prop.variant))?;
        let position = [("x", prop.x), ("y", prop.y), ("z", map.height_at(prop.x, prop.y))];
        position.into_iter().try_for_each(|(axis, value)| out.field(axis, f64::from(value)))
    })?;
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

pub(crate) fn rows_of(grid: &Grid<u8>) -> impl Fn(usize, &mut [u32]) + Sync {
    |y, row| row.iter_mut().zip(grid.row(y)).for_each(|(number, &value)| *number = value.into())
}
