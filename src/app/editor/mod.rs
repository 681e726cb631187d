//! All that the viewer decides, with no window: it takes actions and gives effects.

mod action;
mod command_line;
mod document;
mod effect;
mod filing;
mod history;
mod job;
mod live_world;
mod question;
mod seeds;
mod state;
mod watch;

pub use action::{Action, Change};
pub use document::Launch;
pub use effect::Effect;
pub use job::{Job, Outcome, THUMBNAIL_WIDTH, Thumbnail};
pub use question::{Answer, Dialog, ExportKind, Picked, Question};
pub use seeds::Seeds;
pub use state::Editor;
