//! Endgame tables as files in a directory: building them, and mapping them for a search.

mod build;
mod directory;
mod draft;
mod encode;
mod error;
mod slice;
mod solved;

pub use build::{BuildProgress, TableBuilder};
pub use directory::Tables;
pub use error::TablesError;
