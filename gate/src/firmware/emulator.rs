//! Runs a check's program under QEMU, and reads the figures that it prints.

use std::{
    io::{self, ErrorKind},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use wait_timeout::ChildExt;

use super::{checks::Board, ending::Ending};

/// Far more than a check should take. It is there to end one that goes round for ever.
const PATIENCE: Duration = Duration::from_secs(20 * 60);
const QUIETLY: &str = "-display none -monitor none -serial none -nic none -semihosting -kernel";

struct Machine {
    /// With `-icount shift=N`, an instruction takes two to the N nanoseconds.
    command: &'static str,
    /// Debian's.
    package: &'static str,
    /// So many instructions take so many ticks of the board's clock.
    pace: (u128, u128),
}

fn machine(board: Board) -> Machine {
    match board {
        Board::CortexM0 => Machine {
            command: "qemu-system-arm -M microbit -icount shift=6 \
                      -global nrf51-soc.flash-size=0x200000 -global nrf51-soc.sram-size=0x200000",
            package: "qemu-system-arm",
            pace: (125, 128),
        },
        Board::CortexM4 => Machine {
            command: "qemu-system-arm -M mps2-an386 -icount shift=6",
            package: "qemu-system-arm",
            pace: (5, 8),
        },
        Board::RiscV => Machine {
            command: "qemu-system-riscv32 -M virt -bios none -icount shift=0",
            package: "qemu-system-misc",
            pace: (1, 1),
        },
    }
}

/// The figures, in the order of the baseline's.
pub fn run(board: Board, image: &Path) -> Result<Vec<u64>, String> {
    let Machine { command, package, pace } = machine(board);
    let words = Vec::from_iter(command.split_whitespace().chain(QUIETLY.split_whitespace()));
    let printed = printed_by(Command::new(words[0]).args(&words[1..]).arg(image));
    let printed = printed.map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => format!("the gate needs {}: on Debian, install {package}", words[0]),
        _ => cause.to_string(),
    })?;
    let line = printed.lines().find_map(|line| line.strip_prefix("= ")).unwrap_or_default();
    let numbers = line.split(' ').filter_map(|word| u64::from_str_radix(word, 2).ok());
    let [ending, unmet, flash, ram, stack, ticks, step, start, positions] =
        Vec::from_iter(numbers)[..]
    else {
        return Err(format!(
            "it crashed, perhaps with over 256 KiB of stack\n{}",
            printed.trim_end()
        ));
    };
    let instructions = |ticks| (u128::from(ticks) * pace.0 / pace.1) as u64;
    let [all, step, start] = [ticks, step, start].map(instructions);
    match ending {
        _ if ending == Ending::Panicked as u64 => Err("it panicked".into()),
        _ if ending == Ending::StartedTwice as u64 => Err("one `start!` ran twice".into()),
        _ if ending == Ending::Faulted as u64 => Err("the processor faulted".into()),
        _ if ending != Ending::Returned as u64 || unmet != 0 => {
            Err("a condition that it expects is false".into())
        }
        _ => Ok(vec![flash, ram, stack, all, step, start, positions]),
    }
}

fn printed_by(command: &mut Command) -> io::Result<String> {
    let mut child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    if child.wait_timeout(PATIENCE)?.is_none() {
        child.kill()?;
        child.wait()?;
        return Err(io::Error::other(format!("it did not end in {} s", PATIENCE.as_secs())));
    }
    Ok(String::from_utf8_lossy(&child.wait_with_output()?.stderr).into())
}
