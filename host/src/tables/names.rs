//! The slices and the files that a game's tables should have.

use std::path::{Path, PathBuf};

use plybound::endgame::Numbered;

/// The number and the length of each slice that is not empty.
pub(super) fn slices<G: Numbered>(pieces: u8) -> impl Iterator<Item = (u32, u32)> {
    let slices = (0..G::slices(pieces)).map(move |slice| (slice, G::slice_len(pieces, slice)));
    slices.filter(|&(_, len)| len > 0)
}

pub(super) fn table_path<G: Numbered>(directory: &Path, pieces: u8) -> PathBuf {
    directory.join(format!("{}-{pieces}.table", G::TABLE_NAME))
}

pub(super) fn draft_path<G: Numbered>(directory: &Path, pieces: u8) -> PathBuf {
    table_path::<G>(directory, pieces).with_extension("table.part")
}
