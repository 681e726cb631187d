//! What many tests share.

use std::path::PathBuf;
use std::process::{Command, Output};

use image::{RgbaImage, imageops};
use isogen::settings::Setting;
use isogen::{Picture, Recipe, Size, World};
use proptest::test_runner::{Config, RngSeed};

/// Small tiles make the tileset quick to draw.
pub const SMALL: &str = "tile.width=8 tile.step=1";
pub const SMALL_TILES: &str = "--set tile.width=8 --set tile.step=1";

/// The bytes of a file in `tests/fixtures`, unpacked if it ends in `.gz`.
pub fn fixture(name: &str) -> Vec<u8> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    let bytes = std::fs::read(path).unwrap();
    if !name.ends_with(".gz") {
        return bytes;
    }
    let mut unpacked = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(&bytes[..]), &mut unpacked).unwrap();
    unpacked
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A preset with another seed and size, and settings such as `water.share=0.4`.
pub fn recipe(preset: &str, seed: u64, (width, height): (usize, usize), settings: &str) -> Recipe {
    let mut recipe = Recipe::preset(preset).unwrap();
    (recipe.seed, recipe.size) = (seed, Size::new(width, height));
    for (key, value) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap())
    {
        Setting::named(key).unwrap().parse(&mut recipe.settings, value).unwrap();
    }
    recipe
}

pub fn world(preset: &str, seed: u64, size: (usize, usize), settings: &str) -> World {
    World::generate(recipe(preset, seed, size, settings)).unwrap()
}

pub fn picture(world: &World) -> RgbaImage {
    let picture = Picture::new(world.scene(), 1.0).unwrap();
    RgbaImage::from_raw(picture.size().width as u32, picture.size().height as u32, picture.image())
        .unwrap()
}

/// A temporary folder in which commands run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command =
            Command::new(if program == "isogen" { env!("CARGO_BIN_EXE_isogen") } else { program });
        command.current_dir(self.path("")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("XDG_RUNTIME_DIR", self.path(""))
            .env("XDG_DATA_HOME", self.path(""))
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    /// Runs a line whose words are split as a shell would.
    pub fn try_run(&self, line: &str) -> Output {
        let words = shlex::split(line).unwrap();
        self.command(&words[0])
            .args(&words[1..])
            .output()
            .unwrap_or_else(|error| panic!("{}: {error}", words[0]))
    }

    /// Returns all that the line printed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.expect(0, line)
    }

    #[track_caller]
    pub fn expect(&self, status: i32, line: &str) -> String {
        let output = self.try_run(line);
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(status), "{line}\n{printed}");
        printed
    }

    /// The line must fail with `status`, and say each of `words`.
    #[track_caller]
    pub fn refuses(&self, status: i32, line: &str, words: &[&str]) {
        let printed = self.expect(status, line);
        assert!(
            words.iter().all(|word| printed.contains(word)),
            "{line}\nshould say {words:?}, but says\n{printed}"
        );
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// Replaces the first `from` in a file.
    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.text(name);
        assert!(text.contains(from), "{name} has no {from}");
        self.write(name, text.replacen(from, to, 1));
    }

    /// The names in the folder that hold `part`, in order.
    pub fn names_with(&self, part: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path("")).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name.contains(part)).collect();
        names.sort();
        names
    }

    /// Every file's name and bytes.
    pub fn snapshot(&self) -> std::collections::BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = std::fs::read_dir(self.path("")).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
    }
}

/// The least part of the image that holds every pixel unlike its first.
pub fn trimmed(image: &RgbaImage) -> RgbaImage {
    let background = *image.get_pixel(0, 0);
    let drawn =
        image.enumerate_pixels().filter(|(_, _, pixel)| **pixel != background && pixel[3] > 0);
    let [left, top, right, bottom] = drawn.fold([u32::MAX, u32::MAX, 0, 0], |b, (x, y, _)| {
        [b[0].min(x), b[1].min(y), b[2].max(x), b[3].max(y)]
    });
    imageops::crop_imm(image, left, top, right - left + 1, bottom - top + 1).to_image()
}

/// A picture on black, trimmed. Faint shadows vanish there in one renderer and not in another, so
/// only solid pixels set the frame.
pub fn solid(image: &RgbaImage) -> RgbaImage {
    trimmed(&RgbaImage::from_fn(image.width(), image.height(), |x, y| {
        Some(*image.get_pixel(x, y))
            .filter(|pixel| pixel.0[..3].iter().any(|&value| value >= 3))
            .unwrap_or([0, 0, 0, 255].into())
    }))
}

/// The image over an opaque colour.
pub fn flattened(image: &RgbaImage, [r, g, b]: [u8; 3]) -> RgbaImage {
    let mut flat = RgbaImage::from_pixel(image.width(), image.height(), [r, g, b, 255].into());
    imageops::overlay(&mut flat, image, 0, 0);
    flat
}

/// On failure, leaves both pictures and their difference in Cargo's folder for test files.
#[track_caller]
pub fn assert_same_picture(name: &str, expected: &RgbaImage, actual: &RgbaImage) {
    // Renderers round each translucent layer in their own way.
    assert_similar_picture(name, expected, actual, 4);
}

/// The same, where a channel may differ by `tolerance`.
#[track_caller]
pub fn assert_similar_picture(name: &str, expected: &RgbaImage, actual: &RgbaImage, tolerance: u8) {
    let [expected, actual] = [expected, actual].map(|image| flattened(image, [0; 3]));
    let difference = RgbaImage::from_fn(expected.width(), expected.height(), |x, y| {
        let same = |other: &image::Rgba<u8>| {
            (0..3).all(|c| expected.get_pixel(x, y)[c].abs_diff(other[c]) <= tolerance)
        };
        [u8::from(!actual.get_pixel_checked(x, y).is_some_and(same)) * 255, 0, 0, 255].into()
    });
    let wrong = difference.pixels().filter(|pixel| pixel[0] > 0).count();
    if wrong > 0 || expected.dimensions() != actual.dimensions() {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
        for (part, image) in
            [("expected", &expected), ("actual", &actual), ("difference", &difference)]
        {
            image.save(folder.join(format!("{name}-{part}.png"))).unwrap();
        }
        panic!(
            "{name}: {wrong} pixels differ, at {:?} against {:?}; see {}",
            actual.dimensions(),
            expected.dimensions(),
            folder.display()
        );
    }
}

/// The code in each block of a manual page that is fenced as `language`.
pub fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let text =
        std::fs::read_to_string(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|block| block.0.trim() == language).map(|block| block.1.to_owned()).collect()
}
