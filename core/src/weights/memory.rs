//! The words of memory that an evaluator works in.

use super::format::Header;

/// One player's words: the last features, the logit without the network, the units and the windows.
pub(super) const fn player_words(header: &Header) -> usize {
    feature_words(header) + 1 + (header.units() + header.windows as usize).div_ceil(4)
}

pub(super) const fn feature_words(header: &Header) -> usize {
    header.features.div_ceil(64) as usize
}

pub(super) const fn words(header: &Header) -> usize {
    feature_words(header) + 2 * player_words(header)
}
