//! Runs the programs that a gate relies on.

use std::process::Command;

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
