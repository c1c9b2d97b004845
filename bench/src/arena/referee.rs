//! Deals the pairs of games and plays them out.

use std::time::Duration;

use plybound::{Player, Random};

use super::{
    ArenaError, Contest, Contestant, Decision, Record, Results, Sprt, Trial, contest::seen_by,
    deadline::Clocks, side::Side, sprt::Pentanomial,
};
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
    time_per_move: Option<Duration>,
}

impl Arena {
    /// `pairs` pairs of games, with no opening and a cap of 400 turns.
    pub fn new(pairs: u32, seed: u64) -> Self {
        Self { pairs, seed, opening: 0, turn_cap: 400, time_per_move: None }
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

    /// Gives each player `time` for a move. It is processor time on this thread, so other work on
    /// the machine takes little from either, but the results no longer repeat exactly.
    #[must_use]
    pub fn time_per_move(self, time: Duration) -> Self {
        Self { time_per_move: Some(time), ..self }
    }

    /// Plays the match. `deal` makes the starting position of a pair from a seed.
    ///
    /// # Errors
    /// If there are no pairs, every opening ends the game, or a player makes no legal move.
    pub fn play<C: Contest>(
        &self,
        deal: impl FnMut(u64) -> C,
        challenger: &mut dyn Contestant<C>,
        baseline: &mut dyn Contestant<C>,
    ) -> Result<Results, ArenaError> {
        self.play_until(&mut |_| false, Clocks::REAL, deal, challenger, baseline)
    }

    /// As [`play`](Self::play), but stops once `sprt` has decided. The arena's pairs are the most
    /// that it plays.
    ///
    /// # Errors
    /// As `play`, or if the terms of the test make no sense.
    pub fn test<C: Contest>(
        &self,
        sprt: Sprt,
        deal: impl FnMut(u64) -> C,
        challenger: &mut dyn Contestant<C>,
        baseline: &mut dyn Contestant<C>,
    ) -> Result<Trial, ArenaError> {
        sprt.check()?;
        let (mut pairs, mut llr) = (Pentanomial::default(), 0.0);
        let mut is_decided = |[first, second]: [Record; 2]| {
            pairs[usize::from(first.half_points() + second.half_points())] += 1;
            llr = sprt.llr(pairs);
            sprt.decide(llr) != Decision::Undecided
        };
        let results = self.play_until(&mut is_decided, Clocks::REAL, deal, challenger, baseline)?;
        Ok(Trial { decision: sprt.decide(llr), llr, results })
    }

    pub(super) fn play_until<C: Contest>(
        &self,
        is_last: &mut dyn FnMut([Record; 2]) -> bool,
        clocks: Clocks,
        mut deal: impl FnMut(u64) -> C,
        challenger: &mut dyn Contestant<C>,
        baseline: &mut dyn Contestant<C>,
    ) -> Result<Results, ArenaError> {
        if self.pairs == 0 {
            return Err(ArenaError::NoGames);
        }
        let mut sides = [
            Side::new("challenger", challenger, self.time_per_move, clocks),
            Side::new("baseline", baseline, self.time_per_move, clocks),
        ];
        let (mut seeds, mut pairs) = (Random::new(self.seed), Vec::new());
        for pair in progress("pairs of games", self.pairs as usize).wrap_iter(0..self.pairs) {
            let start = self.open(&deal(seeds.next_u64()), Random::new(seeds.next_u64()))?;
            // A seed goes with a seat, so that a player against itself comes out exactly even.
            let seat_seeds = [seeds.next_u64(), seeds.next_u64()];
            let mut play_as = |seat: Player| {
                sides[0].begin(seat_seeds[seat as usize]);
                sides[1].begin(seat_seeds[seat.other() as usize]);
                self.play_out(start.clone(), seat, &mut sides, pair)
            };
            let games = [play_as(Player::First)?, play_as(Player::Second)?];
            pairs.push(games);
            if is_last(games) {
                break;
            }
        }
        Ok(Results { pairs, efforts: sides.map(|side| side.effort) })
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
        sides: &mut [Side<'_, C>; 2],
        pair: u32,
    ) -> Result<Record, ArenaError> {
        let mut record = Record::default();
        while game.outcome().is_none() && record.turns < self.turn_cap {
            let (side, spent) = if game.mover() == seat {
                (&mut sides[0], &mut record.cost)
            } else {
                (&mut sides[1], &mut record.baseline_cost)
            };
            let turn = side.choose(&game);
            let turn = turn.map_err(|cause| ArenaError::Foul { player: side.name, pair, cause })?;
            *spent += turn.cost;
            game.play(turn.mv);
            sides.iter_mut().for_each(|side| side.observe(turn.mv));
            record.area += seen_by(seat, game.lead());
            record.turns += 1;
        }
        record.lead = seen_by(seat, game.lead());
        record.verdict = game.outcome().map(|verdict| seen_by(seat, verdict));
        Ok(record)
    }
}
