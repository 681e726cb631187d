//! All that the viewer decides, with no window: it takes actions and gives effects.

mod action;
mod command_line;
mod document;
mod dropped;
mod effect;
mod filing;
mod flag;
mod hand;
mod history;
mod job;
mod live_world;
mod order;
mod question;
mod quoting;
mod seeds;
mod sketcher;
mod state;
mod tiled;
mod watch;

pub use action::{Action, Change};
pub use document::Launch;
pub use effect::{Effect, Offer};
pub use job::{Job, Outcome, THUMBNAIL_WIDTH, Thumbnail};
pub use order::{FORMATS, Order};
pub use question::{Answer, Dialog, Picked, Question};
pub use seeds::Seeds;
pub use state::Editor;
