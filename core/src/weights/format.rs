//! What the reader and the writer of weights share. It is no part of the public API.
//! `docs/training.md` defines the format.

pub use super::fingerprint::fingerprint;
use crate::FeatureLayout;

pub const MAGIC: &[u8; 16] = b"plybound-weights";
pub const VERSION: u32 = 1;
/// The magic, the version, the file's length and the fingerprint.
pub const PREAMBLE_BYTES: usize = MAGIC.len() + 16;
pub const HEADER_BYTES: usize = PREAMBLE_BYTES + 2 * Header::FIELDS;
pub const CHECKSUM_BYTES: usize = 8;

/// A network's units come in groups of so many, which fill a vector register or two.
pub const LANES: usize = 16;
/// The output of so many cannot overflow.
pub const MAX_UNITS: usize = 512;
/// What 1 is in a unit's sum, and in the weights into and out of a unit.
pub const UNIT_ONE: i16 = 1 << 7;
/// What 1 is in the logit, and in the weights that are added straight to it.
pub const LOGIT_ONE: i32 = 1 << 10;

/// The numbers after the preamble, each of 16 bits, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub features: u16,
    /// As [`FeatureLayout::shape`].
    pub shape: [u16; 3],
    /// The groups of [`LANES`] units.
    pub groups: u16,
    /// The first so many planes make up the patterns.
    pub pattern_planes: u16,
    /// The windows through which one square is seen.
    pub taps: u16,
    pub windows: u16,
    /// The length of each player's table of patterns.
    pub patterns: u16,
    /// The evaluation where the logit is 1.
    pub scale: u16,
    pub decisive_lead: u16,
}

impl Header {
    const FIELDS: usize = 11;

    pub const fn read(file: &[u8]) -> Option<Self> {
        let Some((_, rest)) = file.split_at_checked(PREAMBLE_BYTES) else { return None };
        let Some(pairs) = rest.as_chunks().0.first_chunk::<{ Self::FIELDS }>() else { return None };
        Some(Self {
            features: u16::from_le_bytes(pairs[0]),
            shape: [
                u16::from_le_bytes(pairs[1]),
                u16::from_le_bytes(pairs[2]),
                u16::from_le_bytes(pairs[3]),
            ],
            groups: u16::from_le_bytes(pairs[4]),
            pattern_planes: u16::from_le_bytes(pairs[5]),
            taps: u16::from_le_bytes(pairs[6]),
            windows: u16::from_le_bytes(pairs[7]),
            patterns: u16::from_le_bytes(pairs[8]),
            scale: u16::from_le_bytes(pairs[9]),
            decisive_lead: u16::from_le_bytes(pairs[10]),
        })
    }

    pub const fn fields(&self) -> [u16; Self::FIELDS] {
        let [columns, rows, planes] = self.shape;
        [
            self.features,
            columns,
            rows,
            planes,
            self.groups,
            self.pattern_planes,
            self.taps,
            self.windows,
            self.patterns,
            self.scale,
            self.decisive_lead,
        ]
    }

    /// Whether the sizes that follow from it are small enough for any target to work out.
    pub const fn is_within_limits(&self) -> bool {
        self.features as u32 <= FeatureLayout::MAX_FEATURES
            && self.squares() as u64 * self.shape[2] as u64 <= self.features as u64
            && self.pattern_planes <= self.shape[2]
            && self.units() <= MAX_UNITS
    }

    #[inline(always)]
    pub const fn fits(&self, layout: FeatureLayout) -> bool {
        let ([columns, rows, planes], shape) = (layout.shape(), self.shape);
        self.features as u32 == layout.count()
            && columns == shape[0]
            && rows == shape[1]
            && planes == shape[2]
    }

    #[inline(always)]
    pub const fn squares(&self) -> u32 {
        self.shape[0] as u32 * self.shape[1] as u32
    }

    #[inline(always)]
    pub const fn units(&self) -> usize {
        self.groups as usize * LANES
    }

    /// The weights into the units, the taps, and the windows of an empty board.
    #[inline(always)]
    pub const fn shared_bytes(&self) -> usize {
        self.features as usize * self.units() + 4 * self.taps as usize + 2 * self.windows as usize
    }

    /// One player's constant, linear weights, units' biases and outputs, and patterns.
    #[inline(always)]
    pub const fn player_bytes(&self) -> usize {
        2 * (1 + self.features as usize + 2 * self.units() + self.patterns as usize)
    }

    /// Where the trainer's note starts.
    pub const fn end(&self) -> usize {
        HEADER_BYTES + self.shared_bytes() + 2 * self.player_bytes()
    }
}
