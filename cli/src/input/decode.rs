//! Opens a text file as UTF-8 with plain line feeds, however it was saved.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    mem,
    path::Path,
};

pub type Reader = BufReader<Box<dyn Read + Send>>;

/// `-` is standard input. Nothing is read yet, so this never waits for it.
pub fn open(path: &Path) -> io::Result<Reader> {
    let is_stdin = path == Path::new("-");
    Ok(text_of(if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) }))
}

pub fn text_of(source: Box<dyn Read + Send>) -> Reader {
    let source = BufReader::new(source);
    let text = Decoder { source, encoding: None, half_pair: None, ready: Cursor::default() };
    BufReader::new(Box::new(LineFeeds { text, after_carriage_return: false }))
}

/// Turns CRLF and CR into LF, without waiting to see what follows a CR.
struct LineFeeds {
    text: Decoder,
    after_carriage_return: bool,
}

impl Read for LineFeeds {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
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

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

struct Decoder {
    source: Reader,
    encoding: Option<Encoding>,
    half_pair: Option<u16>,
    /// Decoded, and not yet handed out.
    ready: Cursor<Vec<u8>>,
}

impl Read for Decoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => self.sniff()?,
        };
        self.encoding = Some(encoding);
        if self.ready.fill_buf()?.is_empty() {
            let Encoding::Utf16(unit) = encoding else { return self.source.read(buffer) };
            self.ready = Cursor::new(self.decode_utf16(unit)?.into_bytes());
        }
        self.ready.read(buffer)
    }
}

impl Decoder {
    /// Goes by the byte-order mark, or by the zero byte of a first character in ASCII.
    fn sniff(&mut self) -> io::Result<Encoding> {
        let mut start = self.bytes(2)?;
        if start == [0xEF, 0xBB] {
            start.extend(self.bytes(1)?);
        }
        let (encoding, text) = match start[..] {
            [0xEF, 0xBB, 0xBF] => (Encoding::Bytes, vec![]),
            [0xFF, 0xFE] => (Encoding::Utf16(u16::from_le_bytes), vec![]),
            [0xFE, 0xFF] => (Encoding::Utf16(u16::from_be_bytes), vec![]),
            [ascii @ 1..0x80, 0] => (Encoding::Utf16(u16::from_le_bytes), vec![ascii]),
            [0, ascii @ 1..0x80] => (Encoding::Utf16(u16::from_be_bytes), vec![ascii]),
            _ => (Encoding::Bytes, start),
        };
        self.ready = Cursor::new(text);
        Ok(encoding)
    }

    /// Decodes what is at hand, waiting only for the first unit. Half a pair waits for its other.
    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<String> {
        loop {
            let at_hand = self.source.fill_buf()?.len();
            let bytes = self.bytes(at_hand.next_multiple_of(2))?;
            let (pairs, odd_byte) = bytes.as_chunks();
            let units = pairs.iter().copied().map(unit).chain(odd_byte.iter().map(|_| 0xFFFD));
            let mut units = Vec::from_iter(self.half_pair.take().into_iter().chain(units));
            self.half_pair = units.pop_if(|last| at_hand > 0 && (0xD800..0xDC00).contains(last));
            if !units.is_empty() || at_hand == 0 {
                return Ok(String::from_utf16_lossy(&units));
            }
        }
    }

    fn bytes(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        self.source.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
