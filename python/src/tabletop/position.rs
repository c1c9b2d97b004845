//! A Python object as a [`Tabletop`], and what each call to it may return.

use std::{
    cell::{OnceCell, RefCell},
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher},
    num::NonZeroU64,
    rc::Rc,
};

use hashbrown::HashMap;
use plybound::{Random, Tabletop};
use pyo3::{intern, prelude::*, types::PyInt};

use super::scale::Scale;
use crate::{
    error::{raise, unexpected},
    foreign::encoding::{Types, encoded},
};

thread_local! {
    /// The moves of the game that is being checked, since `Debug` is given no position.
    pub static NAMES: RefCell<HashMap<Move, String>> = RefCell::default();
}

/// A `plybound._tabletop.TabletopMethods`.
#[derive(FromPyObject)]
pub struct Calls {
    players: u8,
    mover: Py<PyAny>,
    moves: Py<PyAny>,
    after: Py<PyAny>,
    rewards: Py<PyAny>,
    evaluate: Option<Py<PyAny>>,
    view: Py<PyAny>,
    key: Option<Py<PyAny>>,
    deal: Py<PyAny>,
    copy: Py<PyAny>,
}

/// What all the positions of one question share.
pub struct Table {
    calls: Calls,
    /// The `random.Random` that the game is handed.
    generator: Py<PyAny>,
    pub scale: RefCell<Scale>,
    /// A check keeps views while play goes on, and plays two games side by side.
    is_checked: bool,
}

impl Table {
    pub fn new(py: Python, calls: Calls, is_checked: bool) -> PyResult<Rc<Self>> {
        let generator = py.import("random")?.call_method1("Random", (0,))?.unbind();
        Ok(Rc::new(Self { calls, generator, scale: RefCell::default(), is_checked }))
    }

    fn seed(&self, py: Python, random: &mut Random) -> PyResult<()> {
        self.generator.call_method1(py, intern!(py, "seed"), (random.next_u64(),)).map(drop)
    }

    /// The numbers that `method` has returned, if they are one for each player.
    fn numbers(&self, method: &str, value: &Bound<PyAny>) -> PyResult<Vec<f64>> {
        let players = self.calls.players;
        let is_fit = |numbers: &Vec<f64>| {
            numbers.len() == usize::from(players) && numbers.iter().all(|number| number.is_finite())
        };
        value.extract().ok().filter(is_fit).ok_or_else(|| {
            let expected = format!("a finite number for each player, and `players` is {players}");
            unexpected(method, value, &expected)
        })
    }
}

/// A small integer plus one, or else a digest of the object that is the same in every process.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU64);

impl Move {
    fn of(object: &Bound<PyAny>) -> PyResult<Self> {
        let integer = object.cast_exact::<PyInt>().ok().and_then(|it| it.extract::<u32>().ok());
        let number = match integer {
            Some(integer) => integer.into(),
            None => digest(object)?,
        };
        Ok(Self(NonZeroU64::MIN.saturating_add(number)))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        NAMES.with_borrow(|names| f.write_str(names.get(self).map_or("?", String::as_str)))
    }
}

pub struct View {
    table: Rc<Table>,
    object: Py<PyAny>,
    digest: u64,
}

impl Hash for View {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

pub struct Position {
    table: Rc<Table>,
    object: Py<PyAny>,
    mover: OnceCell<u8>,
    moves: OnceCell<Vec<(Move, Py<PyAny>)>>,
    /// `None` while the game goes on.
    result: OnceCell<Option<Vec<f64>>>,
    rewards: OnceCell<Vec<i32>>,
}

impl Position {
    pub fn new(table: Rc<Table>, object: Py<PyAny>) -> Self {
        let (mover, moves, result, rewards) = Default::default();
        Self { table, object, mover, moves, result, rewards }
    }

    /// The game's own object for `mv`, if that is legal.
    pub fn listed(&self, mv: Move) -> Option<&Py<PyAny>> {
        self.listing().iter().find(|(listed, _)| *listed == mv).map(|(_, object)| object)
    }

    fn listing(&self) -> &[(Move, Py<PyAny>)] {
        let list = |objects: Bound<PyAny>| {
            let mut listing = Vec::new();
            for object in objects.try_iter()? {
                let object = object?;
                let mv = Move::of(&object)?;
                if self.table.is_checked && !NAMES.with_borrow(|names| names.contains_key(&mv)) {
                    let name = object.repr()?.to_string();
                    NAMES.with_borrow_mut(|names| names.insert(mv, name));
                }
                listing.push((mv, object.unbind()));
            }
            // The order of a set changes from one process to the next.
            listing.sort_by_key(|(mv, _)| *mv);
            Ok(listing)
        };
        self.moves.get_or_init(|| self.ask(&self.table.calls.moves, list))
    }

    fn result(&self) -> Option<&Vec<f64>> {
        let read = |value: Bound<PyAny>| {
            (!value.is_none()).then(|| self.table.numbers("rewards", &value)).transpose()
        };
        self.result.get_or_init(|| self.ask(&self.table.calls.rewards, read)).as_ref()
    }

    fn estimate(&self) -> Option<Vec<f64>> {
        let evaluate = self.table.calls.evaluate.as_ref()?;
        Some(self.ask(evaluate, |value| self.table.numbers("evaluate", &value)))
    }

    /// Calls `method` on this position, and reads its answer.
    fn ask<T>(&self, method: &Py<PyAny>, read: impl FnOnce(Bound<PyAny>) -> PyResult<T>) -> T {
        attached(|py| read(method.bind(py).call1((&self.object,))?))
    }
}

impl Tabletop for Position {
    type Move = Move;
    type View = View;

    fn view(&self) -> View {
        let Table { calls, is_checked, .. } = &*self.table;
        self.ask(&calls.view, |view| {
            let digest = match &calls.key {
                Some(key) => self.ask(key, |key| digest(&key)),
                None => digest(&view)?,
            };
            let object =
                if *is_checked { calls.copy.call1(view.py(), (&view,))? } else { view.unbind() };
            Ok(View { table: self.table.clone(), object, digest })
        })
    }

    fn deal(View { table, object, .. }: &View, random: &mut Random) -> Self {
        let dealt = attached(|py| {
            table.seed(py, random)?;
            table.calls.deal.call1(py, (object, &table.generator))
        });
        Self::new(table.clone(), dealt)
    }

    fn players(&self) -> u8 {
        self.table.calls.players
    }

    fn mover(&self) -> u8 {
        let read = |value: Bound<PyAny>| {
            let last = self.players() - 1;
            let refusal =
                || unexpected("mover", &value, &format!("0 to {last}, one less than `players`"));
            value.extract().ok().filter(|&mover| mover <= last).ok_or_else(refusal)
        };
        // A game that is over need have no mover.
        let ask = || if self.is_over() { 0 } else { self.ask(&self.table.calls.mover, read) };
        *self.mover.get_or_init(ask)
    }

    fn moves(&self, add: impl FnMut(Move)) {
        self.listing().iter().map(|(mv, _)| *mv).for_each(add);
    }

    fn play(&mut self, mv: Move, random: &mut Random) {
        let table = &self.table;
        let next = attached(|py| {
            // Seeding costs more than most moves do, so a playout goes on from its deal's seed.
            if table.is_checked {
                table.seed(py, random)?;
            }
            let mv = self.listed(mv).expect("only legal moves are played");
            table.calls.after.call1(py, (&self.object, mv, &table.generator))
        });
        *self = Self::new(table.clone(), next);
    }

    fn is_over(&self) -> bool {
        self.result().is_some()
    }

    fn reward(&self, player: u8) -> i32 {
        let integers = || {
            let rewards = self.result().cloned().or_else(|| self.estimate());
            rewards.map_or(Vec::new(), |rewards| self.table.scale.borrow_mut().integers(&rewards))
        };
        // With no estimate, an unfinished game is level for all.
        self.rewards.get_or_init(integers).get(usize::from(player)).copied().unwrap_or(0)
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        Some((mv.0.get() - 1) as u32)
    }
}

fn digest(value: &Bound<PyAny>) -> PyResult<u64> {
    Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one(encoded(value, Types::Named)?))
}

fn attached<T>(call: impl FnOnce(Python) -> PyResult<T>) -> T {
    Python::attach(call).unwrap_or_else(|exception| raise(exception))
}
