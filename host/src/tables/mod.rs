//! Endgame tables as files in a directory: building them, and mapping them for a search.

mod build;
#[cfg(unix)]
mod bus_error;
mod directory;
mod draft;
mod encode;
mod error;
mod freshness;
mod mapping;
mod names;
mod slice;
mod solved;

pub use build::{BuildProgress, TableBuilder};
pub use directory::Tables;
pub use error::TablesError;
