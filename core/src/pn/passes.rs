//! Turns the walk's passes into a verdict. The first asks whether the root's mover wins. If that
//! leaves the verdict open, a second asks whether the opponent does.

use super::{
    PnFrame, PnOptions,
    walk::{Memory, Walk},
};
use crate::{
    Bounds, Game, Player, Status, game::nth_move, lifecycle::Algorithm, search::Pause, table::Table,
};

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
        self.proved = Bounds::UNKNOWN;
        Status::Running
    }

    #[inline(always)]
    fn step(&mut self, game: &mut G, memory: &mut Memory<'_, G>, mut visits: u32) -> Status {
        let walk = &mut self.walk;
        let status = loop {
            let bound = match walk.run(game, memory, &mut visits) {
                Pause::Sliced => return Status::Running,
                Pause::Stopped(status) => break status,
                Pause::Done(bound) => bound,
            };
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
