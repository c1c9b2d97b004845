//! The file in which a long search keeps its work, and when it is written.

use std::{
    cell::Cell,
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use plybound_host::{
    files::{Draft, Lock},
    team::{Archive, CheckpointError, CheckpointFile, Explorer, Team},
};

use super::Solve;
use crate::{Error, Named, Position, Result};

/// The wait between saves doubles from the first to the longest.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// It is never less than this many times what a save takes.
const WAIT_PER_SAVE: u32 = 30;
const DRAFT_PREFIX: &str = ".checkpoint-";

/// The file's lock, which lasts while other searches have their turns and the proof is written.
pub type Hold = Rc<Cell<Option<Lock>>>;

pub struct Checkpoint {
    path: PathBuf,
    hold: Hold,
    archive: Archive,
    wait: Duration,
    due: Instant,
}

impl Checkpoint {
    /// Gives `team` what the file holds, or makes the file.
    pub fn open(
        path: &Path,
        hold: &Hold,
        (position, game): (&Position, Box<dyn Explorer>),
        question: &Solve,
        team: Arc<Team>,
    ) -> Result<Self> {
        let subject = vec![
            ("game", position.0.facts().game_name.into()),
            ("position", position.to_string().escape_debug().to_string()),
            ("question", describe(question)),
            ("version of the game's rules or keys", format!("{:016x}", position.0.sample())),
        ];
        let mut archive = Archive::new(team, subject, game);
        hold.set(None);
        hold.set(Some(take_up(path, &mut archive).map_err(|cause| failure(path, cause))?));
        let due = Instant::now() + FIRST_WAIT;
        Ok(Self { path: path.into(), hold: hold.clone(), archive, wait: FIRST_WAIT, due })
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn save(&mut self) -> Result<()> {
        let started = Instant::now();
        let saved = self.replace();
        self.wait = LONGEST_WAIT.min(2 * self.wait);
        self.due = Instant::now() + self.wait.max(WAIT_PER_SAVE * started.elapsed());
        saved.map_err(|cause| failure(&self.path, cause))
    }

    fn replace(&mut self) -> Result<(), CheckpointError> {
        let mut draft = Draft::create(&self.path, DRAFT_PREFIX)?;
        // A draft is locked from the start.
        let lock = Lock::adopt(draft.file().try_clone()?);
        self.archive.save(draft.file())?;
        draft.commit()?;
        self.hold.set(Some(lock));
        Ok(())
    }
}

fn take_up(path: &Path, archive: &mut Archive) -> Result<Lock, CheckpointError> {
    // Finds out now whether it can be saved, and that opening it will not wait on a pipe.
    Draft::create(path, DRAFT_PREFIX)?;
    let CheckpointFile { lock, is_new } = CheckpointFile::claim(path)?;
    let mut file = lock.file().try_clone()?;
    if !is_new {
        archive.restore(file)?;
    } else if let Err(cause) = archive.save(&mut file).and_then(|()| file.sync_all()) {
        let _ = fs::canonicalize(path).and_then(fs::remove_file);
        return Err(cause.into());
    }
    Ok(lock)
}

fn failure(path: &Path, cause: CheckpointError) -> Error {
    Error::Checkpoint { path: path.into(), cause }
}

fn name_of<T: Named + PartialEq>(value: T) -> &'static str {
    T::NAMES.iter().find(|(_, named)| *named == value).map_or("", |(name, _)| name)
}

fn describe(question: &Solve) -> String {
    let aim = if question.margin { "margin" } else { "verdict" };
    let flags = [
        ("distance", question.distance),
        ("all moves", question.all_moves),
        ("plain", question.plain),
    ];
    let flags = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(name, _)| name);
    let method = question.method.map(name_of).into_iter().chain(question.window.map(name_of));
    Vec::from_iter([aim].into_iter().chain(flags).chain(method)).join(", ")
}
