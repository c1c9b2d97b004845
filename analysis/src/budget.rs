//! One question's memory, nodes and time, across all the searches that it takes.

use std::time::Duration;

use plybound_host::Size;

use crate::Cost;

const DEFAULT_BYTES: usize = 64 << 20;
/// For a move, when no budget is given: about a second, and unlike a second the same on every machine.
pub(crate) const DEFAULT_NODES: u64 = 5_000_000;

/// What one question may cost. The default is 64 MiB, with no limit on nodes or time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The memory of each search, and of the proof writer. They run one after another.
    pub memory: Size,
    /// The positions that the searches and the proof writer may expand between them. Never exceeded.
    pub nodes: Option<u64>,
    /// Wall-clock time, which covers the writing of a proof too.
    pub time: Option<Duration>,
    /// The frames of a search, in place of those that the game needs, to reproduce a device.
    pub frames: Option<u16>,
    /// The same, for its move slots.
    pub move_slots: Option<u32>,
}

impl Budget {
    /// Whether it sets the frames or the move slots, as a device does.
    pub(crate) fn limits_the_line(&self) -> bool {
        self.frames.is_some() || self.move_slots.is_some()
    }

    /// With half of the nodes and the time.
    pub(crate) fn halved(self) -> Self {
        let (nodes, time) = (self.nodes.map(|nodes| nodes / 2), self.time.map(|time| time / 2));
        Self { nodes, time, ..self }
    }

    /// With no more than these `nodes`.
    pub(crate) fn within(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }

    /// What is left once this has been `spent`.
    pub(crate) fn after(self, spent: &Cost) -> Self {
        let nodes = self.nodes.map(|nodes| nodes.saturating_sub(spent.nodes));
        let elapsed = Duration::from_secs_f64(spent.seconds);
        Self { nodes, time: self.time.map(|time| time.saturating_sub(elapsed)), ..self }
    }

    /// The bytes that `memory` names.
    pub fn bytes(&self) -> usize {
        match self.memory {
            Size::Memory(bytes) | Size::Table(bytes) => bytes,
            _ => 0,
        }
    }
}

/// What each of so many `threads` gets.
pub(crate) fn divided(size: Size, threads: usize) -> Size {
    match size {
        Size::Memory(bytes) => Size::Memory(bytes / threads),
        Size::Table(bytes) => Size::Table(bytes / threads),
        size => size,
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            memory: Size::Memory(DEFAULT_BYTES),
            nodes: None,
            time: None,
            frames: None,
            move_slots: None,
        }
    }
}

/// The part of a `count` that falls to one `member` of so many. The parts add up to it, unless it is no limit.
pub(crate) fn share_of(count: u64, member: usize, members: usize) -> u64 {
    let (member, members) = (member as u64, members as u64);
    if count == u64::MAX { count } else { count / members + u64::from(member < count % members) }
}
