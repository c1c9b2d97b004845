//! Runs a program and reads what it printed.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    thread,
};

use serde_json::Value;

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn spawn(command: &mut Command) -> Child {
    // A job in the background, or under `nohup`, ignores signals that the tests send.
    #[cfg(unix)]
    #[allow(unsafe_code)]
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = spawn(command);
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // The program may refuse to read it all.
            scope.spawn(move || stdin.write_all(input));
            Self::end_of(child)
        })
    }

    pub fn end_of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("no signal ends the program");
        Self { status, out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:?}");
        self
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn record(&self) -> Value {
        let [record] = self.records().try_into().unwrap();
        record
    }
}

/// Asserts that `record` has every field of `expected`.
#[track_caller]
pub fn assert_has(record: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(record.get(field), Some(value), "{field} of {record}");
    }
}
