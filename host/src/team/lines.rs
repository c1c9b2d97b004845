//! Who is where in the tree, and so where a member should go.
//!
//! Young brothers wait: members stay together in a position's first move, since it most often
//! settles the position. Once moves have failed there, the others will probably all be needed, and
//! the members spread over them. When every move is taken they join each other, so none is idle.
//!
//! Only a member who has just entered a position is asked to leave it, and only once, unless the
//! table has settled it. So no work but a slice's is dropped, and every search comes to an end.

use std::collections::HashSet;

use plybound::sharing::{Headway, Node};

/// A position that a member has open.
#[derive(Clone, Copy)]
struct Stake {
    fingerprint: u64,
    /// The moves that are known to have been searched here, and not to have settled it.
    failures: u16,
    /// The child to which the member was last sent.
    chosen: Option<u64>,
}

/// What a member is to do at one of its open positions, in place of the move that it is searching.
pub struct Redirection {
    pub ply: usize,
    /// The children that the others are in, one for each of them.
    held: Vec<u64>,
    spreads: bool,
    /// Whether to go back to where an earlier search was stopped.
    resumes: bool,
}

impl Redirection {
    /// Lower is better.
    pub fn rank(&self, child: Node, unfinished: &HashSet<u64>) -> u32 {
        let company = self.held.iter().filter(|&&held| held == child.fingerprint).count() as u32;
        let is_new = !(self.resumes && unfinished.contains(&child.fingerprint));
        let place = if self.spreads { company } else { (company == 0).into() };
        if child.is_settled { 0 } else { 1 + 2 * place + u32::from(is_new) }
    }
}

pub struct Lines(Vec<Vec<Stake>>);

impl Lines {
    pub fn new(members: usize) -> Self {
        Self(vec![Vec::new(); members])
    }

    pub fn clear(&mut self, member: usize) {
        self.0[member].clear();
    }

    pub fn clear_all(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn fingerprints(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flatten().map(|stake| stake.fingerprint)
    }

    /// Takes in that a member has paused with these positions `open`.
    pub fn advise(
        &mut self,
        member: usize,
        open: &[(Node, Headway)],
        unfinished: &HashSet<u64>,
    ) -> Option<Redirection> {
        let first_new = self.update(member, open);
        (1..open.len()).find_map(|ply| {
            let ((child, _), (parent, Headway { untried, .. })) = (open[ply], open[ply - 1]);
            let is_free = ply >= first_new
                && untried > 0
                && self.0[member][ply - 1].chosen != Some(child.fingerprint);
            if !is_free && !child.is_settled {
                return None;
            }
            let mut advice = self.survey(member, ply - 1);
            // An earlier search may have settled the root by any of its moves.
            let resumes_root = ply == 1 && !unfinished.is_empty();
            advice.resumes = resumes_root || unfinished.contains(&parent.fingerprint);
            let is_held = advice.held.contains(&child.fingerprint);
            let is_astray = match advice.spreads {
                true => is_held,
                false => !is_held && !advice.held.is_empty(),
            };
            let starts_afresh =
                resumes_root || advice.resumes && !unfinished.contains(&child.fingerprint);
            (child.is_settled || is_astray || starts_afresh).then_some(advice)
        })
    }

    /// The same for a member that plays. The others are at other depths, and its first move must stay
    /// first, so it only puts off a later move that one of them is in.
    pub fn advise_a_player(
        &mut self,
        member: usize,
        open: &[(Node, Headway)],
    ) -> Option<Redirection> {
        (self.update(member, open).max(1)..open.len()).find_map(|ply| {
            let (child, Headway { failed, untried, .. }) =
                (open[ply].0.fingerprint, open[ply - 1].1);
            let is_free =
                failed > 0 && untried > 0 && self.0[member][ply - 1].chosen != Some(child);
            is_free.then(|| self.survey(member, ply - 1)).filter(|it| it.held.contains(&child))
        })
    }

    /// Takes in that a member has gone back to `ply`, and will search `chosen` next.
    pub fn redirected(&mut self, member: usize, ply: usize, chosen: Option<Node>) {
        let line = &mut self.0[member];
        line.truncate(ply + 1);
        if let Some(stake) = line.get_mut(ply) {
            stake.chosen = chosen.map(|child| child.fingerprint);
        }
    }

    /// What the others are doing at a member's open position.
    fn survey(&mut self, member: usize, ply: usize) -> Redirection {
        let Stake { fingerprint, mut failures, .. } = self.0[member][ply];
        let others = || self.0.iter().enumerate().filter(|&(other, _)| other != member);
        let is_here =
            |line: &[Stake]| line.get(ply).is_some_and(|it| it.fingerprint == fingerprint);
        for (_, line) in others().filter(|(_, line)| is_here(line)) {
            failures = failures.max(line[ply].failures);
        }
        let spreads = failures > 0;
        // A child that someone has reached another way is worth avoiding, but not worth following.
        let lines = others().filter(|(_, line)| spreads || is_here(line));
        let held = lines.filter_map(|(_, line)| Some(line.get(ply + 1)?.fingerprint)).collect();
        self.0[member][ply].failures = failures;
        Redirection { ply, held, spreads, resumes: false }
    }

    /// Returns the first ply whose position is not the one that was open at the last pause.
    fn update(&mut self, member: usize, open: &[(Node, Headway)]) -> usize {
        let line = &mut self.0[member];
        let same =
            |(stake, (node, _)): &(&Stake, &(Node, Headway))| stake.fingerprint == node.fingerprint;
        let kept = line.iter().zip(open).take_while(same).count();
        line.truncate(kept);
        let stake = |(node, _): &(Node, Headway)| Stake {
            fingerprint: node.fingerprint,
            failures: 0,
            chosen: None,
        };
        line.extend(open[kept..].iter().map(stake));
        line.iter_mut().zip(open).for_each(|(stake, (_, headway))| stake.failures = headway.failed);
        kept
    }
}
