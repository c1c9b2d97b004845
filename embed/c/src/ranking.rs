//! An engine's best few moves, kept in a struct of the caller's.

use plybound::{RankedMove, Ranking};

use crate::{
    arguments::{require, usable},
    callbacks::Move,
    types::*,
};

/// The most moves in a ranking.
pub const PLYBOUND_MOST_RANKED: usize = 16;

/// The best few moves of one search. Its contents are private, and it must not move while you use it.
#[repr(C)]
pub struct RankingRoom {
    words: [u64; 64],
}

pub(crate) struct Contents {
    /// Its own address, which tells a ranking from stray or moved bytes.
    address: usize,
    ranking: Ranking<Move, List>,
}

const _: () = assert!(size_of::<Contents>() <= size_of::<RankingRoom>());

pub(crate) struct List([Option<RankedMove<Move>>; PLYBOUND_MOST_RANKED], usize);

impl AsRef<[Option<RankedMove<Move>>]> for List {
    fn as_ref(&self) -> &[Option<RankedMove<Move>>] {
        self.0.get(..self.1).unwrap_or_default()
    }
}

impl AsMut<[Option<RankedMove<Move>>]> for List {
    fn as_mut(&mut self) -> &mut [Option<RankedMove<Move>>] {
        self.0.get_mut(..self.1).unwrap_or_default()
    }
}

/// # Safety
/// A pointer that is aligned and not null is to a whole struct.
pub(crate) unsafe fn init(room: *mut RankingRoom, count: usize) -> Result<(), Code> {
    usable(room)?;
    require((1..=PLYBOUND_MOST_RANKED).contains(&count), PLYBOUND_ERROR_RANGE)?;
    let ranking = Ranking::new(List([None; _], count));
    // SAFETY: by the contract, and the contents fit.
    unsafe { room.cast::<Contents>().write(Contents { address: room.addr(), ranking }) };
    Ok(())
}

/// # Safety
/// As [`init`].
pub(crate) unsafe fn of(room: *const RankingRoom) -> Result<*mut Ranking<Move, List>, Code> {
    usable(room)?;
    let contents = room.cast::<Contents>().cast_mut();
    // SAFETY: by the contract, and only `init` writes a ranking's own address.
    unsafe {
        require((*contents).address == room.addr(), PLYBOUND_ERROR_NOT_A_SEARCH)?;
        Ok(&raw mut (*contents).ranking)
    }
}
