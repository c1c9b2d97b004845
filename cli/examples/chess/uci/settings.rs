//! The options of `setoption`.

use plybound::Level;
use plybound_host::Pages;

use super::output::say;

const HASH: Spin = Spin { name: "Hash", default: 64, min: 1, max: 65_536 };
const MULTI_PV: Spin = Spin { name: "MultiPV", default: 1, min: 1, max: 256 };
const OVERHEAD: Spin = Spin { name: "Move Overhead", default: 10, min: 0, max: 5000 };
const LEVEL: Spin = Spin { name: "Level", default: 10, min: 1, max: 10 };

/// An option that is a number.
struct Spin {
    name: &'static str,
    default: u32,
    min: u32,
    max: u32,
}

impl Spin {
    fn read(&self, value: &str) -> Result<u32, String> {
        let Self { name, min, max, .. } = *self;
        let number = value.parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("{name} is a number from {min} to {max}, not {value:?}"))
    }
}

pub struct Settings {
    pub hash_bytes: usize,
    pub lines: usize,
    /// In milliseconds.
    pub overhead: u32,
    pub level: Level,
}

/// What an option does to the engine.
pub enum Change {
    None,
    ClearTable,
    Memory(Pages),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hash_bytes: mebibytes(HASH.default),
            lines: MULTI_PV.default as usize,
            overhead: OVERHEAD.default,
            level: level(LEVEL.default),
        }
    }
}

impl Settings {
    pub fn announce() {
        for Spin { name, default, min, max } in [HASH, MULTI_PV, OVERHEAD, LEVEL] {
            say(format_args!("option name {name} type spin default {default} min {min} max {max}"));
        }
        say("option name Ponder type check default false\noption name Clear Hash type button");
    }

    /// Takes `name NAME value VALUE`, with single spaces. A refusal changes nothing.
    pub fn set(&mut self, text: &str) -> Result<Change, String> {
        let text = text.to_ascii_lowercase();
        let (_, named) = text.split_once("name ").ok_or("setoption needs a name")?;
        let (name, value) = named.split_once(" value").unwrap_or((named, ""));
        match (name, value.trim_start()) {
            ("hash", value) => {
                let (bytes, mut pages) = (mebibytes(HASH.read(value)?), Pages::default());
                pages.reserve(bytes).map_err(|cause| format!("Hash is unchanged: {cause}"))?;
                self.hash_bytes = bytes;
                return Ok(Change::Memory(pages));
            }
            ("clear hash", _) => return Ok(Change::ClearTable),
            ("multipv", value) => self.lines = MULTI_PV.read(value)? as usize,
            ("move overhead", value) => self.overhead = OVERHEAD.read(value)?,
            ("level", value) => self.level = level(LEVEL.read(value)?),
            // It only says that `go ponder` may come.
            ("ponder", "true" | "false") => {}
            ("ponder", value) => return Err(format!("Ponder is true or false, not {value:?}")),
            _ => return Err(format!("there is no option {name:?}")),
        }
        Ok(Change::None)
    }
}

fn mebibytes(count: u32) -> usize {
    (count as usize).saturating_mul(1 << 20)
}

fn level(number: u32) -> Level {
    Level::new(number as u8).unwrap_or(Level::FULL)
}
