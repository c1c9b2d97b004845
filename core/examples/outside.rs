//! The bundled games, compiled as a crate of their own. It builds only if they use nothing that a
//! user's game could not.
#![no_std]

pub use plybound::*;

#[path = "../src/games/mod.rs"]
pub mod games;
