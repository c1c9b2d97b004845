//! Names drafts so that the next run can clear away those of a run that was killed.
//!
//! A draft is locked for as long as its writer lives, so one that can be locked is abandoned.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// The file by which a draft that is a folder is locked.
pub const LOCK: &str = "lock";

/// How the name of each draft for `target` starts. No user would give a file such a name.
pub fn prefix_for(kind: &str, target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    format!("{kind}{:08x}-", crc32fast::hash(name))
}

/// The drafts in `folder` that start with `prefix`, and that nobody is writing.
pub fn abandoned(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let is_abandoned = |entry: &fs::DirEntry| {
        let is_free = |lock| File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok());
        entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && entry.file_type().is_ok_and(|kind| match entry.path() {
                path if kind.is_dir() => !path.join(LOCK).exists() || is_free(path.join(LOCK)),
                path => kind.is_file() && is_free(path),
            })
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(is_abandoned).map(|entry| entry.path()).collect()
}

/// Litter that cannot be removed is no reason to stop.
pub fn remove(path: &Path) {
    let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

/// Gives a finished draft that could not be put in its place a name that is seen, and never cleared.
/// Returns the `cause`, with that name.
pub fn keep(draft: &Path, cause: io::Error) -> io::Error {
    let name = draft.file_name().unwrap_or_default().to_string_lossy();
    let seen = draft.with_file_name(name.trim_start_matches('.'));
    let kept = if fs::rename(draft, &seen).is_ok() { &seen } else { draft };
    io::Error::new(
        cause.kind(),
        format!("{cause}; it is finished, and is kept as {}", kept.display()),
    )
}
