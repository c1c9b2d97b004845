//! The gate on a microcontroller.
//!
//! The user's benchmark is compiled twice. On the desktop it is the gate. That writes a package with a
//! program for each check, which includes the same file, and runs the programs under QEMU.

#[cfg(target_os = "none")]
#[doc(hidden)]
mod board;
#[cfg(not(target_os = "none"))]
#[doc(hidden)]
mod checks;
#[cfg(not(target_os = "none"))]
mod emulator;
mod ending;
mod gauge;
#[cfg(not(target_os = "none"))]
mod package;
#[cfg(not(target_os = "none"))]
mod panics;
#[cfg(not(target_os = "none"))]
#[doc(hidden)]
mod run;

pub use gauge::Gauge;

pub mod hidden {
    #[cfg(target_os = "none")]
    pub use super::board::{is_named, started_twice};
    #[cfg(not(target_os = "none"))]
    pub use super::{
        checks::{Benchmark, Board, Check, Limits},
        run::main as firmware,
    };
}

/// Defines `main` as the gate on these functions, each of which takes a [`Gauge`]. Each is built as a
/// firmware of its own for the boards that follow its name: `CortexM0`, `CortexM4` or `RiscV`.
///
/// ```ignore
/// type Memory = plybound::memory!(Engine<MyGame>, MyGame::LIMITS, 8 * 1024);
///
/// fn opponent(gauge: &mut Gauge) {
///     const OPTIONS: EngineOptions = EngineOptions::new(Driver::Aspiration).nodes(2_000);
///     let engine = plybound_gate::start!(gauge, Engine<MyGame, Memory>, MyGame::START, OPTIONS);
///     gauge.play(engine, 10);
/// }
///
/// plybound_gate::firmware! {
///     opponent on CortexM0, RiscV { flash: 24_000, stack: 1024, panics: 0 }
/// }
/// ```
///
/// In the braces are any limits: `flash`, `ram` and `stack` in bytes; `instructions`, `worst_step` and
/// `worst_start` in instructions; and `panics`, the places that can panic. With `as_on_the_desktop: true`,
/// the function must also count the same positions there.
///
/// The baseline is `firmware.tsv`. Beside the options of [both gates](crate), a name runs only the checks
/// that contain it, and `--sysroot` prints the path of a Cargo configuration for the boards' targets.
#[macro_export]
#[allow(
    clippy::crate_in_macro_def,
    reason = "the name is that of the program that the gate writes"
)]
macro_rules! firmware {
    ($($name:ident on $($board:ident),+ { $($limit:ident: $most:expr),* $(,)? })+) => {
        #[cfg(target_os = "none")]
        #[unsafe(no_mangle)]
        extern "C" fn plybound_gate_check(gauge: &mut $crate::Gauge) {
            $(if const { $crate::__private::is_named(crate::CHECK, stringify!($name)) } {
                return $name(gauge);
            })+
        }

        #[cfg(not(target_os = "none"))]
        #[allow(clippy::needless_update, reason = "every limit may be given")]
        fn main() -> ::std::process::ExitCode {
            use $crate::__private as gate;
            let benchmark = gate::Benchmark {
                directory: env!("CARGO_MANIFEST_DIR"),
                package: env!("CARGO_PKG_NAME"),
                name: env!("CARGO_CRATE_NAME"),
                file: file!(),
                scratch: env!("CARGO_TARGET_TMPDIR"),
            };
            gate::firmware(&benchmark, &[$(gate::Check {
                name: stringify!($name),
                work: $name,
                boards: &[$(gate::Board::$board),+],
                limits: gate::Limits { $($limit: $most,)* ..gate::Limits::NONE },
            }),+])
        }
    };
}

/// Starts a search in a `static`, as a firmware would, and returns it: `start!(gauge, Engine<MyGame,
/// Memory>, position, options)`. The memory is a [`plybound::Memory`], and the options are a constant
/// or are written in place. Each use of this may run only once.
#[macro_export]
macro_rules! start {
    ($gauge:expr, $search:ident<$game:ty, $memory:ty>, $position:expr, $options:expr $(,)?) => {{
        type Started = $search<$game, &'static mut $memory>;
        #[cfg(not(target_os = "none"))]
        let (memory, place) =
            (Box::leak(Box::<$memory>::default()), Box::leak(Box::<Started>::new_uninit()));
        // SAFETY: there is one thread and no interrupt, and the flag lets this happen only once.
        #[cfg(target_os = "none")]
        let (memory, place) = unsafe {
            static mut IS_TAKEN: bool = false;
            static mut MEMORY: $memory = <$memory>::new();
            static mut PLACE: ::core::mem::MaybeUninit<Started> = ::core::mem::MaybeUninit::uninit();
            if (&raw mut IS_TAKEN).replace(true) {
                $crate::__private::started_twice();
            }
            (&mut *&raw mut MEMORY, &mut *&raw mut PLACE)
        };
        $crate::Gauge::set_up($gauge, || $position, |position| {
            #[allow(unused_imports)]
            use $crate::__private::Searcher as _;
            // Options from a variable would not be constant here, and would bring in code for any others.
            let options: fn() -> _ = || $options;
            Started::new_in(place, position, memory, options())
        })
    }};
}
