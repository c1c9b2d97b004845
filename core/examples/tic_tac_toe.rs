//! A user's own game, by its rules alone, proved with all search memory in a `static`.

use plybound::{Game, Player, Solution, Solver, SolverMemory, SolverOptions, Verdict};
use static_cell::ConstStaticCell;

const LINES: [u32; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Nine bits each for the squares of the player to move and of the other.
#[derive(Clone, Copy, Default)]
struct TicTacToe {
    mine: u32,
    theirs: u32,
}

impl Game for TicTacToe {
    type Move = u8;
    type Undo = Self;
    type Key = u32;

    fn mover(&self) -> Player {
        if self.mine.count_ones() == self.theirs.count_ones() {
            Player::First
        } else {
            Player::Second
        }
    }
    fn moves(&self, add: impl FnMut(u8)) {
        (0..9).filter(|square| (self.mine | self.theirs) >> square & 1 == 0).for_each(add);
    }
    fn play(&mut self, square: u8) -> Self {
        core::mem::replace(self, Self { mine: self.theirs, theirs: self.mine | 1 << square })
    }
    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }
    fn outcome(&self) -> Option<Verdict> {
        let lost = LINES.iter().any(|line| line & !self.theirs == 0);
        lost.then_some(Verdict::Loss)
            .or((self.mine | self.theirs == 0o777).then_some(Verdict::Draw))
    }
    fn key(&self) -> u32 {
        self.mine << 9 | self.theirs
    }
}

/// 4 KiB of table, 9 plies, and room for 9 + 8 + … + 1 moves.
static MEMORY: ConstStaticCell<SolverMemory<TicTacToe, 512, 9, 45>> =
    ConstStaticCell::new(SolverMemory::new());

fn solve() -> Solution<u8> {
    Solver::new(TicTacToe::default(), MEMORY.take(), SolverOptions::default()).run()
}

fn main() {
    let solution = solve();
    println!("{:?} in {} positions", solution.answer, solution.stats.nodes);
}

#[test]
fn is_a_draw() {
    assert_eq!(solve().answer.proved(), Some(Verdict::Draw));
}
