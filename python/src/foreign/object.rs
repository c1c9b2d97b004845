//! The calls to a game's Python object, and what each may return.

use plybound::{Bounds, Limits, Player, Verdict};
use pyo3::{prelude::*, types::PyString};

use super::{
    keys::{self, Keys},
    moves::{Move, Moves},
};
use crate::error::GameError;

/// Its methods, bound once. `plybound._game` has checked that the required ones are there.
pub struct Object {
    mover: Py<PyAny>,
    legal_moves: Py<PyAny>,
    play: Py<PyAny>,
    undo: Py<PyAny>,
    outcome: Py<PyAny>,
    spell: Py<PyAny>,
    key: Option<Py<PyAny>>,
    canonical_key: Option<Py<PyAny>>,
    margin: Option<Py<PyAny>>,
    bounds: Option<Py<PyAny>>,
    evaluate: Option<Py<PyAny>>,
    pub moves: Moves,
    pub keys: Keys,
}

/// What can be known of a game without calling it.
#[derive(Clone, Copy)]
pub struct Traits {
    pub limits: Limits,
    /// Whether it lists the most promising moves first.
    pub is_ordered: bool,
    pub has_key: bool,
    pub has_canonical_key: bool,
    pub has_margin: bool,
    pub has_bounds: bool,
    pub has_evaluation: bool,
}

impl Object {
    pub fn new(game: &Bound<PyAny>, key_bytes: usize) -> PyResult<(Self, Traits)> {
        let required = |name: &str| game.getattr(name).map(Bound::unbind);
        let optional = |name: &str| game.getattr(name)?.extract::<Option<_>>().map_err(PyErr::from);
        let object = Self {
            mover: required("mover")?,
            legal_moves: required("moves")?,
            play: required("play")?,
            undo: required("undo")?,
            outcome: required("outcome")?,
            spell: required("spell")?,
            key: optional("key")?,
            canonical_key: optional("canonical_key")?,
            margin: optional("margin")?,
            bounds: optional("bounds")?,
            evaluate: optional("evaluate")?,
            moves: Moves::new(game.py()),
            keys: Keys::new(key_bytes),
        };
        let limits =
            if game.getattr("endless")?.is_truthy()? { Limits::endless } else { Limits::new };
        let figure = |name: &str| game.getattr(name)?.extract();
        let traits = Traits {
            limits: limits(figure("max_plies")?, figure("max_moves")?),
            is_ordered: game.getattr("ordered")?.is_truthy()?,
            has_key: object.key.is_some(),
            has_canonical_key: object.canonical_key.is_some(),
            has_margin: object.margin.is_some(),
            has_bounds: object.bounds.is_some(),
            has_evaluation: object.evaluate.is_some(),
        };
        Ok((object, traits))
    }

    pub fn mover(&mut self, py: Python) -> PyResult<Player> {
        let value = self.mover.bind(py).call0()?;
        match value.extract::<u8>() {
            Ok(0) => Ok(Player::First),
            Ok(1) => Ok(Player::Second),
            _ => Err(unexpected("mover", &value, "0 or 1")),
        }
    }

    pub fn legal_moves(&mut self, py: Python) -> PyResult<Vec<Move>> {
        let value = self.legal_moves.bind(py).call0()?;
        value.try_iter()?.map(|mv| self.moves.number(&mv?)).collect()
    }

    pub fn play(&mut self, py: Python, mv: Move) -> PyResult<()> {
        self.play.bind(py).call1((self.moves.object(py, mv),)).map(drop)
    }

    pub fn undo(&mut self, py: Python, mv: Move) -> PyResult<()> {
        self.undo.bind(py).call1((self.moves.object(py, mv),)).map(drop)
    }

    pub fn outcome(&mut self, py: Python) -> PyResult<Option<Verdict>> {
        let value = self.outcome.bind(py).call0()?;
        let refusal = || unexpected("outcome", &value, "None, 'win', 'loss' or 'draw'");
        (!value.is_none()).then(|| verdict(&value).ok_or_else(refusal)).transpose()
    }

    pub fn spell(&mut self, py: Python) -> PyResult<String> {
        self.spell.bind(py).call0()?.extract()
    }

    pub fn key(&mut self, py: Python) -> PyResult<u64> {
        self.keys.of_value(present(&call(py, &self.key)?, "key")?)
    }

    /// Empty if the game has no key.
    pub fn key_bytes(&mut self, py: Python) -> PyResult<Vec<u8>> {
        self.key.as_ref().map_or(Ok(Vec::new()), |key| keys::encoded(&key.bind(py).call0()?))
    }

    pub fn canonical_key(&mut self, py: Python) -> PyResult<u64> {
        self.keys.of_value(present(&call(py, &self.canonical_key)?, "canonical_key")?)
    }

    pub fn margin(&mut self, py: Python) -> PyResult<i32> {
        let value = call(py, &self.margin)?;
        value.extract().map_err(|_| unexpected("margin", &value, "a 32-bit integer"))
    }

    pub fn bounds(&mut self, py: Python) -> PyResult<Bounds> {
        let value = call(py, &self.bounds)?;
        if value.is_none() {
            return Ok(Bounds::UNKNOWN);
        }
        let ends = value.extract::<[Bound<PyAny>; 2]>().ok();
        match ends.map(|ends| ends.map(|end| verdict(&end))) {
            Some([Some(least), Some(most)]) if least <= most => Ok(Bounds::between(least, most)),
            _ => Err(unexpected("bounds", &value, "None, or the least and the greatest verdict")),
        }
    }

    pub fn evaluate(&mut self, py: Python) -> PyResult<i32> {
        let value = call(py, &self.evaluate)?;
        let number = value.extract::<f64>().ok().filter(|number| !number.is_nan());
        Ok(number.ok_or_else(|| unexpected("evaluate", &value, "a number"))?.round() as i32)
    }
}

fn call<'py>(py: Python<'py>, method: &Option<Py<PyAny>>) -> PyResult<Bound<'py, PyAny>> {
    method.as_ref().expect("its traits say that the game has it").bind(py).call0()
}

/// A method that forgets to return its key would make all positions one.
fn present<'v, 'py>(value: &'v Bound<'py, PyAny>, method: &str) -> PyResult<&'v Bound<'py, PyAny>> {
    if value.is_none() {
        Err(unexpected(method, value, "the position's identity"))
    } else {
        Ok(value)
    }
}

fn verdict(value: &Bound<PyAny>) -> Option<Verdict> {
    match value.cast::<PyString>().ok()?.to_str().ok()? {
        "win" => Some(Verdict::Win),
        "loss" => Some(Verdict::Loss),
        "draw" => Some(Verdict::Draw),
        _ => None,
    }
}

fn unexpected(method: &str, value: &Bound<PyAny>, expected: &str) -> PyErr {
    GameError::new_err(format!("{method}() returned {value:?}, but it must return {expected}"))
}
