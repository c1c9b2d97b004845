//! Writing and verifying proof files.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use plybound_check::{Claim, Proof, Summary};

use crate::{
    Assessment, Error, Observer, Position, Result, Rules,
    budget::Meter,
    erased::{ProofRequest, Setup},
};

/// Writes the proof of the verdict, or the margin, that a search of this `setup` has `found`.
pub(crate) fn write(
    position: &Position,
    found: &Assessment,
    setup: Setup,
    (deepens, by_retrograde): (bool, bool),
    path: &Path,
    meter: &mut Meter,
) -> Result<Summary> {
    let verdict = found.forced().ok_or(Error::NotProved)?;
    let margin = found.margin.map(|margin| margin.exact().ok_or(Error::NotProved)).transpose()?;
    let keep_going = &mut |so_far: &Summary| {
        meter.observer.proof_written(so_far);
        meter.halt().is_none()
    };
    let request = ProofRequest { verdict, margin, path, setup, deepens, by_retrograde, keep_going };
    position.0.write_proof(request).map_err(|cause| Error::Write { path: path.into(), cause })
}

/// A proof that has passed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    /// What it shows.
    pub claim: Claim,
    /// The position that it is about.
    pub position: Position,
    /// Its size.
    pub summary: Summary,
}

/// Replays a proof file, in UTF-8, by the rules of whichever of `games` it names.
///
/// # Errors
/// If the proof is wrong, is about none of the games, is past a limit or cannot be read, or if
/// `observer` cancels.
pub fn verify(games: &[Rules], file: impl Read, observer: &mut dyn Observer) -> Result<Verified> {
    let mut reader = BufReader::new(Cancellable { file, observer, was_cancelled: false });
    let verified = replay(games, &mut reader);
    if reader.get_ref().was_cancelled { Err(Error::Cancelled) } else { verified }
}

fn replay(games: &[Rules], reader: &mut dyn BufRead) -> Result<Verified> {
    let proof = Proof::read(reader)?;
    let claim = proof.claim().clone();
    // Where the game or the position is wrong, any checker will say so, and on which line.
    let rules = Rules::find(games, &claim.game).or(games.first()).ok_or(Error::NoGame)?;
    let position = rules.parse(&claim.position).or_else(|_| rules.parse(rules.start()))?;
    let summary = position.0.verify(proof)?;
    Ok(Verified { claim, position, summary })
}

struct Cancellable<'o, R> {
    file: R,
    observer: &'o mut dyn Observer,
    was_cancelled: bool,
}

impl<R: Read> Read for Cancellable<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.was_cancelled = self.observer.is_cancelled();
        if self.was_cancelled { Err(io::ErrorKind::Other.into()) } else { self.file.read(buffer) }
    }
}
