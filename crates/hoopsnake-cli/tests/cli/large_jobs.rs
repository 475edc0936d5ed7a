//! A job for every command that needs far more than a moment and a few megabytes. The tests check
//! that the limits stop each, and a benchmark measures how closely.

use std::fs;
use std::io;
use std::path::Path;

/// The arguments of each job, and whether it needs much memory as well as time.
pub(crate) const JOBS: &[(&str, bool)] = &[
    ("count 20x20", true),
    ("count drawing.txt", true),
    ("count 500x500 --of snakes", true),
    ("count 3x1..3000000", false),
    ("count 4x3000 --by-length", true),
    ("count 12x12 --heat", true),
    ("count 12xn --recurrence", true),
    ("count mashu/200/200/", true),
    ("list 500x500", true),
    ("list 9x9", false),
    ("sample 14x14", true),
    ("sample 5x5 --count 100000000", false),
    ("moduli 3000x3000", false),
    ("moduli drawing.txt", true),
    ("join empty-lines.txt", true),
    ("solve 300.txt", true),
    ("deduce 300.txt", true),
    ("check 300.txt", true),
    ("hint 130.txt --all", true),
    ("hint 130.txt --all --json", true),
    ("audit 300.txt", true),
    ("generate slalom 50x50 --difficulty expert --seed 1", true),
    ("convert 300.txt --to pzprv3 --solution", true),
    ("convert 100.txt --to penpa", true),
    ("convert 100.txt --to penpa-edit", true),
    ("draw 300.txt -o out.svg", true),
    ("draw 300.txt -o out.png", true),
    ("draw 300.txt -o out.pdf", true),
    ("draw 3x3 -o out.png --font empty-lines.txt", true),
    ("s52 empty-lines.txt -", true),
];

/// Writes the files that the jobs read.
pub(crate) fn write_inputs(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("drawing.txt"), format!("{}\n", "# ".repeat(3000)).repeat(3000))?;
    fs::write(folder.join("empty-lines.txt"), "\n".repeat(20_000_000))?;
    [100, 130, 300].into_iter().try_for_each(|side| {
        // A Slitherlink with every number, whose loop is the rim.
        let on_rim = |place: usize| u8::from(place == 0 || place == side - 1);
        let row = |row| {
            String::from_iter((0..side).map(|col| char::from(b'0' + on_rim(row) + on_rim(col))))
        };
        let rows = Vec::from_iter((0..side).map(row)).join("\n");
        fs::write(folder.join(format!("{side}.txt")), format!("slither\n{side} {side}\n{rows}\n"))
    })
}
