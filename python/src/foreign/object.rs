//! The calls to a game's Python object, and what each may return.

use plybound::{Bounds, FeatureLayout, Features, Limits, Player, Verdict};
use plybound_analysis::LastingKey;
use pyo3::prelude::*;

use super::{
    answers::{self, present},
    encoding::{Types, encoded},
    keys::Keys,
    moves::{Listing, Move, Moves},
    settings::{Settings, Work},
};
use crate::error::unexpected;

pub struct Object {
    calls: Calls,
    /// What a proof may call the root, its own name first.
    pub names: Vec<String>,
    pub moves: Moves,
    pub keys: Keys,
    sorts_moves: bool,
}

/// Its methods, bound once. `plybound._game` has checked that the required ones are there.
struct Calls {
    mover: Py<PyAny>,
    legal_moves: Py<PyAny>,
    play: Py<PyAny>,
    undo: Py<PyAny>,
    outcome: Py<PyAny>,
    spell: Py<PyAny>,
    anew: Py<PyAny>,
    key: Option<Py<PyAny>>,
    canonical_key: Option<Py<PyAny>>,
    verdict_key: Option<Py<PyAny>>,
    scoreless_key: Option<Py<PyAny>>,
    margin: Option<Py<PyAny>>,
    bounds: Option<Py<PyAny>>,
    evaluate: Option<Py<PyAny>>,
    features: Option<Py<PyAny>>,
    null_move: Option<Py<PyAny>>,
    splitting: Option<Py<PyAny>>,
}

impl Calls {
    fn new(game: &Bound<PyAny>) -> PyResult<Self> {
        let required = |name: &str| game.getattr(name).map(Bound::unbind);
        let optional = |name: &str| game.getattr(name)?.extract::<Option<_>>().map_err(PyErr::from);
        Ok(Self {
            mover: required("mover")?,
            legal_moves: required("moves")?,
            play: required("play")?,
            undo: required("undo")?,
            outcome: required("outcome")?,
            spell: required("spell")?,
            anew: required("anew")?,
            key: optional("key")?,
            canonical_key: optional("canonical_key")?,
            verdict_key: optional("verdict_key")?,
            scoreless_key: optional("scoreless_key")?,
            margin: optional("margin")?,
            bounds: optional("bounds")?,
            evaluate: optional("evaluate")?,
            features: optional("features")?,
            null_move: optional("null_move")?,
            splitting: optional("splitting")?,
        })
    }
}

/// What a position says of itself, its moves apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sight {
    mover: Player,
    outcome: Option<Verdict>,
    margin: Option<i32>,
    /// Not its number, which may be forgotten meanwhile. Empty if the game has no key.
    pub key: Vec<u8>,
}

impl Sight {
    /// Whether the same player is to move, and the game goes on or has ended in the same way.
    pub fn ends_like(&self, other: &Self) -> bool {
        (self.mover, self.outcome, self.margin) == (other.mover, other.outcome, other.margin)
    }
}

/// What `undo` must put back.
pub struct Snapshot {
    sight: Sight,
    pub moves: Vec<Move>,
    pub typed_key: Vec<u8>,
}

impl Snapshot {
    pub fn is_like(&self, other: &Self) -> bool {
        self.sight == other.sight && self.moves == other.moves
    }
}

/// What can be known of a game without calling it.
#[derive(Clone, Copy)]
pub struct Traits {
    pub limits: Limits,
    pub feature_layout: FeatureLayout,
    /// Whether it lists the most promising moves first.
    pub is_ordered: bool,
    /// Whether its keys and its `undo` are the package's own.
    pub is_trusted: bool,
    /// Whether searches must find out for themselves if positions repeat.
    pub looks_back: bool,
    pub has_key: bool,
    pub has_canonical_key: bool,
    pub has_verdict_key: bool,
    pub has_scoreless_key: bool,
    pub has_margin: bool,
    pub has_bounds: bool,
    pub has_evaluation: bool,
    pub has_null_move: bool,
    /// Whether the game itself is being tested.
    pub is_checked: bool,
}

impl Object {
    pub fn new(game: &Bound<PyAny>, settings: &Settings) -> PyResult<(Self, Traits)> {
        let calls = Calls::new(game)?;
        let is_endless = game.getattr("endless")?.is_truthy()?;
        let limits = if is_endless { Limits::endless } else { Limits::new };
        // A search raises the default limits, so a game that outgrows them is not at fault.
        let unstated = match settings.work {
            Work::Check => Limits::new(Limits::MAX_PLIES, u16::MAX),
            Work::Search | Work::Cluster | Work::Train | Work::Verify => Limits::DEFAULT,
        };
        let figure = |name: &str, unstated: u16| {
            game.getattr(name)?.extract::<Option<u16>>().map(|stated| stated.unwrap_or(unstated))
        };
        let (columns, rows, planes, extra) = game.getattr("feature_layout")?.extract()?;
        let traits = Traits {
            feature_layout: FeatureLayout::board(columns, rows, planes).with_extra(extra),
            limits: limits(
                figure("max_plies", unstated.plies())?,
                figure("max_moves", unstated.moves())?,
            ),
            is_ordered: game.getattr("ordered")?.is_truthy()?,
            is_trusted: game.getattr("is_trusted")?.is_truthy()?,
            looks_back: matches!(settings.work, Work::Search | Work::Cluster)
                && calls.key.is_some()
                && !is_endless,
            has_key: calls.key.is_some(),
            has_canonical_key: calls.canonical_key.is_some(),
            has_verdict_key: calls.verdict_key.is_some(),
            has_scoreless_key: calls.scoreless_key.is_some(),
            has_margin: calls.margin.is_some(),
            has_bounds: calls.bounds.is_some(),
            has_evaluation: calls.evaluate.is_some(),
            has_null_move: calls.null_move.is_some(),
            is_checked: settings.work == Work::Check,
        };
        let sorts_moves = settings.work == Work::Verify;
        let names = game.getattr("names")?.extract()?;
        Ok((
            Self {
                calls,
                names,
                moves: Moves::new(game.py()),
                keys: Keys::new(settings.key_bytes, settings.work == Work::Cluster),
                sorts_moves,
            },
            traits,
        ))
    }

    pub fn mover(&mut self, py: Python) -> PyResult<Player> {
        answers::mover(&self.calls.mover.bind(py).call0()?)
    }

    pub fn legal_moves(&mut self, py: Python) -> PyResult<Listing> {
        let mut listing = self.moves.list(&self.calls.legal_moves.bind(py).call0()?)?;
        if self.sorts_moves {
            listing.sort_by_key(|(mv, _)| *mv);
        }
        Ok(listing)
    }

    pub fn play(&mut self, py: Python, mv: &Py<PyAny>) -> PyResult<()> {
        self.calls.play.bind(py).call1((mv,)).map(drop)
    }

    pub fn undo(&mut self, py: Python, mv: &Py<PyAny>) -> PyResult<()> {
        self.calls.undo.bind(py).call1((mv,)).map(drop)
    }

    pub fn outcome(&mut self, py: Python) -> PyResult<Option<Verdict>> {
        answers::outcome(&self.calls.outcome.bind(py).call0()?)
    }

    pub fn spell(&mut self, py: Python) -> PyResult<String> {
        self.calls.spell.bind(py).call0()?.extract()
    }

    pub fn key(&mut self, py: Python) -> PyResult<u64> {
        self.keys.of_value(present(&call(py, &self.calls.key)?, "key")?)
    }

    pub fn sight(&mut self, py: Python) -> PyResult<Sight> {
        let key = self.calls.key.as_ref().map(|key| key.bind(py).call0()).transpose()?;
        self.sight_with(py, key_bytes(key.as_ref(), self.keys.types)?)
    }

    pub fn snapshot(&mut self, py: Python) -> PyResult<Snapshot> {
        let key = self.calls.key.as_ref().map(|key| key.bind(py).call0()).transpose()?;
        let typed_key = key_bytes(key.as_ref(), Types::Matter)?;
        let sight = self.sight_with(py, key_bytes(key.as_ref(), Types::Ignored)?)?;
        let mut moves = Vec::from_iter(self.moves_at(py, &sight)?.iter().map(|(mv, _)| *mv));
        moves.sort_unstable();
        Ok(Snapshot { sight, moves, typed_key })
    }

    /// Plays `line` on a new copy of the root, as far as that has the same moves. Returns each
    /// position, with no key, and its number of moves.
    pub fn replay(&mut self, py: Python, line: &[Move]) -> PyResult<Vec<(Sight, usize)>> {
        let copy = Calls::new(&self.calls.anew.bind(py).call0()?)?;
        let used = std::mem::replace(&mut self.calls, copy);
        let positions = self.walk(py, line);
        self.calls = used;
        positions
    }

    fn walk(&mut self, py: Python, line: &[Move]) -> PyResult<Vec<(Sight, usize)>> {
        let (mut positions, mut played) = (Vec::new(), Vec::new());
        loop {
            let sight = self.sight_with(py, Vec::new())?;
            let moves = self.moves_at(py, &sight)?;
            positions.push((sight, moves.len()));
            let next = line.get(played.len());
            let Some((_, mv)) = moves.into_iter().find(|(mv, _)| Some(mv) == next) else { break };
            self.play(py, &mv)?;
            played.push(mv);
        }
        // Copies may share their state, as they do if it is kept by a library in C.
        played.iter().rev().try_for_each(|mv| self.undo(py, mv)).map(|()| positions)
    }

    fn sight_with(&mut self, py: Python, key: Vec<u8>) -> PyResult<Sight> {
        let outcome = self.outcome(py)?;
        let margin = outcome.and(self.calls.margin.as_ref()).is_some().then(|| self.margin(py));
        Ok(Sight { mover: self.mover(py)?, outcome, margin: margin.transpose()?, key })
    }

    fn moves_at(&mut self, py: Python, sight: &Sight) -> PyResult<Listing> {
        if sight.outcome.is_none() { self.legal_moves(py) } else { Ok(Listing::new()) }
    }

    pub fn canonical_key(&mut self, py: Python) -> PyResult<u64> {
        self.keys.of_value(present(&call(py, &self.calls.canonical_key)?, "canonical_key")?)
    }

    /// The canonical key itself, and not its number.
    pub fn lasting_key(&mut self, py: Python) -> PyResult<LastingKey> {
        let method = if self.calls.canonical_key.is_some() {
            &self.calls.canonical_key
        } else {
            &self.calls.key
        };
        let key = call(py, method)?;
        let words = |types| {
            let word =
                |bytes: &[u8]| bytes.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
            encoded(&key, types).map(|bytes| Vec::from_iter(bytes.chunks(7).map(word)))
        };
        Ok(LastingKey { words: words(Types::Matter)?, hashed: Some(words(Types::Named)?) })
    }

    pub fn verdict_key(&mut self, py: Python) -> PyResult<u64> {
        self.keys.of_value(present(&call(py, &self.calls.verdict_key)?, "verdict_key")?)
    }

    pub fn scoreless_key(&mut self, py: Python) -> PyResult<u64> {
        self.keys.of_value(present(&call(py, &self.calls.scoreless_key)?, "scoreless_key")?)
    }

    pub fn margin(&mut self, py: Python) -> PyResult<i32> {
        let value = call(py, &self.calls.margin)?;
        value.extract().map_err(|_| unexpected("margin", &value, "a 32-bit integer"))
    }

    pub fn bounds(&mut self, py: Python) -> PyResult<Bounds> {
        answers::bounds(&call(py, &self.calls.bounds)?)
    }

    pub fn evaluate(&mut self, py: Python) -> PyResult<i32> {
        answers::evaluation(&call(py, &self.calls.evaluate)?)
    }

    pub fn features(&mut self, py: Python, count: u32, set: &mut Features) -> PyResult<()> {
        let listed = call(py, &self.calls.features)?;
        let refusal = |value: &Bound<PyAny>| {
            unexpected("features", value, &format!("whole numbers from 0 to {}", count - 1))
        };
        for value in listed.try_iter().map_err(|_| refusal(&listed))? {
            let value = value?;
            let feature = value.extract().ok().filter(|&feature| feature < count);
            set.add(feature.ok_or_else(|| refusal(&value))?);
        }
        Ok(())
    }

    pub fn splitting(&self, py: Python) -> Option<Py<PyAny>> {
        self.calls.splitting.as_ref().map(|methods| methods.clone_ref(py))
    }

    pub fn null_move(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let value = call(py, &self.calls.null_move)?;
        Ok((!value.is_none()).then(|| value.unbind()))
    }
}

fn call<'py>(py: Python<'py>, method: &Option<Py<PyAny>>) -> PyResult<Bound<'py, PyAny>> {
    method.as_ref().expect("its traits say that the game has it").bind(py).call0()
}

fn key_bytes(key: Option<&Bound<PyAny>>, types: Types) -> PyResult<Vec<u8>> {
    key.map_or(Ok(Vec::new()), |key| encoded(key, types))
}
