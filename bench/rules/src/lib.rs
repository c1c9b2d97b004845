//! Small games as a user would first write them: the six rules, `move_index`, and no knowledge.
//! Boards are rows × columns, and most have at most 32 squares. Those of [`scores`] know a little more.
//!
//! This crate serves the benchmarks and tests, and is no part of the released interface.

mod breakthrough;
mod capture_go;
mod clobber;
mod colouring;
mod cram;
mod domineering;
mod four_in_a_row;
mod grid;
mod hex;
mod joust;
mod knowing;
mod konane;
mod nogo;
mod order_and_chaos;
mod othello;
mod quarto;
pub mod scores;
mod six_methods;
mod sowing;
#[cfg(test)]
mod tests;
mod textbook;
mod toads;

pub use breakthrough::Breakthrough;
pub use capture_go::CaptureGo;
pub use clobber::Clobber;
pub use colouring::{Col, Snort};
pub use cram::Cram;
pub use domineering::Domineering;
pub use four_in_a_row::FourInARow;
pub use hex::Hex;
pub use joust::Joust;
pub use knowing::Knowing;
pub use konane::Konane;
pub use nogo::NoGo;
pub use order_and_chaos::OrderAndChaos;
pub use othello::Othello;
pub use quarto::Quarto;
pub use six_methods::SixMethods;
pub use sowing::Sowing;
pub use textbook::Textbook;
pub use toads::ToadsAndFrogs;
