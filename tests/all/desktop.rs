//! A display under Xvfb with the real viewer on it, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use image::{RgbaImage, imageops};
use isogen::Recipe;

use crate::support::Folder;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Desktop {
    viewer: Option<Running>,
    _server: Running,
    pub display: String,
    pub folder: Folder,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = Folder::new();
        let mut xvfb = folder.command("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir", "."])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(xvfb.spawn().expect("Xvfb is installed"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { viewer: None, _server: server, display: format!(":{number}"), folder }
    }

    pub fn start(&mut self, flags: &str) {
        self.viewer = None;
        self.xdotool("mousemove 300 710");
        self.wait_for("the last window to close", || {
            self.screen().get_pixel(2, 2).0 == [0, 0, 0, 255]
        });
        let viewer = self
            .folder
            .command("isogen")
            .args(flags.split_whitespace())
            .env("DISPLAY", &self.display)
            .spawn();
        self.viewer = Some(Running(viewer.unwrap()));
        self.wait_for("the first map", || {
            self.screen().get_pixel(1170, 630).0[..3].iter().any(|&value| value > 48)
        });
        self.act("search --name isogen windowfocus");
    }

    pub fn xdotool(&self, words: &str) {
        let status = self
            .folder
            .command("xdotool")
            .args(words.split_whitespace())
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("xdotool is installed").success(), "{words}");
    }

    /// Sends input, and waits until the window has come to rest.
    pub fn act(&self, words: &str) {
        self.xdotool(words);
        self.settle();
    }

    pub fn settle(&self) {
        let mut last = self.screen();
        self.wait_for("the window to settle", || {
            std::thread::sleep(Duration::from_millis(450));
            std::mem::replace(&mut last, self.screen()) == last
        });
    }

    /// On a busy machine a window can stand still for a while before it has seen its input.
    pub fn change_map(&self, words: &str) {
        let before = self.map();
        self.xdotool(words);
        self.wait_for("the map to change", || self.map() != before);
        self.settle();
    }

    pub fn click(&self, (x, y): (i32, i32)) {
        self.act(&format!("mousemove {x} {y} sleep 0.3 click 1"));
    }

    /// Leaves the button down.
    pub fn drag(&self, (x, y): (i32, i32), (dx, dy): (i32, i32)) {
        self.act(&format!("mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove {} {} sleep 0.2 mousemove {} {}", x + dx / 2, y, x + dx, y + dy));
    }

    /// Picks a name in the dialog that `keys` open, and waits for the file.
    pub fn write_file(&self, keys: &str, name: &str) {
        self.act(&format!("key {keys}"));
        self.act(&format!("type {name}"));
        self.act("key Return");
        self.wait_for(name, || self.folder.path(name).exists());
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, mut done: impl FnMut() -> bool) {
        let start = Instant::now();
        while !done() {
            if start.elapsed() > Duration::from_secs(60) {
                self.screen()
                    .save(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("viewer.png"))
                    .unwrap();
                panic!("gave up waiting for {what}");
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Xvfb keeps the screen in a file, with the pixels last.
    pub fn screen(&self) -> RgbaImage {
        let file = self.folder.bytes("Xvfb_screen0");
        let pixels = file[file.len() - 1280 * 720 * 4..]
            .chunks(4)
            .flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]);
        RgbaImage::from_raw(1280, 720, pixels.collect()).unwrap()
    }

    /// The part of the screen with nothing but the map.
    pub fn map(&self) -> RgbaImage {
        imageops::crop_imm(&self.screen(), 350, 170, 920, 400).to_image()
    }

    pub fn recipe(&self, name: &str) -> Recipe {
        Recipe::load(self.folder.path(name)).unwrap()
    }
}
