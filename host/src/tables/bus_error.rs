//! Reading a mapped page that its file has lost raises SIGBUS. For a guarded mapping, the handler
//! puts zeros in the place of the whole mapping and lets the read go on.

#![allow(unsafe_code)]

use std::{
    ffi::{c_int, c_void},
    ops::Range,
    ptr,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

/// The handler may take this lock, since no thread reads a mapping while it holds it.
static GUARDED: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());
static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

/// `mapping` must be a whole mapping, and be [released](release) before it is unmapped.
pub fn guard(mapping: &[u8]) {
    // SAFETY: all zero bits are a valid `sigaction`, and the handler has the signature that
    // `SA_SIGINFO` calls for.
    EARLIER_ACTION.get_or_init(|| unsafe {
        let [mut action, mut earlier]: [libc::sigaction; 2] = std::mem::zeroed();
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &action, &mut earlier);
        earlier
    });
    let start = mapping.as_ptr() as usize;
    guarded().push(start..start + mapping.len());
}

pub fn release(mapping: &[u8]) {
    guarded().retain(|range| range.start != mapping.as_ptr() as usize);
}

fn guarded() -> MutexGuard<'static, Vec<Range<usize>>> {
    GUARDED.lock().unwrap_or_else(PoisonError::into_inner)
}

extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `info`. The pages that are replaced belong to a mapping that
    // the lock keeps alive, and stay readable.
    unsafe {
        let address = (*info).si_addr() as usize;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
        let is_mended = guarded().iter().filter(|range| range.contains(&address)).any(|range| {
            libc::mmap(range.start as _, range.len(), libc::PROT_READ, flags, -1, 0)
                != libc::MAP_FAILED
        });
        // Any other fault comes again on return, and goes where it would have gone.
        if !is_mended && let Some(earlier) = EARLIER_ACTION.get() {
            libc::sigaction(signal, earlier, ptr::null_mut());
        }
    }
}
