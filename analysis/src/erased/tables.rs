//! Endgame tables, as a position of any game can hold them.

use std::{
    io::{self, BufRead},
    path::Path,
};

use plybound::{
    Notation,
    endgame::{Numbered, Probe, WithTables},
};
use plybound_check::{Proof, ProofWriter, Summary, VerifyError};
use plybound_host::{Pages, Tables};

use super::{AnySearch, Setup, WithHistory, search};
use crate::Result;

/// The searches that probe are compiled only for a game that implements this.
pub trait AnyTables<G: Notation>: Send + Sync {
    fn search<'m>(
        &self,
        root: &WithHistory<G>,
        setup: Setup,
        pages: &'m mut Pages,
    ) -> Result<Box<dyn AnySearch + 'm>>;
    fn hold(&self, game: &G) -> bool;
    fn directory(&self) -> &Path;
    fn check_files(&self) -> Result<()>;
    fn lend_to<'w>(&self, writer: ProofWriter<'w, G>) -> ProofWriter<'w, G>;
    fn verify(&self, proof: Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError>;
}

impl<G: Notation + Numbered + Clone + 'static> AnyTables<G> for Tables<G> {
    fn search<'m>(
        &self,
        root: &WithHistory<G>,
        setup: Setup,
        pages: &'m mut Pages,
    ) -> Result<Box<dyn AnySearch + 'm>> {
        self.test_near(&root.game)?;
        search::open(root, &|game| WithTables::new(game, Some(self.clone())), setup, pages)
    }

    fn hold(&self, game: &G) -> bool {
        self.verdict(game).is_some()
    }

    fn check_files(&self) -> Result<()> {
        Ok(Tables::check_files(self)?)
    }

    fn directory(&self) -> &Path {
        Tables::directory(self)
    }

    fn lend_to<'w>(&self, writer: ProofWriter<'w, G>) -> ProofWriter<'w, G> {
        writer.tables(self)
    }

    fn verify(&self, proof: Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError> {
        let verified = proof.verify_with(self);
        self.check_files().map_err(|changed| VerifyError::Unreadable {
            line: verified.as_ref().err().map_or(1, VerifyError::line),
            cause: io::Error::other(changed),
        })?;
        verified
    }
}
