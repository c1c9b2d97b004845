//! `solve --proof` and `verify`.

use std::{path::Path, sync::Arc};

use plybound_check::{Proof, Summary, VerifyError, WriteError};

use crate::{
    budget::Budget,
    console::Console,
    erased::{Kind, Order, Position, Rules, Setup},
    error::{Error, Exit, Result},
    input::{self, decode},
    report::{Report, prose},
};

/// The proof's positions between two updates of the progress line.
const NOTE_EVERY: u64 = 4096;

/// Refuses a hopeless path before the search, not after it.
pub fn vet_path(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let fault = if path == Path::new("-") {
        "a proof goes to a file, not to standard output"
    } else if path.exists() && !path.is_file() {
        "it is not a regular file"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(Error::new(format_args!("cannot write the proof to {}: {fault}", path.display())))
}

/// Writes the proof of the report's verdict. A failure is told, but does not cost the answer.
pub fn write(
    position: &dyn Position,
    Setup { kind, plain, size }: Setup,
    path: &Path,
    depth: Option<u8>,
    budget: &Budget,
    report: &mut Report,
) {
    let console = budget.console;
    let answer = report.findings.answer;
    // A verdict that lacks only exact keys is worth writing: `verify` compares whole positions.
    let lacks_only_keys = !position.has_exact_key() && report.stopped.is_none();
    let Some(verdict) = answer.proved().or(answer.verdict().filter(|_| lacks_only_keys)) else {
        console.complain("no proof was written, because the verdict is not proved");
        report.exit = Exit::Unfinished;
        return;
    };
    let keep_going = &|so_far: &Summary| {
        if so_far.positions.is_multiple_of(NOTE_EVERY) {
            console.note(|| format!("writing the proof: {}", prose::counted(so_far.bytes, "byte")));
        }
        budget.halt().is_none()
    };
    let deepens = depth.is_some() || matches!(kind, Kind::Bracket { .. } | Kind::Window { .. });
    match position.write_proof(&Order { verdict, path, plain, deepens, size, keep_going }) {
        Ok(summary) => report.proof = Some(summary),
        Err(error) => {
            console.complain(&format!("{}: {error}", path.display()));
            report.stopped = report.stopped.or(budget.halt());
            report.exit = match error {
                WriteError::Io(_) | WriteError::Memory(_) | WriteError::Notation(_) => {
                    Exit::BadInput
                }
                _ => Exit::Unfinished,
            };
        }
    }
}

pub fn verify(path: &Path, games: &[Arc<Rules>], console: &Console) -> Result<Exit> {
    let reader = decode::open(path).map_err(|cause| input::unreadable(path, &cause))?;
    let checked = match Proof::read(reader) {
        Ok(proof) => check(proof, games)?,
        Err(error) => Err(error),
    };
    match checked {
        Ok(findings) => console.print(&findings).map(|()| Exit::Answered),
        Err(error @ VerifyError::Rejected { .. }) => {
            console.complain(&format!("proof rejected: {error}"));
            Ok(Exit::Rejected)
        }
        Err(error) => Err(Error::new(error)),
    }
}

/// What the proof shows, or why it does not.
fn check(
    proof: Proof<decode::Reader>,
    games: &[Arc<Rules>],
) -> Result<Result<String, VerifyError>> {
    let claim = proof.claim().clone();
    // Where the game or the position is wrong, any checker will say so, and on which line.
    let rules = Rules::named(games, &claim.game).map_or_else(|| Rules::first(games), Ok)?;
    let position = (rules.parse)(&claim.position).or_else(|_| (rules.parse)(rules.start))?;
    Ok(position.verify(proof).map(|summary| {
        let (mover, size) = (position.player_name(position.mover()), prose::proof(&summary));
        format!("verified: {} {position} is a {} for {mover}\n{size}\n", claim.game, claim.verdict)
    }))
}
