//! puzz.link's files: `pzprv3[.N]`, the genre, rows, columns, perhaps a flag, clues, and marks.

use super::sheet::{Dialect, Sheet};
use super::sheet_writer::SheetWriter;
use super::source::{ParseError, Piece};
use super::{EXTRA_RULES, Unwritable, board, genre};
use crate::grid::Marks;
use crate::puzzle::Puzzle;

const MAGIC: &str = "pzprv3";
/// What may follow the marks, and is not read.
const TRAILERS: [&str; 5] = ["history:", "__HISTORY__", "info:", "TrialData", "http"];

/// The file from its header on, or from the line above it that announces extra rules.
pub(super) fn find(whole: Piece) -> Option<Piece> {
    let starts_line = |&at: &usize| {
        let before = whole.text[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r', '/'])
    };
    let header = whole.text.match_indices(MAGIC).map(|(at, _)| at).find(starts_line)?;
    let start = if whole.text.trim_start().starts_with("v:") { 0 } else { header };
    Some(whole.part(start..whole.text.len()))
}

pub(super) fn read(file: Piece) -> Result<Puzzle, ParseError> {
    let lines = file.lines().flat_map(|line| line.split(|c| c == '/')).map(Piece::unquoted);
    let mut lines = lines
        .filter(|line| !line.text.is_empty())
        .take_while(|line| !TRAILERS.iter().any(|trailer| line.text.starts_with(trailer)))
        .peekable();
    let warnings = Vec::from_iter(
        lines.next_if(|line| line.text.starts_with("v:")).map(|_| EXTRA_RULES.into()),
    );
    let end = file.trim_end().end();
    let mut next = |what: &str| {
        lines.next().ok_or_else(|| end.error(format!("expected {what}, but the file ends")))
    };
    let header = next(MAGIC)?;
    let genre = genre(next("the genre")?)?;
    let size = board(next("the number of rows")?, next("the number of columns")?)?;
    let version = match header.text.strip_prefix(MAGIC) {
        Some("") => Some(0),
        rest => rest.and_then(|rest| rest.strip_prefix('.')?.parse().ok()),
    };
    let Some(version) = version.filter(|&version| version <= genre.0.pzpr.1) else {
        return Err(header.error(format!("{} is no known version for {genre}", header.quoted())));
    };

    let mut sheet = Sheet::new(size, Dialect::Pzprv3, lines, end);
    if let Some(variant) = &genre.0.variant {
        sheet.is_variant = sheet.line_if(|line| line == variant.pzprv3).is_some();
    }
    let mut marks = genre.blank_marks(size);
    let clues = (genre.0.read_pzprv3)(&mut sheet, version, &mut marks)?;
    sheet.finish()?;
    Ok(Puzzle::new(genre, clues, Some(marks), warnings))
}

impl Puzzle {
    /// Its pzprv3 file, with these marks: [its own](Self::marks), say, or a solution.
    pub fn to_pzprv3(&self, marks: &Marks) -> Result<String, Unwritable> {
        let (name, version) = self.genre().0.pzpr;
        let version = if version == 0 { String::new() } else { format!(".{version}") };
        let mut text = format!("{MAGIC}{version}\n{name}\n{}\n{}\n", self.rows(), self.cols());
        text.extend(self.variant().map(|variant| format!("{}\n", variant.pzprv3)));
        let mut sheet = SheetWriter { text, dialect: Dialect::Pzprv3 };
        self.clues.write_pzprv3(&self.fit(marks), &mut sheet)?;
        Ok(sheet.text)
    }
}
