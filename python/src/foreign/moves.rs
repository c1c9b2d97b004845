//! Numbers and names for moves that are Python objects.

use std::num::NonZeroU32;

use hashbrown::HashSet;
use pyo3::{
    prelude::*,
    types::{PyDict, PyInt},
};

use crate::error::GameError;

/// An integer below this is its own number. Other moves count on from it, in order of appearance.
const FIRST_OBJECT: u32 = 1 << 30;
const MAX_OBJECTS: usize = 1 << 20;

/// A move's number plus one, which leaves room for `None` in a move stack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(NonZeroU32);

impl Move {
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
}

pub struct Moves {
    numbers: Py<PyDict>,
    objects: Vec<(Py<PyAny>, String)>,
    names: HashSet<String>,
}

impl Moves {
    pub fn new(py: Python) -> Self {
        Self { numbers: PyDict::new(py).unbind(), objects: Vec::new(), names: HashSet::new() }
    }

    pub fn number(&mut self, object: &Bound<PyAny>) -> PyResult<Move> {
        if object.is_exact_instance_of::<PyInt>()
            && let Ok(number @ ..FIRST_OBJECT) = object.extract()
        {
            return Ok(Move::new(number));
        }
        let numbers = self.numbers.bind(object.py());
        if let Some(number) = numbers.get_item(object)? {
            return number.extract().map(Move::new);
        } else if self.objects.len() == MAX_OBJECTS {
            let reason = format!("the game has more than {MAX_OBJECTS} different moves");
            return Err(GameError::new_err(reason));
        }
        let number = FIRST_OBJECT + self.objects.len() as u32;
        numbers.set_item(object, number)?;
        let name = self.new_name(object.str()?.to_str()?);
        self.objects.push((object.clone().unbind(), name));
        Ok(Move::new(number))
    }

    /// One word, unlike any other move's and any integer's.
    fn new_name(&mut self, text: &str) -> String {
        let mut word = String::from_iter(text.split_whitespace());
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            word = format!("'{word}'");
        }
        while !self.names.insert(word.clone()) {
            word = format!("{word}#{}", self.objects.len());
        }
        word
    }

    pub fn object<'py>(&self, py: Python<'py>, mv: Move) -> Bound<'py, PyAny> {
        match mv.number().checked_sub(FIRST_OBJECT) {
            Some(index) => self.objects[index as usize].0.bind(py).clone(),
            None => PyInt::new(py, mv.number()).into_any(),
        }
    }

    pub fn name(&self, mv: Move) -> String {
        match mv.number().checked_sub(FIRST_OBJECT) {
            Some(index) => self.objects[index as usize].1.clone(),
            None => mv.number().to_string(),
        }
    }

    /// The moves that are not their own numbers.
    pub fn by_name<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let named = PyDict::new(py);
        self.objects.iter().try_for_each(|(object, name)| named.set_item(name, object))?;
        Ok(named)
    }
}
