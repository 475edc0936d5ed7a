//! A job for every command that needs far more than a moment and a few megabytes. The tests check
//! that the limits stop each, and a benchmark measures how closely.

use std::fs;
use std::io;
use std::path::Path;

/// It stops a job at its first look at the clock. Jobs that would run for minutes get longer, so
/// that they are stopped in the midst of their work.
const AT_ONCE: f64 = 0.0001;

/// The arguments of each job, seconds that are too few for it, and megabytes that are enough to
/// read its input but not to finish, if it needs many.
pub(crate) const JOBS: &[(&str, f64, Option<u64>)] = &[
    ("count 20x20", AT_ONCE, Some(50)),
    ("count 18x30000", 0.1, Some(20)),
    ("count drawing.txt", AT_ONCE, Some(50)),
    ("count 500x500 --of snakes", AT_ONCE, Some(50)),
    ("count 3x1..3000000", AT_ONCE, None),
    ("count 4x3000 --by-length", AT_ONCE, Some(12)),
    ("count 12x12 --heat", AT_ONCE, Some(50)),
    ("count 12xn --recurrence", 0.1, Some(12)),
    ("count mashu/200/200/", 0.1, Some(30)),
    ("list 500x500", 0.1, Some(50)),
    ("list 9x9", 0.1, None),
    ("sample 14x14", AT_ONCE, Some(50)),
    ("sample 5x5 --count 100000000", 0.1, None),
    ("moduli 3000x3000", 0.01, None),
    ("moduli drawing.txt", AT_ONCE, Some(20)),
    ("join empty-lines.txt", AT_ONCE, Some(20)),
    ("solve 300.txt", AT_ONCE, Some(50)),
    ("deduce 300.txt", AT_ONCE, Some(50)),
    ("check 300.txt", AT_ONCE, Some(50)),
    ("hint 130.txt --all", AT_ONCE, Some(35)),
    ("hint 130.txt --all --json", AT_ONCE, Some(35)),
    ("grade 300.txt", 0.02, Some(50)),
    ("draw 130.txt --steps -o steps.pdf", 0.05, Some(35)),
    ("audit 300.txt", 0.02, Some(50)),
    ("generate slalom 50x50 --difficulty expert --seed 1", 0.1, Some(12)),
    ("convert 300.txt --to pzprv3 --solution", AT_ONCE, Some(50)),
    ("convert 100.txt --to penpa", AT_ONCE, Some(20)),
    ("convert 100.txt --to penpa-edit", AT_ONCE, Some(20)),
    ("draw 300.txt -o out.svg", AT_ONCE, Some(30)),
    ("draw 300.txt -o out.png", AT_ONCE, Some(30)),
    ("draw 300.txt -o out.pdf", AT_ONCE, Some(30)),
    ("draw 500x500 --scale 1.9 -o out.png", 0.1, Some(23)),
    ("draw 3x3 -o small.png --font empty-lines.txt", AT_ONCE, Some(20)),
    ("book book.toml -o book.pdf", 0.02, Some(30)),
    ("s52 empty-lines.txt -", AT_ONCE, Some(20)),
];

/// Writes the files that the jobs read.
pub(crate) fn write_inputs(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("drawing.txt"), format!("{}\n", "# ".repeat(3000)).repeat(3000))?;
    fs::write(folder.join("empty-lines.txt"), "\n".repeat(20_000_000))?;
    fs::write(folder.join("book.toml"), "title = 'Large'\nchapter = { files = '300.txt' }")?;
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
