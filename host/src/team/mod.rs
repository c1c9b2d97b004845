//! Several searches of one position, each on its own thread, with one table and one node budget.

mod bucket;
mod chart;
mod checkpoint;
mod exchange;
mod explorer;
mod file;
mod helpers;
mod keys;
mod lessons;
mod lines;
mod refusal;
mod run;
mod span;
mod table;
mod trail;

use std::{
    collections::{BTreeMap, HashSet},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use plybound::{
    Stats, Status,
    sharing::{EntryBits, Headway, Node, Pass, Steering},
};

pub use checkpoint::Archive;
pub use explorer::{Cursor, Explorer, Facts};
pub use file::CheckpointFile;
pub use helpers::Recruit;
pub use keys::sample_keys;
pub use refusal::CheckpointError;
pub use run::run;

use crate::{MemoryError, Pages, Size};
use lessons::{Attendance, Lessons};
use lines::Lines;
use table::Table;

/// The visits between two pauses: few while a member is finding its place, and then ever more.
const FIRST_SLICE: u32 = 2;
const SLICE: u32 = 256;
/// Members take turns to pause, so a larger team pauses less often.
const MEMBERS_PER_SLICE: usize = 8;

/// The members' move orders and the team's take at most this share of the memory.
const LEARNING_SHARE: usize = 8;

/// A search whose memory came from [`Team::pages`].
#[doc(hidden)]
pub trait Member {
    /// The search's own `step`.
    fn step(&mut self, visits: u32) -> Status;
    /// What it has cost.
    fn stats(&self) -> Stats;
    /// Its [`steering`](plybound::Searcher::steering).
    fn steering(&mut self) -> Option<&mut dyn Steering>;
}

/// What the threads that search one position have in common. `plybound-analysis` starts them for
/// any game.
///
/// One member [leads](Seat::lead): it chooses the passes, and the answer is its own. The others
/// [help](Seat::help) with the pass in hand, or in play with searches of their own. They reach the leader
/// only through the table and the move order. So a team's proof is one search's proof, from entries
/// that are as true as its own.
#[doc(hidden)]
pub struct Team {
    table: Arc<Table>,
    members: usize,
    bits: EntryBits,
    learning_bytes: usize,
    longest_slice: u32,
    state: Mutex<State>,
    lessons: Lessons,
    /// Signalled when there is a new pass, or the team is dismissed.
    work: Condvar,
    /// Signalled when the last slice has been accounted for.
    quiet: Condvar,
}

/// The number of a root position among those that a team has [started](Team::start) on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Round(u64);

struct State {
    round: Round,
    /// What the leader is asking, and how many passes came before. `None` at rest.
    pass: Option<(Pass, u64)>,
    passes: u64,
    /// The number of the last pass that a helper has taken to its end.
    finished: Option<u64>,
    /// The helpers wait for that, since their line would be no better than its first.
    is_warming_up: bool,
    is_dismissed: bool,
    is_awaiting_quiet: bool,
    /// Not counting the visits that are `granted`, each of which may take one.
    nodes_left: u64,
    granted: u64,
    spent: Stats,
    /// The table has been given no more entries than this.
    entries: u64,
    lines: Lines,
    /// The positions that were open when a search was stopped. Most of their work is in the table.
    unfinished: Arc<HashSet<u64>>,
    /// By the fingerprint of each root, the last pass that the leader began there.
    bookmarks: BTreeMap<u64, Pass>,
}

/// A member's place in a team. Member 0 leads.
#[doc(hidden)]
pub struct Seat {
    team: Arc<Team>,
    member: usize,
    slice: u32,
    granted: u32,
    open: Vec<(Node, Headway)>,
    attendance: Attendance,
    /// For a helper, the last pass that it joined. For the leader, the last that it was told is finished.
    pass_number: Option<u64>,
}

impl Team {
    /// A team of `members`, each of whom `needs` so many bytes for frames and moves, in memory of
    /// this `size` all told, with a table for entries of these `bits`.
    ///
    /// # Errors
    /// If `size` is too small for the needs or too large for the machine.
    pub fn new(
        members: usize,
        size: Size,
        needs: usize,
        bits: EntryBits,
    ) -> Result<Arc<Self>, MemoryError> {
        let members = members.max(1);
        let bytes = match size {
            Size::Memory(given) => {
                let least = needs.saturating_mul(members);
                given.checked_sub(least).ok_or(MemoryError::TooSmall { given, least })?
            }
            Size::Table(bytes) => bytes,
        };
        let learning_bytes = bits.learning_bytes.min(bytes / LEARNING_SHARE / (members + 1));
        let state = State {
            round: Round::default(),
            pass: None,
            passes: 0,
            finished: None,
            is_warming_up: false,
            is_dismissed: false,
            is_awaiting_quiet: false,
            nodes_left: 0,
            granted: 0,
            spent: Stats::default(),
            entries: 0,
            lines: Lines::new(members),
            unfinished: Arc::default(),
            bookmarks: BTreeMap::new(),
        };
        Ok(Arc::new(Self {
            table: Arc::new(Table::new(bytes - (members + 1) * learning_bytes, bits)?),
            members,
            learning_bytes,
            bits,
            longest_slice: SLICE * members.div_ceil(MEMBERS_PER_SLICE).clamp(1, 64) as u32,
            state: Mutex::new(state),
            lessons: Lessons::default(),
            work: Condvar::new(),
            quiet: Condvar::new(),
        }))
    }

    /// Pages for one member's [`Heap`](crate::Heap), of the [`member_size`](Self::member_size).
    pub fn pages(&self) -> Pages {
        Pages::sharing(self.table.clone())
    }

    /// The size of a member's own table, which holds only the move order that it learns.
    pub fn member_size(&self) -> Size {
        Size::Table(self.learning_bytes)
    }

    /// The size of what the members share.
    pub fn bytes(&self) -> usize {
        self.table.bytes() + self.learning_bytes
    }

    /// The place of a `member` below the team's size. Each must be taken only once.
    pub fn seat(self: &Arc<Self>, member: usize) -> Seat {
        let (team, (open, attendance)) = (self.clone(), Default::default());
        Seat { team, member, slice: FIRST_SLICE, granted: 0, open, attendance, pass_number: None }
    }

    /// Begins a round in which all members together may expand `nodes`. The leader's search must
    /// be newly started. If the team has been on its root before, it goes on with the last pass there.
    pub fn start(&self, leader: &mut dyn Steering, nodes: u64) {
        self.rest();
        let root = leader.fingerprint();
        let mut state = self.lock();
        (state.round.0, state.nodes_left, state.spent) =
            (state.round.0 + 1, nodes, Stats::default());
        state.lines.clear_all();
        let bookmark = state.bookmarks.get(&root).copied();
        drop(state);
        if leader.plays() {
            // A table that grew in mid-search could overrun a deadline.
            self.table.make_room(u64::MAX);
        } else if let Some(pass) = bookmark {
            leader.skip_to(pass);
        }
    }

    /// What all members have cost in this round. It is final once the team is at [rest](Self::rest).
    pub fn stats(&self) -> Stats {
        self.lock().spent
    }

    /// Stops the helpers, and waits until they have.
    pub fn rest(&self) {
        let mut state = self.lock();
        if state.pass.take().is_some() {
            state.unfinished = Arc::new(state.all_unfinished());
        }
        drop(self.await_quiet(state));
    }

    /// Ends every [`Seat::await_round`].
    pub fn dismiss(&self) {
        self.rest();
        self.lock().is_dismissed = true;
        self.work.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        // No game's code runs under the lock, so a panic cannot leave the state half changed.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn await_quiet<'t>(&self, mut state: MutexGuard<'t, State>) -> MutexGuard<'t, State> {
        if state.granted > 0 {
            state.is_awaiting_quiet = true;
            let is_waiting = |state: &mut State| state.is_awaiting_quiet;
            state =
                self.quiet.wait_while(state, is_waiting).unwrap_or_else(PoisonError::into_inner);
        }
        state
    }
}

impl State {
    /// The positions open now, and those of earlier stops unless they have piled up.
    fn all_unfinished(&self) -> HashSet<u64> {
        const MOST: usize = 1 << 12;
        let earlier = self.unfinished.iter().copied().filter(|_| self.unfinished.len() < MOST);
        self.lines.fingerprints().chain(earlier).collect()
    }

    fn grant(&mut self, visits: u32) -> u32 {
        let visits = self.nodes_left.min(visits.into());
        (self.nodes_left, self.granted) = (self.nodes_left - visits, self.granted + visits);
        visits as u32
    }
}

impl Seat {
    /// Makes about `visits` visits with the leader's search, and has the helpers work on its pass
    /// until it stops or the team is told to rest.
    pub fn lead(&mut self, search: &mut dyn Member, mut visits: u32) -> Status {
        let team = self.team.clone();
        while visits > 0 {
            let Some(steering) = search.steering() else { return Status::Finished };
            let (plays, root) = (steering.plays(), steering.fingerprint());
            let pass = if plays { Pass(0) } else { steering.pass() };
            let mut state = team.lock();
            if state.pass.is_none_or(|(announced, _)| announced != pass) {
                state.passes += 1;
                (state.pass, self.slice) = (Some((pass, state.passes)), FIRST_SLICE);
                state.bookmarks.insert(root, pass);
                state.lines.clear(self.member);
                team.work.notify_all();
            }
            if std::mem::replace(&mut state.is_warming_up, steering.is_warming_up())
                && !state.is_warming_up
            {
                team.work.notify_all();
            }
            // Under the lock, so that the helpers wait at their next pause.
            team.table.keep_up_with(state.entries);
            if state.nodes_left == 0 {
                // A helper's slice may leave some over.
                state = team.await_quiet(state);
            }
            self.granted = state.grant(self.slice.min(visits));
            let is_overtaken =
                state.finished == Some(state.passes) && self.pass_number != state.finished;
            self.pass_number = state.finished;
            drop(state);

            if is_overtaken && !plays {
                // The move that ends the pass is in the table, and need not be the one in hand.
                steering.redirect(0, &mut |child| (!child.is_settled).into());
            }
            visits -= self.granted;
            let status = if self.granted == 0 { Status::OutOfNodes } else { self.work(search) };
            if !status.is_running() {
                team.rest();
                match status {
                    Status::OutOfNodes => {}
                    // Only a pass with no horizon takes every proof from the table, whatever its depth.
                    Status::Finished if team.bits.payload == span::SCORED_BITS => {
                        team.lock().bookmarks.insert(root, Pass(pass.0 | span::NO_HORIZON));
                    }
                    Status::Finished => {}
                    _ => drop(team.lock().bookmarks.remove(&root)),
                }
                return status;
            }
        }
        Status::Running
    }

    /// Waits until the leader is at work on a pass that this helper has not seen. `None` once the
    /// team is dismissed.
    pub fn await_round(&mut self) -> Option<Round> {
        let is_idle = |state: &mut State| {
            let has_no_news = state.pass.is_none_or(|(_, it)| Some(it) == self.pass_number);
            !state.is_dismissed && (has_no_news || state.is_warming_up)
        };
        let state = self.team.work.wait_while(self.team.lock(), is_idle);
        let state = state.unwrap_or_else(PoisonError::into_inner);
        (!state.is_dismissed).then_some(state.round)
    }

    /// Works on the leader's pass until that ends. The search must be on the root of `round`.
    pub fn help(&mut self, search: &mut dyn Member, round: Round) {
        let team = self.team.clone();
        let state = team.lock();
        let Some(joined @ (pass, number)) = state.pass.filter(|_| state.round == round) else {
            return;
        };
        drop(state);
        (self.pass_number, self.slice) = (Some(number), FIRST_SLICE);
        let steering = search.steering().filter(|it| !it.plays());
        let has_joined = steering.map(|it| it.join(pass)).is_some();
        let mut has_finished = false;
        loop {
            let mut state = team.lock();
            if has_finished {
                state.finished = state.finished.max(Some(number));
            } else if state.pass == Some(joined) && !state.is_awaiting_quiet {
                self.granted = state.grant(self.slice);
            }
            if self.granted == 0 {
                // A line that the budget has cut short is left for the checkpoint.
                if has_finished || state.pass != Some(joined) {
                    state.lines.clear(self.member);
                }
                return;
            }
            drop(state);
            let is_running = self.work(search).is_running();
            has_finished =
                !is_running || has_joined && search.steering().is_none_or(|it| it.pass() != pass);
        }
    }

    /// Spends the visits that were granted, accounts for them, and takes the team's advice.
    fn work(&mut self, search: &mut dyn Member) -> Status {
        let before = search.stats();
        let status = search.step(self.granted);
        let after = search.stats();
        let Some(steering) = search.steering() else { return status };
        self.open.clear();
        steering.open_nodes(&mut |node, headway| self.open.push((node, headway)));
        let (team, plays) = (self.team.clone(), steering.plays());
        // In play, members who order moves differently stay out of each other's way.
        if !plays {
            let nodes = after.nodes - before.nodes;
            team.lessons.share(self.member, &mut self.attendance, nodes, steering.learned());
        }

        let mut guard = team.lock();
        let state = &mut *guard;
        state.spent.table_hits += after.table_hits - before.table_hits;
        state.spent.evictions += after.evictions.saturating_sub(before.evictions);
        self.settle(state, after.nodes - before.nodes);
        let advice = match plays {
            true => state.lines.advise_a_player(self.member, &self.open),
            false => state.lines.advise(self.member, &self.open, &state.unfinished),
        };
        let Some(advice) = advice else {
            self.slice = team.longest_slice.min(2 * self.slice);
            return status;
        };
        let unfinished = state.unfinished.clone();
        drop(guard);

        let chosen = steering.redirect(advice.ply, &mut |child| advice.rank(child, &unfinished));
        team.lock().lines.redirected(self.member, advice.ply, chosen);
        self.slice = FIRST_SLICE;
        status
    }

    /// Gives back what is left of the grant after `nodes`.
    fn settle(&mut self, state: &mut State, nodes: u64) {
        let granted = u64::from(std::mem::take(&mut self.granted));
        state.spent.nodes += nodes;
        state.entries += nodes;
        (state.nodes_left, state.granted) =
            (state.nodes_left + granted - nodes, state.granted - granted);
        if state.granted == 0 && std::mem::take(&mut state.is_awaiting_quiet) {
            self.team.quiet.notify_all();
        }
    }
}

impl Drop for Seat {
    /// If the game has panicked in mid-slice, the others must not wait for its end.
    fn drop(&mut self) {
        let team = self.team.clone();
        let mut state = team.lock();
        self.settle(&mut state, self.granted.into());
        state.lines.clear(self.member);
    }
}
