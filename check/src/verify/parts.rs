//! Checks a proof that is a folder of files.
//!
//! Each file is checked alone, on the word of the parts that it cites. Then each citation is held
//! against what its part has proved, and the parts must have an order in which every one cites only
//! earlier ones.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, BufRead, BufReader, Read},
    path::Path,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{
    Claim, Proof, Summary, VerifyError,
    trust::{Citation, Links},
};
use crate::crowd;

/// The file that holds the claim of a proof in parts.
pub const ROOT_PART: &str = "root.proof";

/// Checks one file by the rules of a game, as `|proof| proof.verify::<G>()` does.
pub type PartChecker<'c> =
    dyn Fn(Proof<&mut dyn BufRead>) -> Result<Summary, VerifyError> + Sync + 'c;

struct Checked {
    claim: Claim,
    summary: Summary,
    links: Links,
}

/// Checks the proof in `folder`, as many files at once as there are `threads`. Each takes the memory
/// of a proof of its own. If it passes, the claim is true. `None` if `keep_going`, which is shown
/// the size so far, said stop.
///
/// # Errors
/// As [`Proof::verify`] for any file, or if a part is missing, does not prove what it is cited for,
/// or rests on itself.
pub fn verify_parts(
    folder: &Path,
    threads: usize,
    check: &PartChecker,
    keep_going: &mut dyn FnMut(&Summary) -> bool,
) -> Result<Option<(Claim, Summary)>, VerifyError> {
    let (mut parts, mut total) = (HashMap::new(), Summary::default());
    let mut named = HashSet::from([ROOT_PART.to_owned()]);
    let work = |name: String, is_over: &AtomicBool| {
        let checked = check_file(folder, &name, check, is_over).map_err(|it| it.in_part(&name))?;
        let is_missing = |cited: &&Citation| !folder.join(&cited.part).exists();
        match checked.links.citations.iter().find(is_missing) {
            Some(cited) => Err(refusal(&name, cited, "is missing")),
            None => Ok((name, checked)),
        }
    };
    let ending = crowd::work_through(vec![ROOT_PART.to_owned()], threads, work, |result| {
        let mut more = Vec::new();
        if let Some((name, checked)) = result.transpose().map_err(Some)? {
            total.add_part(&checked.summary);
            more.extend(checked.links.citations.iter().map(|cited| cited.part.clone()));
            more.retain(|part| named.insert(part.clone()));
            parts.insert(name, checked);
        }
        if keep_going(&total) { Ok(more) } else { Err(None) }
    });
    if let Err(error) = ending {
        return error.map_or(Ok(None), Err);
    }
    check_citations(&parts)?;
    Ok(parts.remove(ROOT_PART).map(|root| (root.claim, total)))
}

fn check_file(
    folder: &Path,
    name: &str,
    check: &PartChecker,
    is_over: &AtomicBool,
) -> Result<Checked, VerifyError> {
    let path = folder.join(name);
    // Opening a pipe could wait for ever.
    let file = fs::metadata(&path).and_then(|found| match found.is_file() {
        true => File::open(&path),
        false => Err(io::Error::other("it is not a regular file")),
    });
    let file = file.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => VerifyError::rejected(1, "the file is missing"),
        _ => VerifyError::Unreadable { line: 1, cause },
    })?;
    let mut reader = BufReader::new(Cancellable { file, is_over });
    let mut proof = Proof::read(&mut reader as &mut dyn BufRead)?;
    let (claim, links) = (proof.claim().clone(), Arc::new(OnceLock::new()));
    // The root's claim is the proof's, so it must be whole.
    proof.take_as_part(links.clone(), name != ROOT_PART);
    let summary = check(proof)?;
    let links = Arc::into_inner(links).and_then(OnceLock::into_inner);
    Ok(Checked {
        claim,
        summary,
        links: links.ok_or(VerifyError::rejected(1, "it was not checked"))?,
    })
}

/// Goes depth first from the root, without recursion.
fn check_citations(parts: &HashMap<String, Checked>) -> Result<(), VerifyError> {
    let citations = |name: &str| parts[name].links.citations.iter();
    let mut is_finished = HashMap::from([(ROOT_PART, false)]);
    let mut path = vec![(ROOT_PART, citations(ROOT_PART))];
    while let Some((name, rest)) = path.last_mut() {
        let Some(cited) = rest.next() else {
            is_finished.insert(name, true);
            path.pop();
            continue;
        };
        let Checked { claim, links, .. } = &parts[&cited.part];
        if claim.game != parts[*name].claim.game || links.position != cited.position {
            let reason =
                format!("is about {} {}, not {}", claim.game, links.position, cited.position);
            return Err(refusal(name, cited, &reason));
        } else if !links.aims.iter().any(|aim| aim.implies(cited.aim)) {
            let reason = format!("does not show {} for this strategy's player", cited.aim);
            return Err(refusal(name, cited, &reason));
        }
        match is_finished.get(cited.part.as_str()) {
            Some(true) => {}
            Some(false) => return Err(refusal(name, cited, "is circular: it rests on this one")),
            None => {
                is_finished.insert(&cited.part, false);
                path.push((&cited.part, citations(&cited.part)));
            }
        }
    }
    Ok(())
}

fn refusal(citing: &str, cited: &Citation, fault: &str) -> VerifyError {
    VerifyError::rejected(cited.line, format!("the part {} {fault}", cited.part)).in_part(citing)
}

struct Cancellable<'c> {
    file: File,
    is_over: &'c AtomicBool,
}

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_over.load(Relaxed) {
            Err(io::ErrorKind::Other.into())
        } else {
            self.file.read(buffer)
        }
    }
}
