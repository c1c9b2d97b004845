//! A search that is given a number of bytes stays within them, and says only what it has searched.

use plybound::{
    Answer, AsTabletop, Engine, EngineOptions, Game, Limits, MonteCarlo, Needs, Notation, PnSolver,
    Solver, SolverOptions, TabletopSearch, Verdict, games::connect4::Connect4, memory,
};
use plybound_tests::scratch::Scratch;

fn scratch<F: Default>(needs: Needs, bytes: usize) -> Scratch<F, u8> {
    let needs = needs.within(bytes).unwrap();
    Scratch::new(needs, needs.table_words(bytes).unwrap())
}

#[test]
fn each_search_fills_its_bytes_and_takes_no_more() {
    macro_rules! check {
        ($($search:ident<$game:ty>),*) => {$(
            check!($search<$game>: 3000, 8192, 100_000);
        )*};
        ($search:ident<$game:ty>: $($bytes:literal),*) => {$({
            type Memory = memory!($search<$game>, Limits::new(81, 81), $bytes);
            let taken = size_of::<Memory>() + size_of::<$search<$game, &mut Memory>>();
            assert!(($bytes - 512..=$bytes).contains(&taken), "{}: {taken}", stringify!($search));
        })*};
    }
    check!(
        Solver<Connect4>,
        PnSolver<Connect4>,
        Engine<Connect4>,
        MonteCarlo<Connect4>,
        TabletopSearch<AsTabletop<Connect4>>
    );
}

#[test]
fn any_size_from_the_least_is_divided_within_itself() {
    let wide = Limits::new(81, 81);
    for limits in [Limits::new(1, 1), wide, wide.with_stacked_moves(90), Limits::endless(64, 218)] {
        for needs in [
            Solver::<Connect4, ()>::needs(limits),
            PnSolver::<Connect4, ()>::needs(limits),
            Engine::<Connect4, ()>::needs(limits, &EngineOptions::default()),
            MonteCarlo::<Connect4, ()>::needs(limits),
        ] {
            assert_eq!(needs.within(needs.least_bytes() - 1), None);
            assert_eq!(needs.within(2 * needs.bytes + 512), Some(needs));
            for bytes in (needs.least_bytes()..2 * needs.bytes).step_by(7) {
                let fewer = needs.within(bytes).unwrap();
                assert!(fewer.bytes <= bytes && (1..=needs.frames).contains(&fewer.frames));
                assert!((limits.moves().min(32).into()..=needs.moves).contains(&fewer.moves));
            }
        }
    }
}

#[test]
fn with_too_few_bytes_an_engine_reports_the_depth_that_it_has_searched() {
    let search = |options: EngineOptions, bytes| {
        let needs = Engine::<Connect4, ()>::needs(Connect4::LIMITS, &options);
        Engine::new(Connect4::START, scratch(needs, bytes), options).run()
    };
    let to_depth = |depth| {
        EngineOptions::default().level(plybound::Level::new(3).unwrap()).noise(0).max_depth(depth)
    };
    let least = Engine::<Connect4, ()>::needs(Connect4::LIMITS, &to_depth(3)).least_bytes();
    for depth in 1..=3 {
        let (cramped, ample) =
            (search(to_depth(3), depth as usize * least), search(to_depth(depth), 1 << 16));
        assert_eq!((cramped.depth, cramped.score), (Some(depth.into()), ample.score));
        assert_eq!(cramped.answer, Answer::Unknown);
    }
}

#[test]
fn with_too_few_bytes_a_solver_proves_the_truth_or_nothing() {
    let game = Connect4::parse("4444433335").unwrap();
    let needs = Solver::<Connect4, ()>::needs(game.limits());
    let answer =
        |bytes| Solver::new(game, scratch(needs, bytes), SolverOptions::default()).run().answer;
    let mut answers =
        Vec::from_iter((needs.least_bytes()..needs.bytes + 400).step_by(400).map(answer));
    answers.dedup();
    assert_eq!(answers, [Answer::Unknown, Answer::Proved(Verdict::Win)]);
}

#[test]
fn memory_that_is_set_up_a_visit_at_a_time_gives_the_same_search() {
    type Memory = memory!(Engine<Connect4>, Limits::new(81, 81), 8192);
    let options = EngineOptions::default().nodes(2_000);
    let [whole, sliced] = [u32::MAX, 1].map(|visits| {
        let mut engine = Engine::new(Connect4::START, Memory::new(), options);
        engine.step(1);
        engine.play(3).unwrap();
        while engine.step(visits).is_running() {}
        engine.choice()
    });
    assert_eq!((whole, whole.stats.nodes), (sliced, 2_000));
}
