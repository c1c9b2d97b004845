//! The findings so far, kept so that a run can be killed. `docs/books.md` defines the format.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use plybound::{book::format::Value, endgame::format::checksum};
use plybound_host::files::Lock;

use super::{
    BookFault,
    finding::{Finding, Job, Worth},
};
use crate::{Error, Result};

const FIRST_LINE: &str = "plybound-book-work 1\n";

/// A job's `line` and `wants_equals`.
type Subject = (Vec<u32>, bool);

pub struct Journal {
    path: PathBuf,
    lock: Lock,
    /// A hash of all else that a finding depends on. It seeds each line's checksum, so the lines of a run
    /// with other settings are passed over, and stay for it.
    settings: u64,
    earlier: HashMap<Subject, Finding>,
}

impl Journal {
    /// The journal of the book that is to be at `out`.
    pub fn open(out: &Path, settings: u64) -> Result<Self> {
        let path = out.with_added_extension("work");
        let (lock, text) = read(&path).map_err(Error::of_book(&path))?;
        let earlier = text.lines().filter_map(|line| parse(line, settings)).collect();
        Ok(Self { path, lock, settings, earlier })
    }

    pub fn recall(&mut self, job: &Job) -> Option<Finding> {
        self.earlier.remove(&(job.line.clone(), job.wants_equals))
    }

    pub fn record(&self, job: &Job, finding: &Finding) -> Result<()> {
        let Worth { score, margin, verdict } = finding.worth;
        let words = |places: &[u32]| Vec::from_iter(places.iter().map(u32::to_string)).join(" ");
        let fields = [
            words(&job.line),
            job.wants_equals.to_string(),
            words(&Value { verdict, score }.to_bytes().map(u32::from)),
            margin.map_or(String::new(), |margin| margin.to_string()),
            words(&finding.moves),
        ]
        .join(",");
        // The break comes first, to end a line that a kill has torn.
        let line = format!("\n{fields},{}", seal(&fields, self.settings));
        let written = self.lock.file().write_all(line.as_bytes());
        written.map_err(Error::of_book(&self.path))
    }

    /// One that is left behind does no harm.
    pub fn remove(self) {
        let _ = fs::remove_file(self.path);
    }
}

fn read(path: &Path) -> Result<(Lock, String), BookFault> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(BookFault::InTheWay);
    }
    let file = File::options().read(true).append(true).create(true).open(path)?;
    let (lock, mut bytes) = (Lock::take(file).ok_or(BookFault::Busy)?, Vec::new());
    lock.file().read_to_end(&mut bytes)?;
    match FIRST_LINE.as_bytes().strip_prefix(&bytes[..]) {
        Some(missing) => lock.file().write_all(missing)?,
        None if bytes.starts_with(FIRST_LINE.as_bytes()) => {}
        None => return Err(BookFault::InTheWay),
    }
    Ok((lock, String::from_utf8_lossy(&bytes).into_owned()))
}

fn parse(line: &str, settings: u64) -> Option<(Subject, Finding)> {
    let (fields, _) =
        line.rsplit_once(',').filter(|(fields, sum)| *sum == seal(fields, settings))?;
    let [line, wants_equals, value, margin, moves] =
        Vec::from_iter(fields.split(',')).try_into().ok()?;
    let Value { verdict, score } = Value::from_bytes(numbers(value)?.try_into().ok()?);
    let worth = Worth { score, margin: margin.parse().ok(), verdict };
    Some(((numbers(line)?, wants_equals.parse().ok()?), Finding { worth, moves: numbers(moves)? }))
}

fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn seal(fields: &str, settings: u64) -> String {
    format!("{:016x}", checksum(&[&settings.to_le_bytes(), fields.as_bytes()].concat()))
}
