//! Every preset, theme and setting gives a legal map.

use isogen::settings::{Kind, SETTINGS, Setting, Symmetry};
use isogen::{Error, PRESETS, Recipe, ThemeSource, World};
use proptest::prelude::*;

use crate::rules::assert_legal;
use crate::support::{SMALL, recipe, seeded};

/// Small tiles make the tileset quick to draw.

#[test]
fn every_preset_is_legal_on_many_seeds() {
    for preset in PRESETS {
        let mut last = None;
        for seed in 0..20 {
            let size = [(64, 64), (97, 33), (40, 120), (1, 40), (23, 9)][seed as usize % 5];
            let crowded = if size.0 < 30 { "spawns.count=0" } else { "" };
            let world = World::generate_with(
                recipe(preset.name, seed, size, &format!("{SMALL} {crowded}")),
                last.as_ref(),
                isogen::QUIET,
            )
            .unwrap();
            assert_legal(&world);
            last = Some(world);
        }
    }
}

#[test]
fn every_theme_has_its_sprites() {
    for (name, preset) in ThemeSource::BUILT_IN
        .into_iter()
        .flat_map(|name| ["mountains", "canyons", "lakes"].map(|preset| (name, preset)))
    {
        let mut recipe = recipe(
            preset,
            3,
            (96, 96),
            "tile.width=8 tile.step=1 biomes.dryness=0.4 biomes.snow_line=0.3",
        );
        recipe.theme = ThemeSource::BuiltIn(name.into());
        assert_legal(&World::generate(recipe).unwrap());
    }
}

fn ends(setting: &Setting) -> [f64; 2] {
    match setting.kind {
        Kind::Switch => [0.0, 1.0],
        Kind::Whole { min, max, .. } => [min.into(), max.into()],
        Kind::Real { min, max } => [min, max],
        Kind::Choice(names) => [0.0, names.len() as f64 - 1.0],
        _ => unimplemented!("a new kind of setting"),
    }
}

/// Spawns may find no room; nothing else may fail.
fn assert_legal_or_crowded(mut recipe: Recipe) {
    recipe.settings.tile.step = recipe.settings.tile.step.min(recipe.settings.tile.width / 4);
    if recipe.settings.land.symmetry == Symmetry::Turn4 {
        recipe.size.height = recipe.size.width;
    }
    match World::generate(recipe) {
        Ok(world) => assert_legal(&world),
        Err(error) => assert!(matches!(error, Error::NoRoom { .. }), "{error}"),
    }
}

#[test]
fn both_ends_of_every_setting_give_a_legal_map() {
    for (setting, preset) in
        SETTINGS.iter().flat_map(|setting| [(setting, "hills"), (setting, "classic")])
    {
        for value in ends(setting) {
            let mut recipe = recipe(preset, 5, (45, 38), SMALL);
            setting.set(&mut recipe.settings, value).unwrap();
            assert_legal_or_crowded(recipe);
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_mix_of_settings_gives_a_legal_map(
        seed: u64,
        size in (1..70_usize, 1..70_usize),
        shares in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..0.2], SETTINGS.len()),
    ) {
        let mut recipe = recipe("classic", seed, size, SMALL);
        for (setting, share) in SETTINGS.iter().zip(shares).filter(|(setting, _)| !setting.key.starts_with("tile.")) {
            let [low, high] = ends(setting);
            let value: f64 = low + (high - low) * share;
            setting.set(&mut recipe.settings, if matches!(setting.kind, Kind::Real { .. }) { value } else { value.round() }).unwrap();
        }
        recipe.settings.spawns.count %= 2;
        assert_legal_or_crowded(recipe);
    }
}
