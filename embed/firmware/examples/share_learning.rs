//! An engine with 8 KiB of table that learns its move order.
#![no_std]
#![no_main]

mod handheld;

handheld::with_engine!(handheld::Handheld<{ handheld::LEARNING }>, 1024);
