//! plybound as WebAssembly modules with no imports. A feature chooses which is built: one game with
//! its searches, or the reader of what people type.
//!
//! Text comes in at `input` and goes out at `output`. A call that returns `false` was refused, and
//! its output says why. `page/core.js` is the other side of this interface.
#![no_std]

#[cfg(feature = "reader")]
mod reader;
#[cfg(not(feature = "reader"))]
mod search;
mod text;
