//! A search's best few moves, kept in a struct of the caller's.

#[cfg(feature = "monte_carlo")]
use plybound::SampledMove;
use plybound::{RankedMove, Ranking};

use crate::{
    arguments::{require, usable},
    handle::Handle,
    types::*,
    values::Move,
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
    #[cfg(feature = "monte_carlo")]
    count: usize,
    moves: Moves,
}

enum Moves {
    Searched(Ranking<Move, List>),
    #[cfg(feature = "monte_carlo")]
    Sampled([Option<SampledMove<Move>>; PLYBOUND_MOST_RANKED]),
}

impl Contents {
    /// Steps `search`, and takes in its best moves.
    pub(crate) fn follow(&mut self, search: &Handle, visits: u32) -> Result<Code, Code> {
        #[cfg(feature = "monte_carlo")]
        if search.with(|search| search.as_sampler().is_some())? {
            let status = search.step(visits)?;
            self.moves = Moves::Sampled([None; _]);
            if let Moves::Sampled(list) = &mut self.moves {
                let list = list.get_mut(..self.count).unwrap_or_default();
                search.with(|search| search.as_sampler().map(|sampler| sampler.rank(list)))?;
            }
            return Ok(status);
        }
        match &mut self.moves {
            Moves::Searched(ranking) => {
                search.with_engine(|engine| engine.step(visits))?;
                search.with_engine(|engine| ranking.follow(engine))?;
                search.step(0)
            }
            #[cfg(feature = "monte_carlo")]
            Moves::Sampled(_) => Err(PLYBOUND_ERROR_RANGE),
        }
    }

    pub(crate) fn findings(&self, place: usize) -> Option<Findings> {
        match &self.moves {
            Moves::Searched(ranking) => ranking.moves().nth(place).map(Findings::from),
            #[cfg(feature = "monte_carlo")]
            Moves::Sampled(list) => list.get(place)?.map(Findings::from),
        }
    }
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
    let contents = Contents {
        address: room.addr(),
        #[cfg(feature = "monte_carlo")]
        count,
        moves: Moves::Searched(Ranking::new(List([None; _], count))),
    };
    // SAFETY: by the contract, and the contents fit.
    unsafe { room.cast::<Contents>().write(contents) };
    Ok(())
}

/// # Safety
/// As [`init`].
pub(crate) unsafe fn of(room: *const RankingRoom) -> Result<*mut Contents, Code> {
    usable(room)?;
    let contents = room.cast::<Contents>().cast_mut();
    // SAFETY: by the contract, and only `init` writes a ranking's own address.
    let address = unsafe { (*contents).address };
    require(address == room.addr(), PLYBOUND_ERROR_NOT_A_SEARCH).map(|()| contents)
}
