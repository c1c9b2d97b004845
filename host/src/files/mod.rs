//! The one way in which plybound's crates replace a file, and keep other runs away from it.

mod draft;
pub mod litter;
mod lock;

pub use draft::{Draft, behind_links, replace, sync_names};
pub use lock::Lock;
