//! The tests of this crate, in one program so that each search of a game is compiled once.

mod answers;
mod book_property;
mod books;
mod long;
mod margins;
mod puzzles;
mod review;
mod stored;
