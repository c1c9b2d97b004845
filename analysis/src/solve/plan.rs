//! From a question to the searches that answer it.

use plybound::{Driver, EngineOptions};

use super::{GuessRule, Solve, SolveMethod, WindowRule, checkpoint::Hold, paths, sums};
use crate::{Position, Result, erased::SearchKind, error::refuse_if};

/// The search for lengths. With a depth limit it settles "a win within it?" for both players.
pub const LENGTHS: SearchKind = SearchKind::Scored(EngineOptions::new(Driver::Distance).history(0));
pub const MARGINS: SearchKind = SearchKind::Scored(EngineOptions::new(Driver::Margin).history(0));

pub const NOT_SHARED: &str = "`threads` and `checkpoint` need a depth-first search that keeps its table: \
    no `method`, `method exact`, or `method bracket` or `method window` with `keep`";

/// What one search is run for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Verdict,
    /// A bracket cannot say: static knowledge and a kept table prove wins that outlast its depth,
    /// and a game may leave out the quickest win for a surer one.
    WinWithin,
    Distance,
    Margin,
    Nimber,
}

#[derive(Clone, Copy)]
pub struct Stage {
    pub aim: Aim,
    pub kind: SearchKind,
}

/// The position, and each of its moves, goes through the stages in order.
pub struct Plan {
    pub stages: Vec<Stage>,
    pub depth: Option<u8>,
    /// The plies of `win_within`, if it is asked.
    pub deadline: Option<u8>,
    pub is_endless: bool,
    /// With hashed keys, a verdict found at the cap looks like a guess at the horizon, and only the
    /// search for lengths can tell them apart.
    pub doubts_the_cap: bool,
    pub hold: Hold,
}

impl Plan {
    pub fn new(question: &Solve, position: &Position) -> Result<Self> {
        let Solve { method, depth, distance, .. } = *question;
        let is_endless = position.0.facts().limits.is_endless();
        let deadline = depth.filter(|_| method.is_none());

        let mut stages =
            vec![Stage { aim: Aim::Verdict, kind: verdict_search(question, position)? }];
        if let Some(kind) = sums::search_for(question, position)? {
            stages =
                vec![Stage { aim: if question.nimber { Aim::Nimber } else { Aim::Verdict }, kind }];
        } else if question.margin {
            refuse_if(
                method.is_some() || depth.is_some() || distance,
                "`margin` cannot be used with `method`, `depth` or `distance`: it has a search of its own",
            )?;
            refuse_if(
                !position.0.facts().has_margin,
                "`margin` is of no use here: this game does not end in a score",
            )?;
            refuse_if(
                !position.0.facts().has_exact_key,
                "`margin` needs exact keys, and this game's are hashed",
            )?;
            stages = vec![Stage { aim: Aim::Margin, kind: MARGINS }];
        } else if distance {
            // The search for lengths proves no draw by repetition, and nothing beyond a cap.
            if method.is_none() && depth.is_none() && !is_endless {
                stages.clear();
            }
            stages.push(Stage { aim: Aim::Distance, kind: LENGTHS });
        } else if deadline.is_some() {
            stages.push(Stage { aim: Aim::WinWithin, kind: LENGTHS });
        }
        refuse_if(question.parts.is_some() && question.proof.is_none(), "`parts` needs `proof`")?;
        refuse_if(
            question.parts.is_some() && is_endless,
            "`parts` is only for a game that always ends",
        )?;
        refuse_if(question.parts == Some(0), "`parts` needs at least one position for each")?;
        paths::check(question, position.0.tables_directory())?;
        if question.is_for_a_crew() {
            let shares = match method {
                Some(SolveMethod::Bracket | SolveMethod::Window) => question.keep,
                method => matches!(method, None | Some(SolveMethod::Exact)),
            };
            refuse_if(!shares, NOT_SHARED)?;
            refuse_if(
                question.checkpoint.is_some() && (depth.is_some() || stages.len() > 1),
                "`checkpoint` holds the work of one search, so it cannot be used with `depth`, nor \
                 with `distance` in an endless game or beside a `method`",
            )?;
        }
        let doubts_the_cap = depth.is_some() && !position.0.facts().has_exact_key;
        Ok(Self { stages, depth, deadline, is_endless, doubts_the_cap, hold: Hold::default() })
    }

    pub fn aims_at(&self, aim: Aim) -> bool {
        self.stages.iter().any(|stage| stage.aim == aim)
    }
}

fn verdict_search(question: &Solve, position: &Position) -> Result<SearchKind> {
    use SolveMethod::{Bracket, Cut, Exact, Guided, ProofNumbers, Retrograde, Window};

    let Solve { method, depth, guess, window, keep, distance, .. } = *question;
    let deepens = matches!(method, Some(Bracket | Window));
    let deepens_unasked =
        method.is_none() && (depth.is_some() || position.0.facts().limits.is_endless());
    // A bracket or a window guesses `any` by definition, so saying so is no mistake.
    let guess_is_implied = deepens && guess == Some(GuessRule::Any);
    let counts = position.0.facts().counts_both_sides;

    refuse_if(
        guess.is_some() && method != Some(Cut) && !guess_is_implied,
        "`guess` needs `method cut`",
    )?;
    refuse_if(window.is_some() && method != Some(Window), "`window` needs `method window`")?;
    refuse_if(
        keep && !deepens && !deepens_unasked,
        "`keep` needs `method bracket` or `method window`",
    )?;
    refuse_if(
        depth.is_some() && method == Some(Exact),
        "`depth` cannot be used with `method exact`, which searches to the end of the game",
    )?;
    refuse_if(
        depth.is_some() && method == Some(Retrograde),
        "`depth` cannot be used with `method retrograde`, which lists every position",
    )?;
    refuse_if(
        depth.is_some() && method == Some(ProofNumbers),
        "`depth` cannot be used with `method pn`, which follows lines of any length",
    )?;
    refuse_if(
        method == Some(Guided) && (depth.is_some() || distance || question.all_moves),
        "`method guided` finds a verdict and nothing else, so it cannot be used with `depth` or \
         `distance`, nor for all moves",
    )?;
    refuse_if(
        method == Some(Guided) && question.parts.is_some(),
        "`parts` cannot be used with `method guided`, whose proof is all in memory",
    )?;
    refuse_if(depth.is_none() && method == Some(Cut), "`method cut` needs `depth`")?;
    refuse_if(
        distance && method == Some(Cut),
        "`distance` cannot be used with `method cut`, whose verdict is a guess",
    )?;
    refuse_if(
        !counts && (guess == Some(GuessRule::Count) || method == Some(Window)),
        "`guess count` and `method window` compare the two sides' numbers of moves, and this game \
         counts only the mover's",
    )?;

    let usual_guess = if counts { GuessRule::Count } else { GuessRule::Any };
    Ok(match method {
        None if depth.is_some() => SearchKind::Bracket { keep: true },
        None | Some(Retrograde | Guided) => SearchKind::Usual,
        Some(ProofNumbers) => SearchKind::ProofNumbers,
        Some(Exact) => SearchKind::Exact,
        Some(Cut) => SearchKind::Cut(guess.unwrap_or(usual_guess)),
        Some(Bracket) => SearchKind::Bracket { keep },
        Some(Window) => SearchKind::Window { rule: window.unwrap_or(WindowRule::OneSided), keep },
    })
}
