//! What learning is worth to a game that brings only its rules. The properties show that it never
//! changes a verdict or a score.

use plybound::{
    Candidates, EngineOptions, Game, Limits, Player, Solution, SolverOptions, Verdict,
    games::connect4::Connect4,
};
use plybound_host::Size;
use plybound_rules::{Clobber, FourInARow, Hex, SixMethods};

const TABLE: Size = Size::Table(4 << 20);

fn solve<G: Game>(game: G, size: Size, learns: bool) -> Solution<G::Move> {
    plybound_host::solver(game, size, SolverOptions::default().learning(learns)).unwrap().run()
}

fn cost<G: Game>(game: G, size: Size) -> u64 {
    solve(game, size, true).stats.nodes
}

#[test]
fn learning_saves_most_of_the_positions_at_any_memory() {
    for size in [Size::Table(0), Size::Table(2 << 10), TABLE] {
        let [learned, unlearned] = [true, false].map(|learns| solve(Hex::new(3, 4), size, learns));
        assert_eq!(learned.answer, unlearned.answer);
        assert!(5 * learned.stats.nodes < unlearned.stats.nodes, "{size:?}");
    }
}

#[test]
fn the_children_that_the_table_answers_count_as_hits() {
    let hits = |size| solve(Hex::new(3, 4), size, true).stats.table_hits;
    assert!(hits(TABLE) > 0);
    assert_eq!(hits(Size::Table(0)), 0);
}

#[test]
fn six_methods_do_about_as_well_as_a_move_index() {
    let (hex, clobber) = (Hex::new(4, 4), Clobber::new(3, 6));
    assert!(cost(SixMethods(hex), TABLE) < cost(hex, TABLE) * 3 / 2);
    assert!(cost(SixMethods(clobber), TABLE) < cost(clobber, TABLE) * 3 / 2);
}

#[test]
fn what_is_learned_is_forgotten_with_the_table() {
    let (game, options) = (SixMethods(FourInARow::new(4, 4)), SolverOptions::default());
    let mut solver = plybound_host::solver(game, TABLE, options).unwrap();
    let fresh = solver.run();
    solver.restart(options.learning(false).nodes(10));
    solver.run();
    solver.restart(options);
    assert_eq!(solver.run(), fresh);
}

/// Connect Four's rules and evaluation, with a priority for each column.
struct Ranked(Connect4, fn(u8) -> i16);

impl Game for Ranked {
    type Move = u8;
    type Undo = <Connect4 as Game>::Undo;
    type Key = u64;

    delegate::delegate! {
        to self.0 {
            fn mover(&self) -> Player;
            fn moves(&self, add: impl FnMut(u8));
            fn play(&mut self, column: u8) -> Self::Undo;
            fn undo(&mut self, column: u8, undo: Self::Undo);
            fn outcome(&self) -> Option<Verdict>;
            fn key(&self) -> u64;
            fn limits(&self) -> Limits;
            fn evaluate(&self) -> i32;
        }
    }

    fn candidates(&mut self, list: &mut Candidates<'_, u8>) {
        self.moves(|column| list.add(column, self.1(column)));
    }
}

#[test]
fn a_good_order_is_kept_and_a_bad_one_overcome() {
    let cost = |priority, learns| {
        let (game, options) = (Ranked(Connect4::START, priority), EngineOptions::default());
        let options = options.max_depth(10).learning(learns);
        plybound_host::engine(game, TABLE, options).unwrap().run().stats.nodes
    };
    let centre_first: fn(u8) -> i16 = |column| -i16::from(column.abs_diff(3));
    let edges_first: fn(u8) -> i16 = |column| i16::from(column.abs_diff(3));
    assert!(cost(centre_first, true) <= cost(centre_first, false));
    assert!(2 * cost(edges_first, true) < cost(edges_first, false));
}
