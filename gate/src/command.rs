//! The options that both gates take, and what they do with their baselines.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    process::ExitCode,
};

use crate::{
    baseline::{Format, Row, named},
    comparison::{Comparison, Measured},
    history,
};

#[derive(Default)]
struct Options<'a> {
    renews: bool,
    markdown: Option<PathBuf>,
    plot: Option<PathBuf>,
    /// Those that are the gate's own.
    words: Vec<&'a str>,
}

/// Runs a gate whose baseline is in `directory`. `measure` is given the arguments that are no option here.
pub fn run(
    directory: &str,
    format: &Format,
    arguments: &[String],
    measure: impl FnOnce(&[&str]) -> Result<Measured, String>,
) -> ExitCode {
    // `cargo test --all-targets` runs a benchmark too, unoptimised and without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        eprintln!("The gate runs only under `cargo bench`.");
        return ExitCode::SUCCESS;
    }
    let path = Path::new(directory).join(format.file);
    let passed = Options::read(arguments, &path).and_then(|options| match &options.plot {
        Some(plot) => write(plot, &history::plot(&path, format)?).map(|()| true),
        None => judge(&path, format, &options, measure),
    });
    passed.map_or_else(refuse, |passed| u8::from(!passed).into())
}

pub fn refuse(reason: String) -> ExitCode {
    eprintln!("error: {reason}");
    ExitCode::from(2)
}

impl<'a> Options<'a> {
    fn read(arguments: &'a [String], baseline: &Path) -> Result<Self, String> {
        let mut options = Self::default();
        let mut words = arguments.iter().map(String::as_str).filter(|&word| word != "--bench");
        while let Some(word) = words.next() {
            let mut file = || match words.next().filter(|name| !name.starts_with("--")) {
                None => Err(format!("{word} needs the name of a file")),
                Some(name) if same_file::is_same_file(name, baseline).unwrap_or(false) => {
                    Err(format!("{word} {name} would overwrite the baseline"))
                }
                Some(name) => Ok(Some(name.into())),
            };
            match word {
                "--renew" => options.renews = true,
                "--markdown" => options.markdown = file()?,
                "--plot" => options.plot = file()?,
                _ => options.words.push(word),
            }
        }
        let measures = options.renews || options.markdown.is_some() || !options.words.is_empty();
        if options.plot.is_some() && measures {
            return Err("--plot measures nothing, so give it alone".into());
        }
        Ok(options)
    }
}

fn judge(
    path: &Path,
    format: &Format,
    options: &Options,
    measure: impl FnOnce(&[&str]) -> Result<Measured, String>,
) -> Result<bool, String> {
    let (before, now) = if options.renews {
        let now = measure(&options.words)?;
        (renew(path, format, &now)?, now)
    } else {
        (read(path, format)?, measure(&options.words)?)
    };
    let comparison = Comparison::new(format, &before, &now);
    print!("{}", comparison.text());
    if let Some(file) = &options.markdown {
        write(file, &comparison.markdown())?;
    }
    Ok(comparison.has_passed())
}

/// The rows that were left out keep their figures and their places, so then a damaged baseline is an error.
fn renew(path: &Path, format: &Format, now: &Measured) -> Result<Vec<Row>, String> {
    let keeps_rows = !now.skipped.is_empty() && path.exists();
    let stored = if keeps_rows { read(path, format)? } else { Vec::new() };
    let mut rows = now.rows.clone();
    rows.extend(now.skipped.iter().filter_map(|name| named(&stored, name).cloned()));
    rows.sort_by_key(|row| {
        stored.iter().position(|was| was.name == row.name).unwrap_or(usize::MAX)
    });
    write(path, &format.write(&rows))?;
    Ok(rows)
}

fn read(path: &Path, format: &Format) -> Result<Vec<Row>, String> {
    let text = fs::read_to_string(path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => "there is no baseline yet: run the gate with --renew".into(),
        _ => cause.to_string(),
    });
    text.and_then(|text| format.read(&text))
        .map_err(|reason| format!("{}: {reason}", path.display()))
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    plybound_host::files::replace(path, text.as_bytes())
        .map_err(|cause| format!("{}: {cause}", path.display()))
}
