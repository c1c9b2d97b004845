//! An engine with 8 KiB of table.
#![no_std]
#![no_main]

mod handheld;

handheld::with_engine!(handheld::Handheld, 1024);
