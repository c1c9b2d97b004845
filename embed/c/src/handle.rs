//! Calls on a search that has been started, one at a time.

use core::ffi::c_void;

use crate::{
    arguments::{self, outside, require, usable},
    board::Board,
    findings::code,
    memory::Memory,
    searches::{AnySearch, CEngine},
    types::*,
    values::Move,
};

/// A search. It lives in your buffer, which must not move or be written to while you use it.
pub struct Handle {
    /// Its own address, which tells a search from stray or moved bytes.
    pub(crate) address: usize,
    pub(crate) search: *mut dyn AnySearch,
    pub(crate) board: Board,
    pub(crate) memory: Memory,
}

impl Handle {
    /// The handle at a pointer from C, unless a call on it is under way.
    ///
    /// # Safety
    /// A pointer that is aligned and not null is into a buffer that no other thread is changing.
    pub(crate) unsafe fn of(pointer: *const Self) -> Result<&'static Self, Code> {
        usable(pointer)?;
        // SAFETY: by the contract, and only `lay_out` writes a handle's own address.
        let handle = unsafe {
            require((*pointer).address == pointer.addr(), PLYBOUND_ERROR_NOT_A_SEARCH)?;
            &*pointer
        };
        require(!handle.board.is_busy.get(), PLYBOUND_ERROR_BUSY).map(|()| handle)
    }

    fn check_game(&self) -> Result<(), Code> {
        require(!self.board.is_faulty.get(), PLYBOUND_ERROR_FAULTY_GAME)
    }

    /// Runs `action`, which may call the game, unless that has shown a fault before or meanwhile.
    pub(crate) fn with<T>(&self, action: impl FnOnce(&mut dyn AnySearch) -> T) -> Result<T, Code> {
        self.check_game()?;
        // SAFETY: while it is busy, `of` gives no one else the handle.
        let result = self.board.while_busy(|| action(unsafe { &mut *self.search }));
        self.check_game().map(|()| result)
    }

    pub(crate) fn step(&self, visits: u32) -> Result<Code, Code> {
        let code = self.with(|search| code(search.step(visits)))?;
        self.board.is_faulty.set(code == PLYBOUND_ERROR_FAULTY_GAME);
        Ok(code)
    }

    /// Changes nothing in the buffer, since C lends the search as `const`.
    pub(crate) fn findings(&self) -> Result<Findings, Code> {
        // SAFETY: no other call is under way, and a report lets no callback in.
        self.check_game().map(|()| unsafe { (*self.search).findings() })
    }

    pub(crate) fn variation(&self, each: &mut dyn FnMut(Move)) -> Result<(), Code> {
        self.with(|search| {
            let mut is_empty = true;
            let mut in_line = |mv| {
                is_empty = false;
                each(mv);
            };
            #[cfg(feature = "monte_carlo")]
            if let Some(sampler) = search.as_sampler() {
                sampler.variation(&mut in_line);
            }
            if let Some(engine) = search.as_engine() {
                engine.variation(|_, mv| in_line(mv));
            }
            // There may be a best move even where there is no line to begin with it.
            let Findings { has_move, best_move, .. } = search.findings();
            if is_empty && has_move {
                each(best_move.into());
            }
        })
    }

    pub(crate) fn with_engine<T>(&self, action: impl FnOnce(&mut CEngine) -> T) -> Result<T, Code> {
        self.with(|search| search.as_engine().map(action))?.ok_or(PLYBOUND_ERROR_RANGE)
    }

    /// # Safety
    /// As [`crate::plybound_position`].
    pub(crate) unsafe fn copy_root(&self, copy: *mut u8) -> Result<(), Code> {
        let bytes = self.board.rules.position_bytes;
        outside(copy, bytes, self.address, self.memory.end())?;
        // SAFETY: by the contract, and the two do not overlap.
        let write =
            || unsafe { copy.copy_from_nonoverlapping(self.board.position, bytes as usize) };
        #[cfg(feature = "monte_carlo")]
        if let Some(done) =
            self.with(|search| search.as_sampler().map(|it| it.with_root(&write)))?
        {
            return done;
        }
        self.with_engine(|engine| engine.with_root(|_| write()))
    }

    /// # Safety
    /// As [`crate::plybound_next_view`].
    #[cfg(feature = "tabletop")]
    pub(crate) unsafe fn next_view(&self, view: *const u8) -> Result<(), Code> {
        outside(view, self.board.rules.position_bytes, self.address, self.memory.end())?;
        // SAFETY: by the contract, and the view lies apart from the board's.
        let start =
            |search: &mut dyn AnySearch| unsafe { Some(search.as_sampler()?.next_view(view)) };
        self.with(start)?.ok_or(PLYBOUND_ERROR_RANGE)?
    }

    pub(crate) fn restart(&self, options: &Options) -> Result<(), Code> {
        self.with(|search| search.restart(&self.board.rules, options))?
    }

    pub(crate) fn play(&self, mv: Move) -> Result<(), Code> {
        let code = self.with(|search| search.play(mv))?;
        require(code == PLYBOUND_OK, code)?;
        self.board.push_played(mv.into());
        Ok(())
    }

    pub(crate) fn undo(&self) -> Result<(), Code> {
        self.check_game()?;
        let mv = self.board.pop_played().ok_or(PLYBOUND_ERROR_NOTHING_TO_UNDO)?;
        self.with(|search| search.undo(mv.into()))
    }

    /// # Safety
    /// As [`crate::plybound_reset`].
    pub(crate) unsafe fn reset(
        &'static self,
        position: *const c_void,
        options: *const Options,
    ) -> Result<(), Code> {
        let (position, bytes) = (position.cast::<u8>(), self.board.rules.position_bytes);
        if position != self.board.position {
            outside(position, bytes, self.address, self.memory.end())?;
        }
        // SAFETY: by the contract, and no other call is under way.
        unsafe {
            (*self.search).reset(&self.board, &self.memory, position, &arguments::options(options)?)
        }
    }
}
