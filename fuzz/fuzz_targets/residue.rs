//! Lines of residues, and their joining.

#![no_main]

#[path = "../../crates/hoopsnake-cli/src/solutions/residue.rs"]
mod residue;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let residues = text.lines().filter_map(residue::Residue::parse);
    let pairs = Vec::from_iter(residues.map(|residue| (residue.total, residue.modulus)));
    if let Ok(count) = hoopsnake::Modulus::join(&pairs) {
        assert!(
            pairs.iter().all(|&(residue, by)| &count % by.get() == (residue % by.get()).into())
        );
    }
});
