//! What the benchmark's executable does.

use std::{env, fs, io::ErrorKind, path::Path, process::ExitCode};

use crate::{
    baseline::{self, Row},
    callgrind,
};

/// Runs the gate; or `benchmarks`, in the copies of this program that the gate starts.
pub fn main(directory: &str, benchmarks: fn()) -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    if callgrind::is_measuring(&arguments) {
        benchmarks();
        return ExitCode::SUCCESS;
    }
    // `cargo test --all-targets` runs a benchmark too, unoptimised and without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        eprintln!("The instruction gate runs only under `cargo bench`.");
        return ExitCode::SUCCESS;
    }
    let path = Path::new(directory).join("baseline.tsv");
    let passed = match Vec::from_iter(arguments.iter().filter(|&flag| flag != "--bench"))[..] {
        [] => compare(&path),
        [flag] if flag == "--renew" => renew(&path).map(|()| true),
        _ => Err("the gate's only option is --renew".into()),
    };
    passed.map(|passed| u8::from(!passed).into()).unwrap_or_else(|reason| {
        eprintln!("error: {reason}");
        ExitCode::from(2)
    })
}

fn compare(path: &Path) -> Result<bool, String> {
    let text = fs::read_to_string(path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => "there is no baseline yet: run the gate with `-- --renew`".into(),
        _ => cause.to_string(),
    });
    let mut before = text
        .and_then(|text| baseline::read(&text))
        .map_err(|reason| format!("{}: {reason}", path.display()))?;
    let mut now = callgrind::measure()?;
    if before.iter().any(cannot_be_counted) {
        eprintln!("This processor lacks AVX2 or BMI2, so the *_avx2 benchmarks are left out.");
        before.retain(|row| !cannot_be_counted(row));
        now.retain(|row| !cannot_be_counted(row));
    }
    let (report, passed) = baseline::compare(&before, &now);
    print!("{report}");
    Ok(passed)
}

fn renew(path: &Path) -> Result<(), String> {
    let rows = callgrind::measure()?;
    if let Some(Row { name, .. }) = rows.iter().find(|row| cannot_be_counted(row)) {
        return Err(format!("this processor lacks AVX2 or BMI2, so {name} cannot be renewed"));
    }
    let text = baseline::write(&rows);
    print!("{text}");
    plybound_host::files::replace(path, text.as_bytes())
        .map_err(|cause| format!("{}: {cause}", path.display()))
}

/// Whether `plybound_host` picks other code here than the row is meant to count.
fn cannot_be_counted(row: &Row) -> bool {
    #[cfg(target_arch = "x86_64")]
    let has_features = is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    let has_features = false;
    row.name.ends_with("_avx2") && !has_features
}
