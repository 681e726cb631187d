//! From the map to pixels and back.

use isogen::{Corner, Picture, Size, Slope};

use crate::support::{picture, world};

#[test]
fn picking_is_the_inverse_of_projection() {
    for step in [1, 8, 15] {
        let world = world(
            "classic",
            9,
            (24, 17),
            &format!("levels=40 noise.wavelength=9 tile.step={step}"),
        );
        let map = world.map();
        let projection = world.projection();
        for (tile, (u, v)) in
            map.size().area().tiles().flat_map(|tile| {
                [(0.1, 0.2), (0.5, 0.5), (0.9, 0.3), (0.7, 0.95)].map(|at| (tile, at))
            })
        {
            let (x, y) = (tile.x as f32 + u, tile.y as f32 + v);
            let pixel = projection.project(x, y, map.height_at(x, y));
            let picked = projection.pick(map.heights(), pixel.0, pixel.1).unwrap();
            assert!((picked.0 - x).abs() + (picked.1 - y).abs() < 0.01, "{picked:?} for {x}, {y}");
        }
        assert_eq!(projection.pick(map.heights(), 0.0, -2000.0), None);
        assert_eq!(map.height_at(3.0, 4.0), f32::from(map.heights().grid()[Corner(3, 4)]));
    }
}

#[test]
fn ground_sprites_meet_with_no_gap_and_no_overlap() {
    for (width, step) in [(8, 1), (8, 2), (36, 5), (64, 8), (64, 16), (132, 32)] {
        let world = world(
            "classic",
            2,
            (28, 28),
            &format!("levels=24 noise.wavelength=6 tile.width={width} tile.step={step}"),
        );
        let scene = world.scene();
        let atlas = world.tileset().tiles();
        let bounds = world.scene().bounds();
        let mut cover = vec![vec![0_u8; bounds.size().height]; bounds.size().width];
        for tile in world.map().size().area().tiles() {
            let (level, sprite) = scene.ground(tile);
            let (x, y) =
                world.projection().project(tile.x as f32, tile.y as f32, f32::from(level) + 2.0);
            for (at, _) in atlas
                .cell()
                .area()
                .tiles()
                .zip(atlas.sprite(sprite))
                .filter(|(_, pixel)| pixel[3] == 255)
            {
                cover[(x as i32 - width / 2 + at.x - bounds.left) as usize]
                    [(y as i32 + at.y - bounds.top) as usize] += 1;
            }
        }
        // Each column is covered once from the map's back edge to its front edge, and nowhere else.
        let side = world.map().size().width as f32;
        for (x, column) in (bounds.left..).zip(&cover) {
            let across = (x as f32 + 0.5) / (width / 2) as f32;
            let back = (across.max(0.0), (-across).max(0.0));
            let [top, bottom] = [back, (side - back.1, side - back.0)]
                .map(|(x, y)| world.projection().project(x, y, world.map().height_at(x, y)).1);
            for (y, &count) in (bounds.top..).zip(column) {
                let inside = (y as f32 + 0.5 - top).min(bottom - y as f32 - 0.5);
                let is_right =
                    if inside.abs() < 0.01 { count <= 1 } else { count == u8::from(inside > 0.0) };
                assert!(is_right, "({x}, {y}) is covered {count} times at {width} and {step}");
            }
        }
        assert!(
            world.map().size().area().tiles().any(|tile| world.map().slope(tile) != Slope::FLAT)
        );
    }
}

#[test]
fn a_scaled_picture_has_the_same_colours_and_no_seams() {
    let world = world("hills", 1, (20, 20), "");
    let full = picture(&world);
    let sum = |rgba: &[u8]| {
        rgba.chunks(4).map(|pixel| f64::from(pixel[1]) * f64::from(pixel[3])).sum::<f64>()
    };
    for scale in [0.07, 0.5, 0.8, 2.0] {
        let scaled = Picture::new(world.scene(), scale).unwrap();
        let Size { width, height } = scaled.size();
        let rgba = scaled.image();
        assert!((sum(&rgba) / (scale * scale) / sum(&full) - 1.0).abs() < 0.01, "at {scale}");
        assert!(
            (width / 4..width * 3 / 4).all(|x| rgba[(height * 3 / 5 * width + x) * 4 + 3] == 255),
            "at {scale}"
        );
    }
}
