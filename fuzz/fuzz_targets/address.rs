//! The workbench's addresses.

#![no_main]

#[allow(dead_code, reason = "only its reader and writer are fuzzed")]
#[path = "../../web/engine/src/address.rs"]
mod address;

type Answer<T> = Result<T, Box<dyn std::error::Error>>;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rewritten = |text: &str| text.parse::<address::Document>()?.address();
    if let Ok(address) = rewritten(text) {
        assert_eq!(rewritten(&address).ok(), Some(address));
    }
});
