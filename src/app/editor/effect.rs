//! What the editor asks of the window around it, and what it tells the user.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use super::job::Job;
use crate::app::seams::Fate;
use crate::{Recipe, Tile, World};

/// How long good news stays. An error stays until it is dismissed.
const LINGER: Duration = Duration::from_secs(8);

pub enum Effect {
    /// Run it in the background, and bring its outcome back as an action.
    Run(Box<Job>),
    /// The editor holds another world.
    ShowWorld,
    /// A miniature of the world that is to come.
    ShowSketch(Box<World>),
    /// These tiles of the editor's world have changed.
    ShowTiles(Vec<Tile>),
    /// Freeing a large world takes a frame's worth of time, so do it in the background.
    Free(Box<World>),
    /// Keep a copy of this recipe, or with `None` remove the copy.
    Keep(Option<Box<Recipe>>),
    SettleLeftover(Fate),
    /// Keep this list of theme files for the next start.
    RememberThemes(Vec<PathBuf>),
    Copy(String),
    Quit,
}

/// A remedy that comes with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    MoreLevels,
}

pub struct Message {
    pub text: String,
    pub failed: bool,
    pub offer: Option<Offer>,
    since: Duration,
}

/// Collects effects until they are handed over, and holds the message while it shows.
#[derive(Default)]
pub struct Outbox {
    effects: Vec<Effect>,
    message: Option<Message>,
    now: Duration,
}

impl Outbox {
    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn run(&mut self, job: Job) {
        self.push(Effect::Run(Box::new(job)));
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    pub fn tell(&mut self, text: impl Display) {
        self.message =
            Some(Message { text: text.to_string(), failed: false, offer: None, since: self.now });
    }

    pub fn offer(&mut self, text: &str, offer: Offer) {
        self.message =
            Some(Message { text: text.into(), failed: false, offer: Some(offer), since: self.now });
    }

    pub fn fail(&mut self, error: impl Display) {
        self.message =
            Some(Message { text: error.to_string(), failed: true, offer: None, since: self.now });
    }

    pub fn dismiss(&mut self) {
        self.message = None;
    }

    pub fn dismiss_failure(&mut self) {
        self.message.take_if(|message| message.failed);
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.message.take_if(|message| {
            !message.failed && message.offer.is_none() && now > message.since + LINGER
        });
    }
}
