//! Hex on seven rows of seven, with the six rules and nothing else. A position is the cells that
//! have been played, which are numbered row by row.

use std::fmt;

use plybound::{Game, Notation, Player, Verdict};

const SIDE: u8 = 7;
const CELLS: u8 = SIDE * SIDE;
const TOP: u64 = (1 << SIDE) - 1;
const LEFT: u64 = ((1 << CELLS) - 1) / TOP;
const BOTTOM: u64 = TOP << (CELLS - SIDE);
const RIGHT: u64 = LEFT << (SIDE - 1);

#[derive(Clone, Default)]
pub struct Hex {
    stones: [u64; 2],
    played: Vec<u8>,
}

impl Game for Hex {
    type Move = u8;
    type Undo = ();
    type Key = u128;

    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.played.len() % 2]
    }

    fn moves(&self, add: impl FnMut(u8)) {
        (0..CELLS).filter(|cell| (self.stones[0] | self.stones[1]) >> cell & 1 == 0).for_each(add);
    }

    fn play(&mut self, cell: u8) {
        self.stones[self.mover() as usize] |= 1 << cell;
        self.played.push(cell);
    }

    fn undo(&mut self, cell: u8, (): ()) {
        self.played.pop();
        self.stones[self.mover() as usize] ^= 1 << cell;
    }

    fn outcome(&self) -> Option<Verdict> {
        let last = self.mover().other() as usize;
        let (stones, (start, goal)) = (self.stones[last], [(TOP, BOTTOM), (LEFT, RIGHT)][last]);
        let (mut joined, mut before) = (stones & start, 0);
        while joined != before {
            let (east, west) = ((joined & !RIGHT) << 1, (joined & !LEFT) >> 1);
            before = joined;
            joined |= stones & (east | west | (joined | east) >> SIDE | (joined | west) << SIDE);
        }
        (joined & goal != 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u128 {
        u128::from(self.stones[0]) << 64 | u128::from(self.stones[1])
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::START)?;
        self.played.iter().try_for_each(|cell| write!(f, ",{cell}"))
    }
}

impl Notation for Hex {
    const NAME: &'static str = "hex";
    const START: &'static str = "start";
    type Error = plybound::MoveError;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        let mut game = Self::default();
        for cell in text.split(',').skip(1) {
            game.play(game.read_move(cell)?);
        }
        Ok(game)
    }

    fn write_move(&self, cell: u8, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "{cell}")
    }
}
