//! Builds a directory of tables: threads take the slices in order, and the caller's thread writes them.

use std::{
    collections::BTreeMap,
    fmt,
    fs::{self, File},
    io, iter,
    mem::take,
    num::NonZeroUsize,
    path::Path,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use plybound::endgame::{Numbered, format::NAME_BYTES};

use super::{
    TablesError,
    directory::{read_list, read_table, remove_tables, write_list},
    draft::{self, Draft},
    freshness::{Effort, Files},
    names::{slices, table_path},
    slice::Slices,
};
use crate::{
    files::Lock,
    retrograde::{Edge, Propagation},
    room,
};

/// The longest wait between two calls of the watcher.
const TICK: Duration = Duration::from_millis(100);

/// How far a build has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildProgress {
    /// The indices of all the tables together, gaps in the numbering included.
    pub total: u64,
    /// Those that are on disk.
    pub done: u64,
    /// Those that an earlier run had left there.
    pub skipped: u64,
    /// For each number of pieces from 0, the positions in its table, once that is whole.
    pub positions: Vec<u64>,
    /// The size of the tables that are whole.
    pub bytes: u64,
    /// Whether tables that were built under other rules have been removed.
    pub replaces_stale: bool,
}

/// Builds the endgame tables of any [`Numbered`] game.
///
/// It needs a byte of memory for each index, and about eight more for those of the slices in hand.
///
/// ```
/// use plybound::{Notation, Score, endgame::Probe, games::checkers::Checkers};
/// use plybound_host::{TableBuilder, Tables};
///
/// let directory = tempfile::tempdir()?;
/// TableBuilder::new(2).build::<Checkers>(&directory)?;
///
/// let tables = Tables::open(&directory)?;
/// assert_eq!(tables.probe(&Checkers::parse("B:WK32:BK1")?), Some(Score::DRAW));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TableBuilder<'a> {
    pieces: u8,
    threads: NonZeroUsize,
    watcher: Box<dyn FnMut(&BuildProgress) -> bool + 'a>,
    progress: BuildProgress,
}

impl<'a> TableBuilder<'a> {
    /// A builder of the tables of up to this many pieces.
    pub fn new(pieces: u8) -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { pieces, threads, watcher: Box::new(|_| true), progress: BuildProgress::default() }
    }

    /// Uses this many threads; the default is one for each core. The files are the same.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Shows `keep_going` the progress after each slice, and at least ten times a second. If it
    /// returns false, the build ends with [`TablesError::Interrupted`].
    #[must_use]
    pub fn watch(self, keep_going: impl FnMut(&BuildProgress) -> bool + 'a) -> Self {
        Self { watcher: Box::new(keep_going), ..self }
    }

    /// Builds what `directory` lacks, and makes the directory if need be. Whole tables are skipped,
    /// and so are the slices that a build finished before it was interrupted or killed. If what is
    /// there was built under other rules, all of it is removed first.
    ///
    /// # Errors
    /// If a file cannot be written, a table that is there is damaged or foreign, the numbering is
    /// faulty or past a limit, or the watcher says stop.
    pub fn build<G: Numbered>(
        mut self,
        directory: impl AsRef<Path>,
    ) -> Result<BuildProgress, TablesError> {
        let directory = directory.as_ref();
        self.progress.total = count_indices::<G>(self.pieces)?;
        let _lock = lock::<G>(directory)?;
        match self.complete::<G>(directory) {
            Err(TablesError::Stale { .. }) => {
                remove_tables::<G>(directory)?;
                let total = self.progress.total;
                self.progress = BuildProgress { total, replaces_stale: true, ..Default::default() };
                self.complete::<G>(directory)?;
            }
            completed => completed?,
        }
        Ok(self.progress)
    }

    /// Tests whatever it finds before it builds on it.
    fn complete<G: Numbered>(&mut self, directory: &Path) -> Result<(), TablesError> {
        let listed = read_list::<G>(directory).ok();
        let (mut solved, mut has_untested) = (Slices::<G>::new(self.pieces)?, false);
        for pieces in 0..=self.pieces {
            let (wanted, mut positions) = (Vec::from_iter(slices::<G>(pieces)), 0);
            if !wanted.is_empty() {
                if table_path::<G>(directory, pieces).exists() {
                    self.skip(&wanted);
                    has_untested = true;
                } else {
                    let (draft, kept) = Draft::open::<G>(directory, pieces)?;
                    let (skipped, wanted) = wanted.split_at(kept.listings.len());
                    self.skip(skipped);
                    solved.stored[usize::from(pieces)] = Some(kept);
                    if take(&mut has_untested) || !skipped.is_empty() {
                        Files(&solved.stored).test::<G>(Effort::BUILDING)?;
                    }
                    self.build_table(draft, pieces, wanted, &mut solved)?;
                }
                let stored = read_table::<G>(directory, pieces)?;
                positions = stored.listings.iter().map(|slice| u64::from(slice.positions)).sum();
                self.progress.bytes += (*stored.bytes).as_ref().len() as u64;
                solved.stored[usize::from(pieces)] = Some(stored);
            }
            self.progress.positions.push(positions);
            if listed < Some(pieces) && !has_untested {
                write_list::<G>(directory, pieces)?;
            }
        }

        // Larger tables than were asked for will be opened along with these.
        for pieces in (0..=listed.unwrap_or(0)).skip(solved.stored.len()) {
            let has_table = slices::<G>(pieces).next().is_some();
            match has_table.then(|| read_table::<G>(directory, pieces)).transpose() {
                Ok(stored) => solved.stored.push(stored),
                Err(stale @ TablesError::Stale { .. }) => return Err(stale),
                Err(_) => break,
            }
            has_untested = true;
        }
        if has_untested {
            Files(&solved.stored).test::<G>(Effort::BUILDING)?;
            if listed < Some(self.pieces) {
                write_list::<G>(directory, self.pieces)?;
            }
        }
        Ok(())
    }

    fn skip(&mut self, slices: &[(u32, u32)]) {
        let indices: u64 = slices.iter().map(|&(_, len)| u64::from(len)).sum();
        self.progress.done += indices;
        self.progress.skipped += indices;
    }

    fn build_table<G: Numbered>(
        &mut self,
        mut draft: Draft,
        pieces: u8,
        wanted: &[(u32, u32)],
        solved: &mut Slices<G>,
    ) -> Result<(), TablesError> {
        let threads = self.threads.get().min(wanted.len());
        check_room(wanted, threads)?;
        let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
        thread::scope(|scope| {
            let (solved, next) = (&*solved, &next);
            for sender in vec![sender; threads] {
                let work = move || {
                    while let Some(&(slice, len)) = wanted.get(next.fetch_add(1, Relaxed))
                        && let Some(record) = record(solved, pieces, slice, len)
                        && sender.send((slice, record)).is_ok()
                    {}
                };
                if let Err(cause) = thread::Builder::new().spawn_scoped(scope, work) {
                    solved.stop(TablesError::TooLarge(format!("no more threads: {cause}")));
                }
            }
            if let Err(error) = self.write_in_order(wanted, &receiver, &mut draft) {
                solved.stop(error);
            }
        });
        solved.stored[usize::from(pieces)] = None;
        match solved.error.take() {
            Some(error) => Err(error),
            None => draft.publish(),
        }
    }

    fn write_in_order(
        &mut self,
        wanted: &[(u32, u32)],
        records: &mpsc::Receiver<(u32, Vec<u8>)>,
        draft: &mut Draft,
    ) -> Result<(), TablesError> {
        let mut early = BTreeMap::new();
        for &(slice, len) in wanted {
            loop {
                if !(self.watcher)(&self.progress) {
                    return Err(TablesError::Interrupted);
                } else if let Some(record) = early.remove(&slice) {
                    break draft.append(Vec::as_slice(&record))?;
                }
                match records.recv_timeout(TICK) {
                    Ok(record) => early.extend([record]),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Err(TablesError::Interrupted),
                }
            }
            self.progress.done += u64::from(len);
        }
        Ok(())
    }
}

impl fmt::Debug for TableBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TableBuilder");
        fields.field("pieces", &self.pieces).field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Solves a slice and packs it. `None` once the build has stopped.
fn record<G: Numbered>(solved: &Slices<G>, pieces: u8, slice: u32, len: u32) -> Option<Vec<u8>> {
    let finished = solved.get(pieces, slice)?;
    let Some(entries) = finished.values.encode(finished.turns_alternate) else {
        solved.stop(TablesError::TooLarge(format!("slice {slice} takes more than 4 GiB")));
        return None;
    };
    Some(draft::record(slice, len, finished.positions, &entries))
}

/// The large lists fail softly, but a thread that starts or a small list that grows would abort.
fn check_room(wanted: &[(u32, u32)], threads: usize) -> Result<(), TablesError> {
    let mut lens = Vec::from_iter(wanted.iter().map(|&(_, len)| len as usize));
    lens.sort_unstable();
    let in_hand = lens.iter().rev().take(threads);
    let in_hand = in_hand.map(|len| len.saturating_mul(Propagation::BYTES_PER_POSITION));
    let finished = lens.iter().fold(0, |sum: usize, &len| sum.saturating_add(len));
    let sizes = in_hand.chain(iter::repeat_n(room::THREAD_BYTES, threads)).chain([finished]);
    room::check(sizes.clone()).map_err(|_| {
        let mib = sizes.map(|size| size as u64).sum::<u64>().div_ceil(1 << 20);
        let each = if threads == 1 { "one thread".into() } else { format!("{threads} threads") };
        TablesError::TooLarge(format!("this machine has no memory for {mib} MiB more, on {each}"))
    })
}

/// Refuses at once what cannot be built.
fn count_indices<G: Numbered>(pieces: u8) -> Result<u64, TablesError> {
    let (name, most) = (G::TABLE_NAME, G::MAX_PIECES);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if !(1..=NAME_BYTES).contains(&name.len()) || !name.bytes().all(is_plain) {
        let rule = format!("up to {NAME_BYTES} letters, digits, `-` and `_`");
        return Err(TablesError::Numbering(format!("the name {name:?} is not {rule}")));
    } else if pieces > most {
        return Err(TablesError::TooLarge(format!("{name} has tables of up to {most} pieces")));
    }
    (0..=pieces).flat_map(slices::<G>).try_fold(0, |total, (slice, len)| {
        let most = Edge::MAX_POSITIONS;
        let too_long = || TablesError::TooLarge(format!("slice {slice} has over {most} indices"));
        (len <= most).then(|| total + u64::from(len)).ok_or_else(too_long)
    })
}

/// Keeps other builds out of the directory until it is dropped.
fn lock<G: Numbered>(directory: &Path) -> Result<Lock, TablesError> {
    fs::create_dir_all(directory).map_err(TablesError::io(directory))?;
    let path = directory.join(format!(".{}.lock", G::TABLE_NAME));
    let file = File::create(&path).map_err(TablesError::io(&path))?;
    let busy = || TablesError::io(directory)(io::Error::other("another build is writing there"));
    Lock::take(file).ok_or_else(busy)
}
