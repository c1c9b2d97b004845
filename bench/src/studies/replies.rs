//! Whether looking at replies pays.

use plybound::selective::{Settings, View};

use crate::{
    arena::{Arena, ArenaError, Contest, Scoreboard, SelectivePlayer},
    report::{Axis, Plot, Report},
};

/// Plays each of the named `challengers` against the one-ply search, all on the same deals.
///
/// # Errors
/// If a match cannot be played.
pub fn replies<C: Contest<View: View<Move = C::Move>>>(
    arena: Arena,
    deal: impl Fn(u64) -> C,
    challengers: &[(&str, Settings)],
) -> Result<Report, ArenaError> {
    let title = "Reply searches against one ply";
    let mut scoreboard = Scoreboard::new(title);
    let mut plot =
        Plot::new(title, Axis::Linear("relative compute"), Axis::Linear("net wins, % of games"));
    plot.line("one-ply", [(1.0, 0.0)]);
    for &(name, settings) in challengers {
        let [mut challenger, mut baseline] =
            [settings, Settings::ONE_PLY].map(SelectivePlayer::new);
        let results = arena.play(&deal, &mut challenger, &mut baseline)?;
        scoreboard.add(name, "one-ply", &results);
        if let Some(compute) = results.compute() {
            let net = results.net_wins().scaled(100.0);
            plot.line(name, [net.low, net.value, net.high].map(|net| (compute.value, net)));
        }
    }
    Ok(scoreboard.report(plot))
}
