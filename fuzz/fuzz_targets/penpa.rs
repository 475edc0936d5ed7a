//! Penpa+ drawings. They are packed here, since a changed link would hardly ever unpack.

#![no_main]

use base64::prelude::*;
use hoopsnake::Puzzle;

libfuzzer_sys::fuzz_target!(|drawing: &[u8]| {
    let data = BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(drawing, 0));
    if let Ok(puzzle) = Puzzle::parse(&format!("https://example.org/#m=edit&p={data}")) {
        hoopsnake_fuzz::exercise(&puzzle);
    }
});
