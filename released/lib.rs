//! The Rust examples of the released manual, as tests of today's libraries.
#![doc = include_str!("manual.md")]
