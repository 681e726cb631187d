//! Sizes as people type them.

use crate::Size;

#[derive(Clone, Copy)]
pub enum Extent {
    Side(usize),
    Both(Size),
}

pub fn extent(text: &str) -> Result<Extent, String> {
    let side = |text: &str| {
        let side = text.trim().parse().ok().filter(|side| (1..=Size::MAX_SIDE).contains(side));
        side.ok_or(format!("give N or WxH, in whole numbers from 1 to {}", Size::MAX_SIDE))
    };
    match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok(Extent::Both(Size::new(side(width)?, side(height)?))),
        None => side(text).map(Extent::Side),
    }
}

pub fn size(text: &str) -> Result<Size, String> {
    extent(text).map(|extent| match extent {
        Extent::Side(side) => Size::new(side, side),
        Extent::Both(size) => size,
    })
}
