//! The strokes that paint and plant. They overrule the biomes and the theme's rules.

use std::sync::Arc;

use bytemuck::Zeroable;

use crate::basics::seed::Seed;
use crate::geometry::grid::Grid;
use crate::geometry::place::{Corner, Size, Tile};
use crate::geometry::symmetry::Symmetry;
use crate::model::brush::Brush;
use crate::model::features::{PropKind, PropSlot};
use crate::model::map::Ground;
use crate::model::material::Material;
use crate::model::recipe::Recipe;
use crate::model::stroke::Stroke;
use crate::model::vocabulary::Vocabulary;

/// A scatter thins out to its edge: shares of the radius, each with the share of tiles that get a
/// prop within it.
const THICKNESS: [(f32, f32); 3] = [(1.0, 0.18), (0.8, 0.42), (0.55, 0.66)];

/// What strokes have said of a tile's prop and of its N corner's material.
#[derive(Clone, Copy, PartialEq, Zeroable)]
struct Wish {
    /// One more than the material's index, or 0.
    paint: u8,
    planting: Planting,
}

#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(u8)]
enum Planting {
    Natural,
    Cleared,
    Scattered(u8),
    Placed(u8),
}

#[derive(Clone)]
pub(crate) struct Decor {
    size: Size,
    symmetry: Symmetry,
    /// `None` until a stroke needs it.
    wishes: Option<Arc<Grid<Wish>>>,
    /// What the last stroke changed, with what was there before.
    last: Vec<(Tile, Wish)>,
}

impl Decor {
    /// `vocabulary` must have every name that the strokes use.
    pub fn new(recipe: &Recipe, vocabulary: &Vocabulary) -> Self {
        let mut decor = Self {
            size: recipe.size,
            symmetry: recipe.settings.land.symmetry,
            wishes: None,
            last: Vec::new(),
        };
        for stroke in &recipe.edits {
            decor.begin(stroke, vocabulary);
        }
        decor
    }

    /// Like the two below, returns the tiles whose prop, or whose N corner's material, may change.
    pub fn begin(&mut self, stroke: &Stroke, vocabulary: &Vocabulary) -> Vec<Tile> {
        self.last.clear();
        self.carry_on(stroke, vocabulary)
    }

    pub fn replace_last(&mut self, stroke: &Stroke, vocabulary: &Vocabulary) -> Vec<Tile> {
        let undone = std::mem::take(&mut self.last);
        for &(tile, wish) in undone.iter().rev() {
            self.wishes_mut()[tile] = wish;
        }
        [undone.into_iter().map(|(tile, _)| tile).collect(), self.begin(stroke, vocabulary)]
            .concat()
    }

    pub fn carry_on(&mut self, piece: &Stroke, vocabulary: &Vocabulary) -> Vec<Tile> {
        let size = self.size;
        let kind = |name| vocabulary.prop(name).expect("the names were checked").0;
        let before = self.last.len();
        match &piece.brush {
            Brush::Paint(name) => {
                let paint = vocabulary.material(name).expect("the names were checked").0 + 1;
                self.change(
                    size.corners(),
                    piece.corners(size).into_iter().map(Corner::tile),
                    |wish| wish.paint = paint,
                );
            }
            Brush::Scatter(name) => {
                self.plant(scatter(piece, size, name), Planting::Scattered(kind(name)))
            }
            Brush::Place(name) => self.plant(piece.tiles(size), Planting::Placed(kind(name))),
            Brush::Erase => self.plant(piece.tiles(size), Planting::Cleared),
            Brush::ClearProps => self
                .plant(piece.corners(size).into_iter().flat_map(Corner::tiles), Planting::Cleared),
            Brush::Plot => {
                self.plant(piece.rectangle().within(size.area()).tiles(), Planting::Cleared)
            }
            _ => (),
        }
        self.last[before..].iter().map(|&(tile, _)| tile).collect()
    }

    fn plant(&mut self, tiles: impl Iterator<Item = Tile>, planting: Planting) {
        let whole = self.size.area();
        self.change(self.size, tiles.filter(|&tile| whole.contains(tile)), |wish| {
            // Woods grow round what was put there by hand.
            if !matches!((wish.planting, planting), (Planting::Placed(_), Planting::Scattered(_))) {
                wish.planting = planting;
            }
        });
    }

    /// `tiles` are cells of a grid of `size`. Their images change too.
    fn change(
        &mut self,
        size: Size,
        tiles: impl Iterator<Item = Tile>,
        change: impl Fn(&mut Wish),
    ) {
        let mut last = std::mem::take(&mut self.last);
        let symmetry = self.symmetry;
        let wishes = self.wishes_mut();
        for tile in tiles.flat_map(|tile| symmetry.images(size, tile)) {
            let before = wishes[tile];
            change(&mut wishes[tile]);
            last.extend((wishes[tile] != before).then_some((tile, before)));
        }
        self.last = last;
    }

    fn wishes_mut(&mut self) -> &mut Grid<Wish> {
        Arc::make_mut(self.wishes.get_or_insert_with(|| Grid::zeroed(self.size.corners()).into()))
    }

    pub fn paint_over(&self, materials: &mut Grid<Material>) {
        if self.wishes.is_some() {
            materials.update_rows(|y, row| {
                for (x, material) in (0..).zip(row) {
                    *material = self.paint(Corner(x, y as i32)).unwrap_or(*material);
                }
            });
        }
    }

    /// The material painted on a corner.
    #[inline]
    pub fn paint(&self, corner: Corner) -> Option<Material> {
        self.wishes.as_ref()?[corner].paint.checked_sub(1).map(Material)
    }

    /// What stands on a tile in place of its `natural` prop. One that is `kept_clear` has
    /// only what was placed there.
    #[inline]
    pub fn prop(
        &self,
        ground: Ground,
        tile: Tile,
        natural: PropSlot,
        kept_clear: bool,
    ) -> PropSlot {
        let random = || Seed::new(0, "planted").at(tile.x, tile.y);
        match self.wishes.as_ref().map_or(Planting::Natural, |wishes| wishes[tile].planting) {
            Planting::Natural if !kept_clear => natural,
            _ if !ground.is_open(tile) => PropSlot::EMPTY,
            Planting::Placed(kind) => PropSlot::centred(PropKind(kind), random()),
            Planting::Scattered(kind) if !kept_clear => PropSlot::new(PropKind(kind), random()),
            _ => PropSlot::EMPTY,
        }
    }

    pub fn is_placed(&self, tile: Tile) -> bool {
        self.wishes
            .as_ref()
            .is_some_and(|wishes| matches!(wishes[tile].planting, Planting::Placed(_)))
    }
}

/// The tiles that get a prop. Each name has its own, so that two scatters mix.
fn scatter(stroke: &Stroke, size: Size, name: &str) -> impl Iterator<Item = Tile> {
    let seed = Seed::new(0, name);
    THICKNESS.into_iter().flat_map(move |(reach, share)| {
        let core = Stroke { radius: (f32::from(stroke.radius) * reach) as u8, ..stroke.clone() };
        core.corners(size)
            .into_iter()
            .filter(move |at| seed.unit(at.0, at.1) < share)
            .map(Corner::tile)
    })
}
