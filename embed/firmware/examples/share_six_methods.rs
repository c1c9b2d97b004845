//! A Monte Carlo search of a game that has only its rules.
#![no_std]
#![no_main]

mod handheld;

handheld::with_monte_carlo!(handheld::Handheld<{ handheld::NOTHING }>);
