//! Writes and builds the package that has a program for each check.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use super::checks::{Benchmark, Board};
use crate::process::output_of;

const PROFILE: &str = r#"
[profile.release]
opt-level = "z"
lto = true
codegen-units = 1
panic = "abort"
debug = "line-tables-only"
"#;

pub struct Package {
    folder: PathBuf,
    /// The user's, whose toolchain and Cargo configuration apply.
    directory: &'static str,
}

/// What has been built of one check for one board.
pub struct Program {
    pub image: PathBuf,
    /// The whole program as LLVM has optimised it.
    pub code: PathBuf,
}

impl Package {
    /// It depends on the user's library and on what that does, at the versions that they have locked.
    pub fn write(benchmark: &Benchmark, checks: &[&str]) -> Result<Self, String> {
        let &Benchmark { directory, package, name, file, scratch } = benchmark;
        let this = Self { folder: Path::new(scratch).join(format!("{package}-{name}")), directory };
        let metadata =
            output_of(this.cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
        let metadata: Value = serde_json::from_str(&metadata).map_err(|cause| cause.to_string())?;
        let root = Path::new(metadata["workspace_root"].as_str().unwrap_or(directory));
        let users = items(&metadata["packages"]).find(|it| it["name"] == package);
        let users = users.ok_or(format!("Cargo knows no package {package} in {directory}"))?;

        let mut manifest =
            format!("[package]\nname = \"plybound-checks\"\nedition = {}\n", users["edition"]);
        manifest += "autobins = false\n[workspace]\nresolver = \"3\"\n";
        manifest += &(dependencies(users, directory) + PROFILE);
        for check in checks {
            manifest += &format!("[[bin]]\nname = \"{0}\"\npath = \"{0}.rs\"\n", program(check));
            let source = format!(
                "#![no_std]\n#![no_main]\n#![allow(unused)]\n#[path = {:?}]\nmod checks;\nuse checks::*;\n\
                 const CHECK: &str = {check:?};\n",
                root.join(file)
            );
            this.keep(&format!("{}.rs", program(check)), &source)?;
        }
        this.keep("Cargo.toml", &manifest)?;
        let lock = fs::copy(root.join("Cargo.lock"), this.folder.join("Cargo.lock"));
        lock.map_err(|cause| format!("cannot copy Cargo.lock: {cause}"))?;
        Ok(this)
    }

    pub fn build(&self, board: Board, checks: &[&str]) -> Result<Vec<Program>, String> {
        let ((flash, ram), target) = (board.origins(), board.target());
        let layout = include_str!("link.x");
        let script = format!("FLASH_START = {flash:#x};\nRAM_START = {ram:#x};\n{layout}");
        let script = self.keep(&format!("{target}.x"), &script)?;
        let mut flags = vec![format!("-Clink-arg=-T{}", script.display()), "--emit=llvm-ir".into()];
        if !self.is_installed(target)? {
            flags.push(format!(
                "--sysroot={}",
                self.configuration(&[board])?.with_file_name("").display()
            ));
        }
        let mut cargo = self.cargo();
        // These outrank the flags of any firmware of the user's, such as its linker script.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env("CARGO_INCREMENTAL", "0");
        cargo
            .env("CARGO_BUILD_BUILD_DIR", &self.folder)
            .arg("build")
            .arg("--target-dir")
            .arg(&self.folder);
        cargo.arg("--manifest-path").arg(self.folder.join("Cargo.toml"));
        cargo.args(["--quiet", "--release", "--target", target]);
        cargo.args(checks.iter().map(|check| format!("--bin={}", program(check))));
        output_of(cargo.stderr(Stdio::inherit())).map_err(|_| {
            format!(
                "cannot build for {target}: the benchmark and your library must be `no_std` there"
            )
        })?;

        let built = self.folder.join(target).join("release");
        let programs = checks.iter().map(|check| {
            Ok(Program {
                image: built.join(program(check)),
                code: code_of(&built, &program(check))?,
            })
        });
        programs.collect::<io::Result<_>>().map_err(|cause| format!("{}: {cause}", built.display()))
    }

    /// A Cargo configuration for these boards. It lies in a sysroot with any target that is not installed.
    pub fn configuration(&self, boards: &[Board]) -> Result<PathBuf, String> {
        let mut script = Command::new("bash");
        script.arg(self.keep("sysroot", include_str!("sysroot"))?).stderr(Stdio::inherit());
        let targets = Vec::from_iter(boards.iter().map(|board| board.target()));
        let path = output_of(script.args(&targets)).map_err(|reason| {
            format!("{reason}\nInstall the targets with `rustup target add {}`.", targets.join(" "))
        })?;
        Ok(path.trim_end().into())
    }

    fn is_installed(&self, target: &str) -> Result<bool, String> {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(self.directory).args(["--print", "target-libdir", "--target", target]);
        Ok(Path::new(output_of(&mut rustc)?.trim_end()).exists())
    }

    fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.directory);
        cargo
    }

    /// Writes a file only if it differs, so that Cargo does not build again.
    fn keep(&self, name: &str, text: &str) -> Result<PathBuf, String> {
        let path = self.folder.join(name);
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            let written = fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, text));
            written.map_err(|cause| format!("{}: {cause}", path.display()))?;
        }
        Ok(path)
    }
}

/// Its name must not be that of a library, nor one that Cargo reserves.
fn program(check: &str) -> String {
    format!("check_{}", check.trim_start_matches("r#"))
}

/// Cargo puts a hash of the settings in its name, so it is found beside the image's twin.
fn code_of(built: &Path, program: &str) -> io::Result<PathBuf> {
    let (prefix, mut found) = (format!("{program}-"), Vec::new());
    let image = fs::read(built.join(program))?;
    for entry in fs::read_dir(built.join("deps"))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(&prefix) && !name.contains('.') && fs::read(entry.path())? == image {
            found.push(entry.path().with_extension("ll"));
        }
    }
    found.pop().ok_or(io::Error::other(format!("the code of {program} is missing")))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Of those for development, only plybound's own can be trusted to build for a board. A string or a list
/// of strings is written in TOML as it is in JSON.
fn dependencies(package: &Value, directory: &str) -> String {
    let mut tables = Vec::new();
    let is_library =
        |target: &Value| items(&target["kind"]).any(|kind| kind == "lib" || kind == "rlib");
    if items(&package["targets"]).any(is_library) {
        let body = format!("path = {}\ndefault-features = false\n", json!(directory));
        tables.push((format!("[dependencies.{}]\n", package["name"]), body));
    }
    for it in items(&package["dependencies"]) {
        let is_ours = it["name"] == "plybound" || it["name"] == "plybound-gate";
        let is_normal = it["kind"].is_null() && it["optional"] == false;
        let key = if it["rename"].is_null() { &it["name"] } else { &it["rename"] };
        let head = match &it["target"] {
            target if target.is_null() || is_ours => format!("[dependencies.{key}]\n"),
            target => format!("[target.{target}.dependencies.{key}]\n"),
        };
        let (name, defaults, features) =
            (&it["name"], &it["uses_default_features"], &it["features"]);
        let body =
            format!("package = {name}\ndefault-features = {defaults}\nfeatures = {features}\n");
        if is_normal || (is_ours && it["kind"] == "dev") {
            // The library's own dependency still brings its features.
            tables.retain(|(earlier, _)| *earlier != head);
            tables.push((head, body + &source(it)));
        }
    }
    tables.into_iter().map(|(head, body)| head + &body).collect()
}

fn source(dependency: &Value) -> String {
    let line = |key: &str, value: &str| format!("{key} = {}\n", json!(value));
    if let Some(path) = dependency["path"].as_str() {
        line("path", path)
    } else if let Some(git) = dependency["source"].as_str().and_then(|it| it.strip_prefix("git+")) {
        let (url, query) = git.split_once('?').unwrap_or((git, ""));
        let reference =
            query.split_once('=').map(|(kind, name)| line(kind, &name.replace("%2F", "/")));
        line("git", url) + &reference.unwrap_or_default()
    } else {
        let registry = dependency["registry"].as_str().map(|index| line("registry-index", index));
        format!("version = {}\n{}", dependency["req"], registry.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_builds_for_a_board_is_depended_on() {
        let dependency = |name: &str, kind: Value, optional: bool, source: &str| {
            json!({
                "name": name, "kind": kind, "optional": optional, "source": source, "req": "^1",
                "uses_default_features": true, "features": ["a"],
            })
        };
        let package = json!({"name": "mine", "targets": [{"kind": ["lib"]}], "dependencies": [
            dependency("bits", Value::Null, false, "registry+index"),
            dependency("hal", Value::Null, true, "registry+index"),
            dependency("plybound-check", json!("dev"), false, "git+file:///repo"),
            dependency("plybound-gate", json!("dev"), false, "git+file:///repo?branch=try%2Fit"),
        ]});
        let common = "default-features = true\nfeatures = [\"a\"]";
        let expected = format!(
            "[dependencies.\"mine\"]\npath = \"/mine\"\ndefault-features = false\n\
             [dependencies.\"bits\"]\npackage = \"bits\"\n{common}\nversion = \"^1\"\n\
             [dependencies.\"plybound-gate\"]\npackage = \"plybound-gate\"\n{common}\n\
             git = \"file:///repo\"\nbranch = \"try/it\"\n"
        );
        assert_eq!(dependencies(&package, "/mine"), expected);
    }
}
