//! The reader's property, on files put together from the fuzzer's dictionary.

#[path = "support/file_property.rs"]
mod file_property;

#[test]
fn no_file_loses_a_line_or_a_game() {
    let entries =
        include_str!("../../fuzz/files.dict").lines().filter(|line| !line.starts_with('#'));
    let spelt =
        |entry: &str| serde_json::from_str::<String>(&entry.replace("\\x", "\\u00")).unwrap();
    let pieces = Vec::from_iter(entries.map(spelt));
    // A spread of three pieces in a row, as Latin-1 so that each escape is one byte.
    for index in (0..pieces.len().pow(3)).step_by(13) {
        let piece = |place| pieces[index / pieces.len().pow(place) % pieces.len()].chars();
        file_property::files(&Vec::from_iter((0..3).flat_map(piece).map(|byte| byte as u8)));
    }
}
