//! A Monte Carlo search of a game that has its rules and `move_index`.
#![no_std]
#![no_main]

mod handheld;

handheld::with_monte_carlo!(handheld::Handheld<{ handheld::MOVE_INDEX }>);
