//! The table against its naive twin, a map.

extern crate std;

use std::{collections::HashMap, vec};

use super::{
    ALWAYS_KEPT, Entry,
    Growth::{self, Lossless},
    Shared, Table,
};
use crate::{Key, Player};

fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    *state ^ *state >> 29
}

fn settle<K: Key>(table: &mut Table<K>, words: &mut [u64]) {
    while table.is_busy() {
        table.upkeep(words, 7);
    }
}

/// Stores keys that differ from each other in one or two bits, then demands that every hit is the
/// last payload stored and that every miss is accounted for by an eviction.
fn agrees_with_a_map<const N: usize>(words: usize, key_bits: u32, payload_bits: u32) {
    let mut words = vec![u64::MAX; words];
    let mut table = Table::<[u64; N]>::new(words.len(), key_bits, payload_bits, Lossless);
    let mut twin = HashMap::new();
    let (mut state, mut key) = (u64::from(key_bits), [0; N]);
    settle(&mut table, &mut words);
    for round in 0..3000 {
        let bit = next(&mut state) % u64::from(key_bits);
        key[bit as usize / 64] ^= 1 << (bit % 64);
        let mover = if next(&mut state) & 8 == 0 { Player::First } else { Player::Second };
        let found = table.probe(&words, Shared::default(), &key, mover);
        assert!(found == 0 || Some(&found) == twin.get(&(key, mover)), "{key_bits}-bit key");

        let payload = (next(&mut state) >> (64 - payload_bits)).max(1);
        table.store(
            &mut words,
            Shared::default(),
            &Entry { key, mover, payload, nodes: next(&mut state) as u32 | 2 },
        );
        twin.insert((key, mover), payload);
        settle(&mut table, &mut words);
        if round % 1000 == 0 {
            table.age();
            settle(&mut table, &mut words);
        }
    }

    let mut lost = 0;
    for ((key, mover), payload) in &twin {
        let found = table.probe(&words, Shared::default(), key, *mover);
        assert!(found == 0 || found == *payload);
        lost += u64::from(found == 0);
    }
    assert!(lost <= table.evictions || table.layout.buckets == 0);
    assert!(table.evictions == 0 || table.layout.doublings_left == 0, "evicted with room to grow");
}

#[test]
fn any_size_and_key_width_agrees_with_a_map() {
    for words in [0, 1, 8, 24, 100, 1031, 4096, 70_001] {
        for payload_bits in [3, 15, 48] {
            for key_bits in [1, 5, 12, 20, 49, 57, 63, 64] {
                agrees_with_a_map::<1>(words, key_bits, payload_bits);
            }
            for key_bits in [9, 64, 65, 81, 121, 128, 129, 192] {
                agrees_with_a_map::<3>(words, key_bits, payload_bits);
            }
        }
    }
}

/// An engine plays out a proved win from such entries.
#[test]
fn no_costly_result_is_lost_while_the_table_can_grow() {
    for growth in [Growth::Compact, Growth::Eager] {
        let mut words = vec![0; 1 << 20];
        let mut table = Table::<u64>::new(words.len(), 64, 48, growth);
        let keys = || (0..5000).scan(1, |state, _| Some(next(state)));
        for key in keys() {
            settle(&mut table, &mut words);
            let entry = Entry { key, mover: Player::First, payload: 1, nodes: ALWAYS_KEPT };
            table.store(&mut words, Shared::default(), &entry);
        }
        settle(&mut table, &mut words);
        assert!(keys().all(|key| table.probe(&words, Shared::default(), &key, Player::First) == 1));
    }
}

#[test]
fn every_small_key_has_its_own_entry() {
    for buckets in [1, 3, 7, 300, 1500] {
        let mut words = vec![0; buckets * 8];
        let mut table = Table::<u16>::new(words.len(), 13, 14, Lossless);
        settle(&mut table, &mut words);
        for key in 0..1 << 13 {
            assert_eq!(table.probe(&words, Shared::default(), &key, Player::First), 0);
            let payload = u64::from(key) + 1;
            table.store(
                &mut words,
                Shared::default(),
                &Entry { key, mover: Player::First, payload, nodes: 2 },
            );
            settle(&mut table, &mut words);
            assert_eq!(table.probe(&words, Shared::default(), &key, Player::First), payload);
        }
    }
}

#[test]
fn a_key_wider_than_declared_is_not_stored() {
    let mut words = vec![0; 64];
    let mut table = Table::<u128>::new(words.len(), 10, 3, Lossless);
    settle(&mut table, &mut words);
    for key in [1 << 10 | 1, 1 << 100 | 1] {
        table.store(
            &mut words,
            Shared::default(),
            &Entry { key, mover: Player::First, payload: 1, nodes: 1 },
        );
    }
    assert_eq!(words, [0; 64]);
}

#[test]
fn a_full_bucket_keeps_its_expensive_results() {
    let mut words = vec![0; 8];
    let mut table = Table::<u32>::new(words.len(), 32, 3, Lossless);
    settle(&mut table, &mut words);
    for key in 0..100 {
        let nodes = if key < 3 { 1000 } else { 2 };
        table.store(
            &mut words,
            Shared::default(),
            &Entry { key, mover: Player::First, payload: 4, nodes },
        );
    }
    assert!((0..3).all(|key| table.probe(&words, Shared::default(), &key, Player::First) == 4));
    assert_eq!(table.evictions, 92);
}

#[test]
fn a_64_bit_key_takes_8_bytes_from_8_kib_up() {
    assert_eq!(Table::<u64>::new(1024, 64, 3, Lossless).stats(0, 0).entry_bytes, 8);
    assert_eq!(Table::<u64>::new(1023, 64, 3, Lossless).stats(0, 0).entry_bytes, 16);
    assert_eq!(Table::<u128>::new(1024, 81, 3, Lossless).stats(0, 0).entry_bytes, 16);
}
