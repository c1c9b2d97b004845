//! A file that is read where it lies, and that another program may cut or overwrite meanwhile.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::atomic::{Ordering::Acquire, fence},
    time::SystemTime,
};

use memmap2::Mmap;

use super::TablesError;

/// What is read from it counts only if it [is whole](Self::is_whole) afterwards.
pub(super) struct Mapping {
    bytes: Mmap,
    /// The last bytes, which are a checksum. Whoever cuts the file or copies another over it takes
    /// these away first, and brings them back last.
    seal: Option<[u8; 8]>,
    modified: Option<SystemTime>,
    file: File,
    path: PathBuf,
}

impl Mapping {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = open_file(path)?;
        let modified = file.metadata()?.modified().ok();
        // SAFETY: the bytes are only ever decoded as numbers, with every offset checked, and pages
        // that the file loses read as zeros.
        #[allow(unsafe_code)]
        let bytes = unsafe { Mmap::map(&file)? };
        #[cfg(unix)]
        super::bus_error::guard(&bytes);
        Ok(Self { seal: last_bytes(&bytes), bytes, modified, file, path: path.into() })
    }

    /// Quick enough to ask after every probe.
    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        fence(Acquire);
        last_bytes(&self.bytes) == self.seal
    }

    /// Also notices a write into the middle of the file.
    pub fn check(&self) -> Result<(), TablesError> {
        let modified = self.file.metadata().and_then(|now| now.modified()).ok();
        match self.is_whole() && modified == self.modified {
            true => Ok(()),
            false => Err(self.changed()),
        }
    }

    /// As [`check`](Self::check), for a file that is meant to grow.
    pub fn check_whole(&self) -> Result<(), TablesError> {
        self.is_whole().then_some(()).ok_or_else(|| self.changed())
    }

    fn changed(&self) -> TablesError {
        TablesError::Changed { path: self.path.clone() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl AsRef<[u8]> for Mapping {
    #[inline(always)]
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(unix)]
impl Drop for Mapping {
    fn drop(&mut self) {
        super::bus_error::release(&self.bytes);
    }
}

#[inline(always)]
fn last_bytes(bytes: &[u8]) -> Option<[u8; 8]> {
    // SAFETY: the pointer comes from a reference.
    #[allow(unsafe_code)]
    bytes.last_chunk().map(|last| unsafe { std::ptr::read_volatile(last) })
}

/// Opening a pipe would wait for ever.
pub(super) fn open_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a regular file")),
    }
}
