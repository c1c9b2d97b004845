//! Lets a position that starts with `-` stand as an argument, where it would pass for an option.

use std::ffi::OsString;

use plybound_analysis::Rules;

/// The arguments, with a space before each that is a position or a part of one.
pub fn shield(arguments: Vec<OsString>, grammar: &clap::Command, games: &[Rules]) -> Vec<OsString> {
    let is_position = |text: &str| games.iter().any(|rules| rules.parse(text).is_ok());
    let options = grammar.get_subcommands().flat_map(clap::Command::get_arguments);
    let options =
        Vec::from_iter(options.filter_map(clap::Arg::get_long).chain(["help", "version"]));
    let is_option = |word: &str| {
        let name = word.strip_prefix("--").and_then(|rest| rest.split('=').next());
        name.is_some_and(|name| options.contains(&name))
    };
    let shielded = |(index, argument): (usize, &OsString)| {
        let word = argument.to_str().filter(|word| word.starts_with('-') && word.len() > 2)?;
        // After `--` every word is taken as it is, and may be the name of a file.
        if index == 0 || is_option(word) || arguments[..index].iter().any(|it| it == "--") {
            return None;
        }
        let next = arguments.get(index + 1).and_then(|next| next.to_str()).unwrap_or_default();
        // A board with a slip in it should get the game's own complaint.
        let is_no_option = word[1..].contains("--") || word.contains(' ');
        (is_no_option || is_position(word) || is_position(&format!("{word} {next}")))
            .then(|| format!(" {word}").into())
    };
    arguments
        .iter()
        .enumerate()
        .map(|pair| shielded(pair).unwrap_or_else(|| pair.1.clone()))
        .collect()
}

/// A word of a position as it was typed.
pub fn unshield(word: &str) -> &str {
    word.strip_prefix(' ').filter(|rest| rest.starts_with('-')).unwrap_or(word)
}
