//! Each check plays one game of Reversi against itself, so the difference between two images is the
//! difference between their searches. They take the longest steps, as a search by hand does.

use core::hint::black_box;

use plybound::{
    Driver, Engine, EngineMemory, EngineOptions, Game, Limits, MonteCarlo, MonteCarloOptions,
    Player, Verdict,
    games::reversi::{Move, Reversi, Undo},
};
use plybound_gate::{Gauge, start};

const DEPTH: u8 = 4;
const TO_DEPTH: EngineOptions = EngineOptions::new(Driver::Full).max_depth(DEPTH);
const PLIES: u32 = 128;
const WON: i32 = 16_000;

/// What a game gives beyond its rules. Each includes those before.
const MOVE_INDEX: u8 = 1;
const EVALUATION: u8 = 2;
const LEARNING: u8 = 3;

/// Reversi as a user would bring it.
#[derive(Clone, Copy)]
struct Handheld<const GIVES: u8 = EVALUATION>(Reversi);

impl<const GIVES: u8> Handheld<GIVES> {
    fn start() -> Self {
        black_box(Self(Reversi::START))
    }
}

impl<const GIVES: u8> Game for Handheld<GIVES> {
    type Move = Move;
    type Undo = Undo;
    type Key = [u64; 2];

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn moves(&self, add: impl FnMut(Move)) {
        self.0.moves(add);
    }

    fn play(&mut self, mv: Move) -> Undo {
        self.0.play(mv)
    }

    fn undo(&mut self, mv: Move, undo: Undo) {
        self.0.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Verdict> {
        self.0.outcome()
    }

    fn key(&self) -> [u64; 2] {
        self.0.key()
    }

    fn limits(&self) -> Limits {
        Reversi::LIMITS
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        self.0.move_index(mv)
    }

    fn wants_learning(&self) -> bool {
        GIVES >= LEARNING
    }

    fn evaluate(&self) -> i32 {
        if GIVES >= EVALUATION { self.0.evaluate() } else { 0 }
    }
}

/// What a user would write: recursive, with no table and no pause.
fn alpha_beta(
    game: &mut Handheld,
    depth: u8,
    mut alpha: i32,
    beta: i32,
    positions: &mut u32,
) -> (i32, Option<Move>) {
    *positions += 1;
    if let Some(verdict) = game.outcome() {
        return (verdict as i32 * (WON + i32::from(depth)), None);
    } else if depth == 0 {
        return (game.evaluate(), None);
    }
    let (position, mut best) = (*game, None);
    position.moves(|mv| {
        if alpha < beta {
            let undo = game.play(mv);
            let score = -alpha_beta(game, depth - 1, -beta, -alpha, positions).0;
            game.undo(mv, undo);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
            }
        }
    });
    (alpha, best)
}

pub fn handheld_by_hand(gauge: &mut Gauge) {
    let mut game = Handheld::start();
    loop {
        let mut positions = 0;
        let (_, best) =
            gauge.step(|| alpha_beta(&mut game, DEPTH, -2 * WON, 2 * WON, &mut positions));
        let Some(best) = best else { return };
        gauge.count(positions.into());
        game.play(best);
    }
}

pub fn handheld_no_table(gauge: &mut Gauge) {
    type Memory = EngineMemory<Handheld, 0, 8, 160>;
    let engine = start!(gauge, Engine<Handheld, Memory>, Handheld::start(), TO_DEPTH);
    gauge.play_in_steps(engine, PLIES, u32::MAX);
}

pub fn handheld_table(gauge: &mut Gauge) {
    type Memory = EngineMemory<Handheld, 1024, 8, 160>;
    let engine = start!(gauge, Engine<Handheld, Memory>, Handheld::start(), TO_DEPTH);
    gauge.play_in_steps(engine, PLIES, u32::MAX);
}

pub fn handheld_learning(gauge: &mut Gauge) {
    type Memory = EngineMemory<Handheld<LEARNING>, 1024, 8, 160>;
    let engine = start!(gauge, Engine<Handheld<LEARNING>, Memory>, Handheld::start(), TO_DEPTH);
    gauge.play_in_steps(engine, PLIES, u32::MAX);
}

pub fn handheld_default(gauge: &mut Gauge) {
    type Memory = plybound::memory!(Engine<Handheld<LEARNING>>, Reversi::LIMITS, 12 * 1024);
    let engine = start!(
        gauge,
        Engine<Handheld<LEARNING>, Memory>,
        Handheld::start(),
        EngineOptions::default().nodes(400)
    );
    gauge.play_in_steps(engine, PLIES, u32::MAX);
}

/// No search: it plays the last move of each list, and uses every rule.
pub fn handheld_rules(gauge: &mut Gauge) {
    let mut game = Handheld::<MOVE_INDEX>::start();
    while game.outcome().is_none() {
        let mut last = None;
        game.moves(|mv| last = Some(mv));
        let Some(mv) = last else { return };
        black_box((game.mover(), game.key(), game.move_index(mv)));
        let undo = gauge.step(|| game.play(mv));
        if black_box(false) {
            game.undo(mv, undo);
        }
        gauge.count(1);
    }
}

pub fn handheld_monte_carlo(gauge: &mut Gauge) {
    type Memory = plybound::memory!(MonteCarlo<Handheld<MOVE_INDEX>>, Reversi::LIMITS, 9 * 1024);
    let search = start!(
        gauge,
        MonteCarlo<Handheld<MOVE_INDEX>, Memory>,
        Handheld::start(),
        MonteCarloOptions::new().nodes(1_000)
    );
    gauge.play_in_steps(search, PLIES, u32::MAX);
}
