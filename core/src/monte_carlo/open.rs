//! A [`Game`] as the walk sees it.

use super::{
    proof::Proof,
    world::{Progress, Rewards, World},
};
use crate::{Bounds, Game, Score, Verdict};

/// The reward for a win of the usual length or margin.
const WIN: i32 = 1 << 28;
/// The share of it, in 256ths, by which a game's length or margin can change it.
const LENGTH_SHARE: i32 = 150;
const MARGIN_SHARE: i32 = 96;

/// The running mean of a size, in sixteenths.
#[derive(Clone, Copy)]
struct Usual(u32);

impl Usual {
    /// Takes in one more, and returns the mean in whole units, which is at least 1.
    fn after(&mut self, size: u32) -> i32 {
        self.0 = if self.0 == 0 { size << 4 } else { self.0 - (self.0 >> 4) + size };
        (self.0 >> 4) as i32 + 1
    }
}

pub struct Open<G> {
    pub game: G,
    length: Usual,
    margin: Usual,
    /// 0 until the game has shown an evaluation.
    lead: Usual,
}

/// From -256 to 256, and half of that where `value` is `usual`.
fn squashed(value: i32, usual: i32) -> i32 {
    let size = value.unsigned_abs();
    (size << 8).checked_div(size + usual as u32).unwrap_or(0) as i32 * value.signum()
}

impl<G: Game> Open<G> {
    pub const fn new(game: G) -> Self {
        Self { game, length: Usual(0), margin: Usual(0), lead: Usual(0) }
    }

    /// Short games count for more, since less of their result is luck.
    fn reward_verdict(&mut self, verdict: Verdict, plies: u32, rewards: &mut Rewards) {
        let share = match self.game.margin() {
            Some(margin) => {
                let margin = if self.is_over() { limited(margin) } else { verdict as i32 };
                let size = squashed(margin, self.margin.after(margin.unsigned_abs()));
                verdict as i32 * (256 - MARGIN_SHARE / 2) + ((size * MARGIN_SHARE) >> 8)
            }
            None => {
                let usual = self.length.after(plies);
                let haste = squashed(usual - plies as i32, (usual >> 2) + 1);
                verdict as i32 * (256 + ((haste * LENGTH_SHARE) >> 8))
            }
        };
        self.share_out(share, rewards);
    }

    fn share_out(&self, share: i32, rewards: &mut Rewards) {
        let mover = self.game.mover() as usize;
        (rewards[mover], rewards[1 - mover]) = (share * (WIN >> 8), -share * (WIN >> 8));
    }

    /// Ends the playout with the evaluation, if it must or if the game has one.
    fn evaluates(&mut self, is_cut: bool, rewards: &mut Rewards) -> bool {
        let lead = limited(self.game.evaluate());
        if lead == 0 && self.lead.0 == 0 {
            self.share_out(0, rewards);
            return is_cut;
        }
        let usual = self.lead.after(lead.unsigned_abs());
        self.share_out(squashed(lead, usual), rewards);
        true
    }
}

fn limited(lead: i32) -> i32 {
    Score::estimate(lead).value()
}

impl<G: Game> World for Open<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    const IS_CERTAIN: bool = true;

    #[inline(always)]
    fn mover(&self) -> u8 {
        self.game.mover() as u8
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(G::Move)) {
        self.game.moves(add);
    }

    #[inline(always)]
    fn move_index(&self, mv: G::Move) -> Option<u32> {
        self.game.move_index(mv)
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.game.play(mv)
    }

    #[inline(always)]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.game.undo(mv, undo);
    }

    fn begin(&mut self, seed: u32) -> u32 {
        crate::key::mix(&self.game.key(), seed)
    }

    #[inline(always)]
    fn ends(&mut self, progress: Progress, rewards: &mut Rewards) -> bool {
        let game = &self.game;
        // Where play can go round in circles, a win that is not brought nearer is no win.
        let known = || if game.may_repeat() { None } else { game.bounds().verdict() };
        if let Some(verdict) = game.outcome().or_else(known) {
            self.reward_verdict(verdict, progress.plies, rewards);
            return true;
        }
        let is_due =
            !progress.has_set_length && progress.past_the_tree == u32::from(game.playout_plies());
        (progress.is_cut || is_due) && self.evaluates(progress.is_cut, rewards)
    }

    fn spread(&self) -> i32 {
        WIN
    }

    fn published(&self, reward: i32) -> i32 {
        (((reward >> 8) * 100) >> (WIN.ilog2() - 8)).clamp(-100, 100)
    }

    fn proof(&self) -> Proof {
        if let Some(verdict) = self.game.outcome() {
            return Proof { bounds: Bounds::exactly(verdict), plies: 0 };
        }
        let scores = self.game.score_bounds();
        let (least, most) = (*scores.start(), *scores.end());
        let bounds = Score::bounds(scores).and(self.game.bounds());
        let slowest = match bounds.verdict() {
            Some(Verdict::Win) => least.max(Score::SLOW_WIN).plies(),
            Some(Verdict::Loss) => most.min(-Score::SLOW_WIN).plies(),
            _ => Some(Proof::SLOW),
        };
        match slowest {
            None if self.game.may_repeat() => Proof::NONE,
            _ => Proof { bounds, plies: slowest.unwrap_or(Proof::SLOW) },
        }
    }

    fn reward_proof(&mut self, proof: Proof, plies: u32, rewards: &mut Rewards) {
        let to_go = if proof.plies < Proof::SLOW { proof.plies } else { 0 };
        self.reward_verdict(proof.bounds.lower(), plies + u32::from(to_go), rewards);
    }

    #[inline(always)]
    fn has_margins(&self) -> bool {
        // Where play can go round in circles, the quickest win is the one that is sure to come.
        self.game.margin().is_some() && !self.game.limits().is_endless()
    }
}
