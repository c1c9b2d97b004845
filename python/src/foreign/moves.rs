//! Numbers and names for moves that are Python objects.
//!
//! Moves that Python calls equal may still differ, as `1` and `True` do. So a number tells a move
//! only from the others of its position, and what is played is the object that the position listed.

use std::num::NonZeroU32;

use hashbrown::{HashMap, HashSet};
use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyDict, PyInt, PyList},
};

use super::encoding::{Types, encoded, text};
use crate::error::GameError;

/// An integer below this is its own number. Other moves count on from it, in order of appearance.
const FIRST_OBJECT: u32 = 1 << 30;
const MAX_OBJECTS: usize = 1 << 20;

/// A move's number plus one, which leaves room for `None` in a move stack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU32);

/// The legal moves of one position.
pub type Listing = Vec<(Move, Py<PyAny>)>;

impl Move {
    /// Whatever `null_move()` returns in the position in hand. No listing has this number.
    pub const NULL: Self = Self(NonZeroU32::MAX);

    fn new(number: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(number))
    }

    pub fn number(self) -> u32 {
        self.0.get() - 1
    }

    /// Small where it can be, for learning.
    pub fn index(self) -> u32 {
        self.number() % FIRST_OBJECT
    }

    /// The integer that it is, if it is its own number.
    pub fn integer(self) -> Option<u32> {
        Some(self.number()).filter(|&number| number < FIRST_OBJECT)
    }
}

struct Known {
    name: String,
    /// The last listing that it was in.
    listed: u64,
}

pub struct Moves {
    numbers: Py<PyDict>,
    /// The second and later of the moves that are equal in one position, by the first and a rank.
    equals: HashMap<(Move, usize), Move>,
    known: Vec<Known>,
    names: HashSet<String>,
    listings: u64,
    /// A name that depends on the order in which moves were met, or on an address.
    pub fleeting_name: Option<String>,
}

impl Moves {
    pub fn new(py: Python) -> Self {
        let (equals, known, names) = Default::default();
        Self {
            numbers: PyDict::new(py).unbind(),
            equals,
            known,
            names,
            listings: 0,
            fleeting_name: None,
        }
    }

    pub fn list(&mut self, objects: &Bound<PyAny>) -> PyResult<Listing> {
        self.listings += 1;
        let (mut listing, mut repeated) = (Listing::new(), Vec::new());
        for object in objects.try_iter()? {
            let object = object?;
            let mv = self.number(&object)?;
            if mv.integer().is_none() {
                let listed = &mut self.known[mv.index() as usize].listed;
                repeated.extend((*listed == self.listings).then_some(mv));
                *listed = self.listings;
            }
            listing.push((mv, object.unbind()));
        }
        repeated.sort_unstable();
        repeated.dedup();
        repeated.into_iter().try_for_each(|mv| self.tell_apart(objects.py(), mv, &mut listing))?;
        Ok(listing)
    }

    /// The move of a `listing` that `object` is, if any.
    pub fn find(
        &mut self,
        object: &Bound<PyAny>,
        listing: &[(Move, Py<PyAny>)],
    ) -> PyResult<Option<Move>> {
        // Equal moves are told apart only within one listing.
        let together = PyList::new(object.py(), listing.iter().map(|(_, listed)| listed))?;
        together.append(object)?;
        let numbered = self.list(&together)?;
        let sought = numbered[listing.len()].0;
        Ok(listing.iter().zip(&numbered).find(|(_, (mv, _))| *mv == sought).map(|(it, _)| it.0))
    }

    pub fn name(&self, mv: Move) -> String {
        match mv.integer() {
            None if mv == Move::NULL => "null_move()".into(),
            Some(integer) => integer.to_string(),
            None => self.known[mv.index() as usize].name.clone(),
        }
    }

    fn number(&mut self, object: &Bound<PyAny>) -> PyResult<Move> {
        let py = object.py();
        if object.is_exact_instance_of::<PyInt>()
            && let Ok(number @ ..FIRST_OBJECT) = object.extract()
        {
            return Ok(Move::new(number));
        }
        let numbers = self.numbers.bind(py).clone();
        let (found, hashable) = match numbers.get_item(object) {
            Err(cause) if cause.is_instance_of::<PyTypeError>(py) => {
                let values = py.import(intern!(py, "plybound._values"))?;
                let hashable = values.call_method1(intern!(py, "hashable"), (object,))?;
                (numbers.get_item(&hashable)?, hashable)
            }
            found => (found?, object.clone()),
        };
        if let Some(number) = found {
            return number.extract().map(Move::new);
        }
        let mut word = String::from_iter(object.str()?.to_str()?.split_whitespace());
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            word = format!("'{word}'");
        }
        let mv = self.add(word)?;
        numbers.set_item(hashable, mv.number()).map(|()| mv)
    }

    /// Gives a number of its own to each move that shares `first`, unless it is plainly a copy.
    fn tell_apart(&mut self, py: Python, first: Move, listing: &mut Listing) -> PyResult<()> {
        let mut equals = Vec::new();
        for (mv, object) in listing.iter_mut().filter(|(mv, _)| *mv == first) {
            let object = object.bind(py);
            let contents = encoded(object, Types::Matter).map_err(|_| object.as_ptr());
            equals.push((text(object)?, contents, mv));
        }
        // A game need not list its moves in the same order every time.
        equals.sort_by(|one, other| one.0.cmp(&other.0));
        let mut ranks = HashMap::new();
        for (_, contents, mv) in equals {
            let next = ranks.len();
            let rank = *ranks.entry(contents).or_insert(next);
            if rank > 0 && !self.equals.contains_key(&(first, rank)) {
                let equal = self.add(format!("{}~{rank}", self.name(first)))?;
                self.equals.insert((first, rank), equal);
            }
            *mv = self.equals.get(&(first, rank)).copied().unwrap_or(first);
        }
        Ok(())
    }

    /// A new move, named by `word` and unlike any other.
    fn add(&mut self, mut word: String) -> PyResult<Move> {
        let index = self.known.len();
        if index == MAX_OBJECTS {
            let reason = format!("the game has more than {MAX_OBJECTS} different moves");
            return Err(GameError::new_err(reason));
        }
        if self.names.contains(&word) || word.contains("objectat0x") {
            self.fleeting_name.get_or_insert_with(|| word.clone());
        }
        while !self.names.insert(word.clone()) {
            word = format!("{word}#{index}");
        }
        self.known.push(Known { name: word, listed: 0 });
        Ok(Move::new(FIRST_OBJECT + index as u32))
    }
}
