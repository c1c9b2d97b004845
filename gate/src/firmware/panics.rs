//! Finds the places that can panic, in the text of a whole program's optimised LLVM code.
//!
//! A call that is left there can be reached, as far as the compiler can tell. Its debugging information
//! names the function that held it, and then each one into which that was inlined.

use std::collections::{BTreeSet, HashMap, HashSet};

/// What the board's panic handler calls.
const HANDLER: &str = "plybound_gate_panic";

struct Call<'a> {
    caller: &'a str,
    callee: &'a str,
    /// The number of its location.
    location: Option<&'a str>,
}

/// Each as "`function` at file:line". A panic within Rust's own library is put down to its caller.
pub fn places(code: &str) -> BTreeSet<String> {
    let metadata = Metadata(code.lines().filter_map(|line| line.split_once(" = ")).collect());
    let calls = calls(code);
    let (mut panicking, mut waiting) = (HashSet::from([HANDLER]), vec![HANDLER]);
    let mut places = BTreeSet::new();
    while let Some(function) = waiting.pop() {
        for call in calls.iter().filter(|call| call.callee == function) {
            if let Some(place) = metadata.place(call.location) {
                places.insert(place);
            } else if panicking.insert(call.caller) {
                waiting.push(call.caller);
            }
        }
    }
    // With no location to go by, there is still something to report.
    if places.is_empty() && panicking.len() > 1 {
        places.insert("a function that has no debugging information".into());
    }
    places
}

fn calls(code: &str) -> Vec<Call<'_>> {
    let (mut caller, mut calls) = ("", Vec::new());
    for line in code.lines() {
        let name = line.split_once('@').and_then(|(_, rest)| Some(rest.split_once('(')?.0));
        match name {
            Some(name) if line.starts_with("define ") => caller = name,
            Some(callee) if line.starts_with("  ") && line.contains("call ") => {
                calls.push(Call { caller, callee, location: field(line, "!dbg ") });
            }
            _ => {}
        }
    }
    calls
}

/// What follows `label`, without its quotes.
fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let rest = text.split_once(label)?.1;
    match rest.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split([',', ')']).next(),
    }
}

/// The nodes, by their numbers.
struct Metadata<'a>(HashMap<&'a str, &'a str>);

impl<'a> Metadata<'a> {
    fn follow(&self, node: &str, label: &str) -> Option<&'a str> {
        self.0.get(field(node, label)?).copied()
    }

    /// The innermost function at `location` that is neither Rust's own nor the panic handler.
    fn place(&self, location: Option<&str>) -> Option<String> {
        let mut location = *self.0.get(location?)?;
        loop {
            let mut scope = self.follow(location, "scope: ")?;
            let file = field(self.follow(scope, "file: ")?, "filename: ")?;
            while !scope.contains("DISubprogram(") {
                scope = self.follow(scope, "scope: ")?;
            }
            let portable = file.replace("\\\\", "/");
            if !(portable.contains("library/core/") || portable.ends_with("firmware/board/mod.rs"))
            {
                let name = field(scope, "name: ")?.split('<').next()?;
                return Some(format!("`{name}` at {file}:{}", field(location, "line: ")?));
            }
            location = self.follow(location, "inlinedAt: ")?;
        }
    }
}

#[cfg(test)]
mod tests {
    const CODE: &str = r#"
define void @step() {
  tail call fastcc void @bounds(i32 1) #3, !dbg !1
  call void @harmless(), !dbg !2
}
define void @bounds() {
  call void @plybound_gate_panic()
}
!1 = !DILocation(line: 7, column: 9, scope: !3, inlinedAt: !2)
!2 = !DILocation(line: 42, column: 5, scope: !4)
!3 = distinct !DISubprogram(name: "index<u8>", scope: !9, file: !6, line: 1)
!4 = distinct !DILexicalBlock(scope: !5, file: !7, line: 40)
!5 = distinct !DISubprogram(name: "play<Mine>", scope: !9, file: !7, line: 39)
!6 = !DIFile(filename: "/rustc/0/library/core/src/slice/index.rs", directory: "")
!7 = !DIFile(filename: "src/lib.rs", directory: "/mine")
"#;

    #[test]
    fn a_panic_is_put_down_to_the_users_function() {
        assert_eq!(Vec::from_iter(super::places(CODE)), ["`play` at src/lib.rs:42"]);
        assert!(super::places(&CODE.replace("plybound_gate_panic", "halt")).is_empty());
        assert_eq!(super::places(&CODE.replace(", !dbg !1", "")).len(), 1);
    }
}
