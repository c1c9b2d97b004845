//! Files of positions in a format of your own.
//!
//! A [`Format`] is handed a file's lines, already decoded, and turns them into entries. Each entry is
//! the text of a position, for the game's `parse`, or an error for its line.
//!
//! ```
//! use plybound::games::connect4::Connect4;
//! use plybound_cli::{
//!     Positions,
//!     formats::{Entry, Error, Format, Found, Line},
//! };
//!
//! /// Lines such as `opening: 4453`.
//! struct Labelled;
//!
//! impl Format for Labelled {
//!     fn read(&mut self, number: u64, line: Line, found: &mut Found) {
//!         let position = line.into_text().and_then(|text| match text.split_once(':') {
//!             Some((_, position)) => Ok(position.to_owned()),
//!             None => Err(Error::new("expected a label and a colon")),
//!         });
//!         found.push_back(Entry::new(number, position));
//!     }
//! }
//!
//! let file = "opening: 4453\n44\n".as_bytes();
//! let mut records = Positions::<Connect4>::new(file).format(|_| Box::new(Labelled));
//! assert_eq!(records.next().unwrap()?.position.unwrap().to_string(), "4453");
//! assert!(records.next().unwrap()?.position.is_err());
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! [`Command::file_format`](crate::Command::file_format) gives it to `--file`. To have it read
//! spreadsheets too, wrap it: `|game| Box::new(Spreadsheet::new(game, |_| Box::new(Labelled)))`.

pub use plybound_files::{
    Column, Entry, Error, Format, Found, GameRecord, Heading, Line, NewFormat, Row, Spreadsheet,
    Syntax,
};
