//! Refuses files that would overwrite each other, however their paths are spelled.

use std::{
    fs,
    path::{Path, PathBuf},
};

use plybound_host::files::behind_links;

use super::Solve;
use crate::{Result, error::refuse_if};

pub fn check(question: &Solve, tables: Option<&Path>) -> Result<()> {
    let [proof, checkpoint] =
        [&question.proof, &question.checkpoint].map(|path| path.as_deref().map(resolved));
    if let Some((proof, checkpoint)) = proof.as_ref().zip(checkpoint.as_ref()) {
        refuse_if(is_same(proof, checkpoint), "`checkpoint` and `proof` name the same file")?;
        refuse_if(
            question.parts.is_some() && checkpoint.ancestors().any(|it| is_same(it, proof)),
            "`checkpoint` is inside the folder of `proof`, which must hold nothing else",
        )?;
    }
    let is_a_table = |path: Option<PathBuf>| {
        path.zip(tables).is_some_and(|(path, tables)| belongs_to_tables(&path, tables))
    };
    refuse_if(is_a_table(proof), "`proof` names a file of the `tables`")?;
    refuse_if(is_a_table(checkpoint), "`checkpoint` names a file of the `tables`")
}

/// Whether `path` is one of the tables, or has a name that a larger set of them would take.
fn belongs_to_tables(path: &Path, tables: &Path) -> bool {
    let is_named_so =
        |path: &Path| path.extension().is_some_and(|it| it == "table" || it == "tables");
    let mut files = fs::read_dir(tables).into_iter().flatten().flatten().map(|entry| entry.path());
    (is_named_so(path) && path.parent().is_some_and(|folder| is_same(folder, tables)))
        || files.any(|file| is_named_so(&file) && is_same(&file, path))
}

/// The file that writing to `path` would make or replace.
fn resolved(path: &Path) -> PathBuf {
    let path = behind_links(path).unwrap_or_else(|_| path.into());
    let in_its_folder = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(in_its_folder).unwrap_or(path)
}

/// A file that is not there yet is known by its folder and its name.
fn is_same(one: &Path, other: &Path) -> bool {
    match (identity(one), identity(other)) {
        (None, None) => {
            let folders = one.parent().zip(other.parent());
            one.file_name() == other.file_name() && folders.is_some_and(|(a, b)| is_same(a, b))
        }
        (one, other) => one == other,
    }
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}
