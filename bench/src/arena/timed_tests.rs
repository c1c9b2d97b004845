//! Matches with a time limit, on clocks that move only when they are told to or read.

use std::{
    cell::Cell,
    sync::LazyLock,
    time::{Duration, Instant},
};

use plybound::{EngineOptions, Game, MonteCarloOptions, Plain, Status, games::connect4::Connect4};
use plybound_games::{Breakthrough, Chess, Hex, Ultimate};
use plybound_host::Size;

use super::{
    deadline::{Clocks, think},
    rivals::*,
    *,
};

const TICK: Duration = Duration::from_micros(1);

thread_local! {
    static WORKED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn work(ticks: u32) -> Duration {
    WORKED.set(WORKED.get() + ticks * TICK);
    WORKED.get()
}

/// A look at the wall takes a tick, and this thread has a third of the machine.
const COUNTED: Clocks = Clocks {
    processor: || work(0),
    wall: || {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        *START + 3 * work(1)
    },
};

type Player<'a> = &'a mut dyn Contestant<Open<Connect4>>;

fn connect4(_: u64) -> Open<Connect4> {
    Open::new(Connect4::START)
}

/// Too short for any search to see the end of the game and stop early.
fn first_moves() -> Arena {
    Arena::new(1, 1).turn_cap(2)
}

fn play(arena: Arena, ticks: u32, challenger: Player<'_>, baseline: Player<'_>) -> Results {
    let arena = arena.time_per_move(ticks * TICK);
    arena.play_until(&mut |_| false, COUNTED, connect4, challenger, baseline).unwrap()
}

fn engine<G: Game>(options: EngineOptions) -> EnginePlayer<G> {
    EnginePlayer::timed(options, Size::Table(16 << 10))
}

#[test]
fn a_deadline_goes_by_the_processor_and_not_the_wall() {
    let mut deadline = COUNTED.deadline(100 * TICK);
    let looks = (2..).find(|_| deadline.has_passed());
    assert_eq!((looks, deadline.has_passed()), (Some(100), true));
    assert!(!COUNTED.deadline(Duration::MAX).has_passed());
}

#[test]
fn thinking_looks_at_the_clock_seldom_and_is_hardly_late() {
    for time in [300, 20_000, 200_000] {
        let (start, mut steps) = (work(0), 0);
        think(Some(COUNTED.deadline(time * TICK)), 16..=4096, &mut |visits| {
            steps += 1;
            work(visits);
            Status::Running
        })
        .unwrap();
        let late = work(0) - start - time * TICK;
        assert!(late <= 64 * TICK && steps < 1000, "{time}: {late:?} late after {steps} steps");
    }
}

#[test]
fn a_search_with_no_room_does_not_play_on_unnoticed() {
    let error = think(None, 1..=1, &mut |_| Status::OutOfMemory).unwrap_err();
    assert_eq!(error.to_string(), "its memory is too small to search in");
}

#[test]
fn monte_carlo_keeps_its_tree_through_a_game_and_no_longer() {
    let (options, size) = (MonteCarloOptions::default().playouts(60), Size::Table(8 << 10));
    let mut player = MonteCarloPlayer::timed(options, size);
    for seed in [1, 2] {
        let mut own =
            plybound_host::monte_carlo(Connect4::START, size, options.seed(seed)).unwrap();
        player.begin(seed);
        for reply in [0, 6, 1] {
            let (turn, report) = (player.choose(*own.game()).unwrap(), own.run());
            assert_eq!((Some(turn.mv), turn.cost), (report.best_move, report.stats.nodes));
            for mv in [turn.mv, reply] {
                player.observe(mv);
                own.play(mv).unwrap();
            }
        }
    }
}

/// Takes a set time over everything, and claims each of `depths` in turn.
struct Plodder {
    depths: [u16; 3],
}

impl Contestant<Open<Connect4>> for Plodder {
    fn begin(&mut self, _: u64) {
        work(1000);
    }

    fn prepare(&mut self, _: Connect4) -> Result<(), PlayerError> {
        work(1000);
        Ok(())
    }

    fn choose(&mut self, view: Connect4) -> Result<Turn<u8>, PlayerError> {
        work(9);
        self.depths.rotate_left(1);
        Ok(Turn::new(plybound_host::legal_moves(&view)[0], 0).at_depth(Some(self.depths[0])))
    }

    fn observe(&mut self, _: u8) {
        work(5);
    }
}

#[test]
fn choosing_and_observing_are_timed_and_setting_up_is_not() {
    let (arena, plodder) = (Arena::new(1, 0).turn_cap(6), &mut Plodder { depths: [2, 40, 3] });
    let random = &mut RandomPlayer::default();
    let results = play(arena, 1, plodder, random);
    let [plodded, guessed] = results.efforts();
    // One tick sets the deadline.
    assert_eq!(plodded.time_per_move(), Some((1 + 9 + 2 * 5) * TICK));
    assert_eq!((plodded.mean_depth(), plodded.median_depth()), (Some(15.0), Some(3)));
    assert_eq!((guessed.time_per_move(), guessed.median_depth()), (Some(TICK), None));
    assert_eq!(results.score().value, 0.5, "both games are unfinished");
    assert_eq!(arena.play(connect4, plodder, random).unwrap().efforts()[0].time_per_move(), None);
}

#[test]
fn every_search_keeps_to_its_time_and_beats_random_moves() {
    let players: [(Player<'_>, u32); 8] = [
        (&mut engine(EngineOptions::default()), 20),
        (&mut EnginePlayer::new(EngineOptions::default(), Size::Table(1024)), 20),
        (&mut MonteCarloPlayer::timed(MonteCarloOptions::default(), Size::Table(8 << 10)), 40),
        (&mut AlphaBeta::plain(), 20),
        (&mut AlphaBeta::pruned(), 20),
        (&mut Minimax::default(), 20),
        (&mut Mcts::uct(), 200),
        (&mut Mcts::rave(), 200),
    ];
    for (number, (player, ticks)) in players.into_iter().enumerate() {
        let results =
            play(Arena::new(4, 1).opening(2), ticks, player, &mut RandomPlayer::default());
        assert!(results.score().value > 0.8, "player {number}: {}", results.score());
        let results = play(first_moves(), ticks, player, &mut RandomPlayer::default());
        let time = results.efforts()[0].time_per_move().unwrap();
        assert_eq!(time, ticks * TICK, "player {number}");
    }
}

#[test]
fn more_time_searches_deeper() {
    let depth = |ticks| {
        let results = play(
            first_moves(),
            ticks,
            &mut engine(EngineOptions::default()),
            &mut AlphaBeta::plain(),
        );
        results.efforts().each_ref().map(|effort| effort.median_depth().unwrap())
    };
    let (brief, long) = (depth(3), depth(100));
    assert!(brief[0] < long[0] && brief[1] < long[1], "{brief:?} {long:?}");
}

#[test]
fn a_timed_engine_takes_no_seed_and_carries_nothing_from_game_to_game() {
    let [mut one, mut other] = [(); 2].map(|()| engine(EngineOptions::default()));
    let results = play(Arena::new(3, 1), 5, &mut one, &mut other);
    assert_eq!(results.pairs(), [results.pairs()[0]; 3]);
    assert_eq!(results.score().value, 0.5);
}

#[test]
fn a_sequential_test_tells_two_views_of_a_game_apart() {
    let options = EngineOptions::default().nodes(200);
    let (tuned, plain) = (&mut engine(options), &mut Viewing::new(Plain, engine(options)));
    let test = |pairs, challenger: Player<'_>, baseline: Player<'_>| {
        let arena = Arena::new(pairs, 1).opening(2);
        let trial = arena.test(Sprt::new(0.0, 100.0), connect4, challenger, baseline).unwrap();
        (trial.decision, trial.results.pairs().len() < pairs as usize)
    };
    assert_eq!(test(200, tuned, plain), (Decision::H1, true));
    assert_eq!(test(200, plain, tuned), (Decision::H0, true));
    assert_eq!(test(200, tuned, &mut engine(options)), (Decision::H0, true));
    assert_eq!(test(3, tuned, plain), (Decision::Undecided, false));
}

#[test]
fn a_rival_with_no_limit_is_refused() {
    let rivals: [Player<'_>; 3] =
        [&mut AlphaBeta::plain(), &mut Mcts::uct(), &mut Minimax::default()];
    for rival in rivals {
        let error = Arena::new(1, 0).play(connect4, rival, &mut RandomPlayer::default());
        assert!(error.unwrap_err().to_string().ends_with("the match has no time limit"));
    }
}

/// What the plain and the pruned rival spend on the first eight moves of two games between them.
fn costs<G: RivalHints + Default>(depth: u8) -> [u64; 2] {
    let [mut plain, mut pruned] =
        [AlphaBeta::plain(), AlphaBeta::pruned()].map(|rival| rival.max_depth(depth));
    let results =
        Arena::new(1, 1).turn_cap(8).play(|_| Open::new(G::default()), &mut plain, &mut pruned);
    let [first, second] = results.unwrap().pairs()[0];
    [first.cost + second.cost, first.baseline_cost + second.baseline_cost]
}

#[test]
fn the_yardstick_has_not_changed() {
    let all =
        [costs::<Ultimate>(5), costs::<Hex<5>>(4), costs::<Breakthrough>(5), costs::<Chess>(4)];
    assert_eq!(all, [[27_175, 9721], [18_150, 9125], [118_342, 22_947], [36_155, 9874]]);
}
