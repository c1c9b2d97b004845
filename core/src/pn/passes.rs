//! Turns the walk's passes into a verdict. The first asks whether the root's mover wins. If that
//! leaves the verdict open, a second asks whether the opponent does.
//!
//! In an endless game the first may never end, even where the mover is lost in a few moves. So there
//! the second gets turns in the middle of it, which count only if they prove that loss.

use super::{
    PnFrame, PnOptions,
    walk::{Memory, Walk},
};
use crate::{
    Bounds, Game, Player, Status, Verdict,
    game::nth_move,
    lifecycle::Algorithm,
    search::{Overruns, Pause},
    table::Table,
};

/// The count at which the first pass is first interrupted. Its turns then double that count.
const FIRST_TURN: u64 = 1024;
/// An interruption lasts as long as the search so far, up to this many nodes and an eighth of the rest.
const EVEN_SHARE: u64 = 16_384;
const NO_TURNS: u64 = u64::MAX;

pub(super) struct Passes<G: Game> {
    pub walk: Walk<G>,
    /// Of the root.
    pub proved: Bounds,
}

impl<G: Game> Algorithm<G> for Passes<G> {
    type Frame = PnFrame<G>;
    type Options = PnOptions;

    #[inline(always)]
    fn new(options: PnOptions) -> Self {
        let walk = Walk {
            options,
            table: Table::NONE,
            attacker: Player::First,
            nodes: 0,
            table_hits: 0,
            overruns: Overruns::NONE,
            turn_ends: NO_TURNS,
            root_move: None,
            open: 0,
            stacked: 0,
        };
        Self { walk, proved: Bounds::UNKNOWN }
    }

    fn forget(&mut self, game: &G, table_words: usize) {
        self.walk.table = Walk::empty_table(game, table_words);
    }

    fn set_options(&mut self, options: PnOptions) -> bool {
        self.walk.options = options;
        true
    }

    fn begin(&mut self, game: &mut G, _: &mut Memory<'_, G>) -> Status {
        let walk = &mut self.walk;
        walk.table.age();
        (walk.nodes, walk.table_hits, walk.table.evictions, walk.root_move) = (0, 0, 0, None);
        walk.attacker = walk.options.attacker.unwrap_or(game.mover());
        let takes_turns = walk.options.attacker.is_none() && game.limits().is_endless();
        walk.turn_ends = if takes_turns { FIRST_TURN } else { NO_TURNS };
        (walk.overruns, self.proved) = (Overruns::NONE, Bounds::UNKNOWN);
        Status::Running
    }

    #[inline(always)]
    fn step(&mut self, game: &mut G, memory: &mut Memory<'_, G>, mut visits: u32) -> Status {
        let walk = &mut self.walk;
        let status = loop {
            let bound = match walk.run(game, memory, &mut visits) {
                Pause::Sliced => return Status::Running,
                Pause::Stopped(status) => break status,
                Pause::Done(Some(bound)) => bound,
                Pause::Done(None) => {
                    walk.attacker = walk.attacker.other();
                    let share = walk.nodes.min(EVEN_SHARE + walk.nodes / 8);
                    let turn = if walk.attacker == game.mover() { walk.nodes } else { share };
                    walk.turn_ends = walk.nodes.saturating_add(turn);
                    continue;
                }
            };
            let takes_turns = core::mem::replace(&mut walk.turn_ends, NO_TURNS) != NO_TURNS;
            let is_lost = bound.verdict == Verdict::Loss && !bound.guessed;
            if takes_turns && walk.attacker != game.mover() && !is_lost {
                walk.attacker = game.mover();
                continue;
            }
            if !bound.guessed {
                self.proved = self.proved.and(bound.bounds(walk.needed(game.mover())));
            }
            let is_only_pass = walk.options.attacker.is_some();
            if self.proved.verdict().is_some() || (is_only_pass && !bound.guessed) {
                break Status::Finished;
            } else if is_only_pass || walk.attacker != game.mover() {
                break Status::OutOfPlies;
            }
            walk.attacker = walk.attacker.other();
        };
        walk.rewind(game, memory);
        // A loss that was known has looked at no move, and any will do.
        if status == Status::Finished && walk.root_move.is_none() {
            walk.root_move = nth_move(game, 0);
        }
        status
    }

    fn rewind(&mut self, game: &mut G, memory: &mut Memory<'_, G>) {
        self.walk.rewind(game, memory);
    }
}
