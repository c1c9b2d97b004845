//! A file that takes the place of its target whole, or not at all.

use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, PersistError};

use super::litter;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A file that takes the place of its target whole, or not at all. Dropping it removes it.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    older: Option<Metadata>,
}

impl Draft {
    /// An empty draft beside the file that `path` leads to, which need not exist. Until it is
    /// committed its name starts with `prefix`. Those that killed runs have left for that file are removed.
    ///
    /// # Errors
    /// If `path` is not a regular file, or its folder is missing or cannot be written to.
    pub fn create(path: &Path, prefix: &str) -> io::Result<Self> {
        let older = match fs::metadata(path) {
            Ok(older) if older.is_file() => Some(older),
            Ok(_) => return Err(io::Error::other("it is not a regular file")),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let target = behind_links(path)?;
        let names_a_folder = target.to_string_lossy().ends_with(std::path::is_separator);
        let Some(folder) = target.parent().filter(|folder| folder.is_dir() && !names_a_folder)
        else {
            return Err(io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"));
        };

        let mut options = File::options();
        options.write(true).create_new(true);
        // Whoever opens the draft can go on reading it, whatever its permissions become.
        #[cfg(unix)]
        if let Some(older) = &older {
            use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
            options.mode(older.mode() & 0o600);
        }
        let prefix = litter::prefix_for(prefix, &target);
        litter::abandoned(folder, &prefix).iter().for_each(|draft| litter::remove(draft));
        let file =
            tempfile::Builder::new().prefix(&prefix).make_in(folder, |name| options.open(name))?;
        // Where files cannot be locked, no draft is ever taken for abandoned.
        let _ = file.as_file().try_lock();
        Ok(Self { file, target, older })
    }

    /// The folder that it is in.
    pub fn folder(&self) -> &Path {
        self.target.parent().unwrap_or(&self.target)
    }

    /// Where to write.
    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Puts it on the disk, and in the target's place with the target's permissions.
    ///
    /// # Errors
    /// Those of the file system. The target is then untouched.
    pub fn commit(self) -> io::Result<()> {
        self.put_in_place(|failure| failure.error)
    }

    /// As [`commit`](Self::commit), for work that would not be done again: if the target cannot be
    /// replaced, the draft is kept beside it.
    pub fn commit_or_keep(self) -> io::Result<()> {
        self.put_in_place(|failure| match failure.file.keep() {
            Ok((_, draft)) => litter::keep(&draft, failure.error),
            Err(_) => failure.error,
        })
    }

    fn put_in_place(self, on_failure: fn(PersistError) -> io::Error) -> io::Result<()> {
        if let Some(older) = &self.older {
            inherit_access(self.file.as_file(), older)?;
        }
        self.file.as_file().sync_all()?;
        let folder = self.folder().to_owned();
        self.file.persist(self.target).map_err(on_failure)?;
        sync_names(&folder);
        Ok(())
    }
}

/// Makes `bytes` the whole of the file at `path`, by way of a [`Draft`].
///
/// # Errors
/// As [`Draft::create`] and [`Draft::commit`].
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::create(path, ".draft-")?;
    draft.file().write_all(bytes)?;
    draft.commit()
}

/// Makes the names in `folder` outlast a power cut, on systems that can be asked to.
pub fn sync_names(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Renaming onto a link would replace it, where the user means what lies behind it.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

#[cfg(unix)]
fn inherit_access(file: &File, older: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only the superuser may give a file away, and only a member may give it to a group.
    let _ = fchown(file, Some(older.uid()), None);
    let _ = fchown(file, None, Some(older.gid()));
    let withheld = if file.metadata()?.gid() == older.gid() { 0 } else { 0o070 };
    file.set_permissions(fs::Permissions::from_mode(older.mode() & 0o777 & !withheld))
}

#[cfg(not(unix))]
fn inherit_access(file: &File, older: &Metadata) -> io::Result<()> {
    file.set_permissions(older.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_abandoned_draft_is_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let draft = || Draft::create(&folder.path().join("p"), ".proof-").unwrap();
        let (live, abandoned) = (draft(), draft().file.keep().unwrap().1);
        let users = folder.path().join(".proof-backup");
        fs::write(&users, "").unwrap();
        assert!(abandoned.exists());
        drop(draft());
        assert!(live.file.path().exists() && users.exists() && !abandoned.exists());
    }

    #[test]
    fn finished_work_that_cannot_take_its_place_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("p");
        let mut draft = Draft::create(&target, ".proof-").unwrap();
        draft.file().write_all(b"work").unwrap();
        fs::create_dir(&target).unwrap();
        let message = draft.commit_or_keep().unwrap_err().to_string();
        fs::remove_dir(&target).unwrap();
        drop(Draft::create(&target, ".proof-"));
        assert_eq!(fs::read(message.split_once("kept as ").unwrap().1).unwrap(), b"work");
    }
}
