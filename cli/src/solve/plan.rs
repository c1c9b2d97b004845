//! From the options of `solve` to the searches that it runs.

use plybound::{Driver, EngineOptions};

use crate::{
    args::{Guess, Method, Solve, Window},
    erased::{Kind, Position},
    error::{Result, refuse_if},
};

/// The search for the verdict, the search for the distance, or one and then the other.
pub fn searches(args: &Solve, position: &dyn Position) -> Result<(Kind, Option<Kind>)> {
    let verdict = verdict_search(args, position)?;
    let distance = Kind::Scored(EngineOptions::new(Driver::Distance).history(0));
    Ok(match (args.distance, args.method) {
        (false, _) => (verdict, None),
        (true, None) => (distance, None),
        (true, Some(_)) => (verdict, Some(distance)),
    })
}

fn verdict_search(args: &Solve, position: &dyn Position) -> Result<Kind> {
    let deepens_by_default = args.depth.is_some() || position.is_endless();
    let default = if deepens_by_default { Method::Bracket } else { Method::Exact };
    let method = args.method.unwrap_or(default);
    let deepens = matches!(method, Method::Bracket | Method::Window);
    // A bracket or a window guesses `any` by definition, so saying so is no mistake.
    let guess_is_implied = deepens && args.method.is_some() && args.guess == Some(Guess::Any);
    let counts = position.counts_both_sides();

    refuse_if(
        args.guess.is_some() && method != Method::Cut && !guess_is_implied,
        "--guess needs --method cut",
    )?;
    refuse_if(args.window.is_some() && method != Method::Window, "--window needs --method window")?;
    refuse_if(args.keep && !deepens, "--keep needs --method bracket or --method window")?;
    refuse_if(
        args.depth.is_some() && method == Method::Exact,
        "--depth cannot be used with --method exact, which searches to the end of the game",
    )?;
    refuse_if(args.depth.is_none() && method == Method::Cut, "--method cut needs --depth")?;
    refuse_if(
        args.distance && method == Method::Cut,
        "--distance cannot be used with --method cut, whose verdict is a guess",
    )?;
    refuse_if(
        !counts && (args.guess == Some(Guess::Count) || method == Method::Window),
        "--guess count and --method window compare the two sides' numbers of moves, and this game \
         counts only the mover's",
    )?;

    let keep = args.keep || args.method.is_none();
    let usual_guess = if counts { Guess::Count } else { Guess::Any };
    Ok(match method {
        Method::Exact => Kind::Exact,
        Method::Cut => Kind::Cut(args.guess.unwrap_or(usual_guess)),
        Method::Bracket => Kind::Bracket { keep },
        Method::Window => Kind::Window { rule: args.window.unwrap_or(Window::One), keep },
    })
}
