//! A team's work as bytes. Numbers are 64 bits, little-endian.
//!
//! ```text
//!  plybound-checkpoint 3          a line of text
//!  game: connect4                 the subject: lines of a name and a value
//!  …
//!                                 an empty line
//!  key bits, payload bits
//!  a count, and that many words: in turn a root's fingerprint and its last pass
//!      (in version 1:  0, 0, 0  or  1, the fingerprint, the pass)
//!  a count, and the fingerprints of that many unfinished positions
//!  a trail's digest, a count, and that many words of its marks        (not in version 1)
//!  a count, and that many words of the learned move order             (not in versions 1 and 2)
//!  table entries, to the end
//!  the CRC-32 of all that came before, in 32 bits
//! ```
//!
//! The entries are the walks' own, so a guess stays marked as one, and a result that depends on the
//! path is never a proof. The trail tells whether the game is still the one that they are true of.
//! The rest decides only the order of the work.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    ops::Range,
    sync::Arc,
};

use plybound::{
    Player,
    sharing::{Keying, Pass, fingerprint},
};

use super::{
    Team,
    chart::{self, ByHash},
    explorer::Explorer,
    refusal::{CheckpointError, VERSION},
    table::WORK_LEVELS,
    trail::{Searched, Trail},
};
use crate::room;

const MAGIC: &str = "plybound-checkpoint ";
/// The cheapest entries are left out of a file that would be larger than this, than an eighth of the
/// table and than it was. They are most of a table, and little of its worth.
const AMPLE_BYTES: usize = 32 << 20;
const CHECKSUM_BYTES: u64 = 4;
/// The positions two plies from the root whose entries are pinned, beside all those one ply from it.
const MOST_PINNED: usize = 8192;

/// A team's dealings with its checkpoint.
#[doc(hidden)]
pub struct Archive {
    team: Arc<Team>,
    subject: Vec<(&'static str, String)>,
    game: Box<dyn Explorer>,
    /// The file that was restored. Each save takes over what the table has had no room for.
    earlier: Option<Entries>,
    searched: Searched,
}

struct Entries {
    file: File,
    bytes: Range<u64>,
    checksum: u32,
}

impl Archive {
    /// The memory that saving or restoring may take beside the team's.
    pub const BYTES: usize = chart::BYTES;

    /// For a `team` that has yet to start on the root of `game`. The `subject` names all else that
    /// the entries' meaning depends on, in one-line values.
    pub fn new(
        team: Arc<Team>,
        subject: Vec<(&'static str, String)>,
        mut game: Box<dyn Explorer>,
    ) -> Self {
        // With these, a search that has finished can say so again in any memory.
        team.table.pin(&near_the_root(&mut *game, team.bits.keying));
        Self { team, subject, game, earlier: None, searched: Searched::default() }
    }

    /// Writes what the team has found and where it stands, while the helpers go on.
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn save(&mut self, out: &mut dyn Write) -> io::Result<()> {
        // Another program may have written over that file, and the table's work must still be saved.
        let width = self.team.table.width;
        self.earlier.take_if(|earlier| earlier.read(width, &mut |_| Ok(())).is_err());
        let mut out = BufWriter::with_capacity(1 << 16, Summed(out, crc32fast::Hasher::new()));
        writeln!(out, "{MAGIC}{VERSION}")?;
        self.subject.iter().try_for_each(|(name, value)| writeln!(out, "{name}: {value}"))?;
        writeln!(out)?;

        let state = self.team.lock();
        let bookmarks =
            Vec::from_iter(state.bookmarks.iter().flat_map(|(&root, pass)| [root, pass.0]));
        let mut unfinished = Vec::from_iter(state.all_unfinished());
        let has_entries = state.entries > 0;
        drop(state);
        unfinished.sort_unstable();
        let mut trail = Trail::default();
        if has_entries {
            room::check([Self::BYTES])?;
            trail = Trail::of(&self.searched.chart(&self.team, &unfinished, &mut *self.game));
        }
        let mut put =
            |words: &[u64]| words.iter().try_for_each(|it| out.write_all(&it.to_le_bytes()));
        put(&[self.team.bits.key.into(), self.team.bits.payload.into()])?;
        put(&[bookmarks.len() as u64])?;
        put(&bookmarks)?;
        put(&[unfinished.len() as u64])?;
        put(&unfinished)?;
        put(&[trail.digest, trail.marks.len() as u64])?;
        put(&trail.marks)?;
        let lessons = self.team.lessons.words();
        put(&[lessons.len() as u64])?;
        put(&lessons)?;

        let mut room = self.room_by_worth()?;
        self.each_entry(&mut |entry, worth| {
            let Some(left) = room[worth].checked_sub(size_of_val(entry)) else { return Ok(()) };
            room[worth] = left;
            put(entry)
        })?;
        let Summed(out, sum) = out.into_inner().map_err(io::IntoInnerError::into_error)?;
        out.write_all(&sum.finalize().to_le_bytes())
    }

    /// Takes up what a team of any size and memory has [saved](Self::save) on the same subject, and
    /// tests it against the game.
    ///
    /// # Errors
    /// If the file is anything else. The team must then not be used.
    pub fn restore(&mut self, file: File) -> Result<(), CheckpointError> {
        let team = &*self.team;
        let mut reader = BufReader::with_capacity(1 << 16, &file);
        let (version, body, checksum) = check_whole(&mut reader)?;
        reader.rewind()?;
        let mut reader = reader.take(body);
        self.read_subject(&mut reader)?;
        if read_array(&mut reader)? != [team.bits.key, team.bits.payload].map(u64::from) {
            return Err(CheckpointError::Damaged);
        }
        let bookmarks = match version {
            1 => match read_array(&mut reader)? {
                [1, root, pass] => vec![root, pass],
                _ => Vec::new(),
            },
            _ => read_list(&mut reader)?,
        };
        let (mut unfinished, mut trail) = (read_list(&mut reader)?, Trail::default());
        if version > 1 {
            [trail.digest] = read_array(&mut reader)?;
            trail.marks = read_list(&mut reader)?;
        }
        if version > 2 {
            team.lessons.restore(&read_list(&mut reader)?);
        }
        let entries = Entries { bytes: body - reader.limit()..body, checksum, file };
        let count = entries.len().div_ceil(size_of::<u64>() * team.table.width) as u64;
        team.table.make_room(count);
        entries.read(team.table.width, &mut |entry| {
            team.table.restore(entry);
            Ok(())
        })?;

        if count > 0 {
            unfinished.sort_unstable();
            self.searched = self.test(&entries, &trail, &unfinished)?;
            let mut key = Vec::new();
            let mover = self.game.table_key(self.team.bits.keying, &mut key);
            unfinished.push(fingerprint(&key, mover));
        }
        let mut state = self.team.lock();
        state.bookmarks =
            bookmarks.as_chunks().0.iter().map(|&[root, pass]| (root, Pass(pass))).collect();
        (state.unfinished, state.entries) = (Arc::new(unfinished.into_iter().collect()), count);
        self.earlier = Some(entries);
        Ok(())
    }

    fn read_subject(&self, file: &mut impl BufRead) -> Result<(), CheckpointError> {
        read_line(file)?;
        for (name, wanted) in &self.subject {
            let line = read_line(file)?;
            let found = line.strip_prefix(name).and_then(|rest| rest.strip_prefix(": "));
            if found != Some(wanted) {
                let (name, found) = ((*name).into(), found.unwrap_or(&line).into());
                return Err(CheckpointError::Foreign { name, found, wanted: wanted.clone() });
            }
        }
        read_line(file)?.is_empty().then_some(()).ok_or(CheckpointError::Damaged)
    }

    /// The game must say what it said along the trail, if there is one, and bear the entries out.
    fn test(
        &mut self,
        entries: &Entries,
        trail: &Trail,
        unfinished: &[u64],
    ) -> Result<Searched, CheckpointError> {
        room::check([Self::BYTES])?;
        let (team, game, has_trail) = (&*self.team, &mut *self.game, !trail.marks.is_empty());
        let chart = match has_trail {
            true => trail.follow(team, game),
            false => self.searched.chart(team, unfinished, game),
        };
        if has_trail && chart.digest != trail.digest {
            return Err(CheckpointError::Stale);
        }
        // From the file, since a small table has dropped some that the next save will pass on.
        let mut payloads = ByHash::from_iter(chart.spots.iter().map(|spot| (spot.entry, 0)));
        entries.read(team.table.width, &mut |entry| {
            if let Some(payload) = payloads.get_mut(&team.table.hash_of(entry)) {
                *payload = team.table.payload_of(entry);
            }
            Ok(())
        })?;
        chart.agrees_with(&payloads).then(|| Searched::of(&chart)).ok_or(CheckpointError::Stale)
    }

    /// Hands `each` the entries of the table, and those of the earlier file that it lacks, with their worth.
    fn each_entry(&self, each: &mut dyn FnMut(&[u64], usize) -> io::Result<()>) -> io::Result<()> {
        let table = &self.team.table;
        table.scan(&mut *each)?;
        let Some(earlier) = &self.earlier else { return Ok(()) };
        earlier.read(table.width, &mut |entry| match table.supersedes(entry) {
            true => Ok(()),
            false => each(entry, table.work_of(entry)),
        })
    }

    /// The bytes that the entries of each worth may take.
    fn room_by_worth(&self) -> io::Result<[usize; WORK_LEVELS]> {
        let earlier = self.earlier.as_ref().map_or(0, Entries::len);
        let mut room = AMPLE_BYTES.max(self.team.bytes() / 8).max(earlier);
        let entry_bytes = (size_of::<u64>() * self.team.table.width) as u64;
        if self.team.lock().entries.saturating_mul(entry_bytes) <= room as u64 {
            return Ok([usize::MAX; WORK_LEVELS]);
        }
        let mut bytes = [0; WORK_LEVELS];
        self.each_entry(&mut |entry, worth| {
            bytes[worth] += size_of_val(entry);
            Ok(())
        })?;
        for bytes in bytes.iter_mut().rev() {
            // A level that fits may also have what the helpers add to it meanwhile.
            (*bytes, room) = (room, room.saturating_sub(*bytes));
        }
        Ok(bytes)
    }
}

impl Entries {
    fn len(&self) -> usize {
        usize::try_from(self.bytes.end - self.bytes.start).unwrap_or(usize::MAX)
    }

    /// Hands `each` the entries of so many words. It fails at the end if the file has been altered.
    fn read(&self, width: usize, each: &mut dyn FnMut(&[u64]) -> io::Result<()>) -> io::Result<()> {
        let (mut file, mut sum) = (&self.file, Summed(io::sink(), crc32fast::Hasher::new()));
        file.rewind()?;
        io::copy(&mut file.take(self.bytes.start), &mut sum)?;
        let (mut left, mut words) = (self.len() / size_of::<u64>() / width, Vec::new());
        while left > 0 {
            let count = left.min(1024);
            words.resize(count * width, 0);
            file.read_exact(bytemuck::cast_slice_mut(&mut words))?;
            sum.write_all(bytemuck::cast_slice(&words))?;
            words.iter_mut().for_each(|word| *word = u64::from_le(*word));
            words.chunks_exact(width).try_for_each(&mut *each)?;
            left -= count;
        }
        let is_intact = sum.1.finalize() == self.checksum;
        is_intact.then_some(()).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}

/// The keys and movers of the entries of the root and of what follows it within two plies.
fn near_the_root(game: &mut dyn Explorer, keying: Keying) -> Vec<(Vec<u64>, Player)> {
    let here = |game: &dyn Explorer| {
        let mut key = Vec::new();
        let mover = game.table_key(keying, &mut key);
        (key, mover)
    };
    let (mut near, mut further) = (vec![here(game)], Vec::new());
    for mv in game.list_moves() {
        game.play(mv);
        near.push(here(game));
        let replies = if further.len() < MOST_PINNED { game.list_moves() } else { 0..0 };
        for reply in replies {
            game.play(reply);
            further.push(here(game));
            game.undo();
        }
        game.undo();
    }
    game.reset();
    [near, further].concat()
}

/// Checks the version and the checksum. Returns the version, the length of what is summed, and the sum.
fn check_whole(file: &mut (impl BufRead + Seek)) -> Result<(u32, u64, u32), CheckpointError> {
    file.rewind()?;
    let first_line = read_line(&mut file.take(64))?;
    let version = first_line.strip_prefix(MAGIC).ok_or(CheckpointError::NotACheckpoint)?;
    let version = match version.parse() {
        Ok(version @ 1..=VERSION) => version,
        Ok(_) => return Err(CheckpointError::Version(version.into())),
        Err(_) => return Err(CheckpointError::Damaged),
    };
    let body = file.seek(SeekFrom::End(0))?.saturating_sub(CHECKSUM_BYTES);
    file.rewind()?;
    let (mut summed, mut stated) = (Summed(io::sink(), crc32fast::Hasher::new()), [0; 4]);
    io::copy(&mut file.take(body), &mut summed)?;
    file.read_exact(&mut stated)?;
    let sum = summed.1.finalize();
    (sum.to_le_bytes() == stated).then_some((version, body, sum)).ok_or(CheckpointError::Damaged)
}

fn read_line(file: &mut impl BufRead) -> io::Result<String> {
    let mut line = Vec::new();
    file.read_until(b'\n', &mut line)?;
    Ok(String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line)).into())
}

fn read_array<const N: usize>(file: &mut impl Read) -> io::Result<[u64; N]> {
    let mut words = [[0; 8]; N];
    file.read_exact(words.as_flattened_mut())?;
    Ok(words.map(u64::from_le_bytes))
}

/// A count, and that many words.
fn read_list(file: &mut impl Read) -> io::Result<Vec<u64>> {
    let [count] = read_array(file)?;
    (0..count).map(|_| read_array(file).map(|[word]| word)).collect()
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
