//! Materials and props that a theme adds.

use std::collections::HashSet;

use isogen::{Corner, Material, Terrain, Theme, ThemeSource, World};

use crate::rules::assert_legal;
use crate::support::{Folder, assert_same_picture, picture, recipe, trimmed};

const LAVA: &str = r#"(
    base: "temperate",
    materials: {lava: (pattern: stone, colours: ["5a1408", "d8451a", "ffc040"], on: ["rock"], share: 0.2)},
    props: {crystal: (shape: boulder, colours: ["402a70", "8a5ad8", "e0d0ff"], resource: true)},
    terrains: {"lava": {"walkable": false, "deadly": true}},
)"#;

/// A theme with this many materials and props in all, of which the added ones appear everywhere.
pub fn crowded(materials: usize, props: usize) -> String {
    let colours =
        |n: usize| format!(r#"colours: ["202020", "{:06x}", "f0f0f0"]"#, n * 0x3b_7d15 % 0xff_ffff);
    let on = r#"on: [grass, forest, "dry", sand]"#;
    let share = 0.9 / (materials - 6) as f32;
    let materials: String =
        (6..materials).map(|n| format!("m{n}: ({}, {on}, share: {share}),", colours(n))).collect();
    let props: String = (10..props)
        .map(|n| {
            format!(r#""p {n}": (shape: conifer, {}, on: [m6, m7], share: 0.02),"#, colours(n))
        })
        .collect();
    format!("(materials: {{{materials}}}, props: {{{props}}})")
}

fn themed(theme: &str, preset: &str, side: usize, settings: &str) -> isogen::Result<World> {
    let folder = Folder::new();
    folder.write("theme.ron", theme);
    let mut recipe =
        recipe(preset, 2, (side, side), &format!("tile.width=8 tile.step=1 {settings}"));
    Theme::apply(ThemeSource::new(&folder.path("theme.ron")), &mut recipe)?;
    World::generate(recipe)
}

fn corners_of(world: &World, name: &str) -> usize {
    let material = world.theme().material(name).unwrap();
    let corners = world.map().size().corners().area().tiles();
    corners.filter(|at| world.map().material(Corner(at.x, at.y)) == material).count()
}

#[test]
fn a_new_material_takes_its_share_and_has_its_own_rules() {
    let plain = themed("()", "mountains", 300, "").unwrap();
    let world = themed(LAVA, "mountains", 300, "").unwrap();
    assert_legal(&world);
    let [rock, lava] = ["rock", "lava"].map(|name| corners_of(&world, name));
    assert_eq!(rock + lava, corners_of(&plain, "rock"));
    assert!((lava as f64 / (rock + lava) as f64 - 0.2).abs() < 0.04, "{lava} of {}", rock + lava);

    let lava = world.theme().material("lava").unwrap();
    let map = world.map();
    for tile in map.size().area().tiles() {
        assert!(map.terrain(tile) != Terrain::Land(lava) || !world.walkable(tile));
        assert!(map.material(tile.corners()[0]) != lava || map.prop(tile).is_none());
    }
    assert!(map.props().all(|prop| world.theme().prop_name(prop.kind) != "crystal"));
    assert_eq!(
        world.theme().terrains()[6..],
        [Terrain::River, Terrain::Water, Terrain::Road, Terrain::Bridge, Terrain::Land(lava)]
    );
}

#[test]
fn the_theme_says_which_props_grow_where() {
    let theme =
        r#"(props: {conifer: (on: []), palm: (on: ["snow"], share: 0.5), boulder: (grows: [])})"#;
    let world = themed(theme, "mountains", 200, "props.density=1").unwrap();
    let ground = |prop: isogen::Prop| world.map().material(Corner(prop.x as i32, prop.y as i32));
    let named = |name| {
        world
            .map()
            .props()
            .filter(|prop| world.theme().prop_name(prop.kind) == name)
            .collect::<Vec<_>>()
    };
    assert!(
        named("conifer").is_empty() && named("boulder").is_empty() && !named("bush").is_empty()
    );
    assert!(named("palm").into_iter().all(|palm| ground(palm) == Material::SNOW));
    assert!((named("palm").len() as f64 / corners_of(&world, "snow") as f64 - 0.5).abs() < 0.05);
}

#[test]
fn spawns_keep_to_ground_that_the_theme_allows() {
    let theme = r#"(terrains: {grass: {"buildable": false}, forest: {"walkable": false}})"#;
    let world = themed(theme, "plains", 128, "spawns.count=3 biomes.dryness=0.5").unwrap();
    for spawn in world.map().spawns() {
        assert!(
            spawn.area().grown(2).tiles().all(|tile| world.buildable(tile) && world.walkable(tile))
        );
    }
}

#[test]
fn any_two_materials_meet_and_rivers_leave_the_ground_as_it_is() {
    let settings = "biomes.snow_line=0.05 biomes.dryness=0.4";
    let world = themed("()", "hills", 128, settings).unwrap();
    let map = world.map();
    let materials =
        |tile: isogen::Tile| HashSet::from(tile.corners().map(|corner| map.material(corner)));
    let tiles = || map.size().area().tiles();
    assert!(tiles().any(|tile| materials(tile) == [Material::SNOW, Material::SAND].into()));
    assert!(
        tiles().any(|tile| map.river(tile).is_some() && materials(tile) == [Material::SNOW].into())
    );
}

#[test]
fn sprites_grow_evenly_with_the_materials_and_no_image_passes_4096_pixels() {
    let count = |materials| {
        themed(&crowded(materials, 6), "hills", 4, "").unwrap().tileset().tiles().count()
    };
    assert_eq!(count(32) - count(20), count(20) - count(8));
    let folder = Folder::new();
    folder.write("theme.ron", crowded(32, 64));
    folder.run("isogen --theme theme.ron --size 4 --set tile.step=16 -o a.tmx");
    let images = folder.names_with(".png");
    assert_eq!(images, ["a.props.png", "a.tiles.png", "a.tiles2.png", "a.tiles3.png"]);
    for (width, height) in
        images.iter().map(|name| image::image_dimensions(folder.path(name)).unwrap())
    {
        assert!(width.max(height) <= 4096, "{width}x{height}");
    }
    folder.run("isogen a.tmx --theme temperate -o a.tmx");
    assert_eq!(folder.text("a.tmx").matches("<tileset ").count(), 2);
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_added_materials_as_isogen_does() {
    for (number, theme) in [LAVA.to_owned(), crowded(16, 32)].into_iter().enumerate() {
        let folder = Folder::new();
        folder.write("theme.ron", theme);
        folder.run("isogen --preset mountains --size 40 --theme theme.ron --set tile.width=32 -o map.tmx -o map.png");
        folder.run("tmxrasterizer map.tmx tiled.png");
        let [ours, theirs] = ["map.png", "tiled.png"].map(|name| trimmed(&folder.image(name)));
        assert_same_picture(&format!("vocabulary-{number}"), &ours, &theirs);
        assert!(!folder.run("isogen map.tmx -o map.tmx").contains("heights"));
    }
}

#[test]
fn an_exported_theme_keeps_what_was_added() {
    let folder = Folder::new();
    folder.write("theme.ron", crowded(9, 10).replacen("(", "(tile: (width: 16, step: 2), ", 1));
    folder.run("isogen theme export theme.ron -o kit");
    let [own, kit] = ["theme.ron", "kit/theme.ron"].map(|name| {
        let mut recipe = recipe("hills", 2, (40, 40), "");
        Theme::apply(ThemeSource::new(&folder.path(name)), &mut recipe).unwrap();
        World::generate(recipe).unwrap()
    });
    assert!(own.map() == kit.map() && corners_of(&kit, "m8") > 0);
    assert_same_picture("kit", &picture(&own), &picture(&kit));
}

#[test]
fn a_wrong_name_or_share_is_named() {
    let art = r#"colours: ["000000", "000000", "000000"]"#;
    let cases = [
        (format!("(materials: {{gras: ({art})}})"), "did you mean `grass`"),
        ("(materials: {lava: ()})".into(), "materials.lava: a new material needs"),
        ("(props: {crystal: (shape: bush)})".into(), "props.crystal: a new prop needs"),
        (format!("(materials: {{water: ({art})}})"), "river, water"),
        (format!("(materials: {{lava: ({art}, on: [\"rok\"], share: 1)}})"), "did you mean `rock`"),
        (format!("(materials: {{lava: ({art}, on: [\"rock\"])}})"), "go together"),
        ("(props: {palm: (on: [sand], share: 20)})".into(), "share must be from 0 to 1"),
        (
            "(materials: {sand: (on: [rock], share: 0.6), dry: (on: [rock], share: 0.6)})".into(),
            "on rock add up to 1.20",
        ),
        (crowded(33, 6), "at most 32"),
        (crowded(8, 65), "at most 64"),
    ];
    for (theme, words) in cases {
        let error = themed(&theme, "hills", 4, "").err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_name_that_is_given_twice_is_refused() {
    let twice = LAVA.replace("materials: {", r#"materials: {"lava": (on: []), "#);
    assert!(
        themed(&twice, "hills", 4, "").err().unwrap().to_string().contains("`lava` is given twice")
    );
}

#[test]
fn a_theme_can_make_ore_no_resource() {
    let ore = |theme| {
        let world = themed(theme, "skirmish", 64, "").unwrap();
        world.map().props().filter(|prop| Some(prop.kind) == world.theme().prop("ore")).count()
    };
    assert!(ore(r#"(base: "temperate")"#) > 0);
    assert_eq!(ore(r#"(base: "temperate", props: {ore: (resource: false)})"#), 0);
}
