//! What learning is worth to a game that brings only its rules. The properties show that it never
//! changes a verdict or a score.

use std::cell::Cell;

use plybound::{
    Candidates, EngineOptions, Game, Grid, Limits, Player, Solution, SolverOptions, Symmetry,
    Verdict, games::connect4::Connect4,
};
use plybound_host::Size;
use plybound_rules::{Clobber, Domineering, FourInARow, Hex, SixMethods};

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
fn restarts_keep_the_budget_and_do_not_depend_on_the_slices() {
    for nodes in [1000, 1001, 4000, 16_001] {
        let options = SolverOptions::default().nodes(nodes);
        let open = || plybound_host::solver(Hex::new(4, 5), TABLE, options).unwrap();
        let (whole, mut sliced) = (open().run(), open());
        while sliced.step(7).is_running() {}
        assert_eq!((sliced.solution(), whole.stats.nodes), (whole, nodes));
    }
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

/// Counts the times that its moves are counted.
struct Counted<'a, G>(G, &'a Cell<u64>);

impl<G: Game> plybound::wrap::Wrapper for Counted<'_, G> {
    type Inner = G;

    fn inner(&self) -> &G {
        &self.0
    }

    fn inner_mut(&mut self) -> &mut G {
        &mut self.0
    }

    fn move_count(&self) -> u32 {
        self.1.update(|count| count + 1);
        self.0.move_count()
    }
}

#[test]
fn replies_are_counted_often_only_in_a_game_where_they_tell() {
    fn counts_per_position(game: impl Game) -> f64 {
        let counts = Cell::new(0);
        let nodes = cost(Counted(game, &counts), TABLE);
        counts.get() as f64 / nodes as f64
    }
    let hex = counts_per_position(Hex::new(4, 5));
    let domineering = counts_per_position(Domineering::new(6, 6));
    assert!(hex < 0.25 && domineering > 2.0, "{hex}, {domineering}");
}

/// Hex on 3×4 squares, which claims to have this symmetry.
#[derive(Clone)]
struct Symmetric(Hex, Symmetry);

impl plybound::wrap::Wrapper for Symmetric {
    type Inner = Hex;

    fn inner(&self) -> &Hex {
        &self.0
    }

    fn inner_mut(&mut self) -> &mut Hex {
        &mut self.0
    }

    fn canonical_key(&self) -> u64 {
        let stones = [(self.0.key() >> 32) as u32, self.0.key() as u32];
        let [first, second] = Grid::new(3, 4).unwrap().least_image(stones, self.1);
        u64::from(first) << 32 | u64::from(second)
    }
}

#[test]
fn a_grid_gives_a_game_its_symmetry_and_the_check_finds_a_false_one() {
    let conforms = |it| plybound_check::Conformance::new(Symmetric(Hex::new(3, 4), it)).run();
    assert!(conforms(Symmetry::HalfTurn).is_ok() && conforms(Symmetry::Mirrors).is_err());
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
