//! Plays a book of Connect Four, and then the solver in a micro:bit's memory, against every defence.
//!
//! `cargo run --release -p plybound-bench --example book_defences -- FILE`

use std::{collections::HashSet, env, error::Error, fs};

use plybound::{
    Game, Solver, SolverMemory, SolverOptions, Verdict, book::Book, games::connect4::Connect4,
};
use plybound_host::legal_moves;

/// 8 KiB of table, as the gate's `book_connect4` has.
type Memory = SolverMemory<Connect4, 1024, 42, { 42 * 7 }>;

fn main() -> Result<(), Box<dyn Error>> {
    let file = fs::read(env::args_os().nth(1).ok_or("name a book for the first player")?)?;
    let (book, mut memory) = (Book::new(file, Connect4::START)?, Box::new(Memory::new()));
    let mut positions = vec![Connect4::START];
    println!("ply\tpositions\tin the book\tmean nodes\tmost nodes");
    for ply in (1..=41).step_by(2) {
        let (mut next, mut seen) = (Vec::new(), HashSet::new());
        let (mut in_the_book, mut nodes, mut most) = (0, 0, 0);
        for position in &positions {
            let mut moves = Vec::new();
            book.moves(position, |found| moves.push(found.mv));
            in_the_book += u64::from(!moves.is_empty());
            if moves.is_empty() {
                let solution = Solver::new(*position, &mut *memory, SolverOptions::default()).run();
                assert_eq!(solution.answer.proved(), Some(Verdict::Win), "{position}");
                (nodes, most) = (nodes + solution.stats.nodes, most.max(solution.stats.nodes));
                moves.extend(solution.best_move);
            }
            for after in moves.into_iter().map(|mv| played(position, mv)) {
                assert!(matches!(after.outcome(), None | Some(Verdict::Loss)), "{after}");
                let replies = legal_moves(&after).into_iter().map(|mv| played(&after, mv));
                next.extend(replies.filter(|reply| seen.insert(reply.key())));
            }
        }
        let mean = nodes as f64 / positions.len().max(1) as f64;
        println!("{ply}\t{}\t{in_the_book}\t{mean:.1}\t{most}", positions.len());
        positions = next;
    }
    assert!(positions.is_empty(), "a game is not won");
    Ok(())
}

fn played(position: &Connect4, column: u8) -> Connect4 {
    let mut next = *position;
    next.play(column);
    next
}
