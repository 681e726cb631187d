//! Opening any file that isogen knows, and writing any.

pub(crate) mod export;
pub(crate) mod open;
