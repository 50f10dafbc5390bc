//! A Python string as UTF-8.
//!
//! Python's own encoder takes half as long as a parse, holds the GIL, refuses a lone surrogate, and
//! leaves its result on the string for as long as that lives. So the code points are copied out,
//! which is quick, and encoded here.

#![expect(unsafe_code)]

use std::cell::Cell;

use pyo3::prelude::*;
use pyo3::types::{PySlice, PyString};
use pyo3::{ffi, intern};
use wide::{i16x8, i32x8, u8x16};

/// A longer string is copied in pieces, since each code point takes four bytes on the way.
const PIECE: usize = 1 << 20;

thread_local! {
    /// Room for one piece. New memory for each string would cost a fifth of the parse in page faults.
    static ROOM: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
}

/// A string whose encoding needs no GIL to finish.
pub struct Copied {
    start: String,
    rest: Vec<u32>,
}

impl Copied {
    pub fn of(text: &Bound<'_, PyString>) -> PyResult<Copied> {
        // These are the methods of `str` itself, whatever a subclass overrides.
        let (py, class) = (text.py(), text.py().get_type::<PyString>());
        if class.call_method1(intern!(py, "isascii"), (text,))?.is_truthy()? {
            return Ok(Copied { start: text.to_str()?.to_owned(), rest: Vec::new() });
        }
        let length = text.code_point_len()?;
        if length <= PIECE {
            return Ok(Copied { start: String::new(), rest: code_points(text)? });
        }
        let mut start = String::with_capacity(length);
        for from in (0..length).step_by(PIECE) {
            let slice = PySlice::new(py, from as isize, (from + PIECE) as isize, 1);
            let piece = class.call_method1("__getitem__", (text, slice))?;
            start += &encode(code_points(piece.cast()?)?);
        }
        Ok(Copied { start, rest: Vec::new() })
    }

    pub fn len(&self) -> usize {
        self.start.len() + self.rest.len()
    }

    /// Each surrogate becomes U+FFFD.
    pub fn into_string(self) -> String {
        if self.rest.is_empty() { self.start } else { encode(self.rest) }
    }
}

fn code_points(text: &Bound<'_, PyString>) -> PyResult<Vec<u32>> {
    let length = text.code_point_len()?;
    let mut points = ROOM.try_with(Cell::take).unwrap_or_default();
    points.clear();
    points.reserve_exact(length);
    // SAFETY: There is room for `length` code points, and a call that succeeds has written them all.
    unsafe {
        if ffi::PyUnicode_AsUCS4(text.as_ptr(), points.as_mut_ptr(), length as isize, 0).is_null() {
            return Err(PyErr::fetch(text.py()));
        }
        points.set_len(length);
    }
    Ok(points)
}

fn encode(all: Vec<u32>) -> String {
    let mut points = &all[..];
    let mut out = Vec::with_capacity(points.len() + points.len() / 8);
    while !points.is_empty() {
        points = &points[copy_ascii(points, &mut out)..];
        // Up to the next ASCII character, and that too.
        while let Some(&point) = points.split_off_first() {
            let character = char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
            match *character.encode_utf8(&mut [0; 4]).as_bytes() {
                [ascii] => {
                    out.push(ascii);
                    break;
                }
                [a, b] => out.extend([a, b]),
                [a, b, c] => out.extend([a, b, c]),
                ref four => out.extend_from_slice(four),
            }
        }
    }
    // This fails only while the thread ends.
    let _ = ROOM.try_with(|room| room.set(all));
    // SAFETY: It holds only ASCII and whole encoded characters.
    unsafe { String::from_utf8_unchecked(out) }
}

/// Copies the ASCII at the start, 32 at a time, and says how much that was.
fn copy_ascii(points: &[u32], out: &mut Vec<u8>) -> usize {
    out.reserve(points.len());
    let (room, mut copied) = (out.spare_capacity_mut().as_chunks_mut::<32>().0, 0);
    for (&block, place) in points.as_chunks::<32>().0.iter().zip(room) {
        // Both steps saturate, so a byte's top bit is set just where its code point is not ASCII.
        let [a, b, c, d] = bytemuck::cast::<_, [i32x8; 4]>(block).map(i16x8::from_i32x8_saturate);
        let (low, high) = (u8x16::narrow_i16x8(a, b), u8x16::narrow_i16x8(c, d));
        place.write_copy_of_slice(bytemuck::cast_slice(&[low, high]));
        if (low | high).to_bitmask() != 0 {
            copied += (low.to_bitmask() | high.to_bitmask() << 16).trailing_zeros() as usize;
            break;
        }
        copied += 32;
    }
    // SAFETY: At least so many bytes of the spare room have just been written.
    unsafe { out.set_len(out.len() + copied) };
    copied
}
