//! A search on several threads, or with a checkpoint, that looks like any other.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
};

use plybound::{Goal, Player, Stability, Stats, Status, sharing::Steering};
use plybound_host::{
    Pages, Size,
    team::{Archive, Member, Seat, Team, sample_keys},
};

use super::{
    Solve,
    checkpoint::{Checkpoint, Hold},
    plan::NOT_SHARED,
};
use crate::{
    Assessment, Error, Observer, Position, RankedLine, Result, Step,
    erased::{AnyPosition, AnySearch, Facts, Limit, SearchKind, Setup, Stepper},
};

const COPIES_DIFFER: &str = "`threads` copies the position through its text, and this game's does not \
    read back with the same keys and rules on every thread";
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
    checkpoint: Option<Checkpoint>,
}

/// Where the helpers are to search.
#[derive(Clone, Default)]
struct Root {
    moves: Vec<String>,
    depth: Option<u8>,
}

impl<'m> Crew<'m> {
    pub fn open(
        position: &Position,
        question: &Solve,
        hold: &Hold,
        setup: Setup<'static>,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        let threads = usize::from(question.threads.max(1));
        *pages = Pages::default();
        let mut bare = position.0.search(Setup { size: Size::Table(0), ..setup }, pages)?;
        let bits =
            bare.steering().and_then(|it| it.entry_bits()).ok_or(Error::Options(NOT_SHARED))?;
        let frames = bare.bytes();
        drop(bare);

        let size = match setup.size {
            Size::Memory(bytes) if question.checkpoint.is_some() => {
                let spare = bytes.saturating_sub(threads * frames);
                Size::Memory(bytes - Archive::BYTES.min(spare / ARCHIVE_SHARE))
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
            checkpoint: None,
        };

        let keys = keys_of(&*position.0, setup, false);
        crew.start_helpers(position, setup, keys)?;
        if let Some(path) = &question.checkpoint {
            if keys_of(&*position.0, setup, true) != keys {
                return Err(Error::Options(KEYS_DRIFT));
            }
            let goal = match setup.kind {
                SearchKind::Scored(_) if question.margin => Goal::Margin,
                SearchKind::Scored(_) => Goal::Distance,
                _ => Goal::Verdict,
            };
            let game = (position, position.0.explorer(goal, setup.plain));
            crew.checkpoint =
                Some(Checkpoint::open(path, hold, game, question, crew.team.clone())?);
        }
        Ok(crew)
    }

    pub fn team(&self) -> &Team {
        &self.team
    }

    /// As [`Team::ask_at_least`].
    pub fn ask_at_least(&mut self, mover: Player, least: i32) {
        self.leader.steering().into_iter().for_each(|it| self.team.ask_at_least(it, mover, least));
    }

    /// Each makes its copy of the position, which must have the same sample of `keys`.
    fn start_helpers(
        &mut self,
        position: &Position,
        setup: Setup<'static>,
        keys: u64,
    ) -> Result<()> {
        let started = self.team.start_helpers(keys, &mut |builder, recruit| {
            let (copy, team, root) = (position.0.copier(), self.team.clone(), self.root.clone());
            let work = move || {
                let copy = copy();
                let seat = recruit.report(copy.as_deref().map(|copy| keys_of(copy, setup, true)));
                // A helper that gets no memory is missed only for its speed.
                copy.map(|copy| help(&*copy, setup, (seat, team.pages()), &root));
            };
            builder.spawn(work).map(|helper| self.helpers.push(helper))
        });
        started.map_err(|_| Error::Options(COPIES_DIFFER))
    }
}

pub fn keys_of(position: &dyn AnyPosition, setup: Setup, backwards: bool) -> u64 {
    let goal = if position.facts().has_margin { Goal::Margin } else { Goal::Verdict };
    sample_keys(&mut *position.explorer(goal, setup.plain), backwards)
}

fn help(
    position: &dyn AnyPosition,
    setup: Setup,
    (mut seat, mut pages): (Seat, Pages),
    root: &Mutex<Root>,
) -> Result<()> {
    let (mut search, mut played) = (position.search(setup, &mut pages)?, Vec::new());
    while let Some(round) = seat.await_round() {
        let Root { moves, depth } = lock(root).clone();
        if moves != played {
            played.iter().for_each(|_| search.undo());
            moves.iter().try_for_each(|mv| search.play(mv))?;
            played = moves;
        }
        search.start(Limit { nodes: u64::MAX, depth, top: None });
        seat.help(&mut Seated(&mut *search), round);
    }
    Ok(())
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
        self.seat.lead(&mut Seated(&mut *self.leader), visits)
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
        for helper in self.helpers.drain(..) {
            if let Err(panic) = helper.join()
                && !thread::panicking()
            {
                std::panic::resume_unwind(panic);
            }
        }
    }
}
