//! A finished slice in memory, where later slices look it up.

use plybound::{Score, endgame::format};

use super::encode::{GAP, encode};
use crate::retrograde::Value;

pub(super) enum Solved {
    /// A byte for each index, which names one of the values.
    Narrow(Box<[Value; 256]>, Vec<u8>),
    Wide(Vec<Value>),
}

impl Solved {
    /// A gap has [`Value::NONE`]. Returns `None` if the memory cannot be had.
    pub fn new(values: impl ExactSizeIterator<Item = Value> + Clone) -> Option<Self> {
        let (mut names, mut palette) = (vec![None; Value::COUNT], Vec::new());
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(values.len()).ok()?;
        bytes.extend(values.clone().map(|value| {
            *names[value.ordinal()].get_or_insert_with(|| {
                palette.push(value);
                (palette.len() - 1) as u8
            })
        }));
        palette.resize(palette.len().max(256), Value::NONE);
        Some(match palette.try_into() {
            Ok(palette) => Self::Narrow(palette, bytes),
            Err(_) => Self::Wide(values.collect()),
        })
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<Value> {
        let value = match self {
            Self::Narrow(palette, bytes) => palette[usize::from(*bytes.get(index as usize)?)],
            Self::Wide(values) => *values.get(index as usize)?,
        };
        (value != Value::NONE).then_some(value)
    }

    pub fn has_slow_results(&self) -> bool {
        match self {
            Self::Narrow(palette, _) => palette.iter().any(|value| value.is_slow()),
            Self::Wide(values) => values.iter().any(|value| value.is_slow()),
        }
    }

    /// Its entries for the file. Where every move passes the turn, a win's distance is one more than
    /// that of a loss, and leaving it out saves a third of the file.
    pub fn encode(&self, turns_alternate: bool) -> Option<Vec<u8>> {
        let symbol = |value: Value| match value {
            Value::NONE => GAP,
            _ if value.is_win() && turns_alternate => format::symbol(Score::SLOW_WIN),
            _ => format::symbol(value.score()),
        };
        match self {
            Self::Narrow(palette, bytes) => {
                let symbols = palette.map(symbol);
                encode(bytes.iter().map(|&byte| symbols[usize::from(byte)]))
            }
            Self::Wide(values) => encode(values.iter().copied().map(symbol)),
        }
    }
}
