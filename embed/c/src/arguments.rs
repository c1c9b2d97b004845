//! Checks on what C passes in.

use plybound::Limits;

use crate::{callbacks::Key, types::*};

/// No struct will ever be this large, so such a `size` was never set.
const LARGEST_STRUCT: usize = 1024;

pub fn usable<T>(pointer: *const T) -> Result<(), Code> {
    require(!pointer.is_null(), PLYBOUND_ERROR_NULL)?;
    require(pointer.is_aligned(), PLYBOUND_ERROR_MISALIGNED)
}

pub fn require(condition: bool, error: Code) -> Result<(), Code> {
    if condition { Ok(()) } else { Err(error) }
}

/// The bytes by which the caller's struct is longer than ours.
///
/// # Safety
/// `T` starts with its size, and a pointer that is aligned and not null points to that many bytes.
unsafe fn excess<T>(pointer: *const T) -> Result<usize, Code> {
    usable(pointer)?;
    // SAFETY: by the contract.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    require((size_of::<T>()..=LARGEST_STRUCT).contains(&size), PLYBOUND_ERROR_STRUCT_SIZE)?;
    Ok(size - size_of::<T>())
}

/// Borrows a struct, provided that it uses nothing from a later version.
///
/// # Safety
/// As [`excess`], and the struct outlives `'a` unchanged.
pub unsafe fn input<'a, T>(pointer: *const T) -> Result<&'a T, Code> {
    // SAFETY: by the contract.
    unsafe {
        let length = excess(pointer)?;
        let later_fields = core::slice::from_raw_parts(pointer.add(1).cast::<u8>(), length);
        require(later_fields.iter().all(|&byte| byte == 0), PLYBOUND_ERROR_STRUCT_SIZE)?;
        Ok(&*pointer)
    }
}

/// Fills in the caller's findings, with zero in any field from a later version.
///
/// # Safety
/// As [`excess`].
pub unsafe fn output(pointer: *mut Findings, findings: Findings) -> Result<(), Code> {
    // SAFETY: by the contract.
    unsafe {
        let length = excess(pointer)?;
        pointer.add(1).cast::<u8>().write_bytes(0, length);
        pointer.write(Findings { size: (*pointer).size, ..findings });
    }
    Ok(())
}

impl Rules {
    pub(crate) fn check(&self) -> Result<(), Code> {
        let Self {
            mover: Some(_),
            moves: Some(_),
            play: Some(_),
            outcome: Some(_),
            key: Some(_),
            ..
        } = self
        else {
            return Err(PLYBOUND_ERROR_NULL);
        };
        let in_range = self.flags & !(PLYBOUND_HASHED | PLYBOUND_ENDLESS) == 0
            && self.position_bytes > 0
            && (self.undo.is_some() || self.undo_bytes == 0)
            && (1..=<Key as plybound::Key>::BITS).contains(&self.key_bits)
            && (1..=Limits::MAX_PLIES.into()).contains(&self.max_plies)
            && (1..=u16::MAX.into()).contains(&self.max_moves)
            && (self.stacked_moves == 0 || self.stacked_moves >= self.max_moves);
        require(in_range, PLYBOUND_ERROR_RANGE)
    }

    pub(crate) fn limits(&self) -> Limits {
        let (plies, moves) = (self.max_plies as u16, self.max_moves as u16);
        let limits = match self.flags & PLYBOUND_ENDLESS {
            0 => Limits::new(plies, moves),
            _ => Limits::endless(plies, moves),
        };
        if self.stacked_moves == 0 { limits } else { limits.with_stacked_moves(self.stacked_moves) }
    }
}
