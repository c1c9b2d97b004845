//! Endgame tables, as a writer of any game can hold them.

use plybound::{
    Notation, Verdict,
    endgame::{Numbered, Probe, WithTables},
};
use plybound_host::{Pages, Size, Tables};

use super::{adviser::Adviser, proof_numbers::ProofNumbers};
use crate::WriteError;

pub(super) trait CitedTables<G>: Probe<G> {
    fn pieces(&self) -> u8;

    /// A search of `game` that probes them.
    fn adviser<'p>(
        &self,
        game: G,
        verdict: Verdict,
        size: Size,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p;

    /// The same by proof numbers.
    fn proof_numbers<'p>(
        &self,
        game: G,
        verdict: Verdict,
        size: Size,
        max_memory: usize,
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
        size: Size,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p,
    {
        let game = WithTables::new(game, Some(self.clone()));
        Adviser::towards_tables(game, verdict, size, pages)
    }

    fn proof_numbers<'p>(
        &self,
        game: G,
        verdict: Verdict,
        size: Size,
        max_memory: usize,
        pages: &'p mut Pages,
    ) -> Result<Adviser<'p, G>, WriteError>
    where
        G: Notation + 'p,
    {
        let game = WithTables::new(game, Some(self.clone()));
        ProofNumbers::new(game, verdict, size, max_memory, pages).map(Adviser::from)
    }
}
