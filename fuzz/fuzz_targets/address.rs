//! The workbench's addresses.

#![no_main]

use hoopsnake::Address;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(fragment) = Address::parse(text).ok().and_then(|read| read.to_fragment().ok()) {
        let copy = Address::parse(&fragment).map(|copy| copy.to_fragment());
        assert_eq!(copy, Ok(Ok(fragment)));
    }
});
