//! What `firmware!` says.

use super::Gauge;

/// Where the benchmark was compiled.
pub struct Benchmark {
    pub directory: &'static str,
    pub package: &'static str,
    pub name: &'static str,
    /// From the root of the workspace.
    pub file: &'static str,
    pub scratch: &'static str,
}

pub struct Check {
    pub name: &'static str,
    pub work: fn(&mut Gauge),
    pub boards: &'static [Board],
    pub limits: Limits,
}

pub struct Limits {
    pub flash: u64,
    pub ram: u64,
    pub stack: u64,
    pub instructions: u64,
    pub worst_step: u64,
    pub worst_start: u64,
    pub panics: usize,
    pub as_on_the_desktop: bool,
}

impl Limits {
    pub const NONE: Self = Self {
        flash: u64::MAX,
        ram: u64::MAX,
        stack: u64::MAX,
        instructions: u64::MAX,
        worst_step: u64::MAX,
        worst_start: u64::MAX,
        panics: usize::MAX,
        as_on_the_desktop: false,
    };

    /// In the order of the baseline's figures.
    pub(super) fn of_figures(&self) -> [u64; 6] {
        [self.flash, self.ram, self.stack, self.instructions, self.worst_step, self.worst_start]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    CortexM0,
    CortexM4,
    RiscV,
}

impl Board {
    pub(super) const ALL: [Self; 3] = [Self::CortexM0, Self::CortexM4, Self::RiscV];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::CortexM0 => "cortex-m0",
            Self::CortexM4 => "cortex-m4",
            Self::RiscV => "riscv32",
        }
    }

    pub(super) fn target(self) -> &'static str {
        match self {
            Self::CortexM0 => "thumbv6m-none-eabi",
            Self::CortexM4 => "thumbv7em-none-eabihf",
            Self::RiscV => "riscv32imac-unknown-none-elf",
        }
    }

    /// Where its flash and its RAM begin.
    pub(super) fn origins(self) -> (u32, u32) {
        if self == Self::RiscV { (0x8000_0000, 0x8040_0000) } else { (0, 0x2000_0000) }
    }
}
