//! Lines of residues, and their joining.

#![no_main]

use hoopsnake::{Budget, CountReport, Counts, Residue};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let residues = Vec::from_iter(text.lines().filter_map(Residue::parse));
    if let Ok(Ok(CountReport::Total(total) | CountReport::ByLength(Counts { total, .. }))) =
        Residue::join(&residues, &Budget::default())
    {
        for residue in residues {
            let modulus = residue.modulus.get();
            assert_eq!(&total % modulus, (residue.total % modulus).into());
        }
    }
});
