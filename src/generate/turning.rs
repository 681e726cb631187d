//! A map seen from another side.

use std::sync::Arc;

use super::light;
use crate::geometry::place::Tile;
use crate::geometry::symmetry::Motion;
use crate::geometry::turn::Turn;

use crate::model::map::Map;

impl Map {
    /// The map after quarter turns clockwise. Each takes the point (x, y) to (height - y, x).
    pub(crate) fn turned(&self, quarters: u8) -> Self {
        let quarter = Motion::turn(1);
        let mut turned = Turn::new(quarters).repeat(self.clone(), |map| Self {
            heights: map.heights.turned(),
            water: map.water.turned(|surface| surface).into(),
            rivers: map.rivers.turned(|river| river.moved(quarter)).into(),
            roads: map.roads.turned(|links| quarter.sides(links)).into(),
            materials: map.materials.turned(|material| material).into(),
            props: map.props.turned(|slot| slot.moved(quarter)).into(),
            spawns: map.turned_tiles(&map.spawns, quarter),
            towns: map.turned_tiles(&map.towns, quarter),
            ..map
        });
        // The sun stays where it is on the screen.
        if !quarters.is_multiple_of(4) {
            turned.shade = light::shade(turned.ground(), self.light).into();
        }
        turned
    }

    /// Keeps a [`turned`](Self::turned) copy of `source` in step with it. `tiles` must hold every
    /// tile of `source` that has changed since. Returns its own tiles that changed.
    pub(crate) fn follow(&mut self, source: &Self, quarters: u8, tiles: &[Tile]) -> Vec<Tile> {
        let turn = Turn::new(quarters);
        let motion = Motion::turn(turn.quarters());
        let size = source.size();
        for &from in tiles {
            let to = turn.tile(size, from);
            Arc::make_mut(&mut self.water)[to] = source.water[from];
            Arc::make_mut(&mut self.rivers)[to] = source.rivers[from].moved(motion);
            Arc::make_mut(&mut self.roads)[to] = motion.sides(source.roads[from]);
            Arc::make_mut(&mut self.props)[to] = source.props[from].moved(motion);
            for corner in from.corners() {
                Arc::make_mut(&mut self.materials)[turn.corner(size, corner)] =
                    source.materials[corner];
            }
        }
        self.heights.follow(&source.heights, turn, tiles);
        self.spawns = source.turned_tiles(&source.spawns, motion);
        let mut changed: Vec<_> = tiles.iter().map(|&tile| turn.tile(size, tile)).collect();
        if quarters.is_multiple_of(4) {
            tiles
                .iter()
                .for_each(|&tile| Arc::make_mut(&mut self.shade)[tile] = source.shade[tile]);
        } else {
            changed.extend(light::follow(self, &changed));
        }
        changed
    }

    fn turned_tiles(&self, tiles: &[Tile], motion: Motion) -> Vec<Tile> {
        tiles.iter().map(|&tile| motion.cell(self.size(), tile)).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Brush, Corner, Recipe, Size, Stroke, World};

    fn world(seed: u64) -> World {
        let mut recipe = Recipe::preset("hills").unwrap();
        recipe.seed = seed;
        recipe.size = Size::new(41, 28);
        recipe.settings.rivers.amount = 1.0;
        recipe.settings.spawns.count = 2;
        recipe.settings.spawns.plot = 1;
        World::generate(recipe).unwrap()
    }

    #[test]
    #[cfg(feature = "cli")]
    fn a_turned_map_leads_back_to_the_same_tile() {
        let map = world(1).map().clone();
        for turn in [1, 2, 3].map(Turn::new) {
            let turned = map.turned(turn.quarters());
            for tile in turned.size().area().tiles() {
                let own = turn.back().tile(turned.size(), tile);
                assert_eq!(map.level(own), turned.level(tile));
                assert_eq!(map.slope(own), turn.back().slope(turned.slope(tile)));
                let foot = map.prop(own).map(|prop| turn.point(map.size(), (prop.x, prop.y)));
                assert_eq!(foot, turned.prop(tile).map(|prop| (prop.x, prop.y)));
            }
            assert_eq!(turned.turned(turn.back().quarters()), map);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn following_equals_turning_the_whole_map(
            seed in 0..50_u64,
            quarters in 0..4_u8,
            dabs in prop::collection::vec((0..5_usize, 0..=41, 0..=28), 1..8),
        ) {
            let mut world = world(seed);
            let mut turned = world.map().turned(quarters);
            for (brush, x, y) in dabs {
                let brush = [Brush::Raise, Brush::Lower, Brush::Level(9), Brush::ClearProps, Brush::Road][brush].clone();
                if let Ok(tiles) = world.edit(Stroke { brush, radius: 3, path: vec![Corner(x, y), Corner(y, x / 2)] }) {
                    turned.follow(world.map(), quarters, &tiles);
                }
                prop_assert!(turned == world.map().turned(quarters));
            }
        }
    }
}
