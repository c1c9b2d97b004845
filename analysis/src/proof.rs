//! Writing a proof file.

use std::{fs::File, path::Path};

use plybound_check::{Part, Summary, WriteError};

use crate::{
    Assessment, Error, Position, Result, Solve,
    budget::Meter,
    erased::{ProofRequest, Setup, Target},
};

/// Writes the proof of the verdict, or the margin, that a search of this `setup` has `found`.
pub(crate) fn write(
    position: &Position,
    found: &Assessment,
    setup: Setup,
    (deepens, by_retrograde): (bool, bool),
    (path, question): (&Path, &Solve),
    meter: &mut Meter,
) -> Result<Summary> {
    let verdict = found.forced().ok_or(Error::NotProved)?;
    let margin = found.margin.map(|margin| margin.exact().ok_or(Error::NotProved)).transpose()?;
    let nodes = meter.nodes_left();
    let keep_going = &mut |so_far: &Summary| {
        meter.observer.proof_written(so_far);
        meter.halt().is_none()
    };
    let written = if let Some(positions) = question.parts {
        let (copy, threads) = (position.0.copier(), usize::from(question.threads.max(1)));
        let write_part = |part: &Part, file: &mut File, keep_going: &dyn Fn() -> bool| {
            let unread = || WriteError::Notation("the position does not read back".into());
            let (target, setup) = (Target::Part(part, file), Setup { size: setup.share, ..setup });
            let keep_going = &mut |_: &Summary| keep_going();
            let request = ProofRequest {
                verdict,
                margin,
                target,
                setup,
                deepens,
                by_retrograde,
                nodes,
                keep_going,
            };
            copy().ok_or_else(unread)?.write_proof(request)
        };
        let positions = usize::try_from(positions).unwrap_or(usize::MAX);
        let root = Part::root(position.to_string(), verdict, margin, positions).nodes(nodes);
        root.save_all(path, threads, &write_part, keep_going)
    } else {
        let target = Target::Whole(path);
        let request = ProofRequest {
            verdict,
            margin,
            target,
            setup,
            deepens,
            by_retrograde,
            nodes,
            keep_going,
        };
        position.0.write_proof(request).map(|(summary, _)| summary)
    };
    written.map_err(|cause| Error::Write { path: path.into(), cause })
}
