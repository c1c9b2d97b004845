//! Opens a text file as UTF-8 with plain line feeds, however it was saved.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read},
    mem,
    path::Path,
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Text in UTF-8, or in whatever single bytes it was saved in.
pub type Reader = BufReader<Box<dyn Read + Send>>;

/// `-` is standard input. Nothing is read yet, so this never waits for it.
pub fn open(path: &Path) -> io::Result<Reader> {
    let is_stdin = path == Path::new("-");
    Ok(text_of(if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) }))
}

/// The text of any source of bytes.
pub fn text_of(source: Box<dyn Read + Send>) -> Reader {
    let text = LineFeeds { text: source, is_decoded: false, after_carriage_return: false };
    BufReader::new(Box::new(text))
}

/// Goes by the byte-order mark, or by the zero byte of a first character in ASCII. Other text is left
/// alone, since a decoder would wait for a third byte, and a pipe's first line may have only two.
fn decoded(mut source: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    let mut start = Vec::new();
    source.by_ref().take(2).read_to_end(&mut start)?;
    let encoding = match start[..] {
        [0xEF, 0xBB] => UTF_8,
        [0xFF, 0xFE] | [1..0x80, 0] => UTF_16LE,
        [0xFE, 0xFF] | [0, 1..0x80] => UTF_16BE,
        _ => return Ok(Box::new(Cursor::new(start).chain(source))),
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(decoder.encoding(Some(encoding)).build(Cursor::new(start).chain(source))))
}

/// Turns CRLF and CR into LF, without waiting to see what follows a CR.
struct LineFeeds {
    text: Box<dyn Read + Send>,
    is_decoded: bool,
    after_carriage_return: bool,
}

impl Read for LineFeeds {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !mem::replace(&mut self.is_decoded, true) {
            self.text = decoded(mem::replace(&mut self.text, Box::new(io::empty())))?;
        }
        loop {
            let (length, mut kept) = (self.text.read(buffer)?, 0);
            for index in 0..length {
                let byte = buffer[index];
                let ended_already = mem::replace(&mut self.after_carriage_return, byte == b'\r');
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(ended_already && byte == b'\n'));
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
