//! A team's work as bytes. Numbers are 64 bits, little-endian.
//!
//! ```text
//!  plybound-checkpoint 1          a line of text
//!  game connect4                  the subject: lines of a name and a value
//!  …
//!                                 an empty line
//!  key bits, payload bits
//!  0, 0, 0  or  1, the root's fingerprint, the pass in hand
//!  a count, and the fingerprints of that many unfinished positions
//!  table entries, to the end
//!  the CRC-32 of all that came before, in 32 bits
//! ```
//!
//! The entries are the walks' own, so a guess stays marked as one, and a result that depends on the
//! path is never a proof. The rest decides only the order of the work.

use std::{
    convert::Infallible,
    fmt,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    sync::Arc,
};

use plybound::sharing::Pass;

use super::{Team, table::WORK_LEVELS};

const MAGIC: &str = "plybound-checkpoint ";
const VERSION: &str = "1";
/// The cheapest entries are left out of a file that would be larger than this and than an eighth of
/// the table. They are most of a table, and little of its worth.
const AMPLE_BYTES: usize = 32 << 20;
const CHECKSUM_BYTES: u64 = 4;

/// Why a checkpoint was not taken up.
#[derive(Debug)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It is some other kind of file.
    NotACheckpoint,
    /// It is in this version of the format.
    Version(String),
    /// It is cut short or altered.
    Damaged,
    /// It is whole, but about something else.
    Foreign {
        /// The first line of the subject that differs, such as `position`.
        name: String,
        /// Its value in the file.
        found: String,
        /// Its value now.
        wanted: String,
    },
    /// It could not be read or written.
    Io(io::Error),
}

impl fmt::Display for CheckpointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotACheckpoint => f.write_str("this is not a checkpoint"),
            Self::Version(version) => write!(
                f,
                "the checkpoint is in format version {version}, and this release reads version {VERSION}"
            ),
            Self::Damaged => f.write_str("the checkpoint is damaged: it is cut short or altered"),
            Self::Foreign { name, found, wanted } => {
                write!(f, "the checkpoint is for another {name}: {found:?}, not {wanted:?}")
            }
            Self::Io(cause) => write!(f, "cannot use the checkpoint: {cause}"),
        }
    }
}

impl std::error::Error for CheckpointError {}

impl From<io::Error> for CheckpointError {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(cause) }
    }
}

impl Team {
    /// Writes what the team has found and where it stands, while the helpers go on. `subject` names
    /// all that the entries' meaning depends on, in one-line values.
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn save(&self, subject: &[(&str, String)], out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, Summed(out, crc32fast::Hasher::new()));
        writeln!(out, "{MAGIC}{VERSION}")?;
        subject.iter().try_for_each(|(name, value)| writeln!(out, "{name}: {value}"))?;
        writeln!(out)?;

        let state = self.lock();
        let (bookmark, mut unfinished) = (state.bookmark, Vec::from_iter(state.all_unfinished()));
        drop(state);
        unfinished.sort_unstable();
        let mut put =
            |words: &[u64]| words.iter().try_for_each(|it| out.write_all(&it.to_le_bytes()));
        put(&[self.bits.key.into(), self.bits.payload.into()])?;
        put(&bookmark.map_or([0; 3], |(root, pass)| [1, root, pass.0]))?;
        put(&[unfinished.len() as u64])?;
        put(&unfinished)?;
        let least = self.least_work_to_save();
        self.table.scan(|entry, work| if work >= least { put(entry) } else { Ok(()) })?;

        let Summed(out, sum) = out.into_inner().map_err(io::IntoInnerError::into_error)?;
        out.write_all(&sum.finalize().to_le_bytes())
    }

    /// Takes up what a team of any size and memory has [saved](Self::save) on the same `subject`.
    ///
    /// # Errors
    /// If the file is anything else. The team must then not be used.
    pub fn restore(
        &self,
        subject: &[(&str, String)],
        file: impl Read + Seek,
    ) -> Result<(), CheckpointError> {
        let mut file = BufReader::with_capacity(1 << 16, file);
        let body = check_whole(&mut file)?;
        file.rewind()?;
        let mut file = file.take(body);
        read_line(&mut file)?;
        for (name, wanted) in subject {
            let line = read_line(&mut file)?;
            let found = line.strip_prefix(name).and_then(|rest| rest.strip_prefix(": "));
            if found != Some(wanted) {
                let (name, found) = ((*name).into(), found.unwrap_or(&line).into());
                return Err(CheckpointError::Foreign { name, found, wanted: wanted.clone() });
            }
        }

        let is_end_of_subject = read_line(&mut file)?.is_empty();
        let mut head = [0; 6];
        read_words(&mut file, &mut head)?;
        let [key, payload, has_bookmark, root, pass, count] = head;
        let is_alike = [key, payload] == [self.bits.key, self.bits.payload].map(u64::from);
        if !is_end_of_subject || !is_alike || count > file.limit() / 8 {
            return Err(CheckpointError::Damaged);
        }
        let mut unfinished = vec![0; count as usize];
        read_words(&mut file, &mut unfinished)?;
        let mut entry = vec![0; self.table.width];
        while file.limit() > 0 {
            read_words(&mut file, &mut entry)?;
            self.table.restore(&entry);
        }
        let mut state = self.lock();
        state.bookmark = (has_bookmark == 1).then_some((root, Pass(pass)));
        state.unfinished = Arc::new(unfinished.into_iter().collect());
        Ok(())
    }

    fn least_work_to_save(&self) -> usize {
        let mut room = AMPLE_BYTES.max(self.bytes() / 8);
        if self.bytes() <= room {
            return 0;
        }
        let mut bytes = [0; WORK_LEVELS];
        let Ok(()) = self.table.scan::<Infallible>(|entry, work| {
            bytes[work] += size_of_val(entry);
            Ok(())
        });
        let overflows = |&level: &usize| room.checked_sub(level).map(|left| room = left).is_none();
        bytes.iter().rposition(overflows).map_or(0, |level| level + 1)
    }
}

/// Checks the version and the checksum, and returns the length of what that covers.
fn check_whole(file: &mut (impl BufRead + Seek)) -> Result<u64, CheckpointError> {
    let first_line = read_line(&mut file.take(64))?;
    match first_line.strip_prefix(MAGIC) {
        Some(VERSION) => {}
        Some(version) if version.parse::<u32>().is_ok() => {
            return Err(CheckpointError::Version(version.into()));
        }
        Some(_) => return Err(CheckpointError::Damaged),
        None => return Err(CheckpointError::NotACheckpoint),
    }
    let body = file.seek(SeekFrom::End(0))? - CHECKSUM_BYTES;
    file.rewind()?;
    let (mut summed, mut stated) = (Summed(io::sink(), crc32fast::Hasher::new()), [0; 4]);
    io::copy(&mut file.take(body), &mut summed)?;
    file.read_exact(&mut stated)?;
    (summed.1.finalize().to_le_bytes() == stated).then_some(body).ok_or(CheckpointError::Damaged)
}

fn read_line(file: &mut impl BufRead) -> io::Result<String> {
    let mut line = Vec::new();
    file.read_until(b'\n', &mut line)?;
    Ok(String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line)).into())
}

fn read_words(file: &mut impl Read, words: &mut [u64]) -> io::Result<()> {
    file.read_exact(bytemuck::cast_slice_mut(words))?;
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    Ok(())
}

/// A writer that keeps a checksum.
struct Summed<W>(W, crc32fast::Hasher);

impl<W: Write> Write for Summed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
