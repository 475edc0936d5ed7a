//! Markdown's code fences, in which chats and forums keep a grid's layout.

use crate::base::text::{ParseError, Piece};
use crate::board::Genre;

const FENCE: &str = "```";

/// Whether `line` only opens or closes a code block.
pub(super) fn is_fence(line: Piece) -> bool {
    line.text.trim().strip_prefix(FENCE).is_some_and(|rest| is_language(rest.trim_matches('`')))
}

/// A word such as `1111`, `XXOX` or `bwbw` is a first row, and names no language.
fn is_language(word: &str) -> bool {
    let is_in_no_row = |char: char| char.is_alphabetic() && !"bwxoseBWXOSE".contains(char);
    word.is_empty()
        || word.chars().all(|char| char.is_ascii_alphanumeric()) && word.contains(is_in_no_row)
}

/// A text, around its one code block.
#[derive(Clone, Copy)]
pub(super) struct Fenced<'a> {
    pub above: Piece<'a>,
    pub inside: Piece<'a>,
    pub below: Piece<'a>,
}

impl<'a> Fenced<'a> {
    /// The first code block of `whole`, if it has one that is closed.
    pub(super) fn find(whole: Piece<'a>) -> Option<Self> {
        let (above, rest) = around_fence(whole)?;
        let (inside, below) = around_fence(rest)?;
        // A word after the opening fence names a language, unless the fences hug the first and the
        // last row. A genre or a file's header in its place is kept.
        let first = inside.lines().next()?;
        let word = first.text.trim();
        let is_closed_apart = inside.text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        let is_kept = word == "pzprv3" || word.parse::<Genre>().is_ok();
        let has_language = is_closed_apart && is_language(word) && !is_kept;
        Some(Self { above, inside: if has_language { inside.after(first) } else { inside }, below })
    }

    /// What is inside, unless there is a second block that could as well be meant.
    pub(super) fn only_block(self) -> Result<Piece<'a>, ParseError> {
        match Self::find(self.below) {
            Some(second) => {
                Err(second.above.end().error("expected one code block, but here is a second"))
            }
            None => Ok(self.inside),
        }
    }
}

/// The code block of `whole`, or all of it if it has none.
pub(super) fn unfenced(whole: Piece) -> Result<Piece, ParseError> {
    Fenced::find(whole).map_or(Ok(whole), Fenced::only_block)
}

fn around_fence(piece: Piece) -> Option<(Piece, Piece)> {
    // A search for one character is far quicker, and few texts have this one.
    let from = piece.text.find('`')?;
    let start = from + piece.text[from..].find(FENCE)?;
    let end = piece.text.len() - piece.text[start..].trim_start_matches('`').len();
    Some((piece.part(0..start), piece.part(end..piece.text.len())))
}
