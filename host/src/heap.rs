//! Search memory from the operating system.

use std::{borrow::BorrowMut, fmt, io, sync::Arc};

use memmap2::MmapMut;
use plybound::{Game, Limits, Needs, Slices, Slot, Storage, sharing::SharedTable};

/// The most that raised limits take where only the table's size is set.
const ROOM_BESIDE_A_TABLE: usize = 1 << 20;
/// The plies after which a playout of a game with no known end is given up.
const LONG_PLAYOUT: u16 = 1000;

/// How much memory a search gets, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// For everything: table, frames and move lists.
    Memory(usize),
    /// For the table alone. Gives the same counts as a device with a table of that size.
    Table(usize),
}

impl Size {
    /// The limits by which to size a search of `game`, whose `needs` follow from them. Those that the
    /// game has left at their defaults are raised, as far as a quarter of this memory allows.
    pub fn limits_for(self, game: &impl Game, needs: impl Fn(Limits) -> Needs) -> Limits {
        self.raised(game.limits(), &|| game.move_count(), &needs)
    }

    /// The same for a Monte Carlo search, whose playouts are as long as its frames allow. It gets
    /// enough for a long game if they fit, and at worst they and its list take half of the memory.
    pub fn limits_for_playouts(self, stated: Limits, needs: impl Fn(Limits) -> Needs) -> Limits {
        let (room, most) = match self {
            Self::Memory(bytes) => (bytes / 8, bytes / 2),
            Self::Table(_) => (ROOM_BESIDE_A_TABLE, usize::MAX),
        };
        let is_unknown = stated.is_endless() || stated.plies() == Limits::DEFAULT.plies();
        let mut plies = if is_unknown { LONG_PLAYOUT.max(stated.plies()) } else { stated.plies() };
        let mut moves = stated.moves();
        let bytes = |plies, moves| needs(Limits::new(plies, moves)).bytes;
        while plies > stated.plies() && bytes(plies, moves) > room {
            plies = stated.plies().max(plies / 2);
        }
        while bytes(plies, moves) > most && plies > 1 {
            if moves > 8 { moves /= 2 } else { plies -= plies.div_ceil(8) }
        }
        Limits::new(plies.max(1), moves.max(1))
    }

    fn raised(
        self,
        stated: Limits,
        root_moves: &dyn Fn() -> u32,
        needs: &dyn Fn(Limits) -> Needs,
    ) -> Limits {
        let is_default = |figure: fn(Limits) -> u16| figure(stated) == figure(Limits::DEFAULT);
        let (long, wide) =
            (is_default(Limits::plies) && !stated.is_endless(), is_default(Limits::moves));
        let stacks_all = stated.stacked_moves() == stated.plies() as u32 * stated.moves() as u32;
        if !(stacks_all && (long || wide)) {
            return stated;
        }
        let room = match self {
            Self::Memory(bytes) => bytes / 4,
            Self::Table(_) => ROOM_BESIDE_A_TABLE,
        };
        // Every slot is cleared for every search, so a narrow game does not get all that would fit.
        let width = if wide { root_moves().min(u16::MAX.into()) } else { stated.moves().into() };
        let plies = if long { Limits::MAX_PLIES } else { stated.plies() };
        let slots = u32::from(plies) * width + if wide { u32::from(u16::MAX) } else { 0 };
        let limits = if stated.is_endless() { Limits::endless } else { Limits::new };
        let halved = |times: u32| {
            let plies = (plies >> (times / 2)).max(stated.plies());
            limits(plies, stated.moves())
                .with_stacked_moves((slots >> times).max(stated.stacked_moves()))
        };
        (0..u16::BITS).map(halved).find(|&limits| needs(limits).bytes <= room).unwrap_or(stated)
    }
}

/// Why a search could not have its memory.
#[derive(Debug)]
#[non_exhaustive]
pub enum MemoryError {
    /// The frames and move lists do not fit.
    TooSmall {
        /// The bytes offered.
        given: usize,
        /// The least that would do.
        least: usize,
    },
    /// The operating system refused.
    Unavailable {
        /// The bytes asked for.
        bytes: usize,
        /// Its reason.
        cause: io::Error,
    },
    /// The threads of a [team](crate::team::run) cannot share a table.
    KeysDiffer,
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall { given, least } => write!(
                f,
                "memory too small: the frames and move lists of this position need at least {least} bytes, not {given}"
            ),
            Self::Unavailable { bytes, cause } => {
                write!(f, "memory too large: this machine cannot supply {bytes} bytes ({cause})")
            }
            Self::KeysDiffer => f.write_str(
                "threads cannot share a table: the game's copies give one position different keys",
            ),
        }
    }
}

impl std::error::Error for MemoryError {}

/// Table memory that outlives a search, so that the next need not ask for it again. Pages that no
/// search has touched take no room.
#[derive(Debug, Default)]
pub struct Pages {
    map: Option<MmapMut>,
    shared: Option<Arc<dyn SharedTable + Send>>,
}

impl Pages {
    pub(crate) fn sharing(table: Arc<dyn SharedTable + Send>) -> Self {
        Self { map: None, shared: Some(table) }
    }

    /// Asks now for the memory of a search of up to `bytes`, so that it cannot be refused later.
    ///
    /// # Errors
    /// If the operating system refuses.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), MemoryError> {
        if self.map.as_ref().map_or(0, |map| map.len()) < bytes {
            self.map = None;
            self.map = Some(map_table(bytes)?);
        }
        Ok(())
    }
}

/// Zeroed memory for a table.
pub(crate) fn map_table(bytes: usize) -> Result<MmapMut, MemoryError> {
    return_freed_memory();
    let map =
        MmapMut::map_anon(bytes).map_err(|cause| MemoryError::Unavailable { bytes, cause })?;
    // Table probes are scattered, and large pages spare most of their address lookups.
    // It is only advice, so a refusal does not matter.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// glibc keeps what has been freed, such as the last search's positions, and that would add to a table.
pub(crate) fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[allow(unsafe_code)]
        // SAFETY: this is glibc's signature, and the call takes no pointer.
        unsafe extern "C" {
            safe fn malloc_trim(kept: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

/// A search's [`Storage`], on the heap.
#[derive(Debug)]
pub struct Heap<F, M, P = Pages> {
    pages: P,
    shared: Option<Arc<dyn SharedTable + Send>>,
    table_bytes: usize,
    frames: Vec<F>,
    moves: Vec<Slot<M>>,
}

impl<F: Default, M> Heap<F, M> {
    /// New memory of `size` for a search with these `needs`.
    ///
    /// # Errors
    /// If `size` is too small for the needs or too large for the machine.
    pub fn new(needs: Needs, size: Size) -> Result<Self, MemoryError> {
        Self::within(Pages::default(), needs, size)
    }
}

impl<F: Default, M, P: BorrowMut<Pages>> Heap<F, M, P> {
    /// As [`new`](Heap::new), with the table in `pages`: pass `&mut pages` to use them again.
    ///
    /// # Errors
    /// If `size` is too small for the needs or too large for the machine.
    pub fn within(mut pages: P, needs: Needs, size: Size) -> Result<Self, MemoryError> {
        let (bytes, table_words) = match size {
            Size::Memory(given) => {
                let too_small = MemoryError::TooSmall { given, least: needs.bytes };
                (given, needs.table_words(given).ok_or(too_small)?)
            }
            Size::Table(bytes) => (bytes, needs.words_in_table(bytes)),
        };
        pages.borrow_mut().reserve(bytes)?;
        Ok(Self {
            // Taken, since its entries would mean something else to the pages' next search.
            shared: pages.borrow_mut().shared.take(),
            pages,
            table_bytes: table_words * size_of::<u64>(),
            frames: defaults(needs.frames)?,
            moves: defaults(needs.move_slots(table_words))?,
        })
    }

    /// The bytes of the table, the frames and the move lists together.
    pub fn bytes(&self) -> usize {
        self.table_bytes + size_of_val(&*self.frames) + size_of_val(&*self.moves)
    }
}

fn defaults<T: Default>(count: usize) -> Result<Vec<T>, MemoryError> {
    let (mut items, bytes) = (Vec::new(), count.saturating_mul(size_of::<T>()));
    let refused = |_| MemoryError::Unavailable { bytes, cause: io::ErrorKind::OutOfMemory.into() };
    items.try_reserve_exact(count).map_err(refused)?;
    items.resize_with(count, T::default);
    Ok(items)
}

impl<F, M, P: BorrowMut<Pages>> Storage<F, M> for Heap<F, M, P> {
    #[inline]
    fn slices(&mut self) -> Slices<'_, F, M> {
        let table = match &mut self.pages.borrow_mut().map {
            Some(map) => bytemuck::cast_slice_mut(&mut map[..self.table_bytes]),
            None => &mut [],
        };
        Slices::new(table, &mut self.frames, &mut self.moves)
            .sharing(self.shared.as_deref().map(|table| table as _))
    }
}
