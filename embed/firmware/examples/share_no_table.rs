//! An engine with no table.
#![no_std]
#![no_main]

mod handheld;

handheld::with_engine!(handheld::Handheld, 0);
