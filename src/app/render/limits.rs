//! Whether the GPU can hold a map and its art.

use macroquad::miniquad::gl::{GL_MAX_TEXTURE_SIZE, glGetIntegerv};

use crate::Size;

/// The most pixels a side.
#[expect(unsafe_code, reason = "macroquad does not tell")]
pub fn largest_texture() -> usize {
    let mut side = 0;
    // SAFETY: there is a context on this thread, and this name writes one integer.
    unsafe { glGetIntegerv(GL_MAX_TEXTURE_SIZE, &raw mut side) };
    side as usize
}

/// Why these textures do not fit, if they do not.
pub fn refusal(largest: usize, art: [Size; 2], map: Size) -> Option<String> {
    let is_too_large = |size: &Size| size.width.max(size.height) > largest;
    let art = art.into_iter().find(is_too_large).map(|size| ("art", size, "tile.width"));
    let (what, size, remedy) = art.or(is_too_large(&map).then_some(("map", map, "the size")))?;
    Some(format!(
        "The {what} needs a texture of {size}, and this GPU's largest is {largest} a side. Lower {remedy} to see it; exports work as it is."
    ))
}

#[cfg(test)]
mod tests {
    use super::{Size, refusal};

    #[test]
    fn the_refusal_names_what_does_not_fit() {
        let [small, large] = [Size::new(4096, 3000), Size::new(64, 4097)];
        assert_eq!(refusal(4096, [small; 2], small), None);
        assert!(
            refusal(4096, [small, large], small)
                .is_some_and(|text| text.contains("art needs a texture of 64x4097"))
        );
        assert!(
            refusal(4096, [small; 2], large).is_some_and(|text| text.contains("Lower the size"))
        );
    }
}
