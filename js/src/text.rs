//! A long string, brought into the module's memory.
//!
//! The generated glue copies ASCII one character at a time, which takes longer than a parse.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "string")]
    pub type Text;

    #[wasm_bindgen(method, getter)]
    pub fn length(this: &Text) -> usize;

    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &Text, room: &mut [u8]) -> Encoded;

    type Encoded;

    #[wasm_bindgen(method, getter)]
    fn written(this: &Encoded) -> usize;
}

/// More room than this is given back after its one use.
const MOST_KEPT: usize = 16 << 20;

thread_local! {
    static ENCODER: TextEncoder = TextEncoder::new();
    /// It is kept between calls, because new room would have to be zeroed.
    static ROOM: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

impl Text {
    /// It as UTF-8. A lone surrogate becomes U+FFFD, which is one unit too, so no offset moves.
    pub fn read(&self) -> String {
        // No unit takes more than three bytes.
        let (mut room, most) = (ROOM.take(), self.length() * 3);
        room.resize(room.len().max(most), 0);
        let length = ENCODER.with(|encoder| encoder.encode_into(self, &mut room).written());
        let text = simdutf8::basic::from_utf8(&room[..length]).expect("an encoder writes UTF-8");
        let text = text.to_owned();
        if room.len() <= MOST_KEPT {
            ROOM.set(room);
        }
        text
    }
}
