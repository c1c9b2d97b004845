//! Learned weights, in a buffer of the caller's.
//!
//! ```text
//!  | evaluator | its words | a position and an undo record, with which the game is checked |
//! ```

use core::{ffi::c_void, slice};

use plybound::weights::{Evaluator, Weights, WeightsError, memory_words};

use crate::{
    arguments::{addressable, aligned, outside, require, usable},
    board::Board,
    callbacks::Callbacks,
    description::Description,
    types::*,
};

/// A learned evaluation. It lives in your buffer, which must not move or be written to while you use
/// it, and it reads the file where that lies. It serves one thread at a time.
pub struct Learned {
    /// Its own address, which tells weights from stray or moved bytes.
    address: usize,
    /// Its position is whichever is being evaluated.
    board: Board,
    evaluator: Evaluator<&'static [u8], &'static mut [u64]>,
}

/// The start of each part, in bytes from the start of the buffer.
struct Plan {
    rules: Rules,
    weights: Weights,
    position: usize,
    record: usize,
    end: usize,
}

const WORDS: usize = aligned(size_of::<Learned>());

impl Plan {
    /// # Safety
    /// As [`crate::plybound_weights_size`].
    unsafe fn new(game: *const Rules, file: *const c_void, bytes: usize) -> Result<Self, Code> {
        usable(file.cast::<u8>())?;
        let mut rules = Rules::default();
        // SAFETY: by the contract.
        let file = unsafe {
            rules.read(game)?;
            slice::from_raw_parts(file.cast::<u8>(), addressable(bytes)?)
        };
        require(rules.features.is_some(), PLYBOUND_ERROR_NULL)?;
        let weights = Weights::read(file).map_err(code)?;
        let position = WORDS + memory_words(file) * size_of::<u64>();
        let record = position.saturating_add(aligned(rules.position_bytes as usize));
        let end = addressable(record.saturating_add(aligned(rules.record_bytes())))?;
        Ok(Self { rules, weights, position, record, end })
    }
}

fn code(error: WeightsError) -> Code {
    match error {
        WeightsError::NotWeights => PLYBOUND_ERROR_NOT_WEIGHTS,
        WeightsError::Version(_) => PLYBOUND_ERROR_WEIGHTS_VERSION,
        WeightsError::OtherLayout => PLYBOUND_ERROR_OTHER_LAYOUT,
        WeightsError::OtherGame => PLYBOUND_ERROR_OTHER_GAME,
        WeightsError::Memory(_) => PLYBOUND_ERROR_SHORT_BUFFER,
        _ => PLYBOUND_ERROR_DAMAGED_WEIGHTS,
    }
}

/// # Safety
/// As [`crate::plybound_weights_size`].
pub unsafe fn size(
    game: *const Rules,
    (file, file_bytes): (*const c_void, usize),
    bytes: *mut usize,
) -> Result<(), Code> {
    usable(bytes)?;
    // SAFETY: by the contract.
    unsafe { bytes.write(Plan::new(game, file, file_bytes)?.end) };
    Ok(())
}

/// # Safety
/// As [`crate::plybound_weights_init`].
pub unsafe fn init(
    (buffer, bytes): (*mut u8, usize),
    game: *const Rules,
    start: *const u8,
    (file, file_bytes): (*const c_void, usize),
    weights: *mut *mut Learned,
) -> Result<(), Code> {
    usable(weights)?;
    usable(buffer)?;
    require(buffer.addr().is_multiple_of(PLYBOUND_ALIGNMENT), PLYBOUND_ERROR_MISALIGNED)?;
    // SAFETY: by the contract.
    let plan = unsafe { Plan::new(game, file, file_bytes) }?;
    require(bytes >= plan.end, PLYBOUND_ERROR_SHORT_BUFFER)?;
    let (first, end) = (buffer.addr(), buffer.addr().saturating_add(plan.end));
    outside(start, plan.rules.position_bytes, first, end)?;
    outside(file.cast(), file_bytes as u32, first, end)?;
    // SAFETY: the plan's parts lie within the buffer, and apart from the start and the file.
    unsafe {
        let board = Board::new(plan.rules, buffer.add(plan.position), buffer.add(plan.record), 1);
        board.set_up(start);
        let checked = plan.weights.check(Callbacks(&board));
        require(!board.is_faulty.get(), PLYBOUND_ERROR_FAULTY_GAME)?;
        checked.map_err(code)?;

        buffer.add(WORDS).write_bytes(0, plan.position - WORDS);
        let words = (plan.position - WORDS) / size_of::<u64>();
        let memory = slice::from_raw_parts_mut(buffer.add(WORDS).cast(), words);
        let evaluator = Evaluator::new(&Callbacks(&board), plan.weights, memory).map_err(code)?;
        buffer.cast::<Learned>().write(Learned { address: first, board, evaluator });
        weights.write(buffer.cast());
    }
    Ok(())
}

/// # Safety
/// A pointer that is aligned and not null is into a buffer that no other thread is using.
unsafe fn check(weights: *const Learned) -> Result<(), Code> {
    usable(weights)?;
    // SAFETY: by the contract, and only `init` writes their own address.
    require(unsafe { (*weights).address } == weights.addr(), PLYBOUND_ERROR_NOT_A_SEARCH)?;
    require(!unsafe { &(*weights).board }.is_busy.get(), PLYBOUND_ERROR_BUSY)
}

/// # Safety
/// As [`crate::plybound_evaluate`].
pub unsafe fn evaluate(weights: *mut Learned, position: *const u8) -> Result<i32, Code> {
    usable(position)?;
    // SAFETY: by the contract, no other call is under way, and an evaluation plays no move.
    let Learned { board, evaluator, .. } = unsafe {
        check(weights)?;
        (*weights).board.position = position.cast_mut();
        &*weights
    };
    Ok(board.while_busy(|| evaluator.evaluate(&Callbacks(board))))
}

/// # Safety
/// As [`check`].
pub unsafe fn decisive_lead(weights: *const Learned) -> Result<u16, Code> {
    // SAFETY: by the contract.
    unsafe { check(weights).map(|()| (*weights).evaluator.decisive_lead()) }
}
