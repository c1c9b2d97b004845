//! A game that is written in Python, as a cluster's worker.

use std::{
    fmt::Write,
    hash::{BuildHasher, RandomState},
};

use plybound::{
    Random,
    book::format::{Waypoint, fingerprint},
};
use plybound_analysis::{
    Observer, Position,
    work::{Link, Reply, Request, work},
};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::{
    error::{GameError, Repeats, exception, raise},
    foreign::{Foreign, Part, Settings, Work},
    own::{position_of, positions_to_test},
    question::Question,
};

/// A key of 64 bits, and then the value.
const ENTRY_WORDS: usize = 2;
/// The game is tested again each time that the search has grown so many times.
const GROWTH_PER_TEST: u64 = 4;
const WANDERED_PLIES: usize = 200;

/// Takes each message from `receive`, and hands each reply to `send`, as the two lines of `plybound work`.
#[pyfunction]
pub fn work_own(
    game: &Bound<PyAny>,
    options: &Bound<PyDict>,
    receive: &Bound<PyAny>,
    send: &Bound<PyAny>,
) -> PyResult<()> {
    let Question::Solve(question, budget) = Question::read("solve", options)? else {
        unreachable!()
    };
    let worked =
        Foreign::with(game, Settings { key_bytes: budget.bytes(), work: Work::Cluster }, |root| {
            let lasting = root.in_a_book_from(root).ok();
            let keys = lasting.as_ref().and_then(|it| Some(signature(it) ^ root.way_with_keys()?));
            let position =
                lasting.map_or_else(|| position_of(root.clone()), |it| it.splitting::<Part>());
            let mut link = Pipes {
                root,
                receive,
                send,
                keys,
                is_plain: question.plain,
                nodes: 0,
                tested: None,
            };
            work(&position, &question, &budget, &mut link).map_err(exception)
        });
    worked.map_err(|cause| match cause.is_instance_of::<Repeats>(game.py()) {
        true => GameError::new_err("positions can repeat in this game, so set `endless = True`"),
        false => cause,
    })
}

/// Tells one position with a key from another, in any process.
#[pyfunction]
pub fn fingerprint_own(game: &Bound<PyAny>) -> PyResult<u64> {
    Foreign::with(game, Settings::FOR_A_LOOK_UP, |root| {
        Ok(fingerprint(&root.in_a_book_from(root)?))
    })
}

/// It wanders first, so that a game which numbers its positions as it meets them agrees with no other process.
fn signature(root: &Position) -> u64 {
    let (mut position, mut random) = (root.clone(), Random::new(RandomState::new().hash_one(0)));
    for _ in 0..WANDERED_PLIES {
        position.hash();
        position = Waypoint::after(&position, random.below(position.width()))
            .unwrap_or_else(|| root.clone());
    }
    fingerprint(root)
}

struct Pipes<'p, 'py> {
    root: &'p Foreign,
    receive: &'p Bound<'py, PyAny>,
    send: &'p Bound<'py, PyAny>,
    /// `None` if its keys mean nothing to another process.
    keys: Option<u64>,
    is_plain: bool,
    nodes: u64,
    /// The nodes at the last test of the game.
    tested: Option<u64>,
}

impl Observer for Pipes<'_, '_> {}

impl Link for Pipes<'_, '_> {
    fn receive(&mut self) -> Option<(Request, Vec<u64>)> {
        self.read().unwrap_or_else(|cause| raise(cause))
    }

    fn send(&mut self, mut reply: Reply, entries: Vec<u64>) -> bool {
        (reply.keys, self.nodes) = (self.keys, self.nodes + reply.nodes());
        let json = serde_json::to_string(&reply).expect("every key is a string");
        let sent = self.test().and_then(|()| self.send.call1((json, self.spelled(&entries))));
        sent.map_or_else(|cause| raise(cause), |_| true)
    }
}

impl Pipes<'_, '_> {
    fn read(&self) -> PyResult<Option<(Request, Vec<u64>)>> {
        let Some((json, entries)) = self.receive.call0()?.extract::<Option<(String, String)>>()?
        else {
            return Ok(None);
        };
        let entry = |text: &str| {
            let (key, value) = text.split_once(':')?;
            let byte = |at| u8::from_str_radix(key.get(at..at + 2)?, 16).ok();
            let key: Vec<u8> = (0..key.len()).step_by(2).map(byte).collect::<Option<_>>()?;
            Some([self.root.key_encoded_as(&key), u64::from_str_radix(value, 16).ok()?])
        };
        let entries: Option<Vec<_>> = entries.split_ascii_whitespace().map(entry).collect();
        let message = serde_json::from_str(&json).ok().zip(entries.map(|it| it.concat()));
        message.map(Some).ok_or_else(|| PyValueError::new_err("the manager is of another release"))
    }

    /// A key's number is this process's own, so its value goes in its place.
    fn spelled(&self, entries: &[u64]) -> String {
        let mut text = String::new();
        for &[key, value] in
            entries.as_chunks::<ENTRY_WORDS>().0.iter().filter(|_| self.keys.is_some())
        {
            if let Some(encoding) = self.root.encoding_of_key(key) {
                encoding.iter().for_each(|byte| _ = write!(text, "{byte:02x}"));
                _ = write!(text, ":{value:x} ");
            }
        }
        text
    }

    fn test(&mut self) -> PyResult<()> {
        self.root.require_lasting_names()?;
        if self.tested.is_some_and(|tested| self.nodes <= GROWTH_PER_TEST * tested) {
            return Ok(());
        }
        self.tested = Some(self.nodes);
        self.root.test(None)?;
        if self.is_plain {
            return Ok(());
        }
        let positions = positions_to_test(self.nodes);
        self.root.test_loose_keys(positions).and_then(|()| Part::test(self.root, positions, 0))
    }
}
