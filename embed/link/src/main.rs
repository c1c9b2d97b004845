//! Links only if no search can panic or allocate. It is never run.
//!
//! There is no allocator, and the panic handler calls a function that does not exist. Every input
//! is hidden from the optimiser, so the result holds for any position, options and memory size.
#![no_std]
#![no_main]

mod arbitrary;

use core::{hint::black_box, panic::PanicInfo};

use plybound::{
    AsTabletop, Clock, Engine, Game, Grid, MonteCarlo, MonteCarloOptions, Notation, Plain,
    PnSolver, Ranking, Searcher, Slices, Solver, SolverOptions, Tabletop, TabletopSearch,
    book::Book,
    games::{
        checkers::Checkers,
        connect4::{AnyConnect4, Connect4},
        domineering::{
            CompactStrips, Domineering, FlatStrips, NoStrips, ShortStrips, WideDomineering,
        },
        reversi::{CompactReversi, Reversi},
        territory::{PublicView, Territory},
    },
    horizon,
    selective::Selective,
    sum::{Sum, SumSolver},
    weights::{Weights, WithWeights, memory_words},
};

// For `memcpy` and its kin, which only bare-metal targets bring with them.
#[cfg(not(target_os = "none"))]
#[link(name = "c")]
unsafe extern "C" {}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

/// A value of which the optimiser knows nothing but its type.
fn any<T>() -> T {
    loop {
        if let Some(value) = black_box(None) {
            return value;
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    bundled::<Domineering<u64, CompactStrips>>();
    bundled::<Domineering<u128, FlatStrips>>();
    solver::<Domineering<u64, NoStrips>>();
    solver::<Domineering<u64, ShortStrips>>();
    bundled::<WideDomineering<CompactStrips>>();
    solver::<Plain<Domineering>>();
    bundled::<Checkers>();
    bundled::<Connect4>();
    bundled::<AnyConnect4>();
    black_box(Reversi::parse(any()).is_ok());
    engine::<Reversi>();
    engine::<CompactReversi>();
    searches::<arbitrary::Arbitrary>();
    monte_carlo::<Connect4>();
    monte_carlo::<arbitrary::Arbitrary>();
    tabletop::<AsTabletop<Connect4>>();
    tabletop::<arbitrary::Arbitrary>();
    selective();
    sums::<arbitrary::Arbitrary>();
    sums::<WideDomineering<CompactStrips>>();
    grid();
    weights::<arbitrary::Arbitrary>();
    weights::<Checkers>();
    weights::<AnyConnect4>();
    weights::<Domineering<u128, FlatStrips>>();
    weights::<CompactReversi>();
    book::<arbitrary::Arbitrary>();
    book::<Connect4>();
    #[cfg(feature = "planted")]
    black_box(any::<Solver<planted::Faulty, Slices<_, _>>>().step(any()));
}

fn bundled<G: Notation>() {
    black_box(G::parse(any()).is_ok());
    black_box(any::<G>().limits());
    black_box([horizon::count::<G> as fn(&G) -> _, horizon::any]);
    black_box([horizon::one_sided::<G> as fn(&G) -> _, horizon::symmetric]);
    searches::<G>();
}

fn searches<G: Game>() {
    solver::<G>();
    engine::<G>();
    pn::<G>();
}

/// Every method that all searches share.
fn searcher<S: Searcher>() {
    black_box(S::needs_for(any(), any()).table_words(any()));
    let mut search = S::new(any(), any(), any());
    black_box(black_box(&mut search).step(any()));
    black_box(black_box(&mut search).report());
    black_box(&mut search).variation(|_, mv| _ = black_box(mv));
    black_box(black_box(&mut search).play(any()).is_ok());
    black_box(&mut search).undo(any(), any());
    black_box(&mut search).restart(any());
    black_box(search.into_parts());
}

fn solver<G: Game>() {
    black_box(SolverOptions::<G>::for_game(any()).keep(any()).nodes(any()).max_depth(any()));
    black_box(any::<Solver<G, Slices<_, _>>>().run());
    searcher::<Solver<G, Slices<_, _>>>();
}

fn engine<G: Game>() {
    black_box(any::<Engine<G, Slices<_, _>>>().run());
    searcher::<Engine<G, Slices<_, _>>>();
    let (mut engine, mut ranking) =
        (any::<Engine<G, Slices<_, _>>>(), Ranking::new(any::<&mut [_]>()));
    black_box(black_box(&mut ranking).follow(black_box(&mut engine)));
    black_box(&mut engine).variation_of(any(), |_, mv| _ = black_box(mv));
    black_box(&mut engine).with_root(|root| _ = black_box(root));
    black_box(any::<Clock>().thinking_time(any()));
}

fn pn<G: Game>() {
    black_box(any::<PnSolver<G, Slices<_, _>>>().run());
    black_box(any::<PnSolver<G, Slices<_, _>>>().winning_move());
    searcher::<PnSolver<G, Slices<_, _>>>();
}

fn sums<G: Sum>() {
    black_box(any::<SumSolver<G, Slices<_, _>>>().run());
    searcher::<SumSolver<G, Slices<_, _>>>();
}

fn grid() {
    let Some(grid) = Grid::new(any(), any()) else { return };
    black_box(grid.regions(any(), |squares| grid.around(grid.beside(squares))).next());
    black_box((grid.shape::<2, 5>(any(), any()), grid.transposed::<2>(any())));
    black_box((
        grid.least_image::<u32, 2>(any(), any()),
        grid.least_image::<u128, 1>(any(), any()),
    ));
}

fn monte_carlo<G: Game>() {
    let options = MonteCarloOptions::default().nodes(any()).playouts(any()).level(any());
    black_box(options.seed(any()).playout_plies(any()));
    black_box(MonteCarlo::<G, ()>::needs(any()).move_slots(any()));
    searcher::<MonteCarlo<G, Slices<_, _>>>();
    let search = MonteCarlo::<G, Slices<_, _>>::new_in(any(), any(), any(), any());
    black_box(black_box(&mut *search).run());
    black_box((black_box(&*search).playouts(), search.game()));
    black_box(&mut *search).rank(any());
    black_box(&mut *search).variation_of(any(), |_, mv| _ = black_box(mv));
    black_box(search).with_root(|root| _ = black_box(root));
}

fn tabletop<T: Tabletop>() {
    black_box(TabletopSearch::<T, ()>::needs(any()).words_in_table(any()));
    black_box(TabletopSearch::<T, Slices<_, _>>::new_in(any(), any(), any(), any()));
    let mut search = TabletopSearch::<T, Slices<_, _>>::new(any(), any(), any());
    black_box(black_box(&mut search).step(any()));
    black_box(black_box(&mut search).run());
    black_box((black_box(&search).advice(), search.view()));
    black_box(&mut search).rank(any());
    black_box(&mut search).start(any());
    black_box(&mut search).restart(any());
    black_box(search.into_parts());
}

fn weights<G: Game>() {
    black_box(memory_words(any()));
    let weights = Weights::new(any::<&[u8]>(), any::<G>());
    if let Ok(game) = weights.and_then(|it| WithWeights::new(any::<G>(), it, any::<&mut [u64]>())) {
        black_box(black_box(&game).evaluate());
    }
}

fn book<G: Game + Clone>() {
    if let Ok(book) = Book::new(any::<&[u8]>(), any::<G>()) {
        black_box((book.choose(any(), any(), any()), book.file().solver_nodes()));
        book.moves(any(), |found| _ = black_box(found));
    }
}

fn selective() {
    let mut game = Territory::new(any());
    black_box(&mut game).play(any());
    black_box(&mut game).redeal(any());
    let mut search = Selective::<PublicView>::new();
    black_box(black_box(&mut search).start(game.view(), any(), any()).is_ok());
    black_box(black_box(&mut search).step(any()));
    black_box(black_box(&mut search).run().deciding_reply());
}

#[cfg(feature = "planted")]
mod planted {
    use plybound::{Game, Player, Verdict};

    /// Its `play` indexes with a move that may be out of range.
    pub struct Faulty([u8; 2]);

    impl Game for Faulty {
        type Move = u8;
        type Undo = Self;
        type Key = u16;

        fn mover(&self) -> Player {
            Player::First
        }
        fn moves(&self, add: impl FnMut(u8)) {
            (0..self.0[0]).for_each(add);
        }
        fn play(&mut self, heap: u8) -> Self {
            let before = Self(self.0);
            self.0[usize::from(heap)] = 0;
            before
        }
        fn undo(&mut self, _: u8, before: Self) {
            *self = before;
        }
        fn outcome(&self) -> Option<Verdict> {
            (self.0[0] == 0).then_some(Verdict::Loss)
        }
        fn key(&self) -> u16 {
            u16::from_le_bytes(self.0)
        }
    }
}
