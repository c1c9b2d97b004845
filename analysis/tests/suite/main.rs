//! The tests of this crate, in one program so that each search of a game is compiled once.

mod answers;
mod books;
mod jobs;
mod long;
mod margins;
mod properties;
mod puzzles;
mod review;
mod stored;
