//! What the engine says.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    process,
    time::Duration,
};

use cozy_chess::Board;
use plybound::Score;

/// A move that has been searched, and the play that is expected from it on.
pub struct Line {
    pub depth: u16,
    pub score: Score,
    /// Whether the move may be worth more than the score at that depth.
    pub is_lower_bound: bool,
    pub moves: Vec<String>,
}

pub fn say(text: impl Display) {
    match io::stdout().write_all(format!("{text}\n").as_bytes()) {
        Ok(()) => {}
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(cause) => give_up(format_args!("cannot write the output: {cause}")),
    }
}

pub fn complain(cause: impl Display) {
    say(format_args!("info string {}", cause.to_string().replace(char::is_control, "?")));
}

pub fn give_up(cause: impl Display) -> ! {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "error: {cause}");
    process::exit(2)
}

pub fn lines(lines: &[Line], nodes: u64, time: Duration) {
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    let cost = format!("nodes {nodes} nps {speed} time {}", time.as_millis());
    for (rank, Line { depth, score, is_lower_bound, moves }) in (1..).zip(lines) {
        let score = match score.plies() {
            Some(plies) => {
                format!("mate {}", i32::from(plies.div_ceil(2)) * score.value().signum())
            }
            None => format!("cp {}", score.value()),
        };
        let (bound, moves) = (if *is_lower_bound { " lowerbound" } else { "" }, moves.join(" "));
        say(format_args!(
            "info depth {depth} multipv {rank} score {score}{bound} {cost} pv {moves}"
        ));
    }
}

pub fn game_over(board: &Board) {
    let unit = if board.checkers().is_empty() { "cp" } else { "mate" };
    say(format_args!("info depth 0 score {unit} 0"));
}

pub fn best_move(line: &[String]) {
    match line {
        [] => say("bestmove 0000"),
        [mv] => say(format_args!("bestmove {mv}")),
        [mv, reply, ..] => say(format_args!("bestmove {mv} ponder {reply}")),
    }
}
