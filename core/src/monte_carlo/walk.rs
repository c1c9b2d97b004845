//! The walk: down the tree, on through a playout, and back up, one ply to a visit.

use super::{
    MonteCarloOptions,
    dictionary::Dictionary,
    listing,
    node::{Fields, NO_NODE},
    parts::{Parts, PlayoutFrame},
    proof::Proof,
    tree::Pool,
    world::{Rewards, SEATS, World},
};
use crate::{Slot, Status, Storage};

/// Once the verdict is proved, a game with margins gets so many more nodes to find a better margin.
const POLISH_NODES: u64 = 20_000;

pub type Memory<'a, W> = Parts<'a, <W as World>::Move, <W as World>::Undo>;
pub type Frame<W> = PlayoutFrame<<W as World>::Move, <W as World>::Undo>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Start,
    Descent,
    /// Trying each move for a win at once.
    Examination,
    Playout,
    /// Shifting the tree's means down, to make room for a larger reward.
    Rescaling,
    Backup,
    /// Going back to the root with nothing learned.
    Retreat,
}

/// The small and busy fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Walk<W: World> {
    pub phase: Phase,
    pub status: Status,
    /// The status to take at the end of a retreat.
    pub stop: Status,
    /// Whether something is proved of the move last backed up.
    pub proves: bool,
    pub needs_dictionary: bool,
    /// How many plies of late have had one move fewer than the ply before.
    pub dwindling: u8,
    /// By how many bits the tree is being rescaled.
    pub shift: u8,
    /// The plies from the root.
    pub plies: u32,
    /// The plies at which the playout left the tree.
    pub tree_plies: u32,
    /// The node of the position in hand, while that is in the tree.
    pub at: u32,
    /// What its mover can expect.
    pub expected: i32,
    /// The next move to examine, or node to rescale.
    pub place: u32,
    /// The legal moves of the position last listed.
    pub width: u32,
    pub root_width: u32,
    pub playouts: u32,
    random: u32,
    pub pool: Pool,
    pub summary: Summary<W::Move>,
    pub nodes: u64,
    pub options: MonteCarloOptions,
    pub rewards: Rewards,
    /// Each player's mean reward of late.
    pub usual: Rewards,
    /// The node count at which to stop looking for a better margin, once the verdict is proved.
    polished_at: Option<u64>,
    pub dictionary: Dictionary,
    pub world: W,
}

impl<W: World> Walk<W> {
    /// [`begin`](Self::begin) comes next.
    #[inline(always)]
    pub const fn new(world: W, options: MonteCarloOptions) -> Self {
        Self {
            phase: Phase::Start,
            status: Status::Running,
            stop: Status::Running,
            proves: false,
            needs_dictionary: false,
            dwindling: 0,
            shift: 0,
            plies: 0,
            tree_plies: 0,
            at: 0,
            expected: 0,
            place: 0,
            width: 0,
            root_width: 0,
            playouts: 0,
            random: 0,
            pool: Pool::UNUSED,
            summary: Summary::NONE,
            nodes: 0,
            options,
            rewards: [0; SEATS],
            usual: [0; SEATS],
            polished_at: None,
            dictionary: Dictionary::EMPTY,
            world,
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn memory<'a>(&self, storage: &'a mut impl Storage<Frame<W>, W::Move>) -> Memory<'a, W> {
        Parts::of(storage.slices(), self.needs_dictionary)
    }

    /// Has the next [`begin`](Self::begin) forget all that is learned.
    pub fn forget(&mut self) {
        self.pool = Pool::UNUSED;
    }

    /// Starts on the root, with a fresh budget.
    pub fn begin(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>) {
        (self.random, self.dwindling, self.width) = (self.world.begin(self.options.seed), 0, 0);
        (self.nodes, self.playouts, self.polished_at) = (0, 0, None);
        let (mut first, is_over) = ([Slot::default()], self.world.is_over());
        self.root_width =
            if is_over { 0 } else { listing::starting_at(&self.world, 0, &mut first) };
        let [Slot { mv: first, .. }] = first;
        self.needs_dictionary |= first.is_some_and(|mv| self.world.move_index(mv).is_none());

        let memory = &mut self.memory(storage);
        if self.pool.is_unused() {
            memory.tree.clear(&mut self.pool);
            memory.records.forget();
            (self.usual, self.dictionary) = ([0; SEATS], Dictionary::EMPTY);
        }
        (self.pool.collapses, self.summary) = (0, Summary { best_move: first, ..Summary::NONE });
        self.summarise(memory);
        self.status = if is_over {
            Status::Finished
        } else if first.is_none() {
            Status::NoMoves
        } else if memory.frames.is_empty() || memory.list.is_empty() {
            Status::OutOfPlies
        } else if memory.tree.nodes.len() < 2 {
            Status::OutOfMemory
        } else {
            Status::Running
        };
    }

    /// Keeps the subtree of `mv`, if there is one, and lets the records fade.
    pub fn move_root(
        &mut self,
        storage: &mut impl Storage<Frame<W>, W::Move>,
        mv: Option<W::Move>,
    ) {
        let Parts { tree, records, .. } = &mut self.memory(storage);
        let kept = mv.map_or(NO_NODE, |mv| tree.child_by(Pool::ROOT, mv));
        tree.advance(&mut self.pool, kept);
        records.age();
    }

    pub fn restart(
        &mut self,
        storage: &mut impl Storage<Frame<W>, W::Move>,
        options: MonteCarloOptions,
    ) {
        self.rewind(storage);
        if options.most_playouts() < self.options.most_playouts() {
            self.forget();
        }
        self.options = options;
        self.begin(storage);
    }

    /// Makes at most `visits` visits.
    #[inline(always)]
    pub fn step_inlined(
        &mut self,
        storage: &mut impl Storage<Frame<W>, W::Move>,
        mut visits: u32,
    ) -> Status {
        let memory = &mut self.memory(storage);
        while visits > 0 && self.status.is_running() {
            visits -= 1;
            match self.phase {
                Phase::Playout => while self.play_on(memory) && spends_a_visit(&mut visits) {},
                Phase::Backup | Phase::Retreat => {
                    while self.back_up(memory) && spends_a_visit(&mut visits) {}
                }
                Phase::Start => self.start(memory),
                Phase::Examination if W::IS_CERTAIN => self.examine(memory),
                Phase::Rescaling if !W::IS_CERTAIN => self.rescale(memory),
                _ => self.descend(memory),
            }
        }
        self.status
    }

    #[inline(never)]
    pub fn step(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>, visits: u32) -> Status {
        self.step_inlined(storage, visits)
    }

    /// Goes back to the root. A playout that has ended is backed up, since a node must never have
    /// more visits than its parent.
    pub fn rewind(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>) {
        if matches!(self.phase, Phase::Descent | Phase::Examination | Phase::Playout) {
            self.retreat(Status::Running);
        }
        while self.phase != Phase::Start {
            self.step(storage, 1);
        }
    }

    pub fn retreat(&mut self, stop: Status) {
        (self.phase, self.stop) = (Phase::Retreat, stop);
    }

    fn start(&mut self, memory: &mut Memory<'_, W>) {
        let is_forced = self.root_width == 1;
        let is_examined = memory.tree.node(Pool::ROOT).is_some_and(Fields::is_examined);
        let mut is_done = W::IS_CERTAIN && is_examined && self.summary.proof.is_solved();
        if is_done && self.world.has_margins() && !is_forced {
            is_done = self.nodes >= *self.polished_at.get_or_insert(self.nodes + POLISH_NODES);
        }
        if is_done || self.options.is_met_by(self.playouts, is_forced) {
            self.status = Status::Finished;
            return;
        }
        self.world.deal();
        memory.records.begin_playout();
        (self.at, self.expected) = (Pool::ROOT, self.usual[self.seat()]);
        (self.phase, self.proves) = (Phase::Descent, false);
        if !W::IS_CERTAIN && self.world.is_over() {
            self.retreat(Status::NoMoves);
        }
    }

    /// Whether it goes on through proved positions, for the sake of the margin.
    #[inline(always)]
    pub fn is_polishing(&self) -> bool {
        self.world.has_margins() && self.polished_at.is_some()
    }

    #[inline(always)]
    pub fn seat(&self) -> usize {
        usize::from(self.world.mover()) % SEATS
    }

    /// A number below 65,536.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn draw(&mut self) -> u32 {
        self.random = self.random.wrapping_mul(0x2C92_77B5).wrapping_add(0xAC56_4B05);
        self.random >> 16
    }

    /// Lists all the moves, or a random stretch of them if they do not fit. Returns how many it listed.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn list_some(&mut self, list: &mut [Slot<W::Move>]) -> u32 {
        self.width = listing::from_the_first(&self.world, list);
        if self.width as usize > list.len() {
            let first = (self.draw() * self.width.min(1 << 16)) >> 16;
            listing::round_from(&self.world, first, self.width, list);
            return list.len() as u32;
        }
        if self.width == 0 {
            self.retreat(Status::NoMoves);
        }
        self.width
    }

    /// The tag and the record of the mover's `mv`, which lies so many 65,536ths through its list.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn tagged(&mut self, memory: &mut Memory<'_, W>, mv: W::Move, through: u32) -> (u16, i32) {
        let index = match self.world.move_index(mv) {
            Some(index) => index,
            None => self.dictionary.number(memory.dictionary, mv, through),
        };
        let tag = memory.records.tag(index, self.world.mover());
        (tag, memory.records.of(tag).mean())
    }

    /// Counts a node if the budget has one left, and otherwise gives the playout up.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn spends_a_node(&mut self) -> bool {
        let has_one = self.nodes < self.options.nodes;
        if has_one {
            self.nodes += 1;
        } else {
            self.retreat(Status::OutOfNodes);
        }
        has_one
    }

    /// Plays a move in the position of `node`, if the budget allows.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn advance(&mut self, frames: &mut [Frame<W>], mv: W::Move, tag: u16, node: u32) -> bool {
        let may_play = self.spends_a_node();
        if may_play {
            let origin = node | (self.seat() as u32) << 24;
            let undo = Some(self.world.play(mv));
            if let Some(frame) = frames.get_mut(self.plies as usize) {
                *frame = PlayoutFrame { mv: Some(mv), undo, tag, origin };
            }
            self.plies += 1;
        }
        may_play
    }
}

/// Lets a phase go on in a loop of its own, where speed matters more than flash.
#[inline(always)]
fn spends_a_visit(visits: &mut u32) -> bool {
    let has_one = cfg!(not(target_os = "none")) && *visits > 0;
    *visits -= u32::from(has_one);
    has_one
}

/// All that a search reports without a look at its memory.
#[derive(Clone, Copy)]
pub struct Summary<M> {
    /// The best move's.
    pub visits: u32,
    pub mean: i32,
    /// Those of all moves.
    pub root_visits: u32,
    pub proof: Proof,
    pub best_move: Option<M>,
}

impl<M> Summary<M> {
    pub const NONE: Self =
        Self { visits: 0, mean: 0, root_visits: 0, proof: Proof::NONE, best_move: None };

    /// The best move's mean, once it has had a playout.
    pub fn mean(&self) -> Option<i32> {
        (self.visits > 0).then_some(self.mean)
    }
}
