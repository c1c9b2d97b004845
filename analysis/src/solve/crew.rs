//! A search on several threads, or with a checkpoint, that looks like any other.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::JoinHandle,
};

use plybound::{Goal, Player, Stability, Stats, Status, sharing::Steering};
use plybound_host::{
    Pages, Size,
    team::{Archive, Member, Seat, Team},
};

use super::{
    Solve,
    checkpoint::{Checkpoint, Hold},
    plan::NOT_SHARED,
};
use crate::{
    Assessment, Error, Observer, Position, RankedLine, Result, Step,
    copies::{Blueprint, COPIES_DIFFER, join_all, keys_of},
    erased::{AnySearch, Facts, Limit, SearchKind, Setup, Stepper},
};

const KEYS_DRIFT: &str = "`checkpoint` needs keys that depend on the position alone, and copies of this \
    game give one position different keys";
/// Testing and saving a checkpoint take memory from the table, but no more than one part in so many.
const ARCHIVE_SHARE: usize = 3;

/// The leader's search runs on the caller's thread.
pub struct Crew<'m> {
    leader: Box<dyn AnySearch + 'm>,
    team: Arc<Team>,
    seat: Seat,
    helpers: Vec<JoinHandle<()>>,
    /// Changed only while the team is at rest.
    root: Arc<Mutex<Root>>,
    bytes: usize,
    /// A sample of the position's.
    pub keys: u64,
    checkpoint: Option<Checkpoint>,
}

/// Where the helpers are to search.
#[derive(Clone, Default)]
struct Root {
    moves: Vec<String>,
    depth: Option<u8>,
}

impl<'m> Crew<'m> {
    /// For a question with several threads or a checkpoint.
    pub fn open(
        position: &Position,
        question: &Solve,
        hold: &Hold,
        setup: Setup,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        let threads = usize::from(question.threads.max(1));
        let Some(path) = &question.checkpoint else {
            return Self::of(position, threads, setup, pages);
        };
        let mut crew = Self::beside(Archive::BYTES, position, threads, setup, pages)?;
        if !crew.has_steady_keys(position, setup) {
            return Err(Error::Options(KEYS_DRIFT));
        }
        let goal = match setup.kind {
            SearchKind::Scored(_) if question.margin => Goal::Margin,
            SearchKind::Scored(_) => Goal::Distance,
            _ => Goal::Verdict,
        };
        let game = (position, position.0.explorer(goal, setup.plain));
        crew.checkpoint = Some(Checkpoint::open(path, hold, game, question, crew.team.clone())?);
        Ok(crew)
    }

    pub fn of(
        position: &Position,
        threads: usize,
        setup: Setup,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        Self::beside(0, position, threads, setup, pages)
    }

    /// Leaves `archive_bytes` of the memory unused, or as many as it can spare.
    fn beside(
        archive_bytes: usize,
        position: &Position,
        threads: usize,
        setup: Setup,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        *pages = Pages::default();
        let mut bare = position.0.search(Setup { size: Size::Table(0), ..setup }, pages)?;
        let bits =
            bare.steering().and_then(|it| it.entry_bits()).ok_or(Error::Options(NOT_SHARED))?;
        let frames = bare.bytes();
        drop(bare);

        let size = match setup.size_beside(threads * frames) {
            Size::Memory(bytes) => {
                let spare = bytes.saturating_sub(threads * frames);
                Size::Memory(bytes - archive_bytes.min(spare / ARCHIVE_SHARE))
            }
            size => size,
        };
        let team = Team::new(threads, size, frames, bits)?;
        let setup = Setup { size: team.member_size(), ..setup };
        *pages = team.pages();
        let leader = position.0.search(setup, pages)?;
        let mut crew = Self {
            bytes: team.bytes() + threads * leader.bytes(),
            leader,
            seat: team.seat(0),
            team,
            helpers: Vec::new(),
            root: Arc::default(),
            keys: keys_of(&*position.0, setup, false),
            checkpoint: None,
        };
        crew.start_helpers(position, setup)?;
        Ok(crew)
    }

    /// Whether the keys are the same when positions are met in another order.
    pub fn has_steady_keys(&self, position: &Position, setup: Setup) -> bool {
        keys_of(&*position.0, setup, true) == self.keys
    }

    pub fn team(&self) -> &Team {
        &self.team
    }

    /// As [`Team::ask_at_least`].
    pub fn ask_at_least(&mut self, mover: Player, least: i32) {
        self.leader.steering().into_iter().for_each(|it| self.team.ask_at_least(it, mover, least));
    }

    /// Each makes its copy of the position, which must have the same sample of keys.
    fn start_helpers(&mut self, position: &Position, setup: Setup) -> Result<()> {
        let started = self.team.start_helpers(self.keys, &mut |builder, recruit| {
            let (blueprint, root) = (Blueprint::of(position, setup), self.root.clone());
            let team = self.team.clone();
            let work = move || {
                let (copy, mut pages) = (blueprint.copy(), team.pages());
                let seat = recruit.report(copy.as_ref().map(|&(_, keys)| keys));
                // A helper that gets no memory is missed only for its speed.
                copy.map(|(copy, _)| help(blueprint.open(&*copy, &mut pages)?, seat, &root));
            };
            builder.spawn(work).map(|helper| self.helpers.push(helper))
        });
        started.map_err(|_| COPIES_DIFFER)
    }
}

fn help(mut search: Box<dyn AnySearch + '_>, mut seat: Seat, root: &Mutex<Root>) -> Result<()> {
    let mut played = Vec::new();
    while let Some(round) = seat.await_round() {
        let Root { moves, depth } = lock(root).clone();
        follow(&mut *search, &mut played, &moves)?;
        search.start(Limit { nodes: u64::MAX, depth, top: None });
        seat.help(&mut Seated(&mut *search), round);
    }
    Ok(())
}

/// Takes a search that has `played` some moves to the end of `line`, undoing only those that differ.
pub fn follow(search: &mut dyn AnySearch, played: &mut Vec<String>, line: &[String]) -> Result<()> {
    let common = played.iter().zip(line).take_while(|(one, other)| one == other).count();
    played.drain(common..).for_each(|_| search.undo());
    line[common..].iter().try_for_each(|mv| search.play(mv).map(|()| played.push(mv.clone())))
}

fn lock(root: &Mutex<Root>) -> MutexGuard<'_, Root> {
    root.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Seated<'s>(&'s mut dyn AnySearch);

impl Member for Seated<'_> {
    fn step(&mut self, visits: u32) -> Status {
        self.0.step(visits)
    }

    fn stats(&self) -> Stats {
        self.0.stats()
    }

    fn steering(&mut self) -> Option<&mut dyn Steering> {
        self.0.steering()
    }
}

impl Stepper for Crew<'_> {
    fn step(&mut self, visits: u32) -> Status {
        match visits {
            0 => self.leader.step(0),
            _ => self.seat.lead(&mut Seated(&mut *self.leader), visits),
        }
    }

    fn check_files(&self) -> Result<()> {
        self.leader.check_files()
    }

    /// It takes the team's advice there, such as where an earlier run was stopped.
    fn minds_its_pauses(&self) -> bool {
        true
    }

    fn rest(&mut self) {
        self.team.rest();
    }

    fn stats(&self) -> Stats {
        self.team.stats()
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl AnySearch for Crew<'_> {
    fn start(&mut self, limit: Limit) {
        lock(&self.root).depth = limit.depth;
        self.leader.start(Limit { nodes: u64::MAX, ..limit });
        if let Some(steering) = self.leader.steering() {
            self.team.start(steering, limit.nodes);
        }
    }

    fn assessment(&self) -> Assessment {
        self.leader.assessment()
    }

    fn variation(&mut self) -> Vec<String> {
        self.leader.variation()
    }

    fn ranking(&mut self) -> Vec<RankedLine> {
        self.leader.ranking()
    }

    fn stability(&self) -> Stability {
        self.leader.stability()
    }

    fn open_steps(&mut self) -> Vec<Step> {
        self.leader.open_steps()
    }

    fn steering(&mut self) -> Option<&mut dyn Steering> {
        self.leader.steering()
    }

    fn save(&mut self, is_last_chance: bool, observer: &mut dyn Observer) {
        if let Some(checkpoint) = &mut self.checkpoint
            && (is_last_chance || checkpoint.is_due())
            && let Err(failure) = checkpoint.save()
        {
            observer.checkpoint_failed(&failure);
        }
    }

    fn root(&self) -> Facts {
        self.leader.root()
    }

    fn play(&mut self, name: &str) -> Result<()> {
        self.leader.play(name).map(|()| lock(&self.root).moves.push(name.into()))
    }

    fn undo(&mut self) {
        self.leader.undo();
        lock(&self.root).moves.pop();
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.team.dismiss();
        join_all(self.helpers.drain(..));
    }
}
