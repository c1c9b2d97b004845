//! `verify`.

use std::path::Path;

use plybound_analysis::{Error, Rules, Verified};
use plybound_check::VerifyError;

use crate::{
    console::Console,
    error::{Exit, Result},
    input::{self, decode},
    prose,
};

pub fn run(path: &Path, games: &[Rules], console: &Console) -> Result<Exit> {
    let file = decode::open(path).map_err(|cause| input::unreadable(path, &cause))?;
    match plybound_analysis::verify(games, file, &mut ()) {
        Ok(Verified { claim, position, summary, .. }) => {
            let (mover, size) = (position.player_name(position.mover()), prose::proof(&summary));
            let claim = format!("{} {position} is a {} for {mover}", claim.game, claim.verdict);
            console.print(&format!("verified: {claim}\n{size}\n")).map(|()| Exit::Answered)
        }
        Err(error @ Error::Verify(VerifyError::Rejected { .. })) => {
            console.complain(&format!("proof rejected: {error}"));
            Ok(Exit::Rejected)
        }
        Err(error) => Err(error.into()),
    }
}
