//! A small Ludo. Four players race three pieces each once round a loop, each from a corner of their
//! own. A piece that is landed on starts again, and the first player to bring all three home wins.

use plybound::{Random, Tabletop};

const PLAYERS: u8 = 4;
const PIECES: u8 = 3;
/// The squares of the loop.
const LOOP: u8 = 16;
const HOME: u8 = LOOP + 1;

#[derive(Clone, Hash)]
pub struct Ludo {
    /// How far each piece has come: from 0, where it waits to enter, to `HOME`.
    steps: [[u8; PIECES as usize]; PLAYERS as usize],
    mover: u8,
    /// What the mover has rolled.
    pub die: u8,
}

impl Ludo {
    pub fn new(dice: &mut Random) -> Self {
        Self { steps: Default::default(), mover: 0, die: roll(dice) }
    }

    fn pieces(&self, player: u8) -> [u8; PIECES as usize] {
        self.steps[usize::from(player % PLAYERS)]
    }
}

fn roll(dice: &mut Random) -> u8 {
    1 + dice.below(6) as u8
}

/// Where a piece stands, if it is on the loop.
fn square(player: u8, steps: u8) -> Option<u8> {
    (1..HOME).contains(&steps).then(|| (steps + player * (LOOP / PLAYERS)) % LOOP)
}

impl Tabletop for Ludo {
    /// Which piece goes forward.
    type Move = u8;
    /// Nothing is hidden.
    type View = Self;

    fn view(&self) -> Self {
        self.clone()
    }

    fn deal(view: &Self, _: &mut Random) -> Self {
        view.clone()
    }

    fn players(&self) -> u8 {
        PLAYERS
    }

    fn mover(&self) -> u8 {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut(u8)) {
        for (piece, steps) in (0..PIECES).zip(self.pieces(self.mover)) {
            if steps < HOME {
                add(piece);
            }
        }
    }

    fn play(&mut self, piece: u8, dice: &mut Random) {
        let steps = &mut self.steps[usize::from(self.mover % PLAYERS)][usize::from(piece % PIECES)];
        *steps = HOME.min(*steps + self.die);
        if let Some(landing) = square(self.mover, *steps) {
            for (player, pieces) in (0..PLAYERS).zip(&mut self.steps) {
                for steps in pieces {
                    if player != self.mover && square(player, *steps) == Some(landing) {
                        *steps = 0;
                    }
                }
            }
        }
        (self.mover, self.die) = ((self.mover + 1) % PLAYERS, roll(dice));
    }

    fn is_over(&self) -> bool {
        (0..PLAYERS).any(|player| self.reward(player) > 0)
    }

    fn reward(&self, player: u8) -> i32 {
        self.pieces(player).iter().all(|&steps| steps == HOME).into()
    }
}
