//! The walk: down the tree, on through a playout, and back up, one ply to a visit.

use super::{
    MonteCarloOptions,
    dictionary::Dictionary,
    listing,
    parts::{Parts, PlayoutFrame},
    summary::Summary,
    tree::{Fields, NO_NODE, Pool, Proof},
    world::{Progress, Rewards, SEATS, World},
};
use crate::{Bounds, Limits, Slot, Status, Storage, Verdict};

/// A playout takes the move with the best record among a few drawn at random.
const DRAWS: u32 = 5;
const CHANCE_DRAWS: u32 = 2;
const FILLING_DRAWS: u32 = 3;
const FILLING_THRESHOLD: i32 = 50;
const THRESHOLD: i32 = 12;
const NARROW_DRAWS: u32 = 4;
/// It draws once more for so many legal moves.
const MOVES_PER_DRAW: u32 = 16;
const BASELINE_SHIFT: u32 = 7;
/// Once the verdict is proved, a game with margins gets so many more nodes for a better margin.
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
    /// Shifting the tree's means down by so many bits, to make room for a larger reward.
    Rescaling(u8),
    Backup,
    /// Going back to the root with nothing learned, to stop there.
    Retreat(Status),
}

pub struct Walk<W: World> {
    pub world: W,
    pub options: MonteCarloOptions,
    pub status: Status,
    pub summary: Summary<W::Move>,
    pub nodes: u64,
    pub playouts: u32,
    pub phase: Phase,
    pub pool: Pool,
    /// The node of the position in hand, while that is in the tree.
    pub at: u32,
    /// What its mover can expect.
    pub expected: i32,
    /// The plies from the root.
    pub plies: u16,
    /// The plies at which the playout left the tree.
    pub tree_plies: u16,
    /// The next move to examine.
    pub place: u32,
    /// The legal moves of the position that is being examined.
    pub width: u32,
    pub rewards: Rewards,
    /// Each player's mean reward of late.
    pub usual: Rewards,
    /// Whether the last move backed up has news of a proof for the one before.
    pub proves: bool,
    /// The node count at which to stop looking for a better margin, once the verdict is proved.
    pub polished_at: Option<u64>,
    pub root_width: u32,
    pub needs_dictionary: bool,
    pub dictionary: Dictionary,
    filling: u8,
    random: u32,
}

impl<W: World> Walk<W> {
    /// [`begin`](Self::begin) comes next.
    #[inline(always)]
    pub const fn new(world: W, options: MonteCarloOptions) -> Self {
        Self {
            world,
            options,
            status: Status::Running,
            summary: Summary::NONE,
            nodes: 0,
            playouts: 0,
            phase: Phase::Start,
            pool: Pool::EMPTY,
            at: NO_NODE,
            expected: 0,
            plies: 0,
            tree_plies: 0,
            place: 0,
            width: 0,
            rewards: [0; SEATS],
            usual: [0; SEATS],
            proves: false,
            polished_at: None,
            root_width: 0,
            needs_dictionary: false,
            dictionary: Dictionary::EMPTY,
            filling: 0,
            random: 0,
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn memory<'a>(&self, storage: &'a mut impl Storage<Frame<W>, W::Move>) -> Memory<'a, W> {
        Parts::of(storage.slices(), self.needs_dictionary)
    }

    /// Has the next [`begin`](Self::begin) forget all that is learned.
    pub fn forget(&mut self) {
        self.pool = Pool::EMPTY;
    }

    /// Starts on the root, with a fresh budget.
    pub fn begin(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>) {
        (self.random, self.filling, self.width) = (self.world.begin(self.options.seed), 0, 0);
        (self.nodes, self.playouts, self.polished_at, self.phase) = (0, 0, None, Phase::Start);
        let (mut first, is_over) = ([Slot::default()], self.world.is_over());
        self.root_width =
            if is_over { 0 } else { listing::starting_at(&self.world, 0, &mut first) };
        let [Slot { mv: first, .. }] = first;
        let is_new = self.pool.root == NO_NODE;
        if is_new || self.dictionary.is_empty() {
            self.needs_dictionary = first.is_some_and(|mv| self.world.move_index(mv).is_none());
        }
        let memory = &mut self.memory(storage);
        if is_new {
            self.clear(memory);
        }
        self.pool.collapses = 0;
        self.summary = Summary::NONE;
        self.summary.best_move = first;
        self.summarise(memory, NO_NODE);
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
        let kept = mv.and_then(|mv| tree.child_by(self.pool.root, mv));
        if kept.and_then(|kept| tree.advance(&mut self.pool, kept)).is_none() {
            tree.clear(&mut self.pool);
        }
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

    fn clear(&mut self, memory: &mut Memory<'_, W>) {
        memory.tree.clear(&mut self.pool);
        memory.records.forget();
        (self.usual, self.dictionary) = ([0; SEATS], Dictionary::EMPTY);
    }

    /// Makes at most `visits` visits.
    #[inline(always)]
    pub fn step(
        &mut self,
        storage: &mut impl Storage<Frame<W>, W::Move>,
        mut visits: u32,
    ) -> Status {
        let memory = &mut self.memory(storage);
        while visits > 0 && self.status.is_running() {
            match self.phase {
                Phase::Playout => self.play_out(memory, &mut visits),
                Phase::Backup | Phase::Retreat(_) => self.back_up(memory, &mut visits),
                _ => {
                    visits -= 1;
                    self.visit_tree(memory);
                }
            }
        }
        self.status
    }

    /// Goes back to the root. A playout that has ended is backed up, since a node must never have
    /// more visits than its parent.
    pub fn rewind(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>) {
        self.finish_rescaling(storage);
        if self.phase != Phase::Backup {
            self.phase = Phase::Retreat(Status::Running);
        }
        while self.status.is_running() && self.phase != Phase::Start {
            self.step_once(storage);
        }
    }

    pub fn finish_rescaling(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>) {
        while let Phase::Rescaling(bits) = self.phase
            && !W::IS_CERTAIN
        {
            self.rescale(&mut self.memory(storage), bits);
        }
    }

    #[inline(never)]
    fn step_once(&mut self, storage: &mut impl Storage<Frame<W>, W::Move>) {
        self.back_up(&mut self.memory(storage), &mut 1);
    }

    fn visit_tree(&mut self, memory: &mut Memory<'_, W>) {
        match self.phase {
            Phase::Start => self.start(memory),
            Phase::Examination if W::IS_CERTAIN => self.examine(memory),
            Phase::Rescaling(bits) if !W::IS_CERTAIN => self.rescale(memory, bits),
            _ => self.descend(memory),
        }
    }

    fn start(&mut self, memory: &mut Memory<'_, W>) {
        let is_forced = self.root_width == 1;
        let is_examined = memory.tree.node(self.pool.root).is_some_and(Fields::is_examined);
        if W::IS_CERTAIN && is_examined && self.summary.proof.is_solved() {
            let polish = if self.world.has_margins() && !is_forced { POLISH_NODES } else { 0 };
            self.polished_at.get_or_insert(self.nodes.saturating_add(polish));
        }
        if self.polished_at.is_some_and(|nodes| self.nodes >= nodes)
            || self.options.is_met_by(self.playouts, is_forced)
        {
            self.status = Status::Finished;
            return;
        }
        self.world.deal();
        memory.records.begin_playout();
        (self.at, self.expected) = (self.pool.root, self.usual[self.seat()]);
        (self.phase, self.proves) = (Phase::Descent, false);
        if !W::IS_CERTAIN && self.world.is_over() {
            self.phase = Phase::Retreat(Status::NoMoves);
        }
    }

    #[inline(always)]
    pub fn seat(&self) -> usize {
        usize::from(self.world.mover()) % SEATS
    }

    /// A number below 65,536.
    #[inline(always)]
    pub fn draw(&mut self) -> u32 {
        self.random = self.random.wrapping_mul(0x2C92_77B5).wrapping_add(0xAC56_4B05);
        self.random >> 16
    }

    /// Lists all the moves, or a random stretch of them if they do not fit. Returns how many are legal.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn list_some(&mut self, list: &mut [Slot<W::Move>]) -> u32 {
        let width = listing::from_the_first(&self.world, list);
        if width as usize > list.len() {
            let first = (self.draw() * width.min(1 << 16)) >> 16;
            listing::round_from(&self.world, first, width, list);
        }
        width
    }

    /// The tag of the mover's `mv`, which lies so many 65,536ths through its list.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn tag(&mut self, memory: &mut Memory<'_, W>, mv: W::Move, through: u32) -> u16 {
        let index = match self.world.move_index(mv) {
            Some(index) => index,
            None => self.dictionary.number(memory.dictionary, mv, through),
        };
        memory.records.tag(index, self.world.mover())
    }

    /// Counts a node if the budget has one left, and otherwise gives the playout up.
    #[inline(always)]
    pub fn spends_a_node(&mut self) -> bool {
        let has_one = self.nodes < self.options.nodes;
        if has_one {
            self.nodes += 1;
        } else {
            self.phase = Phase::Retreat(Status::OutOfNodes);
        }
        has_one
    }

    /// Plays a move in the position of `node`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn advance(&mut self, frames: &mut [Frame<W>], mv: W::Move, tag: u16, node: u32) {
        let origin = node | (self.seat() as u32) << 24;
        let undo = Some(self.world.play(mv));
        if let Some(frame) = frames.get_mut(usize::from(self.plies)) {
            *frame = PlayoutFrame { mv: Some(mv), undo, tag, origin };
        }
        self.plies += 1;
    }

    /// Whether another move can be played and, if it has to be, taken back.
    #[inline(always)]
    pub fn has_room(&self, frames: &[Frame<W>]) -> bool {
        self.plies < Limits::MAX_PLIES && usize::from(self.plies) < frames.len()
    }

    pub fn leave_tree(&mut self) {
        (self.phase, self.tree_plies) = (Phase::Playout, self.plies);
    }

    #[inline(always)]
    fn play_out(&mut self, memory: &mut Memory<'_, W>, visits: &mut u32) {
        let longest =
            self.tree_plies.saturating_add(self.options.playout_plies.unwrap_or(u16::MAX));
        let longest = usize::from(longest.min(Limits::MAX_PLIES));
        let longest = if W::IS_CERTAIN { longest.min(memory.frames.len()) } else { longest };
        while *visits > 0 {
            *visits -= 1;
            let progress = Progress {
                plies: self.plies,
                past_the_tree: self.plies - self.tree_plies,
                is_cut: usize::from(self.plies) >= longest,
                has_set_length: self.options.playout_plies.is_some(),
            };
            // Every playout spends a node, so that every budget runs out.
            if self.plies > 0 && self.world.ends(progress, &mut self.rewards) {
                return self.conclude(memory);
            }
            let Some((mv, tag)) = self.pick(memory) else {
                self.phase = Phase::Retreat(Status::NoMoves);
                return;
            };
            if !self.spends_a_node() {
                return;
            }
            let node =
                if !W::IS_CERTAIN && self.plies == self.tree_plies { self.at } else { NO_NODE };
            self.advance(memory.frames, mv, tag, node);
        }
    }

    /// A playout's next move, and its tag.
    #[inline(always)]
    fn pick(&mut self, memory: &mut Memory<'_, W>) -> Option<(W::Move, u16)> {
        let width = self.list_some(memory.list);
        let listed = width.min(memory.list.len() as u32).min(1 << 16);
        self.filling =
            if width + 1 == self.width { self.filling.saturating_add(1) } else { self.filling / 2 };
        self.width = width;
        let (draws, edge) = if self.filling > 4 {
            (FILLING_DRAWS, FILLING_THRESHOLD)
        } else {
            (DRAWS + listed / MOVES_PER_DRAW, THRESHOLD)
        };
        let draws = draws
            .min(if W::IS_CERTAIN { 1 } else { CHANCE_DRAWS } + listed / NARROW_DRAWS)
            .min(listed);
        let mut edge = (self.world.spread() >> 9) * edge;
        let (mut best, mut best_mean) = (None, i32::MIN);
        for _ in 0..draws {
            let through = self.draw();
            let mv = memory.list.get(((through * listed) >> 16) as usize)?.mv?;
            let tag = self.tag(memory, mv, through);
            let mean = memory.records.of(tag).mean();
            if mean > best_mean {
                (best, best_mean) = (Some((mv, tag)), mean + core::mem::take(&mut edge));
            }
        }
        best
    }

    /// The playout has its rewards.
    pub fn conclude(&mut self, memory: &mut Memory<'_, W>) {
        self.phase = Phase::Backup;
        if let bits @ 1.. = self.world.take_rescaling() {
            memory.records.rescale(bits);
            self.summary.mean >>= bits;
            self.usual.iter_mut().for_each(|usual| *usual >>= bits);
            (self.phase, self.place) = (Phase::Rescaling(bits), 0);
        }
        let seats = if W::IS_CERTAIN { 2 } else { SEATS };
        for (usual, reward) in self.usual.iter_mut().zip(self.rewards).take(seats) {
            *usual += (reward - *usual) >> BASELINE_SHIFT;
        }
        self.plies = self.plies.min(memory.frames.len().min(u16::MAX.into()) as u16);
    }

    fn rescale(&mut self, memory: &mut Memory<'_, W>, bits: u8) {
        if !memory.tree.rescale_some(&self.pool, &mut self.place, bits) {
            self.summarise(memory, NO_NODE);
            self.phase = Phase::Backup;
        }
    }

    #[inline(always)]
    fn back_up(&mut self, memory: &mut Memory<'_, W>, visits: &mut u32) {
        while *visits > 0 {
            *visits -= 1;
            let Some(plies) = self.plies.checked_sub(1) else { return self.arrive(memory) };
            self.plies = plies;
            let Some(frame) = memory.frames.get_mut(usize::from(plies)) else { continue };
            let (Some(mv), Some(undo)) = (frame.mv, frame.undo.take()) else { continue };
            self.world.undo(mv, undo);
            if self.phase == Phase::Backup {
                let (seat, node) = (usize::from(frame.mover()) % SEATS, frame.node());
                memory.records.credit(frame.tag, (self.rewards[seat] - self.usual[seat]) / 2);
                if node != NO_NODE {
                    self.credit(memory, node, mv, seat);
                }
            }
        }
    }

    /// The walk is back at the root.
    fn arrive(&mut self, memory: &mut Memory<'_, W>) {
        let mut followed = NO_NODE;
        match core::mem::replace(&mut self.phase, Phase::Start) {
            Phase::Retreat(status) => self.status = status,
            _ => (self.playouts, followed) = (self.playouts.saturating_add(1), self.at),
        }
        self.summarise(memory, followed);
        if W::IS_CERTAIN && self.summary.is_needless_loss {
            self.at = self.pool.root;
            self.widen(memory, memory.tree.children(self.at).count() as u32);
            self.summarise(memory, NO_NODE);
        }
    }

    /// Backs up the move `mv` that was made in the position of `parent`.
    fn credit(&mut self, memory: &mut Memory<'_, W>, parent: u32, mv: W::Move, seat: usize) {
        let Parts { tree, records, .. } = memory;
        let reward = self.rewards[seat % SEATS];
        let Some(node) = tree.node_mut(parent) else { return };
        if !W::IS_CERTAIN || self.plies == 0 {
            node.visit(reward);
        }
        let mut at = node.child();
        self.at = NO_NODE;
        while let (Some(child), Some(slot)) =
            (tree.nodes.get_mut(at as usize), tree.moves.get(at as usize))
        {
            // Without a branch, which would be mispredicted half of the time.
            let counts = records.was_played(slot.priority() as u16) & !child.is_solved();
            let (old, new) = (child.later(), child.later().with(reward, LATER_COUNT));
            child.set_later(core::hint::select_unpredictable(counts, new, old));
            if slot.mv == Some(mv) {
                child.visit(reward);
                self.at = at;
            }
            at = child.sibling();
        }
        if W::IS_CERTAIN {
            self.prove(memory, parent, seat);
        }
    }

    /// Takes in what its children prove of the position in hand, which is that of the node `at`.
    pub fn prove(&mut self, memory: &mut Memory<'_, W>, at: u32, seat: usize) {
        let tree = &mut memory.tree;
        let Some(node) = tree.node_mut(at) else { return };
        if self.proves {
            node.note_proofs();
        } else if !node.has_proofs() {
            return;
        }
        let found = tree.proof_below(at);
        if found.bounds.lower() == Verdict::Draw
            && tree.node(self.at).is_some_and(|it| it.mean() < 0)
        {
            // The mover would sooner take the draw.
            self.rewards = [0; SEATS];
        }
        let Some(frame) = memory.frames.get(usize::from(self.plies).wrapping_sub(1)) else {
            return;
        };
        let found = found.of_the_move(usize::from(frame.mover()) != seat);
        let Some(node) = tree.node_mut(at) else { return };
        let bounds = node.bounds().and(found.bounds);
        if bounds != node.bounds() {
            let plies = if found.is_solved() { found.plies } else { Proof::SLOW };
            node.set_proof(Proof { bounds, plies });
        }
        self.proves = bounds != Bounds::UNKNOWN;
    }
}
const LATER_COUNT: u32 = 400;
