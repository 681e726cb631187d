//! Places on a map: tiles, their corners and sides, and rectangles of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A map's extent in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Tiles along x, which runs to the lower right of the screen.
    pub width: usize,
    /// Tiles along y, which runs to the lower left.
    pub height: usize,
}

impl Size {
    /// The most tiles a side.
    pub const MAX_SIDE: usize = 8192;

    /// A size of `width` by `height`.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// Checks that a map may have this size.
    pub(crate) fn check(self) -> Result<(), String> {
        if [self.width, self.height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            return Ok(());
        }
        Err(format!("size must be from 1 to {} tiles a side, not {self}", Self::MAX_SIDE))
    }

    /// The number of tiles.
    pub const fn count(self) -> usize {
        self.width * self.height
    }

    /// The size of the grid of these tiles' corners.
    pub const fn corners(self) -> Self {
        Self::new(self.width + 1, self.height + 1)
    }

    /// The same shape with this many tiles along its longer side.
    pub fn with_longest(self, side: usize) -> Self {
        let longest = self.width.max(self.height);
        let scaled = |own: usize| ((own * side + longest / 2) / longest).max(1);
        Self::new(scaled(self.width), scaled(self.height))
    }

    /// Every tile.
    pub const fn area(self) -> Area {
        Area { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// One cell of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    /// Counts to the lower right of the screen.
    pub x: i32,
    /// Counts to the lower left.
    pub y: i32,
}

impl Tile {
    /// The tile at (`x`, `y`).
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Its N, E, S and W corners. N is the top one on screen.
    pub const fn corners(self) -> [Corner; 4] {
        let Self { x, y } = self;
        [Corner(x, y), Corner(x + 1, y), Corner(x + 1, y + 1), Corner(x, y + 1)]
    }

    /// Its N corner, which names it in a stroke's path.
    pub const fn corner(self) -> Corner {
        Corner(self.x, self.y)
    }

    /// The number of sides that lie between it and `other`.
    pub(crate) const fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The distance to `other` along x or along y, whichever is greater.
    pub(crate) fn axis_distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the straight distance to `other`.
    pub(crate) const fn squared_distance(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// This tile alone.
    pub const fn area(self) -> Area {
        Area { left: self.x, top: self.y, right: self.x + 1, bottom: self.y + 1 }
    }

    /// The tiles whose middles lie within `radius` of its own.
    pub(crate) fn disc(self, radius: i32) -> impl Iterator<Item = Self> {
        self.area()
            .grown(radius)
            .tiles()
            .filter(move |tile| tile.squared_distance(self) <= radius * radius)
    }

    /// This tile and all that follow it towards `heading`, without end.
    pub(crate) fn ray(self, heading: Side) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |tile| Some(tile.across(heading)))
    }

    /// The side that it shares with `other`, if any.
    pub(crate) fn side_towards(self, other: Self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.across(side) == other)
    }

    /// The tile across `side`.
    pub const fn across(self, side: Side) -> Self {
        let (dx, dy) = side.step();
        Self::new(self.x + dx, self.y + dy)
    }
}

impl std::fmt::Display for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A point (x, y) where tiles meet: the N corner of the tile (x, y).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Corner(pub i32, pub i32);

impl Corner {
    /// The tile whose N corner it is.
    pub const fn tile(self) -> Tile {
        Tile::new(self.0, self.1)
    }

    /// The four tiles that share it.
    pub const fn tiles(self) -> [Tile; 4] {
        let Self(x, y) = self;
        [Tile::new(x - 1, y - 1), Tile::new(x, y - 1), Tile::new(x, y), Tile::new(x - 1, y)]
    }
}

/// An edge of a tile, named by where it lies on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Towards y - 1.
    NorthEast,
    /// Towards x + 1.
    SouthEast,
    /// Towards y + 1.
    SouthWest,
    /// Towards x - 1.
    NorthWest,
}

impl Side {
    /// Clockwise from the top right.
    pub const ALL: [Self; 4] = [Self::NorthEast, Self::SouthEast, Self::SouthWest, Self::NorthWest];

    /// The change in (x, y) on crossing it.
    pub const fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The side across the tile.
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    pub(crate) const fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The values at its two ends, clockwise, out of those at N, E, S and W.
    pub(crate) fn ends<T: Copy>(self, corners: [T; 4]) -> [T; 2] {
        [corners[self as usize], corners[self.turned(1) as usize]]
    }

    /// Which way a line that enters by this side turns, if it crosses the sides whose bits are in
    /// `links`: -1 towards the side's first end, 1 towards its second, and 0 if it goes on or forks.
    pub(crate) fn bend(self, links: u8) -> i8 {
        let turns_to = |other: Self| i8::from(links == self.bit() | other.bit());
        turns_to(self.turned(1)) - turns_to(self.turned(3))
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A rectangle of tiles, or of pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// The least x.
    pub left: i32,
    /// The least y.
    pub top: i32,
    /// One past the greatest x.
    pub right: i32,
    /// One past the greatest y.
    pub bottom: i32,
}

impl Area {
    /// The tiles that share `corner`.
    pub const fn around(Corner(x, y): Corner) -> Self {
        Self { left: x - 1, top: y - 1, right: x + 1, bottom: y + 1 }
    }

    /// The square of this side whose middle tile is `middle`.
    pub(crate) const fn square(middle: Tile, side: u32) -> Self {
        let left = middle.x - side as i32 / 2;
        let top = middle.y - side as i32 / 2;
        Self { left, top, right: left + side as i32, bottom: top + side as i32 }
    }

    /// The least area that holds all of `tiles`.
    pub(crate) fn holding(tiles: impl IntoIterator<Item = Tile>) -> Self {
        tiles.into_iter().map(Tile::area).fold(Self::default(), Self::union)
    }

    /// The corners of its tiles, row by row.
    pub(crate) fn corners(self) -> impl Iterator<Item = Corner> {
        let one_more = Self { right: self.right + 1, bottom: self.bottom + 1, ..self };
        (if self.is_empty() { self } else { one_more }).tiles().map(Tile::corner)
    }

    /// Its width and height.
    pub fn size(self) -> Size {
        Size::new(
            (self.right - self.left).max(0) as usize,
            (self.bottom - self.top).max(0) as usize,
        )
    }

    /// Whether it holds no tile.
    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether `tile` lies in it.
    pub const fn contains(self, tile: Tile) -> bool {
        self.left <= tile.x && tile.x < self.right && self.top <= tile.y && tile.y < self.bottom
    }

    /// Its tiles, row by row.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Tile::new(x, y)))
    }

    /// The least area that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => self.combine(other, i32::min, i32::max),
        }
    }

    /// The part that lies in both.
    pub fn within(self, other: Self) -> Self {
        self.combine(other, i32::max, i32::min)
    }

    /// Wider by `margin` on every side.
    pub const fn grown(self, margin: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    fn combine(self, other: Self, near: fn(i32, i32) -> i32, far: fn(i32, i32) -> i32) -> Self {
        Self {
            left: near(self.left, other.left),
            top: near(self.top, other.top),
            right: far(self.right, other.right),
            bottom: far(self.bottom, other.bottom),
        }
    }
}

/// A few areas that hold all of `tiles`, and not much else however far apart those lie.
pub(crate) fn areas_around(tiles: impl IntoIterator<Item = Tile>) -> Vec<Area> {
    /// The most tiles a side in one of them.
    const BLOCK: i32 = 32;
    let mut blocks = BTreeMap::<_, Area>::new();
    let block = |tile: Tile| (tile.y / BLOCK, tile.x / BLOCK);
    let mut tiles = tiles.into_iter().peekable();
    while let Some(first) = tiles.next() {
        // Tiles come in runs, and a run needs only one look into the map.
        let run = std::iter::from_fn(|| tiles.next_if(|&next| block(next) == block(first)));
        let area = blocks.entry(block(first)).or_default();
        *area = area.union(first.area()).union(Area::holding(run));
    }
    blocks.into_values().collect()
}
