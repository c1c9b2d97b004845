//! Prints the positions that the firmware's search for the margin of 4×4 Reversi expands on this host,
//! given the bytes of its table. The command cannot say, because its Reversi settles the last squares itself.

use std::{env, error::Error};

use plybound::{
    Driver, EngineOptions,
    games::reversi::{CompactReversi, Reversi},
};
use plybound_host::Size;

fn main() -> Result<(), Box<dyn Error>> {
    let table = env::args().nth(1).ok_or("give the bytes of the table")?.parse()?;
    let game = CompactReversi::from(Reversi::new(4).ok_or("no such board")?);
    let options = EngineOptions::new(Driver::Margin);
    println!("{}", plybound_host::engine(game, Size::Table(table), options)?.run().stats.nodes);
    Ok(())
}
