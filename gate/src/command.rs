//! The options that both gates take, and what they do with their baselines.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use crate::{
    baseline::{Format, Row, named},
    comparison::Comparison,
    history,
};

/// What one run of a gate has found.
#[derive(Default)]
pub struct Measured {
    pub rows: Vec<Row>,
    /// The benchmarks that were left out on purpose.
    pub skipped: Vec<String>,
    /// A benchmark's name, and a limit that it has passed.
    pub faults: Vec<(String, String)>,
    pub notes: Vec<String>,
}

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

/// Runs a program, and returns what it has printed.
pub fn output_of(command: &mut Command) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|cause| format!("cannot run {program}: {cause}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    match output.status.success() {
        true => Ok(text(&output.stdout)),
        false => Err(format!("{program} failed\n{}", text(&output.stderr)).trim_end().into()),
    }
}

impl<'a> Options<'a> {
    fn read(arguments: &'a [String], baseline: &Path) -> Result<Self, String> {
        let mut options = Self::default();
        let mut words = arguments.iter().map(String::as_str).filter(|&word| word != "--bench");
        while let Some(word) = words.next() {
            let mut file = || match words.next().filter(|name| !name.starts_with("--")) {
                None => Err(format!("{word} needs the name of a file")),
                Some(name)
                    if fs::canonicalize(name)
                        .is_ok_and(|it| fs::canonicalize(baseline).ok() == Some(it)) =>
                {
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
    let text = fs::read_to_string(path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => "there is no baseline yet: run the gate with --renew".into(),
        _ => cause.to_string(),
    });
    let stored = text.and_then(|text| format.read(&text));
    let stored = stored.map_err(|reason| format!("{}: {reason}", path.display()));
    if !options.renews {
        stored.as_ref()?;
    }
    let now = measure(&options.words)?;
    let before = if options.renews {
        // The rows that were left out keep their figures, so then a damaged baseline is not replaced.
        let stored = if now.skipped.is_empty() || !path.exists() { Vec::new() } else { stored? };
        let mut rows = now.rows.clone();
        rows.extend(now.skipped.iter().filter_map(|name| named(&stored, name).cloned()));
        rows.sort_by_key(|row| {
            stored.iter().position(|was| was.name == row.name).unwrap_or(usize::MAX)
        });
        write(path, &format.write(&rows))?;
        rows
    } else {
        stored?
    };
    let comparison = Comparison::new(format, &before, &now);
    print!("{}", comparison.text());
    if let Some(file) = &options.markdown {
        write(file, &comparison.markdown())?;
    }
    Ok(comparison.has_passed())
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    plybound_host::files::replace(path, text.as_bytes())
        .map_err(|cause| format!("{}: {cause}", path.display()))
}
