//! The engine at the edges: very many moves, too little room for them, cycles that are not declared, and margins that are bounded.

use plybound::{
    Answer, Driver, Engine, EngineOptions, Game, Level, Limits, MarginBounds, Player, Ranking,
    Status, Verdict,
};
use plybound_host::Size;
use plybound_tests::scratch::Scratch;

const PLAYING: [Driver; 3] = [Driver::Full, Driver::Aspiration, Driver::Mtdf];
const WIDTH: u16 = 1300;
const PLIES: u16 = 40;

/// The first of its many moves decides the evaluation. Then it runs on by single moves to a draw,
/// except that there are many again at ply `wide_again`.
#[derive(Clone, Copy)]
struct Fan {
    best: u16,
    /// Of move 0.
    runner_up: i32,
    wide_again: u16,
    first_move: u16,
    ply: u16,
}

const FAN: Fan = Fan { best: 255, runner_up: 490, wide_again: 0, first_move: 0, ply: 0 };

impl Game for Fan {
    type Move = u16;
    type Undo = Self;
    type Key = u32;

    fn mover(&self) -> Player {
        if self.ply == 0 { Player::First } else { Player::Second }
    }

    fn moves(&self, add: impl FnMut(u16)) {
        (0..if self.ply == 0 || self.ply == self.wide_again { WIDTH } else { 1 }).for_each(add);
    }

    fn play(&mut self, mv: u16) -> Self {
        let first_move = if self.ply == 0 { mv } else { self.first_move };
        std::mem::replace(self, Self { first_move, ply: self.ply + 1, ..*self })
    }

    fn undo(&mut self, _: u16, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.ply == PLIES).then_some(Verdict::Draw)
    }

    fn key(&self) -> u32 {
        u32::from(self.first_move) << 8 | u32::from(self.ply)
    }

    fn limits(&self) -> Limits {
        Limits::new(PLIES, WIDTH)
    }

    fn evaluate(&self) -> i32 {
        match self.first_move {
            mv if mv == self.best => -500,
            0 => -self.runner_up,
            _ => 600,
        }
    }
}

#[test]
fn the_best_move_stays_wherever_it_is_in_the_list() {
    for (best, runner_up) in [(254, 490), (255, 490), (256, -500), (WIDTH - 1, 490)] {
        for (driver, learns) in PLAYING.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let options = EngineOptions::new(driver).learning(learns).nodes(9000);
            let game = Fan { best, runner_up, ..FAN };
            let mut engine = plybound_host::engine(game, Size::Table(32 << 10), options).unwrap();
            while engine.step(1).is_running() {
                let choice = engine.choice();
                assert!(choice.depth.is_none() || choice.best_move == Some(best), "{choice:?}");
            }
            assert!(engine.choice().depth > Some(1));
        }
    }
}

#[test]
fn an_iteration_whose_moves_do_not_fit_gives_no_depth_and_no_score() {
    for (wide_again, slots, depth) in [(0, 200, None), (3, 2000, Some(3))] {
        for options in PLAYING.map(EngineOptions::new).iter().flat_map(|it| [*it, it.max_depth(9)])
        {
            let limits = Limits::new(PLIES, WIDTH).with_stacked_moves(slots);
            let memory = Scratch::new(Engine::<Fan, _>::needs(limits, &options), 512);
            let mut engine = Engine::new(Fan { wide_again, ..FAN }, memory, options);
            let choice = engine.run();
            assert_eq!((choice.status, choice.depth), (Status::OutOfPlies, depth));
            assert_eq!(choice.score.map(|score| score.value()), depth.map(|_| 500));

            engine.restart(options);
            let mut ranking = Ranking::new([None; 2]);
            while ranking.follow(&mut engine).is_running() {
                engine.step(1000);
            }
            assert_eq!(ranking.moves().map(|ranked| ranked.depth).max(), depth);
        }
    }
}

/// Two moves lead to the other player's turn, for ever, but its limits do not say so.
#[derive(Clone, Copy)]
struct Undeclared(Player);

impl Game for Undeclared {
    type Move = bool;
    type Undo = ();
    type Key = u16;

    fn mover(&self) -> Player {
        self.0
    }

    fn moves(&self, add: impl FnMut(bool)) {
        [false, true].into_iter().for_each(add);
    }

    fn play(&mut self, _: bool) {
        self.0 = self.0.other();
    }

    fn undo(&mut self, mv: bool, (): ()) {
        self.play(mv);
    }

    fn outcome(&self) -> Option<Verdict> {
        None
    }

    fn key(&self) -> u16 {
        0
    }

    fn margin(&self) -> Option<i32> {
        Some(0)
    }
}

#[test]
fn a_cycle_that_is_not_declared_is_reported_promptly() {
    for driver in PLAYING.into_iter().chain([Driver::Margin, Driver::Distance, Driver::ProveWin]) {
        let (game, options) =
            (Undeclared(Player::First), EngineOptions::new(driver).nodes(200_000));
        let choice = plybound_host::engine(game, Size::Table(32 << 10), options).unwrap().run();
        assert_eq!(
            (choice.status, choice.answer),
            (Status::OutOfPlies, Answer::Unknown),
            "{driver:?}"
        );
    }
}

/// Each of 30 turns scores 0 to 2 points for the mover, and the lead stops at 12.
#[derive(Clone, Copy)]
struct Race {
    turn: u8,
    lead: i32,
}

impl Game for Race {
    type Move = i32;
    type Undo = Self;
    type Key = u16;

    fn mover(&self) -> Player {
        if self.turn.is_multiple_of(2) { Player::First } else { Player::Second }
    }

    fn moves(&self, add: impl FnMut(i32)) {
        (0..3).for_each(add);
    }

    fn play(&mut self, points: i32) -> Self {
        std::mem::replace(self, Self { turn: self.turn + 1, lead: -(self.lead + points).min(12) })
    }

    fn undo(&mut self, _: i32, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.turn == 30).then(|| Verdict::of_margin(self.lead))
    }

    fn key(&self) -> u16 {
        u16::from(self.turn) << 8 | (self.lead + 12) as u16
    }

    fn margin(&self) -> Option<i32> {
        Some(self.lead)
    }

    fn margin_bounds(&self) -> MarginBounds {
        MarginBounds::between(-12, 12)
    }
}

#[test]
fn a_margin_is_within_the_games_bounds_at_every_pause() {
    let is_within = |margin: MarginBounds| !margin.contains(-13) && !margin.contains(13);
    for driver in PLAYING.into_iter().chain([Driver::Margin]) {
        for level in [Level::new(2).unwrap(), Level::FULL] {
            let (game, options) =
                (Race { turn: 0, lead: 3 }, EngineOptions::new(driver).level(level));
            let mut engine = plybound_host::engine(game, Size::Table(32 << 10), options).unwrap();
            let mut ranking = Ranking::new([None; 2]);
            while ranking.follow(&mut engine).is_running() {
                assert!(is_within(engine.choice().margin), "{:?}", engine.choice());
                assert!(ranking.moves().all(|ranked| is_within(ranked.margin)));
                engine.step(10);
            }
            let expected =
                if level == Level::FULL { Answer::Proved(Verdict::Win) } else { Answer::Unknown };
            assert_eq!(engine.choice().answer, expected);
        }
    }
}
