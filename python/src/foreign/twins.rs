//! A sample of the *twins* that a search meets: two lines of play that end in one key.
//!
//! The search takes twins for one position, so they are what its answer rests on.

use std::rc::Rc;

use hashbrown::HashMap;
use plybound::{Player, Random};

use super::moves::Move;

const MOST_TWINS: usize = 2048;
/// After so many keys, one in two to this power is looked at.
const FIRST_LOOKS: usize = 1024;
const LOOK_RARITY: u32 = 4;
/// What a key costs beside its line.
const ENTRY_BYTES: usize = 96;

/// Which method gave the key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Likeness {
    Key,
    CanonicalKey,
}

pub type Identity = (Likeness, u64, Player);

#[derive(Clone)]
pub struct Twins {
    pub likeness: Likeness,
    pub lines: [Rc<[Move]>; 2],
}

pub struct Meetings {
    /// The first line to reach each key, and a digest of how it looked.
    firsts: HashMap<Identity, (Rc<[Move]>, Option<u64>)>,
    bytes: usize,
    most_bytes: usize,
    /// One key in two to this power is followed.
    rarity: u32,
    /// Those that did not look alike, which is no fault if they only name their moves differently.
    pub suspects: Reservoir,
    pub others: Reservoir,
}

impl Meetings {
    /// With no `bytes`, it follows no key.
    pub fn new(bytes: usize) -> Self {
        let reservoir = || Reservoir {
            twins: Vec::new(),
            offered: 0,
            bytes: bytes / 4,
            random: Random::new(0),
        };
        let (suspects, others) = (reservoir(), reservoir());
        Self {
            firsts: HashMap::new(),
            bytes: 0,
            most_bytes: bytes / 2,
            rarity: 0,
            suspects,
            others,
        }
    }

    pub fn follows(&self, key: u64) -> bool {
        self.most_bytes > 0 && is_among(key, self.rarity)
    }

    /// Whether a position of a key that it follows is worth the calls for a look.
    pub fn looks_at(&self, key: u64) -> bool {
        self.firsts.len() < FIRST_LOOKS || is_among(key, LOOK_RARITY)
    }

    pub fn meet(&mut self, identity: Identity, line: Vec<Move>, look: Option<u64>) {
        if let Some((first, its_look)) = self.firsts.get(&identity) {
            if **first != *line {
                let differs = its_look.zip(look).is_some_and(|(one, other)| one != other);
                let sample = if differs { &mut self.suspects } else { &mut self.others };
                sample.offer(Twins { likeness: identity.0, lines: [first.clone(), line.into()] });
            }
            return;
        }
        self.bytes += cost(&line);
        self.firsts.insert(identity, (line.into(), look));
        if self.bytes > self.most_bytes {
            self.rarity += 1;
            self.firsts.retain(|&(_, key, _), _| is_among(key, self.rarity));
            self.bytes = self.firsts.values().map(|(line, _)| cost(line)).sum();
        }
    }
}

fn is_among(key: u64, rarity: u32) -> bool {
    Random::new(key).next_u64().leading_zeros() >= rarity
}

fn cost(line: &[Move]) -> usize {
    ENTRY_BYTES + size_of_val(line)
}

/// Keeps each of the twins that it is offered with the same chance.
pub struct Reservoir {
    twins: Vec<Twins>,
    offered: u64,
    bytes: usize,
    random: Random,
}

impl Reservoir {
    /// Empties it. Twins that share the start of a line are side by side, and so quick to visit.
    pub fn take(&mut self) -> Vec<Twins> {
        self.offered = 0;
        self.twins.sort_by(|one, other| one.lines[1].cmp(&other.lines[1]));
        std::mem::take(&mut self.twins)
    }

    fn offer(&mut self, twins: Twins) {
        self.offered += 1;
        let room = self.bytes / (cost(&twins.lines[0]) + cost(&twins.lines[1]));
        if self.twins.len() < room.clamp(1, MOST_TWINS) {
            self.twins.push(twins);
        } else if let Some(place) =
            self.twins.get_mut((self.random.next_u64() % self.offered) as usize)
        {
            *place = twins;
        }
    }
}
