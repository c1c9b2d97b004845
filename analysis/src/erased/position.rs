//! Any game as an [`AnyPosition`].

use std::{
    io::{self, BufRead},
    path::Path,
};

use plybound::{Goal, MoveError, Notation, Player, endgame::Probe, weights::WeightsError};
use plybound_check::{
    Audit, AuditError, AuditReport, Part, Proof, Summary, VerifyError, WriteError,
};
use plybound_host::{
    Hosted, Pages, Retrograde, SharedWeights, Tables, legal_moves,
    team::{Cursor, Explorer},
};
use plybound_train::Trainer;

use super::{
    AnyGuided, AnyPosition, AnyRetrograde, AnySearch, Counter, Facts, ProofRequest, SearchKind,
    Setup, WithHistory, bare,
    guided::Guided,
    history::{move_named, name_of},
    interface::Copier,
    perft, retrograde, sample, session,
};
use crate::Result;

impl<G: Notation + Clone + 'static> AnyPosition for WithHistory<G> {
    fn boxed_clone(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }

    fn copier_with(&self, history: u16) -> Copier {
        let past = &self.past[self.past.len().saturating_sub(history.into())..];
        let first = past.first().map_or(&self.game, |(game, _)| game).to_string();
        let moves = Vec::from_iter(past.iter().map(|(game, mv)| name_of(game, *mv)));
        let tables = self.tables.clone();
        Box::new(move || {
            let mut copy = Self::new(G::parse(&first).ok()?, tables.clone());
            for name in &moves {
                copy.push(move_named(&copy.game, name)?);
            }
            Some(Box::new(copy))
        })
    }

    fn facts(&self) -> Facts {
        self.describe()
    }

    fn tables_directory(&self) -> Option<&Path> {
        self.tables.as_ref().map(Tables::directory)
    }

    fn moves(&self) -> Vec<String> {
        legal_moves(&self.game).into_iter().map(|mv| name_of(&self.game, mv)).collect()
    }

    fn picture(&self, marked: Option<&str>) -> String {
        let mut picture = String::new();
        // Writing to a string cannot fail.
        let _ = self.game.draw(marked.and_then(|name| move_named(&self.game, name)), &mut picture);
        picture
    }

    fn after(&self, text: &str) -> Result<(String, Box<dyn AnyPosition>), MoveError> {
        let (mv, mut next) = (self.game.read_move(text)?, self.game.clone());
        next.play(mv);
        Ok((name_of(&self.game, mv), Box::new(self.moved_to(next))))
    }

    fn play(&mut self, text: &str) -> Result<String, MoveError> {
        let mv = self.game.read_move(text)?;
        let name = name_of(&self.game, mv);
        self.push(mv);
        Ok(name)
    }

    fn undo(&mut self) {
        self.pop();
    }

    fn occurrences(&self) -> usize {
        // Not the canonical key: a mirror image is no repetition by any game's rules.
        let (key, mover) = (self.game.key(), self.game.mover());
        let earlier = self.past.iter().filter(|(earlier, _)| {
            earlier.mover() == mover && self.game.is_repetition(&key, &earlier.key())
        });
        1 + if self.game.may_repeat() { earlier.count() } else { 0 }
    }

    fn played(&self) -> Vec<String> {
        self.past.iter().map(|(game, mv)| name_of(game, *mv)).collect()
    }

    fn wins_within(&self, by: Player, plies: u8, go_on: &mut dyn FnMut() -> bool) -> Option<bool> {
        bare::wins_within(self.game.clone(), by, plies, go_on)
    }

    fn sample(&self) -> u64 {
        sample::of(&Hosted::new(self.game.clone()))
    }

    fn shows_an_evaluation(&self) -> bool {
        // Late in a game, all that can follow may be level.
        let shows = |game| sample::shows_an_evaluation(&Hosted::new(game));
        shows(self.game.clone()) || G::parse(G::START).is_ok_and(shows)
    }

    fn decisive_lead(&self, weights: Option<&SharedWeights>) -> Result<u16> {
        let Some(weights) = weights else { return Ok(self.game.decisive_lead()) };
        Ok(plybound::Game::decisive_lead(&plybound_host::with_weights(self.game.clone(), weights)?))
    }

    fn explorer(&self, goal: Goal, plain: bool) -> Box<dyn Explorer> {
        Box::new(Cursor::new(Hosted::new(self.game.clone()).plain(plain), goal))
    }

    fn trainer(&self) -> Trainer<'static> {
        let text = self.to_string();
        Trainer::from_fn(move || G::parse(&text).ok())
    }

    fn check_weights(&self, weights: &SharedWeights) -> Result<(), WeightsError> {
        weights.check(self.game.clone())
    }

    fn least_memory(&self, kind: SearchKind) -> usize {
        session::least_memory::<G>(kind, self.game.limits())
    }

    fn search<'m>(&self, setup: Setup, pages: &'m mut Pages) -> Result<Box<dyn AnySearch + 'm>> {
        session::open(self, setup, pages)
    }

    fn retrograde(&self, bytes: usize, nodes: u64) -> Box<dyn AnyRetrograde> {
        let analysis = Retrograde::new(self.game.clone(), bytes).max_nodes(nodes);
        Box::new(retrograde::Listing { analysis, root: self.game.clone() })
    }

    fn guided(&self, plain: bool, bytes: usize, nodes: u64) -> Result<Box<dyn AnyGuided>> {
        Ok(Box::new(Guided::new(self, plain, bytes, nodes)?))
    }

    fn counter(&self, depth: u8) -> Box<dyn Counter> {
        Box::new(perft::Perft::new(self.game.clone(), depth))
    }

    fn write_proof(&self, request: ProofRequest) -> Result<(Summary, Vec<Part>), WriteError> {
        request.save(&self.game, self.tables.as_ref(), None)
    }

    fn verify(&self, proof: Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError> {
        let tables = self.tables.as_ref();
        let probe = tables.map(|tables| move |game: &Hosted<G>| tables.verdict(game.game()));
        let Some((tables, probe)) = tables.zip(probe) else { return proof.verify::<Hosted<G>>() };
        let verified = proof.verify_by(tables.pieces(), &probe);
        tables.check_files().map_err(|changed| VerifyError::Unreadable {
            line: verified.as_ref().err().map_or(1, VerifyError::line),
            cause: io::Error::other(changed),
        })?;
        verified
    }

    fn audit(
        &self,
        audit: &Audit,
        keep_going: &mut dyn FnMut(&AuditReport) -> bool,
    ) -> Result<AuditReport, AuditError> {
        audit.run::<G>(keep_going)
    }
}
