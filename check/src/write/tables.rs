//! Endgame tables, as a writer of any game can hold them.

use plybound::{
    Notation, Verdict,
    endgame::{Numbered, Probe, WithTables},
};
use plybound_host::{Pages, Tables};

use super::{adviser::Adviser, means::Room, proof_numbers::ProofNumbers, unpruned::Unpruned};
use crate::WriteError;

pub(super) trait CitedTables<G>: Probe<G> {
    fn pieces(&self) -> u8;

    /// A search of `game` that probes them.
    fn adviser<'p>(
        &self,
        game: G,
        verdict: Verdict,
        room: &Room,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p;

    /// The same by proof numbers.
    fn proof_numbers<'p>(
        &self,
        game: G,
        verdict: Verdict,
        room: &Room,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p;
}

impl<G: Numbered> CitedTables<G> for Tables<G> {
    fn pieces(&self) -> u8 {
        self.pieces()
    }

    fn adviser<'p>(
        &self,
        game: G,
        verdict: Verdict,
        room: &Room,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p,
    {
        let game = WithTables::new(game, Some(self.clone()));
        Adviser::towards_tables(game, verdict, room, pages)
    }

    fn proof_numbers<'p>(
        &self,
        game: G,
        verdict: Verdict,
        room: &Room,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p,
    {
        let game = WithTables::new(game, Some(self.clone()));
        ProofNumbers::new(Unpruned::for_verdict(game, verdict), room, pages).map(Adviser::from)
    }
}
