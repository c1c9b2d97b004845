//! A player as the referee deals with it.

use std::time::Duration;

use super::{Contest, Contestant, Effort, PlayerError, Turn, deadline::Clocks};

/// Asks a player for its moves, checks them, and keeps account of what they take.
pub(super) struct Side<'a, C: Contest> {
    pub name: &'static str,
    pub effort: Effort,
    player: &'a mut dyn Contestant<C>,
    time_per_move: Option<Duration>,
    clocks: Clocks,
    is_prepared: bool,
}

impl<'a, C: Contest> Side<'a, C> {
    pub fn new(
        name: &'static str,
        player: &'a mut dyn Contestant<C>,
        time_per_move: Option<Duration>,
        clocks: Clocks,
    ) -> Self {
        Self { name, effort: Effort::default(), player, time_per_move, clocks, is_prepared: false }
    }

    pub fn begin(&mut self, seed: u64) {
        self.is_prepared = false;
        self.player.begin(seed);
    }

    pub fn choose(&mut self, game: &C) -> Result<Turn<C::Move>, PlayerError> {
        if !self.is_prepared {
            self.player.prepare(game.view())?;
            self.is_prepared = true;
        }
        let view = game.view();
        let turn = self.timed(|side| match side.time_per_move {
            Some(time) => side.player.choose_by(view, side.clocks.deadline(time)),
            None => side.player.choose(view),
        })?;
        if !game.moves().contains(&turn.mv) {
            return Err("its move is not legal".into());
        }
        self.effort.add_move(turn.depth);
        Ok(turn)
    }

    pub fn observe(&mut self, mv: C::Move) {
        self.timed(|side| side.player.observe(mv));
    }

    fn timed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.time_per_move.map(|_| (self.clocks.processor)());
        let result = work(self);
        if let Some(start) = start {
            *self.effort.time.get_or_insert_default() += (self.clocks.processor)() - start;
        }
        result
    }
}
