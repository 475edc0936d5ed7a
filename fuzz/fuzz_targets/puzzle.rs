//! Links, game IDs, pzprv3, plain text and batches.

#![no_main]

use hoopsnake::{Genre, LineKind, Puzzle};

libfuzzer_sys::fuzz_target!(|text: &str| {
    LineKind::of(text);
    Puzzle::is_meant(text);
    let given = Genre::all().nth(text.len() % 16);
    for read in Puzzle::parse_all(text, given).take(3) {
        match read {
            Ok(puzzle) => hoopsnake_fuzz::exercise(&puzzle),
            Err(error) => assert!(text.get(error.span).is_some()),
        }
    }
});
