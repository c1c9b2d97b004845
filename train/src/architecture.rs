//! The kinds of model, and which of them fit a number of bytes.

use std::fmt;

use plybound::{
    FeatureLayout,
    weights::format::{CHECKSUM_BYTES, Header, LANES},
};

use crate::windows::{FAMILIES, Windows};

/// A wider network costs more time than it repays.
const MOST_UNITS: usize = 128;
/// One of this width is also tried, since it searches faster and learns sooner. Beside patterns, a
/// network is no wider.
const QUICK_UNITS: usize = 32;

/// The sizes of a model. It has a linear weight for every feature, and perhaps units or windows.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    pub layout: FeatureLayout,
    pub units: usize,
    pub windows: Windows,
}

impl Architecture {
    pub fn linear(layout: FeatureLayout) -> Self {
        Self { layout, units: 0, windows: Windows::default() }
    }

    /// The kinds worth trying in `bytes`. Patterns are made of the first `planes`.
    pub fn candidates(layout: FeatureLayout, planes: u16, bytes: usize) -> Vec<Self> {
        let fits = |architecture: &Self| architecture.bytes() <= bytes;
        let widened = |base: &Self, most: usize| {
            (0..=most / LANES).rev().map(|n| Self { units: n * LANES, ..base.clone() }).find(fits)
        };
        let linear = Self::linear(layout);
        let patterns = Self::with_patterns(layout, planes).find_map(|it| widened(&it, QUICK_UNITS));
        let networks = [MOST_UNITS, QUICK_UNITS].map(|most| widened(&linear, most));
        let mut candidates =
            Vec::from_iter(patterns.into_iter().chain(networks.into_iter().flatten()));
        candidates.dedup();
        if candidates.len() < 2 {
            candidates.extend(Some(linear).filter(|it| fits(it) && !candidates.contains(it)));
        }
        candidates
    }

    pub fn with_patterns(layout: FeatureLayout, planes: u16) -> impl Iterator<Item = Self> {
        let families = FAMILIES.into_iter().filter(move |_| planes > 0);
        let windows = families.filter_map(move |family| Windows::new(layout, planes, family));
        windows.map(move |windows| Self { windows, ..Self::linear(layout) })
    }

    pub fn header(&self, scale: u16, decisive_lead: u16) -> Header {
        Header {
            features: self.features() as u16,
            shape: self.layout.shape(),
            groups: (self.units / LANES) as u16,
            pattern_planes: self.windows.planes,
            taps: self.windows.taps().count() as u16,
            windows: self.windows.empty.len() as u16,
            patterns: self.windows.patterns as u16,
            scale,
            decisive_lead,
        }
    }

    /// Its file, without the note.
    pub fn bytes(&self) -> usize {
        self.header(0, 0).end() + CHECKSUM_BYTES
    }

    pub fn features(&self) -> usize {
        self.layout.count() as usize
    }

    /// About the nanoseconds that an engine takes for a position. A measured time would serve the
    /// play-offs better, but no run could then be repeated.
    pub fn cost(&self) -> u64 {
        (60 + self.units / 4 + 2 * self.windows.taps().count()) as u64
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.units, self.windows.patterns) {
            (0, 0) => f.write_str("linear weights"),
            (0, _) => f.write_str("local patterns"),
            (units, 0) => write!(f, "a network of {units}"),
            (units, _) => write!(f, "local patterns with a network of {units}"),
        }
    }
}
