//! Runs an outside program as a black box.

use std::{
    io::{self, Seek, Write},
    path::{self, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(clap::Args)]
pub struct Program {
    /// The peer's executable. Its table size is fixed when it is built: match it with ours
    #[arg(long, value_name = "PATH")]
    peer: PathBuf,
    /// An argument for the peer; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    peer_arg: Vec<String>,
}

impl Program {
    pub fn name(&self) -> String {
        self.peer.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The executable, and the arguments that name a file, such as an opening book.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.peer_arg.iter().flat_map(|argument| {
            argument.split_once('=').map(|(_, value)| value).into_iter().chain([&**argument])
        });
        words.map(PathBuf::from).filter(|path| path.is_file()).chain([self.peer.clone()]).collect()
    }

    /// What the program prints given `input`, and the processor seconds that it took.
    pub fn run(&self, input: &str) -> Result<(String, f64)> {
        // A file, so that neither side waits on a full pipe.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.peer);
        self.finish(command.args(&self.peer_arg).stdin(stdin))
    }

    /// The same with no input, for a program that takes more `arguments` and needs the files beside it.
    pub fn run_in_its_folder(
        &self,
        arguments: impl Iterator<Item = PathBuf>,
    ) -> Result<(String, f64)> {
        let peer = path::absolute(&self.peer)?;
        let mut command = Command::new(&peer);
        command.current_dir(peer.parent().unwrap_or(&peer)).stdin(Stdio::null());
        self.finish(command.args(&self.peer_arg).args(arguments))
    }

    fn finish(&self, command: &mut Command) -> Result<(String, f64)> {
        let cannot_run = || format!("cannot run {}", self.peer.display());
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().with_context(cannot_run)?;
        let output =
            child.stdout.take().map(io::read_to_string).transpose().with_context(cannot_run)?;
        let end = child.wait4().with_context(cannot_run)?;
        ensure!(end.status.success(), "{} failed: {}", self.name(), end.status);
        Ok((output.unwrap_or_default(), (end.rusage.utime + end.rusage.stime).as_secs_f64()))
    }
}
