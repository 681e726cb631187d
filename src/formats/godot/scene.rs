//! A scene of stacked `TileMapLayer`s, with props, markers and obstacles.
//!
//! Props, markers and obstacles lie at level 0, and only their sprites are lifted. So Godot's
//! y-sorting orders them by x + y, and its physics works on a flat plane.

use std::io::{self, Write};
use std::path::Path;

use super::tile_set::OBSTACLE;
use super::values::{bytes, property, text};
use crate::bytes::paths::relative;
use crate::formats::seal;
use crate::formats::tiled::{Sheets, layer_names};
use crate::geometry::place::Tile;
use crate::look::scene::Figure;
use crate::world::World;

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
        let mut writer = Writer { out, world, sheets };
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
        let of_tiles =
            |value: &dyn Fn(Tile) -> u8| bytes(&size.area().tiles().map(value).collect::<Vec<_>>());
        writeln!(out, "terrain = {}", of_tiles(&|tile| map.terrain(tile).index() as u8))?;
        writeln!(
            out,
            "flags = {}",
            of_tiles(&|tile| u8::from(world.walkable(tile)) | u8::from(world.buildable(tile)) << 1)
        )?;
        writeln!(out, "metadata/recipe = {}", text(&world.recipe().to_ron(path)))
    }

    fn ground(&mut self) -> io::Result<()> {
        let sheets = self.sheets;
        let layers = sheets.layers(self.world, self.world.map().size().area());
        self.node("Ground", "Node2D", ".")?;
        for (layer, name) in layers.iter().zip(layer_names(&layers)) {
            let cell = |(tile, sprite)| {
                let place = sheets.tile(sprite);
                let columns = sheets.entries[place.entry].atlas.columns() as u16;
                (tile, [place.entry as u16, place.id % columns, place.id / columns, 0])
            };
            self.layer(&name, "Ground", layer.level(), layer.cells().map(cell))?;
            writeln!(self.out, "collision_enabled = false\nnavigation_enabled = false")?;
        }
        Ok(())
    }

    /// A ring of them lies around the map too.
    fn obstacles(&mut self) -> io::Result<()> {
        let world = self.world;
        let blocked =
            world.map().size().area().grown(1).tiles().filter(|&tile| !world.walkable(tile));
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
            data.extend(
                [tile.x as u16, tile.y as u16].into_iter().chain(sprite).flat_map(u16::to_le_bytes),
            );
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
        for figure in self.world.scene().props(self.world.map().size().area()) {
            let tile = Tile::new(figure.x as i32, figure.y as i32);
            self.node(&format!("{}_{}", tile.x, tile.y), "Sprite2D", "Props")?;
            self.position(&figure)?;
            self.sprite(&figure)?;
            for (name, value) in
                &self.sheets.props().tiles[usize::from(self.sheets.prop(figure.sprite))]
            {
                writeln!(self.out, "metadata/{name} = {}", property(value))?;
            }
        }
        Ok(())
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
