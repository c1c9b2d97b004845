//! The file in which a long search keeps its work, and when it is written.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use plybound_check::Draft;
use plybound_host::team::{CheckpointError, Team};

use super::Solve;
use crate::{Error, Named, Position, Result};

/// The wait between saves doubles from the first to the longest.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// It is never less than this many times what a save takes.
const WAIT_PER_SAVE: u32 = 30;
const DRAFT_PREFIX: &str = ".checkpoint-";

pub struct Checkpoint {
    path: PathBuf,
    subject: [(&'static str, String); 4],
    wait: Duration,
    due: Instant,
}

impl Checkpoint {
    /// Gives `team` what the file holds, or makes the file.
    pub fn open(path: &Path, position: &Position, question: &Solve, team: &Team) -> Result<Self> {
        let subject = [
            ("game", position.0.game_name().into()),
            ("position", position.to_string().escape_debug().to_string()),
            ("question", describe(question)),
            ("version of the game's rules or keys", format!("{:016x}", position.0.sample())),
        ];
        let due = Instant::now() + FIRST_WAIT;
        let mut checkpoint = Self { path: path.into(), subject, wait: FIRST_WAIT, due };
        // Finds out now whether it can be saved, and that opening it will not wait on a pipe.
        Draft::create(path, DRAFT_PREFIX).map_err(|cause| checkpoint.failure(cause))?;
        match File::open(path) {
            Ok(file) => {
                team.restore(&checkpoint.subject, file).map_err(|e| checkpoint.failure(e))?
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => checkpoint.save(team)?,
            Err(cause) => return Err(checkpoint.failure(cause)),
        }
        Ok(checkpoint)
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn save(&mut self, team: &Team) -> Result<()> {
        let started = Instant::now();
        let saved = Draft::create(&self.path, DRAFT_PREFIX).and_then(|mut draft| {
            team.save(&self.subject, draft.file())?;
            draft.commit()
        });
        self.wait = LONGEST_WAIT.min(2 * self.wait);
        self.due = Instant::now() + self.wait.max(WAIT_PER_SAVE * started.elapsed());
        saved.map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: impl Into<CheckpointError>) -> Error {
        Error::Checkpoint { path: self.path.clone(), cause: cause.into() }
    }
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
