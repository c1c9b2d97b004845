//! What a team does as one worker of a cluster: it answers narrow questions, and trades costly entries.

use plybound::{
    MarginBounds, Player,
    sharing::{Pass, Steering},
};

use super::{
    Team,
    span::{NO_HORIZON, SCORED_BITS, Span},
};

impl Team {
    /// Has a newly started search ask first whether its `mover` gets at least this margin, or in an exact
    /// search for verdicts, a win for 1 and a draw for 0.
    pub fn ask_at_least(&self, leader: &mut dyn Steering, mover: Player, least: i32) {
        leader.join(if self.bits.payload == SCORED_BITS {
            let beta = Span::of_margins(MarginBounds::exactly(least)).most;
            Pass(u64::from((beta - 1) as u16) << 24 | u64::from(beta as u16) << 8 | NO_HORIZON)
        } else {
            let attacker = if least > 0 { mover } else { mover.other() };
            Pass((attacker as u64) << 8)
        });
    }

    /// From now on, keeps a copy of each result that has cost so many `nodes`.
    pub fn give_out_from(&self, nodes: u64) {
        self.table.post_from(nodes);
    }

    /// The entries that have been kept since the last call.
    pub fn given_out(&self) -> Vec<u64> {
        self.table.take_post()
    }

    /// Takes in entries from a team that has the same game, keys and question. This one must be at rest.
    pub fn take_in(&self, words: &[u64]) {
        let (entries, mut state) = (words.chunks_exact(self.table.width), self.lock());
        state.entries += entries.len() as u64;
        self.table.keep_up_with(state.entries);
        entries.for_each(|entry| self.table.restore(entry));
    }
}
