//! Python values as bytes, which are the same only if the values are.

use pyo3::{
    intern,
    prelude::*,
    types::{
        PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString,
        PyTuple, PyType,
    },
};

use crate::error::GameError;

const MAX_NESTING: u32 = 32;
const LEAST_BYTE_INTEGER: i64 = -16;

/// What follows in an encoding. A lower byte is an integer in itself.
#[repr(u8)]
pub enum Tag {
    Integer = 240,
    LargeInteger,
    Float,
    Text,
    Bytes,
    Nothing,
    Sequence,
    Set,
    Member,
    Type,
    Line,
}

/// Whether `1`, `True`, `1.0` and the members of two `IntEnum`s are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Types {
    Matter,
    Ignored,
    /// They matter, and go by their names, so that the bytes are the same in every process. Any
    /// object will then do. No proof may rest on this, since different values may look alike.
    Named,
}

pub fn encoded(value: &Bound<PyAny>, types: Types) -> PyResult<Vec<u8>> {
    let mut encoding = Vec::new();
    encode(value, types, &mut encoding).map(|()| encoding)
}

/// Appends bytes from which `value` could be read back, and that say where they end.
pub fn encode(value: &Bound<PyAny>, types: Types, out: &mut Vec<u8>) -> PyResult<()> {
    Encoder { types, is_portable: false, out }.value(value, MAX_NESTING)
}

/// The same, with types and members by their full names in place of their addresses.
pub fn encode_portably(value: &Bound<PyAny>, types: Types, out: &mut Vec<u8>) -> PyResult<()> {
    Encoder { types, is_portable: true, out }.value(value, MAX_NESTING)
}

/// The `repr` of `value`, as far as any address, which changes from one copy to the next.
pub fn text(value: &Bound<PyAny>) -> PyResult<String> {
    Ok(value.repr()?.to_string().split(" at 0x").next().unwrap_or_default().to_owned())
}

/// The integer of 64 bits that `encoding` stands for, if it is one.
pub fn integer(encoding: &[u8]) -> Option<i64> {
    match *encoding {
        [byte] if byte < Tag::Integer as u8 => Some(i64::from(byte) + LEAST_BYTE_INTEGER),
        [tag, _, ref bytes @ ..] if tag == Tag::Integer as u8 => {
            bytes.try_into().ok().map(i64::from_le_bytes)
        }
        _ => None,
    }
}

pub fn of_integer(integer: i64) -> Vec<u8> {
    let mut out = Vec::new();
    Encoder { types: Types::Matter, is_portable: true, out: &mut out }.small(integer);
    out
}

struct Encoder<'o> {
    types: Types,
    is_portable: bool,
    out: &'o mut Vec<u8>,
}

impl Encoder<'_> {
    fn value(&mut self, value: &Bound<PyAny>, nesting: u32) -> PyResult<()> {
        let py = value.py();
        let Some(nesting) = nesting.checked_sub(1) else {
            let what = match self.types {
                Types::Named => "a move, a view or a position with no key()",
                _ => "a key",
            };
            let reason = format!("{what} is nested more than {MAX_NESTING} deep");
            return Err(GameError::new_err(reason));
        };
        if value.is_exact_instance_of::<PyInt>() {
            self.integer(value)?;
        } else if let Ok(flag) = value.cast::<PyBool>() {
            // Boards of flags are common, so each takes a few bytes and not its type's address.
            if self.types != Types::Ignored {
                self.header(Tag::Type, 0);
            }
            self.small(flag.is_true().into());
        } else if value.is_instance_of::<PyInt>() {
            self.mark(value, false)?;
            self.integer(value)?;
        } else if let Ok(text) = value.cast::<PyString>() {
            self.mark(value, value.is_exact_instance_of::<PyString>())?;
            self.tagged(Tag::Text, text.to_str()?.as_bytes());
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.mark(value, value.is_exact_instance_of::<PyTuple>())?;
            self.header(Tag::Sequence, tuple.len());
            tuple.iter_borrowed().try_for_each(|item| self.value(&item, nesting))?;
        } else if let Ok(list) = value.cast::<PyList>() {
            self.mark(value, false)?;
            self.header(Tag::Sequence, list.len());
            list.iter().try_for_each(|item| self.value(&item, nesting))?;
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            self.mark(value, value.is_exact_instance_of::<PyBytes>())?;
            self.tagged(Tag::Bytes, bytes.as_bytes());
        } else if value.is_none() {
            self.out.push(Tag::Nothing as u8);
        } else if let Ok(float) = value.cast::<PyFloat>() {
            self.float(float.value());
        } else if let Ok(bytes) = value.cast::<PyByteArray>() {
            self.mark(value, false)?;
            self.tagged(Tag::Bytes, &bytes.to_vec());
        } else if value.is_instance_of::<PyFrozenSet>() || value.is_instance_of::<PySet>() {
            self.mark(value, value.is_exact_instance_of::<PySet>())?;
            self.set(value, nesting)?;
        } else if let Ok(dict) = value.cast::<PyDict>() {
            self.mark(value, false)?;
            self.set(&dict.items(), nesting)?;
        } else if value.is_instance(&py.import(intern!(py, "enum"))?.getattr("Enum")?)? {
            self.member(value, nesting)?;
        } else if value.get_type().hasattr(intern!(py, "__dataclass_fields__"))? {
            self.kind(value)?;
            let values = py.import(intern!(py, "plybound._values"))?;
            self.value(&values.call_method1(intern!(py, "fields"), (value,))?, nesting)?;
        } else if value.get_type().hasattr(intern!(py, "tolist"))? {
            // NumPy's numbers stand for Python's, with which arithmetic mixes them.
            self.value(&value.call_method0(intern!(py, "tolist"))?, nesting)?;
        } else if self.types == Types::Named {
            self.object(value, nesting)?;
        } else {
            return Err(GameError::new_err(format!(
                "a key cannot hold a {}: make it of numbers, str, bytes, None and enums, alone or in \
                 tuples, lists, sets, dicts, dataclasses and arrays",
                value.get_type().name()?
            )));
        }
        Ok(())
    }

    /// Says what type `value` has, unless it is the one that its tag implies.
    fn mark(&mut self, value: &Bound<PyAny>, is_implied: bool) -> PyResult<()> {
        if self.types == Types::Ignored || is_implied { Ok(()) } else { self.kind(value) }
    }

    fn kind(&mut self, value: &Bound<PyAny>) -> PyResult<()> {
        match self.types {
            Types::Named => self.tagged(Tag::Type, value.get_type().name()?.to_str()?.as_bytes()),
            _ if self.is_portable => {
                self.tagged(
                    Tag::Type,
                    value.get_type().fully_qualified_name()?.to_str()?.as_bytes(),
                );
            }
            _ => self.tagged(Tag::Type, &value.get_type_ptr().addr().to_le_bytes()),
        }
        Ok(())
    }

    fn member(&mut self, value: &Bound<PyAny>, nesting: u32) -> PyResult<()> {
        if self.types == Types::Named {
            self.kind(value)?;
            return self.value(&value.getattr(intern!(value.py(), "_name_"))?, nesting);
        }
        if self.is_portable {
            self.kind(value)?;
            // A mixture of flags may have no name, and then its value is a number.
            let name = value.getattr(intern!(value.py(), "_name_"))?;
            let name =
                if name.is_none() { value.getattr(intern!(value.py(), "_value_"))? } else { name };
            return self.value(&name, nesting);
        }
        // A member lives as long as its class, so no other value can take its address.
        self.tagged(Tag::Member, &value.as_ptr().addr().to_le_bytes());
        Ok(())
    }

    /// Any other object, by its attributes, or by its text if it has none.
    fn object(&mut self, value: &Bound<PyAny>, nesting: u32) -> PyResult<()> {
        self.kind(value)?;
        let state = (!value.is_instance_of::<PyType>())
            .then(|| value.call_method0(intern!(value.py(), "__getstate__")));
        match state.transpose()?.filter(|state| !state.is_none()) {
            Some(state) => self.value(&state, nesting),
            None => text(value).map(|text| self.tagged(Tag::Text, text.as_bytes())),
        }
    }

    fn integer(&mut self, value: &Bound<PyAny>) -> PyResult<()> {
        let py = value.py();
        if let Ok(small) = value.extract() {
            self.small(small);
        } else {
            let digits =
                py.get_type::<PyInt>().call_method1(intern!(py, "__format__"), (value, "x"))?;
            self.tagged(Tag::LargeInteger, digits.extract::<&str>()?.as_bytes());
        }
        Ok(())
    }

    fn small(&mut self, integer: i64) {
        match u8::try_from(integer.wrapping_sub(LEAST_BYTE_INTEGER)) {
            Ok(byte) if byte < Tag::Integer as u8 => self.out.push(byte),
            _ => self.tagged(Tag::Integer, &integer.to_le_bytes()),
        }
    }

    fn float(&mut self, float: f64) {
        if self.types == Types::Ignored && float.fract() == 0.0 && float.abs() < i64::MAX as f64 {
            self.small(float as i64);
        } else {
            self.tagged(Tag::Float, &float.to_le_bytes());
        }
    }

    fn set(&mut self, members: &Bound<PyAny>, nesting: u32) -> PyResult<()> {
        let mut encodings = Vec::new();
        for member in members.try_iter()? {
            let mut encoding = Vec::new();
            Encoder { types: self.types, is_portable: self.is_portable, out: &mut encoding }
                .value(&member?, nesting)?;
            encodings.push(encoding);
        }
        encodings.sort_unstable();
        self.header(Tag::Set, encodings.len());
        self.out.extend(encodings.concat());
        Ok(())
    }

    fn tagged(&mut self, tag: Tag, bytes: &[u8]) {
        self.header(tag, bytes.len());
        self.out.extend(bytes);
    }

    fn header(&mut self, tag: Tag, length: usize) {
        self.out.extend([tag as u8, length.min(255) as u8]);
        if length >= 255 {
            self.out.extend(length.to_le_bytes());
        }
    }
}
