//! What the benchmark's executable does.

use std::{env, process::ExitCode};

use super::callgrind;
use crate::{
    baseline::{DESKTOP, Row},
    command,
    comparison::Measured,
};

/// Runs the gate; or `benchmarks`, in the copies of this program that the gate starts.
pub fn main(directory: &str, benchmarks: fn()) -> ExitCode {
    let arguments = Vec::from_iter(env::args().skip(1));
    if callgrind::is_measuring(&arguments) {
        benchmarks();
        return ExitCode::SUCCESS;
    }
    command::run(directory, &DESKTOP, &arguments, |words| {
        if let Some(word) = words.first() {
            return Err(format!(
                "{word} is no option: use --renew, --markdown FILE or --plot FILE"
            ));
        }
        let (skipped, rows): (Vec<_>, _) =
            callgrind::measure()?.into_iter().partition(cannot_be_counted);
        if !skipped.is_empty() {
            eprintln!("This processor lacks AVX2 or BMI2, so the *_avx2 benchmarks are left out.");
        }
        let skipped = skipped.into_iter().map(|row| row.name).collect();
        Ok(Measured { rows, skipped, ..Measured::default() })
    })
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
