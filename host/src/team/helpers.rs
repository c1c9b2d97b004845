//! Starting the threads of a team.

use std::{
    io,
    sync::{Arc, mpsc},
    thread,
};

use super::{Seat, Team};
use crate::{MemoryError, start_threads};

/// A helper that has a thread, and has yet to show that it can share the table.
#[doc(hidden)]
pub struct Recruit {
    seat: Seat,
    samples: mpsc::Sender<Option<u64>>,
}

impl Recruit {
    /// Hands in the [sample](super::sample_keys) of its copy of the position, taken backwards, or `None`
    /// if it could make no copy. A recruit that is dropped is missed only for its speed.
    pub fn report(self, keys: Option<u64>) -> Seat {
        let _ = self.samples.send(keys);
        self.seat
    }
}

impl Team {
    /// Has `spawn` start a thread for each helper that the machine has room for, and waits for their
    /// reports. They run until the team is [dismissed](Self::dismiss).
    ///
    /// # Errors
    /// If a helper's sample is not the leader's `keys`.
    pub fn start_helpers(
        self: &Arc<Self>,
        keys: u64,
        spawn: &mut dyn FnMut(thread::Builder, Recruit) -> io::Result<()>,
    ) -> Result<(), MemoryError> {
        let (sender, samples) = mpsc::channel();
        start_threads(self.members - 1, move |builder, helper| {
            spawn(builder, Recruit { seat: self.seat(1 + helper), samples: sender.clone() })
        });
        samples
            .iter()
            .all(|sample| sample == Some(keys))
            .then_some(())
            .ok_or(MemoryError::KeysDiffer)
    }
}
