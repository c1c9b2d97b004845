//! Holds searches of your game to a baseline of counts, which unlike times repeat exactly. Each gate is
//! a benchmark with `harness = false`.
//!
//! - [`gate!`] counts instructions on the desktop, under Valgrind.
//! - [`firmware!`] builds for a microcontroller, and measures flash, RAM, stack, instructions and the
//!   worst step under QEMU.
//!
//! `cargo bench` compares with the baseline, and takes these options after `--`:
//!
//! | option | what it does |
//! | --- | --- |
//! | `--renew` | Writes the baseline, beside the manifest. |
//! | `--markdown FILE` | Also writes the table as Markdown. |
//! | `--plot FILE` | Draws the baseline's history in git as SVG, and measures nothing. |
#![cfg_attr(target_os = "none", no_std)]

mod firmware;

pub use firmware::Gauge;

#[cfg(not(target_os = "none"))]
mod baseline;
#[cfg(not(target_os = "none"))]
mod command;
#[cfg(not(target_os = "none"))]
mod comparison;
#[cfg(all(not(target_os = "none"), feature = "desktop"))]
mod desktop;
#[cfg(not(target_os = "none"))]
mod history;
#[cfg(not(target_os = "none"))]
mod process;

#[cfg(all(not(target_os = "none"), feature = "desktop"))]
pub use desktop::{Work, choose, search, solve};

#[doc(hidden)]
pub mod __private {
    #[cfg(all(not(target_os = "none"), feature = "desktop"))]
    pub use crate::desktop::hidden::*;
    pub use plybound::Searcher;

    pub use crate::firmware::hidden::*;
}
