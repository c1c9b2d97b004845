//! A dice game whose rules cost next to nothing, so that a search of it measures the walk.

use plybound::{Random, Tabletop};

const PLAYERS: u8 = 3;
const GOAL: u8 = 20;

/// In turn each player picks a die of 2 to 6 sides, and moves on by the roll unless it passes the goal.
#[derive(Clone, Default, Hash)]
pub struct Race {
    squares: [u8; PLAYERS as usize],
    mover: u8,
}

impl Tabletop for Race {
    type Move = u8;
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

    fn moves(&self, add: impl FnMut(u8)) {
        (2..=6).for_each(add);
    }

    fn play(&mut self, sides: u8, random: &mut Random) {
        let square = &mut self.squares[usize::from(self.mover)];
        let reached = *square + 1 + random.below(sides.into()) as u8;
        if reached <= GOAL {
            *square = reached;
        }
        self.mover = (self.mover + 1) % PLAYERS;
    }

    fn is_over(&self) -> bool {
        self.squares.contains(&GOAL)
    }

    fn reward(&self, player: u8) -> i32 {
        (self.squares[usize::from(player)] == GOAL).into()
    }

    fn move_index(&self, sides: u8) -> Option<u32> {
        Some(sides.into())
    }
}
