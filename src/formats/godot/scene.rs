//! A scene of stacked `TileMapLayer`s, with props, markers and obstacles.
//!
//! Props, markers and obstacles lie at level 0, and only their sprites are lifted. So Godot's
//! y-sorting orders them by x + y, and its physics works on a flat plane.

use std::io::{self, Write};
use std::path::Path;

use super::tile_set::OBSTACLE;
use super::values::{bytes, property, text};
use crate::bytes::paths::relative;
use crate::bytes::pieces::in_order;
use crate::formats::seal;
use crate::formats::tiled::{Sheets, layer_names};
use crate::generate::{Country, Mark};
use crate::geometry::grid::Grid;
use crate::geometry::place::Tile;
use crate::look::scene::Figure;
use crate::world::World;

/// How many props are written as one job.
const PROPS_AT_ONCE: usize = 1024;

/// The files that a scene names.
pub(crate) struct Parts<'a> {
    pub tile_set: &'a Path,
    pub props: &'a Path,
    pub script: &'a Path,
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    world: &'a World,
    sheets: &'a Sheets,
    marks: &'a Grid<Mark>,
}

pub(crate) fn write_scene(
    out: &mut dyn Write,
    world: &World,
    sheets: &Sheets,
    parts: Parts,
    path: &Path,
) -> io::Result<()> {
    seal::write_text(out, seal::GODOT_RESOURCE, |out| {
        writeln!(out, "[gd_scene format=4]\n")?;
        for (kind, file, id) in [
            ("Script", parts.script, "script"),
            ("TileSet", parts.tile_set, "tiles"),
            ("Texture2D", parts.props, "props"),
        ] {
            writeln!(
                out,
                "[ext_resource type=\"{kind}\" path={} id=\"{id}\"]",
                text(&relative(path, file))
            )?;
        }
        let marks = &Country::of(world.map(), &world.theme().vocabulary).marks();
        let mut writer = Writer { out, world, sheets, marks };
        writer.root(path)?;
        writer.ground()?;
        writer.obstacles()?;
        writer.props()?;
        writer.markers()
    })
}

impl Writer<'_> {
    fn node(&mut self, name: &str, kind: &str, parent: &str) -> io::Result<()> {
        writeln!(self.out, "\n[node name=\"{name}\" type=\"{kind}\" parent=\"{parent}\"]")
    }

    fn root(&mut self, path: &Path) -> io::Result<()> {
        let Self { out, world, .. } = self;
        let map = world.map();
        let theme = world.theme();
        let size = map.size();
        writeln!(
            out,
            "\n[node name=\"Map\" type=\"Node2D\"]\ny_sort_enabled = true\ntexture_filter = 1"
        )?;
        writeln!(
            out,
            "script = ExtResource(\"script\")\nsize = Vector2i({}, {})",
            size.width, size.height
        )?;
        writeln!(
            out,
            "tile_width = {}\nlevel_step = {}",
            world.projection().tile_width(),
            world.projection().step()
        )?;
        let describe = |terrain| {
            let properties =
                theme.properties(terrain).iter().filter(|(name, _)| *name != "terrain");
            let fields: String = properties
                .map(|(name, value)| format!(", {}: {}", text(name), property(value)))
                .collect();
            format!("{{\"terrain\": {}{fields}}}", text(theme.terrain_name(terrain)))
        };
        let terrains: Vec<_> = theme.terrains().into_iter().map(describe).collect();
        writeln!(out, "terrains = Array[Dictionary]([{}])", terrains.join(", "))?;
        writeln!(out, "corners = {}", bytes(map.heights().grid().cells()))?;
        writeln!(out, "water = {}", bytes(map.water.cells()))?;
        let country = Country::of(map, &theme.vocabulary);
        let terrain = Grid::from_rows(size, |y, row| country.terrain_row(y, row));
        writeln!(out, "terrain = {}", bytes(terrain.cells()))?;
        writeln!(out, "flags = {}", bytes(bytemuck::cast_slice(self.marks.cells())))?;
        writeln!(out, "metadata/recipe = {}", text(&world.recipe().to_ron(path)))
    }

    fn ground(&mut self) -> io::Result<()> {
        let sheets = self.sheets;
        let layers = sheets.layers(self.world, self.world.map().size().area());
        self.node("Ground", "Node2D", ".")?;
        let names = layer_names(&layers);
        let layer = |writer: &mut Writer, index: usize| {
            let cell = |(tile, sprite)| {
                let place = sheets.tile(sprite);
                let columns = sheets.entries[place.entry].atlas.columns() as u16;
                (tile, [place.entry as u16, place.id % columns, place.id / columns, 0])
            };
            writer.layer(
                &names[index],
                "Ground",
                layers[index].level(),
                layers[index].cells().map(cell),
            )?;
            writeln!(writer.out, "collision_enabled = false\nnavigation_enabled = false")
        };
        self.in_parallel(layers.len(), layer)
    }

    /// Writes what `part` does for each number under `count`.
    fn in_parallel(
        &mut self,
        count: usize,
        part: impl Fn(&mut Writer, usize) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let Self { world, sheets, marks, .. } = *self;
        let text = |number: usize| {
            let mut text = Vec::new();
            part(&mut Writer { out: &mut text, world, sheets, marks }, number).map(|()| text)
        };
        in_order(count, text, |text| self.out.write_all(&text?))
    }

    /// A ring of them lies around the map too.
    fn obstacles(&mut self) -> io::Result<()> {
        let marks = self.marks;
        let is_blocked = |tile: &Tile| !marks.get(tile.x, tile.y).is_some_and(Mark::is_walkable);
        let blocked = marks.size().area().grown(1).tiles().filter(is_blocked);
        self.layer("Obstacles", ".", 0, blocked.map(|tile| (tile, [0, 0, 0, OBSTACLE])))?;
        writeln!(self.out, "visible = false")
    }

    /// Each cell has its source, its column and row there, and its alternative.
    fn layer(
        &mut self,
        name: &str,
        parent: &str,
        level: i32,
        cells: impl Iterator<Item = (Tile, [u16; 4])>,
    ) -> io::Result<()> {
        let projection = self.world.projection();
        // The format's version comes first.
        let mut data = vec![0; 2];
        for (tile, sprite) in cells {
            let [source, column, row, alternative] = sprite;
            let cell = [tile.x as u16, tile.y as u16, source, column, row, alternative];
            data.extend_from_slice(cell.map(u16::to_le_bytes).as_flattened());
        }
        self.node(name, "TileMapLayer", parent)?;
        writeln!(
            self.out,
            "position = Vector2({}, {})",
            -projection.tile_width() / 2,
            -level * projection.step()
        )?;
        writeln!(self.out, "tile_map_data = {}\ntile_set = ExtResource(\"tiles\")", bytes(&data))
    }

    fn props(&mut self) -> io::Result<()> {
        self.node("Props", "Node2D", ".")?;
        writeln!(self.out, "y_sort_enabled = true")?;
        let figures = self.world.scene().props(self.world.map().size().area());
        let parts: Vec<_> = figures.chunks(PROPS_AT_ONCE).collect();
        self.in_parallel(parts.len(), |writer, part| {
            parts[part].iter().try_for_each(|figure| writer.prop(figure))
        })
    }

    fn prop(&mut self, figure: &Figure) -> io::Result<()> {
        self.node(&format!("{}_{}", figure.x as i32, figure.y as i32), "Sprite2D", "Props")?;
        self.position(figure)?;
        self.sprite(figure)?;
        let properties = &self.sheets.props().tiles[usize::from(self.sheets.prop(figure.sprite))];
        properties.iter().try_for_each(|(name, value)| {
            writeln!(self.out, "metadata/{name} = {}", property(value))
        })
    }

    fn markers(&mut self) -> io::Result<()> {
        let map = self.world.map();
        let mut figures = self.world.scene().markers().into_iter();
        for (name, tiles) in [("Spawn", map.spawns()), ("Town", map.towns())] {
            let parent = format!("{name}s");
            self.node(&parent, "Node2D", ".")?;
            writeln!(self.out, "z_index = 1")?;
            for ((number, tile), figure) in (1..).zip(tiles).zip(&mut figures) {
                self.node(&format!("{name}{number}"), "Marker2D", &parent)?;
                self.position(&figure)?;
                writeln!(self.out, "metadata/tile = Vector2i({}, {})", tile.x, tile.y)?;
                self.node("Sprite", "Sprite2D", &format!("{parent}/{name}{number}"))?;
                self.sprite(&figure)?;
            }
        }
        Ok(())
    }

    fn position(&mut self, figure: &Figure) -> io::Result<()> {
        let (x, y) = self.world.projection().project(figure.x, figure.y, 0.0);
        writeln!(self.out, "position = Vector2({x}, {y})")
    }

    fn sprite(&mut self, figure: &Figure) -> io::Result<()> {
        let atlas = &self.sheets.props().atlas;
        let (x, y) = self.world.projection().project(figure.x, figure.y, 0.0);
        writeln!(self.out, "texture = ExtResource(\"props\")\ncentered = false")?;
        writeln!(
            self.out,
            "offset = Vector2({}, {})",
            figure.pixel.0 as f32 - x,
            figure.pixel.1 as f32 - y
        )?;
        writeln!(
            self.out,
            "hframes = {}\nvframes = {}",
            atlas.columns(),
            atlas.count().div_ceil(atlas.columns())
        )?;
        writeln!(self.out, "frame = {}", self.sheets.prop(figure.sprite))
    }
}
