//! What the command asks of the operating system: to hear of signals, and to spare address space.

use std::{
    process,
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::Duration,
};

/// How long a signal waits for the results to be printed, which a full pipe can hold up for ever.
const GRACE: Duration = Duration::from_secs(5);

/// Ends the process with the status by which a shell shows that `signal` ended it.
fn exit_after_grace(signal: i32) -> ! {
    thread::sleep(GRACE);
    process::exit(128 + signal)
}

/// Sets `interrupted` on any signal that asks the process to end. One that the caller has ignored,
/// as `nohup` does, or that the program handles itself, is left alone.
#[cfg(unix)]
pub fn catch_signals(interrupted: &Arc<AtomicBool>) {
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM, SIGXCPU, SIGXFSZ},
        flag,
        iterator::Signals,
    };
    const STACK_BYTES: usize = 64 << 10;

    // Where any of this fails, the signal does what it always does.
    let endings = [SIGINT, SIGTERM, SIGHUP, SIGXCPU].into_iter();
    let endings = Vec::from_iter(endings.filter(|&signal| has_default_action(signal)));
    for &signal in &endings {
        let _ = flag::register(signal, Arc::clone(interrupted));
    }
    if let Ok(mut signals) = Signals::new(endings) {
        let wait = move || signals.forever().next().map(|signal| exit_after_grace(signal));
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(wait);
    }
    // A write past `ulimit -f` then fails like any other, and its draft is removed.
    if has_default_action(SIGXFSZ) {
        let _ = flag::register(SIGXFSZ, Arc::default());
    }
}

#[cfg(not(unix))]
pub fn catch_signals(interrupted: &Arc<AtomicBool>) {
    const SIGINT: i32 = 2;
    let interrupted = Arc::clone(interrupted);
    // This fails only if the program has a handler of its own, which then stands.
    let _ = ctrlc::try_set_handler(move || {
        interrupted.store(true, std::sync::atomic::Ordering::Relaxed);
        exit_after_grace(SIGINT)
    });
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn has_default_action(signal: i32) -> bool {
    // SAFETY: all zero bits are a valid `sigaction`, and with no new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

/// glibc sets aside 64 MiB of address space for each thread that allocates. Under `ulimit -v` that
/// is taken from the tables, so there the threads share one arena. Due before any thread starts.
pub fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: `getrlimit` only fills `limit`, and `mallopt` takes no pointer.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        if libc::getrlimit(libc::RLIMIT_AS, &mut limit) == 0
            && limit.rlim_cur != libc::RLIM_INFINITY
        {
            libc::mallopt(libc::M_ARENA_MAX, 1);
        }
    }
}

/// glibc maps large blocks, and so can grow them in place and give them back. But once one is freed it
/// takes any of up to that size from its heap, where old copies would stay beside `--memory`.
pub fn keep_large_blocks_mapped() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: `mallopt` takes no pointer.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// Holds `bytes` of untouched memory, if the machine has them, until it is dropped.
pub fn hold(bytes: usize) -> Option<Vec<u8>> {
    let mut held = Vec::new();
    held.try_reserve_exact(bytes).ok()?;
    Some(std::hint::black_box(held))
}
