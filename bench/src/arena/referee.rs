//! Deals the pairs of games and plays them out.

use plybound::{Player, Random};

use super::{Contest, Contestant, PlayerError, Record, Results, contest::seen_by};
use crate::{board::pick, progress};

/// How many random openings may end the game before the arena gives up on finding one.
const OPENING_ATTEMPTS: u32 = 1000;

/// The terms of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arena {
    pairs: u32,
    seed: u64,
    opening: u32,
    turn_cap: u32,
}

impl Arena {
    /// `pairs` pairs of games, with no opening and a cap of 400 turns.
    pub fn new(pairs: u32, seed: u64) -> Self {
        Self { pairs, seed, opening: 0, turn_cap: 400 }
    }

    /// Starts each pair with `plies` random moves. Without them, players that use no chance play
    /// the same game every time unless the deal differs.
    #[must_use]
    pub fn opening(self, plies: u32) -> Self {
        Self { opening: plies, ..self }
    }

    /// Stops a game, as unfinished, `turns` moves after the opening.
    #[must_use]
    pub fn turn_cap(self, turns: u32) -> Self {
        Self { turn_cap: turns, ..self }
    }

    /// Plays the match. `deal` makes the starting position of a pair from a seed.
    ///
    /// # Errors
    /// If there are no pairs, every opening ends the game, or a player makes no legal move.
    pub fn play<C: Contest>(
        &self,
        mut deal: impl FnMut(u64) -> C,
        challenger: &mut dyn Contestant<C>,
        baseline: &mut dyn Contestant<C>,
    ) -> Result<Results, ArenaError> {
        if self.pairs == 0 {
            return Err(ArenaError::NoGames);
        }
        let mut seeds = Random::new(self.seed);
        let bar = progress("pairs of games", self.pairs as usize);
        let pairs = bar.wrap_iter(0..self.pairs).map(|pair| {
            let start = self.open(&deal(seeds.next_u64()), Random::new(seeds.next_u64()))?;
            // A seed goes with a seat, so that a player against itself comes out exactly even.
            let seat_seeds = [seeds.next_u64(), seeds.next_u64()];
            let mut play_as = |seat: Player| {
                challenger.begin(seat_seeds[seat as usize]);
                baseline.begin(seat_seeds[seat.other() as usize]);
                self.play_out(start.clone(), seat, challenger, baseline, pair)
            };
            Ok([play_as(Player::First)?, play_as(Player::Second)?])
        });
        Ok(Results { pairs: pairs.collect::<Result<_, _>>()? })
    }

    fn open<C: Contest>(&self, start: &C, mut random: Random) -> Result<C, ArenaError> {
        let attempt = |_| {
            let mut game = start.clone();
            for _ in 0..self.opening {
                game.outcome().is_none().then_some(())?;
                game.play(pick(&game.moves(), &mut random)?);
            }
            game.outcome().is_none().then_some(game)
        };
        (0..OPENING_ATTEMPTS).find_map(attempt).ok_or(ArenaError::NoOpening)
    }

    fn play_out<C: Contest>(
        &self,
        mut game: C,
        seat: Player,
        challenger: &mut dyn Contestant<C>,
        baseline: &mut dyn Contestant<C>,
        pair: u32,
    ) -> Result<Record, ArenaError> {
        let mut record = Record::default();
        while game.outcome().is_none() && record.turns < self.turn_cap {
            let (player, turn, spent) = if game.mover() == seat {
                ("challenger", challenger.choose(game.view()), &mut record.cost)
            } else {
                ("baseline", baseline.choose(game.view()), &mut record.baseline_cost)
            };
            let foul = |cause| ArenaError::Foul { player, pair, cause };
            let turn = turn.map_err(foul)?;
            if !game.moves().contains(&turn.mv) {
                return Err(foul("its move is not legal".into()));
            }
            *spent += turn.cost;
            game.play(turn.mv);
            challenger.observe(turn.mv);
            baseline.observe(turn.mv);
            record.area += seen_by(seat, game.lead());
            record.turns += 1;
        }
        record.lead = seen_by(seat, game.lead());
        record.verdict = game.outcome().map(|verdict| seen_by(seat, verdict));
        Ok(record)
    }
}

/// Why a match could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// No games were asked for.
    #[error("a match needs at least one pair of games")]
    NoGames,
    /// Every random opening that was tried ended the game.
    #[error("the game is always over by the end of the opening")]
    NoOpening,
    /// A player made an illegal move, or none.
    #[error("the {player} could not play pair {pair}: {cause}")]
    Foul {
        /// `challenger` or `baseline`.
        player: &'static str,
        /// The pair, counted from 0.
        pair: u32,
        /// What went wrong.
        cause: PlayerError,
    },
}
