//! `isogen theme detect` on the forms in which sprite sets come.

use image::{Rgba, RgbaImage, imageops};
use isogen::Slope;

use crate::support::Folder;
use crate::themes::reds_by_slope;

const SOIL: [[u8; 4]; 2] = [[150, 100, 50, 255], [110, 70, 35, 255]];
const WATER: [u8; 4] = [120, 200, 240, 255];
const ROAD: [u8; 4] = [90, 90, 90, 255];

/// What is drawn around a slope, in rows.
#[derive(Clone, Copy)]
enum Body {
    Bare,
    /// The face is overdrawn above and below.
    Rim(u32),
    /// Sides that reach down to a flat base, this far below the lowest corner.
    Block(u32),
    /// Sides of one thickness.
    Slab(u32),
}

#[derive(Clone, Copy)]
struct Style {
    width: u32,
    step: u32,
    body: Body,
}

impl Style {
    /// A sprite whose top has the slope's mask for its red.
    fn grass(self, slope: Slope) -> RgbaImage {
        self.draw(slope, |x, y| [slope.mask(), 190 + (x * y % 7) as u8 * 3, 40, 255])
    }

    fn draw(self, slope: Slope, face: impl Fn(u32, u32) -> [u8; 4]) -> RgbaImage {
        let Self { width, step, body } = self;
        let (above, below) = match body {
            Body::Bare => (0, 0),
            Body::Rim(rows) => (rows, rows),
            Body::Block(rows) | Body::Slab(rows) => (0, rows),
        };
        let edges = |slope: Slope, x: u32| {
            let [n, e, s, w] = slope.rise().map(|rise| ((2 - u32::from(rise)) * step) as f32);
            let out = ((x as f32 + 0.5) / width as f32 * 2.0 - 1.0).abs();
            let tip = if x < width / 2 { w } else { e } + width as f32 / 4.0;
            [n, s + width as f32 / 2.0].map(|middle| middle + (tip - middle) * out)
        };
        RgbaImage::from_fn(width, above + width / 2 + 2 * step + below, |x, y| {
            let row = y as f32 + 0.5;
            let [back, front] = edges(slope, x);
            let front = front + 2.0 * above as f32;
            let bottom = match body {
                Body::Block(rows) => edges(Slope::FLAT, x)[1] + rows as f32,
                Body::Slab(rows) => front + rows as f32,
                _ => front,
            };
            Rgba(match row {
                _ if row < back || row >= bottom => [0; 4],
                _ if row < front => face(x, y),
                _ => SOIL[usize::from(x >= width / 2)],
            })
        })
    }

    fn all(self) -> Vec<RgbaImage> {
        Slope::all().map(|slope| self.grass(slope)).collect()
    }
}

const BARE: Style = Style { width: 64, step: 8, body: Body::Bare };

/// The sprites in rows of `columns`, each in a cell as large as the largest and a `gap`.
fn packed(sprites: &[RgbaImage], columns: u32, gap: u32) -> RgbaImage {
    let width = sprites.iter().map(RgbaImage::width).max().unwrap() + gap;
    let height = sprites.iter().map(RgbaImage::height).max().unwrap() + gap;
    let rows = (sprites.len() as u32).div_ceil(columns);
    let mut sheet = RgbaImage::new(columns * width, rows * height);
    for (index, sprite) in (0..).zip(sprites) {
        let left = index % columns * width;
        let top = index / columns * height;
        imageops::replace(&mut sheet, sprite, left.into(), top.into());
    }
    sheet
}

/// Bushes, crates and spikes of many sizes.
fn clutter(count: u32) -> Vec<RgbaImage> {
    let sprite = |index: u32| {
        let width = 8 + index * 37 % 70;
        let height = 6 + index * 23 % 50;
        RgbaImage::from_fn(width, height, |x, y| {
            let across = (x as f32 + 0.5) / width as f32 * 2.0 - 1.0;
            let down = (y as f32 + 0.5) / height as f32 * 2.0 - 1.0;
            let inside = [across.hypot(down) <= 1.0, true, across.abs() * 2.0 <= down + 1.0];
            Rgba([200, (index * 41) as u8, 160, 255 * u8::from(inside[index as usize % 3])])
        })
    };
    (0..count).map(sprite).collect()
}

fn detect(folder: &Folder, sheet: &RgbaImage) -> String {
    sheet.save(folder.path("sheet.png")).unwrap();
    folder.run("isogen theme detect sheet.png -o theme.ron --force")
}

/// Every pixel of a slope that was drawn comes from its own top, and of any other from the flat's.
#[track_caller]
fn assert_drawn_right(folder: &Folder, drawn: impl Fn(Slope) -> bool) {
    let reds = reds_by_slope(folder);
    let expected = Slope::all().map(|slope| (slope.mask(), slope.mask() * u8::from(drawn(slope))));
    assert_eq!(reds, expected.collect(), "{}", folder.text("theme.ron"));
}

#[track_caller]
fn assert_says(printed: &str, words: &[&str]) {
    assert!(words.iter().all(|word| printed.contains(word)), "{words:?} in\n{printed}");
}

#[test]
fn a_folder_has_a_file_for_each_slope_and_others() {
    let folder = Folder::new();
    folder.write("art/notes.txt", "not an image");
    folder.write("art/broken.png", "nor this");
    folder.write("art/old/flat.png", "");
    let style = Style { body: Body::Rim(3), ..BARE };
    for (index, sprite) in style.all().iter().enumerate() {
        // The image ends at the flat's S corner, and cuts off the rim there.
        let sprite = imageops::crop_imm(sprite, 0, 0, 64, 51).to_image();
        sprite.save(folder.path(&format!("art/it's ({}), é.png", index * 7 % 19))).unwrap();
    }
    clutter(4)[3].save(folder.path("art/bush.png")).unwrap();
    let printed = folder.run("isogen theme detect art -o theme.ron");
    assert_says(
        &printed,
        &["19 of 19", "64x32 with step 8", "bush.png", "broken.png", "notes.txt"],
    );
    assert_drawn_right(&folder, |_| true);
    for image in ["bush.png", "broken.png"] {
        let line = format!("isogen theme detect art -o art/{image} --force");
        folder.refuses(1, &line, &["never overwritten"]);
    }
}

#[test]
fn a_theme_names_a_file_for_each_slope_whatever_its_margins() {
    let folder = Folder::new();
    for body in [Body::Bare, Body::Rim(2), Body::Block(16)] {
        let mut slopes = String::new();
        for (slope, margin) in Slope::all().zip(0..) {
            let mut image = RgbaImage::new(100, 100);
            imageops::replace(
                &mut image,
                &Style { body, ..BARE }.grass(slope),
                margin,
                20 - margin,
            );
            image.save(folder.path(&format!("{margin}.png"))).unwrap();
            slopes += &format!(r#""{}": [(file: "{margin}.png", trim: 1)],"#, slope.name());
        }
        let materials = format!("{{grass: (slopes: {{{slopes}}})}}");
        folder.write("theme.ron", format!("(tile: (width: 64, step: 8), materials: {materials})"));
        assert_drawn_right(&folder, |_| true);
    }
}

#[test]
fn slopes_are_found_among_hundreds_of_other_sprites() {
    let folder = Folder::new();
    let mut sprites = clutter(400);
    sprites.insert(0, BARE.draw(Slope::FLAT, |_, _| WATER));
    for (index, slope) in Slope::all().filter(|slope| !slope.is_steep()).enumerate() {
        let grass = [slope.mask(), 200, 40, 255];
        let road = BARE.draw(slope, |x, _| if (26..38).contains(&x) { ROAD } else { grass });
        sprites.insert(index * 20 + 1, road);
        sprites.insert(index * 20 + 9, BARE.grass(slope));
    }
    let printed = detect(&folder, &packed(&sprites, 20, 2));
    assert_says(&printed, &["15 of 19 slopes in 15", "no slope's outline", "other colours"]);
    assert_drawn_right(&folder, |slope| !slope.is_steep());

    packed(&clutter(400), 20, 2).save(folder.path("clutter.png")).unwrap();
    folder.refuses(1, "isogen theme detect clutter.png -o none.ron", &["no flat", "400 shapes"]);
}

#[test]
fn the_tops_of_blocks_are_told_and_their_sides_show_nowhere() {
    let folder = Folder::new();
    for (width, step, body) in [
        (32, 4, Body::Block(0)),
        (64, 8, Body::Block(8)),
        (64, 12, Body::Block(32)),
        (132, 24, Body::Block(33)),
        (64, 8, Body::Slab(4)),
        (64, 8, Body::Slab(16)),
    ] {
        let printed = detect(&folder, &packed(&Style { width, step, body }.all(), 5, 3));
        let tile = format!("{width}x{} with step {step}\n", width / 2);
        assert_says(&printed, &["19 of 19 slopes in 19", &tile, "blocks with sides"]);
        assert_drawn_right(&folder, |_| true);
    }
}

#[test]
fn a_block_that_could_be_two_slopes_is_skipped() {
    let folder = Folder::new();
    let style = Style { body: Body::Block(16), ..BARE };
    // A flat top, painted darker in front of the line where a raised S corner would end it.
    let raised = style.grass(Slope::from_mask(1).unwrap());
    let painted = style.draw(Slope::FLAT, |x, y| match raised.get_pixel(x, y)[0] {
        1 => [1, 200, 40, 255],
        _ => [1, 160, 32, 255],
    });
    let printed = detect(&folder, &packed(&[painted, style.grass(Slope::FLAT)], 2, 3));
    assert_says(&printed, &["1 of 19 slopes in 1 sprite;", "skipped 1 shape"]);
    assert_drawn_right(&folder, |slope| slope == Slope::FLAT);
}

#[test]
fn of_small_blocks_only_the_flat_one_is_taken() {
    let folder = Folder::new();
    let style = Style { width: 24, step: 4, body: Body::Block(6) };
    let printed = detect(&folder, &packed(&style.all(), 5, 3));
    assert_says(&printed, &["1 of 19", "24x12 with step 4", "too small to be sure of"]);
    assert_drawn_right(&folder, |slope| slope == Slope::FLAT);
}

#[test]
fn sprites_that_touch_are_parted() {
    let folder = Folder::new();
    for (width, body, columns) in
        [(64, Body::Rim(1), 4), (48, Body::Block(6), 19), (96, Body::Block(12), 3)]
    {
        let style = Style { width, step: width / 8, body };
        let printed = detect(&folder, &packed(&style.all(), columns, 0));
        assert_says(&printed, &["19 of 19", &format!("parted every {width} pixels")]);
        assert_drawn_right(&folder, |_| true);
    }
}

#[test]
fn an_atlas_parts_sprites_that_lie_on_no_grid() {
    let folder = Folder::new();
    let mut sheet =
        RgbaImage::from_fn(19 * 71, 64, |x, _| Rgba([9, 9, 9, 255 * u8::from(x % 71 > 63)]));
    let mut xml = String::from(r#"<TextureAtlas><SubTexture x="5" y="5" width="0" height="0"/>"#);
    for (index, sprite) in (0..).zip(Style { body: Body::Block(16), ..BARE }.all()) {
        imageops::replace(&mut sheet, &sprite, index * 71, 0);
        xml += &format!(r#"<SubTexture x="{}" y="0" width="64" height="64"/>"#, index * 71);
    }
    folder.write("sheet.xml", xml + "</TextureAtlas>");
    assert_says(&detect(&folder, &sheet), &["19 of 19", "sheet.xml"]);
    assert_drawn_right(&folder, |_| true);
    folder.refuses(1, "isogen theme detect sheet.png -o sheet.xml --force", &["never overwritten"]);
}

#[test]
fn what_cannot_be_searched_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "");
    folder.refuses(1, "isogen theme detect empty -o theme.ron", &["empty", "no images"]);
    for index in 0..4097 {
        folder.write(&format!("many/{index}.png"), "");
    }
    folder.refuses(1, "isogen theme detect many -o theme.ron", &["4097 images", "4096"]);
    RgbaImage::from_fn(1200, 300, |x, y| Rgba([9, 9, 9, 255 * u8::from(x % 8 < 7 && y % 2 == 0)]))
        .save(folder.path("dashes.png"))
        .unwrap();
    folder.refuses(1, "isogen theme detect dashes.png -o theme.ron", &["20000 shapes"]);
    packed(&BARE.all(), 5, 0).save(folder.path("sheet.png")).unwrap();
    folder.refuses(1, "isogen theme detect sheet.png --cell 50x50 -o theme.ron", &["50x50"]);
}
