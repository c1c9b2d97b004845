//! Writes a proof as a folder of files, each small enough to write and check in bounded memory.

use std::{
    collections::HashSet,
    fs::File,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use plybound::{Notation, Verdict};
use plybound_host::files::Draft;

use super::{
    folder::{DRAFT_PREFIX, DraftFolder},
    means::NodeBudget,
};
use crate::{ROOT_PART, Summary, WriteError, crowd, verify::aim::Aim};

/// One file of a proof in parts, yet to be written.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Part {
    pub(super) name: String,
    pub(super) position: String,
    pub(super) verdict: Verdict,
    pub(super) margin: Option<i32>,
    /// The one strategy that is needed of it.
    pub(super) only: Option<&'static str>,
    /// The size at which it starts to leave positions to other parts.
    pub(super) positions: usize,
    /// Where it is written.
    pub(super) folder: PathBuf,
    /// Those of all the parts.
    pub(super) nodes: NodeBudget,
}

/// Writes a part to a file with [`ProofWriter::write_part`](crate::ProofWriter::write_part), for as
/// long as its last argument says to keep going.
#[doc(hidden)]
pub type PartWriter<'w> = dyn Fn(&Part, &mut File, &dyn Fn() -> bool) -> Result<(Summary, Vec<Part>), WriteError>
    + Sync
    + 'w;

impl Part {
    /// The first part of the proof that the `position` of this text is a `verdict`, by this `margin`
    /// if one is given. Each part will have about so many `positions`, and at most twice that.
    pub fn root(position: String, verdict: Verdict, margin: Option<i32>, positions: usize) -> Self {
        let (name, positions) = (ROOT_PART.into(), positions.max(1));
        let (folder, nodes) = (std::env::temp_dir(), NodeBudget::new(u64::MAX));
        Self { name, position, verdict, margin, only: None, positions, folder, nodes }
    }

    /// Lets it, and the parts that it comes to cite, expand this many positions between them.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: NodeBudget::new(nodes), ..self }
    }

    /// The part that shows `aim` in `game`. Its name follows from that, so whoever cites it agrees.
    pub(super) fn showing(&self, game: &impl Notation, aim: Aim) -> Self {
        let is_mover = game.mover() == aim.prover;
        let (only, value) = if is_mover { ("mover", aim.least) } else { ("opponent", -aim.least) };
        let position = game.to_string();
        // FNV-1a. Should two names ever meet, the checker would say so.
        let mix = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13B);
        let hash = format!("{only} {position}")
            .bytes()
            .fold(0x6C62_272E_07BB_0142_62B8_2175_6295_C58D, mix);
        Self {
            name: format!("{hash:032x}.proof"),
            position,
            verdict: Verdict::of_margin(value),
            margin: self.margin.map(|_| value),
            only: Some(only),
            positions: self.positions,
            folder: self.folder.clone(),
            nodes: self.nodes.clone(),
        }
    }

    /// Finds out before a long search whether a proof could be saved at `path`, in parts or whole.
    ///
    /// # Errors
    /// If something else is there, or its folder is missing or cannot be written to.
    pub fn check_path(path: &Path, is_in_parts: bool) -> Result<(), WriteError> {
        Ok(match is_in_parts {
            true => DraftFolder::create(path).map(drop),
            false => Draft::create(path, DRAFT_PREFIX).map(drop),
        }?)
    }

    /// Writes this part and all that it comes to cite, as many at once as there are `threads`. The
    /// `folder` gets the whole proof or none. `keep_going` is shown the size of the finished parts.
    ///
    /// # Errors
    /// As [`check_path`](Self::check_path) and `write`, or if `keep_going` says stop.
    pub fn save_all(
        self,
        folder: &Path,
        threads: usize,
        write: &PartWriter,
        keep_going: &mut dyn FnMut(&Summary) -> bool,
    ) -> Result<Summary, WriteError> {
        let draft = DraftFolder::create(folder)?;
        let root = Self { folder: draft.path().into(), ..self };
        let (mut total, mut named) = (Summary::default(), HashSet::new());
        let work = |part: Self, is_over: &AtomicBool| {
            let mut file = File::create_new(part.folder.join(&part.name))?;
            let written = write(&part, &mut file, &|| !is_over.load(Relaxed))?;
            file.sync_all()?;
            Ok::<_, WriteError>(written)
        };
        crowd::work_through(vec![root], threads, work, |result| {
            let mut cited = Vec::new();
            if let Some((summary, parts)) = result.transpose()? {
                total.add_part(&summary);
                cited.extend(parts.into_iter().filter(|part| named.insert(part.name.clone())));
            }
            if keep_going(&total) { Ok(cited) } else { Err(WriteError::Interrupted) }
        })?;
        draft.commit()?;
        Ok(total)
    }
}
