//! The `plybound` command, with the bundled games.

use std::process::ExitCode;

use plybound::games::{
    checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi,
};
use plybound_cli::Command;

fn main() -> ExitCode {
    Command::new("plybound", env!("CARGO_PKG_VERSION"))
        .narrowing_game(Domineering::<u128>::narrow)
        .game::<Connect4>()
        .numbered_game::<Checkers>()
        .game::<Reversi>()
        .run()
}
