//! A game that states no limits: on a desktop they grow, and elsewhere running out is soon reported.

use plybound::{
    Answer, Game, Limits, Player, PnOptions, PnSolver, Solver, SolverOptions, Status, Verdict,
};
use plybound_host::Size;
use plybound_tests::scratch::Scratch;

/// A move takes from one stone to `most`, and taking the last wins.
#[derive(Clone, Copy)]
struct Pile {
    stones: u32,
    most: u32,
    mover: Player,
}

fn pile(stones: u32, most: u32) -> Pile {
    Pile { stones, most, mover: Player::First }
}

impl Game for Pile {
    type Move = u32;
    type Undo = Self;
    type Key = u32;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u32)) {
        (1..=self.stones.min(self.most)).for_each(add);
    }

    fn play(&mut self, taken: u32) -> Self {
        let after = Self { stones: self.stones - taken, mover: self.mover.other(), ..*self };
        std::mem::replace(self, after)
    }

    fn undo(&mut self, _: u32, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.stones == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u32 {
        self.stones
    }
}

#[test]
fn long_and_wide_games_are_solved_within_the_memory() {
    let size = Size::Memory(64 << 20);
    for (stones, most) in [(401, 3), (1999, 3), (1000, 300), (40_000, 40_000)] {
        let options = SolverOptions::default().nodes(1_000_000);
        let found = plybound_host::solver(pile(stones, most), size, options).unwrap().run();
        let winning_move = Some(stones % (most + 1));
        assert_eq!((found.answer, found.best_move), (Answer::Proved(Verdict::Win), winning_move));
    }
}

#[test]
fn raised_limits_take_at_most_a_quarter_of_the_memory() {
    let needs = Solver::<Pile, _>::needs;
    for bytes in (16..30).map(|power| 1 << power) {
        let limits = Size::Memory(bytes).limits_for(&pile(5000, 5000), needs);
        assert!(limits == Limits::DEFAULT || needs(limits).bytes <= bytes / 4);
        assert!(limits.plies() >= 128 && limits.stacked_moves() >= 128 * 128);
    }
}

#[test]
fn a_device_soon_says_that_it_is_out_of_plies() {
    let (game, nodes) = (pile(401, 3), 100_000);
    let memory = Scratch::new(Solver::<Pile, _>::needs(game.limits()), 1024);
    let solution = Solver::new(game, memory, SolverOptions::default().nodes(nodes)).run();
    let memory = Scratch::new(PnSolver::<Pile, _>::needs(game.limits()), 1024);
    let report = PnSolver::new(game, memory, PnOptions::new().nodes(nodes)).run();
    assert_eq!([solution.status, report.status], [Status::OutOfPlies; 2]);
    assert_eq!([solution.answer, report.answer], [Answer::Unknown; 2]);
    assert!(Status::OutOfPlies.to_string().contains("Limits::endless"));
}
