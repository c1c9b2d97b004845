//! Checks on what C passes in, and structs whose size is that of another version.

use core::{mem::offset_of, ptr, slice};

use crate::types::*;

/// No struct will ever be this large, so such a `size` was never set.
const LARGEST_STRUCT: usize = 1024;

/// A struct that grows from version to version.
///
/// # Safety
/// It starts with its size as a `u32` and has no padding, and its default is all zero bytes.
pub unsafe trait Versioned: Default {
    /// Its size in the first release.
    const FIRST_SIZE: usize;
}

// SAFETY: `types` asserts that their fields fill them.
unsafe impl Versioned for Rules {
    const FIRST_SIZE: usize = offset_of!(Self, move_index);
}
#[cfg(feature = "tabletop")]
unsafe impl Versioned for TabletopRules {
    const FIRST_SIZE: usize = size_of::<Self>();
}
unsafe impl Versioned for Options {
    const FIRST_SIZE: usize = offset_of!(Self, reserved);
}
unsafe impl Versioned for Findings {
    const FIRST_SIZE: usize = offset_of!(Self, has_margin);
}

pub fn usable<T>(pointer: *const T) -> Result<(), Code> {
    require(!pointer.is_null(), PLYBOUND_ERROR_NULL)?;
    require(pointer.is_aligned(), PLYBOUND_ERROR_MISALIGNED)
}

pub fn require(condition: bool, error: Code) -> Result<(), Code> {
    if condition { Ok(()) } else { Err(error) }
}

/// The bytes that the caller's struct shares with ours, and those that it has beyond them.
///
/// # Safety
/// A pointer that is aligned and not null points to as many bytes as its `size` says.
unsafe fn extent<T: Versioned>(pointer: *const T) -> Result<(usize, usize), Code> {
    usable(pointer)?;
    // SAFETY: by the contract.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    let shared = size.min(size_of::<T>());
    let ends_within_a_field = !shared.is_multiple_of(align_of::<T>());
    let is_plausible = (T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) && !ends_within_a_field;
    require(is_plausible, PLYBOUND_ERROR_STRUCT_SIZE).map(|()| (shared, size - shared))
}

/// Copies a struct over `ours`, whose other fields stay as they are. It must use nothing from a
/// later version.
///
/// # Safety
/// As [`extent`].
pub unsafe fn input<T: Versioned>(pointer: *const T, ours: &mut T) -> Result<(), Code> {
    // SAFETY: by the contract.
    unsafe {
        let (shared, excess) = extent(pointer)?;
        let later_fields = slice::from_raw_parts(pointer.cast::<u8>().add(shared), excess);
        require(later_fields.iter().all(|&byte| byte == 0), PLYBOUND_ERROR_STRUCT_SIZE)?;
        ptr::copy_nonoverlapping(pointer.cast::<u8>(), ptr::from_mut(ours).cast(), shared);
    }
    Ok(())
}

/// Fills in as much as the caller's findings have, with zero in any field from a later version.
///
/// # Safety
/// As [`extent`].
pub unsafe fn output(pointer: *mut Findings, findings: &Findings) -> Result<(), Code> {
    // SAFETY: by the contract.
    unsafe {
        let (shared, excess) = extent(pointer)?;
        ptr::copy_nonoverlapping(ptr::from_ref(findings).cast::<u8>(), pointer.cast(), shared);
        pointer.cast::<u32>().write((shared + excess) as u32);
        pointer.cast::<u8>().add(shared).write_bytes(0, excess);
    }
    Ok(())
}

/// Reads options, or leaves the defaults for a null pointer.
///
/// # Safety
/// As [`extent`].
pub unsafe fn options(pointer: *const Options) -> Result<Options, Code> {
    let mut options = Options::default();
    if !pointer.is_null() {
        // SAFETY: by the contract.
        unsafe { input(pointer, &mut options) }?;
    }
    require(options.reserved == 0, PLYBOUND_ERROR_STRUCT_SIZE).map(|()| options)
}

/// Checks that the `bytes` of a position lie outside the addresses `start..end` of a buffer.
pub fn outside(position: *const u8, bytes: u32, start: usize, end: usize) -> Result<(), Code> {
    usable(position)?;
    let is_before = position.addr().saturating_add(bytes as usize) <= start;
    require(is_before || position.addr() >= end, PLYBOUND_ERROR_OVERLAP)
}

pub const fn aligned(bytes: usize) -> usize {
    bytes.saturating_add(PLYBOUND_ALIGNMENT - 1) & !(PLYBOUND_ALIGNMENT - 1)
}

pub fn addressable(bytes: usize) -> Result<usize, Code> {
    require(isize::try_from(bytes).is_ok(), PLYBOUND_ERROR_RANGE).map(|()| bytes)
}
