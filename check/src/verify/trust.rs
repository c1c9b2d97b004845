//! What the checker takes on trust, and hands on for others to test.

use std::{
    fmt::{Debug, Display},
    hash::Hasher,
    sync::Arc,
};

use super::aim::Aim;

/// Is shown each step that the game's knowledge settles.
pub(crate) trait Auditor: Debug + Send + Sync + std::panic::RefUnwindSafe {
    fn offer(&self, step: &KnowledgeStep);
}

/// A position where the game's knowledge has met `aim`.
pub(crate) struct KnowledgeStep<'s> {
    pub aim: Aim,
    pub prover: &'static str,
    pub position: &'s dyn Display,
    /// Hashes the position's `Identity`.
    pub identify: &'s dyn Fn(&mut dyn Hasher),
    pub route: &'s dyn Fn() -> Option<Route>,
}

/// The way to a position, for a game that reads only some positions from their text.
#[derive(Debug)]
pub(crate) struct Route {
    pub root: Arc<str>,
    /// Each move's place among the legal ones.
    pub places: Vec<usize>,
}

/// A place where a strategy leaves a position to another file.
#[derive(Debug)]
pub(crate) struct Citation {
    pub part: String,
    pub line: u64,
    pub position: String,
    pub aim: Aim,
}

/// What a file has proved, and what it has taken on trust.
#[derive(Debug)]
pub(crate) struct Links {
    /// In its canonical spelling.
    pub position: String,
    pub aims: Vec<Aim>,
    pub citations: Vec<Citation>,
}

/// Whether `name` can only be a file in the proof's own folder.
pub(crate) fn is_part_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_plain)
}
