//! The shared properties, on seeded random cases.

use plybound_tests::properties;
use quickcheck::{Arbitrary, Gen, QuickCheck};

const CASES: u64 = 100_000;

/// Enough bytes for the largest case. Shrinking them shrinks the game.
#[derive(Clone, Debug)]
struct Bytes(Vec<u8>);

impl Arbitrary for Bytes {
    fn arbitrary(source: &mut Gen) -> Self {
        Self((0..80).flat_map(|_| <[u8; 8]>::arbitrary(source)).collect())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let bytes = self.0.clone();
        Box::new((0..bytes.len()).step_by(8).map(move |length| Self(bytes[..length].to_vec())))
    }
}

fn holds(property: fn(Bytes), seed: u64, cases: u64) {
    let source = Gen::from_size_and_seed(256, seed);
    QuickCheck::new().rng(source).tests(cases).max_tests(cases).quickcheck(property);
}

#[test]
fn certificates_are_never_wrong() {
    holds(|Bytes(bytes)| properties::certificate(&bytes), 1, CASES);
}

#[test]
fn scores_agree_with_negamax_and_the_oracle() {
    holds(|Bytes(bytes)| properties::scored(&bytes), 2, CASES);
}

#[test]
fn whole_rankings_agree_with_the_oracle() {
    holds(|Bytes(bytes)| properties::rankings(&bytes), 4, CASES / 2);
}

#[test]
fn no_history_hides_a_loss_or_stalls_a_win() {
    holds(|Bytes(bytes)| properties::histories(&bytes), 5, CASES / 2);
}

#[test]
fn hundreds_of_moves_in_a_position_change_nothing() {
    holds(|Bytes(bytes)| properties::wide(&bytes), 6, CASES / 100);
}

#[test]
fn searches_that_share_a_table_are_never_wrong() {
    holds(|Bytes(bytes)| properties::sharing(&bytes), 3, CASES / 5);
}

#[test]
fn playouts_prove_nothing_false_and_see_no_secret() {
    holds(|Bytes(bytes)| properties::playouts(&bytes), 7, CASES / 20);
}

#[test]
fn any_weights_score_as_defined_and_leave_proofs_true() {
    holds(|Bytes(bytes)| properties::weights(&bytes), 8, CASES / 20);
}

#[test]
fn no_guide_misleads_a_proof() {
    holds(|Bytes(bytes)| properties::guided(&bytes), 9, CASES / 10);
}

#[test]
fn sums_agree_with_the_search_of_the_whole() {
    holds(|Bytes(bytes)| properties::sums(&bytes), 10, CASES / 10);
}

#[test]
fn least_images_agree_with_those_drawn_square_by_square() {
    holds(|Bytes(bytes)| properties::symmetries(&bytes), 11, CASES / 10);
}

/// It reaches one position at two depths, and only the deeper search sees the win there.
#[test]
fn a_level_does_not_overwrite_a_win_that_it_may_not_use() {
    properties::scored(include_bytes!("../data/cases/win_at_two_depths"));
}
