//! The addresses of the workbench. People keep and share them, so every version must open for good:
//!
//! ```text
//! edit=mashu/3/3/i02&v=1                     a link's query, or plain text where no link will do
//! play=mashu/3/3/i02&marks=jaaaaaaaa&v=1     a character for each node
//! shape=111-101-111&v=1
//! ```
//!
//! The version comes last, so an address that has been cut short does not pass for a whole one.

use std::collections::HashMap;

use super::reader::Reader;
use crate::base::grid::{Marks, Shape, Side};
use crate::base::text::{ParseError, Piece};
use crate::board::codec::Unwritable;
use crate::puzzle::Puzzle;

const VERSION: &str = "1";
const MODES: [&str; 3] = ["edit=", "play=", "shape="];
/// A node's line to the right, its line down and its shading are three digits in base 3.
const NODES: &[u8; 27] = b"abcdefghijklmnopqrstuvwxyz0";
const DIGITS: [Option<bool>; 3] = [None, Some(true), Some(false)];

/// What the workbench keeps in its address, after the `#`.
///
/// ```
/// use hoopsnake::{Address, Puzzle};
///
/// let address = Address::Edit(Puzzle::parse("masyu\nb..\n...\n..b")?);
/// assert_eq!(address.to_fragment()?, "edit=mashu/3/3/i02&v=1");
/// assert_eq!(Address::parse("https://example.org/#edit=mashu/3/3/i02&v=1")?, address);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Address {
    /// A puzzle that is being set.
    Edit(Puzzle),
    /// A puzzle that is being solved, with the solver's [marks](Puzzle::marks).
    Play(Puzzle),
    /// A shape that is being drawn.
    Shape(Shape),
}

impl Address {
    /// Reads an address, or just the part after its `#`.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        read(Piece::whole(text).trim())
    }

    /// The part of the address after `#`.
    pub fn to_fragment(&self) -> Result<String, Unwritable> {
        let mut fields = form_urlencoded::Serializer::new(String::new());
        match self {
            Self::Edit(puzzle) => fields.append_pair("edit", &write_puzzle(puzzle)?),
            Self::Play(puzzle) => fields
                .append_pair("play", &write_puzzle(puzzle)?)
                .append_pair("marks", &write_marks(puzzle.marks())),
            Self::Shape(shape) => fields.append_pair("shape", &write_shape(shape)),
        };
        Ok(fields.append_pair("v", VERSION).finish().replace("%2F", "/"))
    }
}

/// Without the full stop of a sentence that ends with it.
fn fragment(word: Piece<'_>) -> &str {
    let start = word.text.find('#').filter(|_| !starts_with_mode(word.text)).map_or(0, |at| at + 1);
    word.text[start..].trim_end_matches('.')
}

fn starts_with_mode(text: &str) -> bool {
    MODES.iter().any(|mode| text.starts_with(mode))
}

/// Whether `word` is an address, with its version.
pub(super) fn is_whole(word: Piece) -> bool {
    word.text.contains('&') && starts_with_mode(fragment(word)) && fragment(word).contains("&v=")
}

/// Whether `word` begins as an address does, and has more to it than a title such as `shape=L`.
pub(super) fn is_begun(word: Piece) -> bool {
    word.text.contains('/') && starts_with_mode(fragment(word))
}

pub(super) fn holds_a_shape(word: Piece) -> bool {
    fragment(word).starts_with("shape=")
}

pub(super) fn read(word: Piece) -> Result<Address, ParseError> {
    word.reserve(2 * word.text.len())?;
    let fields: HashMap<_, _> = form_urlencoded::parse(fragment(word).as_bytes()).collect();
    let field = |name: &str| fields.get(name).map(AsRef::as_ref);
    match field("v") {
        Some(VERSION) => {}
        Some(_) => return Err(word.error("this address is from a later version of the workbench")),
        None => return Err(word.error("this address is not whole: it should end in &v=1")),
    }
    let puzzle = |text: &str| {
        // Each address within another would take a deeper call.
        if MODES.iter().any(|mode| text.contains(mode)) {
            return Err(word.error("this address has another within it"));
        }
        word.decoded(text, |whole| Reader::default().puzzle(whole))
    };
    match (field("edit"), field("play"), field("shape")) {
        (Some(text), None, None) => puzzle(text).map(Address::Edit),
        (None, Some(text), None) => {
            let puzzle = puzzle(text)?;
            let marks = read_marks(field("marks").unwrap_or_default(), puzzle.marks().clone());
            let marks = marks.ok_or_else(|| word.error("this address has damaged marks"))?;
            Ok(Address::Play(puzzle.with_marks(&marks)))
        }
        (None, None, Some(rows)) => read_shape(rows).map(Address::Shape).map_err(|e| word.error(e)),
        _ => Err(word.error("this address should have one of edit=, play= and shape=")),
    }
}

fn write_puzzle(puzzle: &Puzzle) -> Result<String, Unwritable> {
    // Only a lake's own text can say that its head is the later end, or that its numbers disagree.
    if let Some(lake) = puzzle.lake().filter(|lake| lake.head > lake.tail || !lake.adds_up()) {
        return Ok(lake.to_string());
    }
    let link = puzzle.to_link().ok();
    let query = link.as_ref().and_then(|link| link.split_once('?'));
    query.map_or_else(|| puzzle.to_grid(), |(_, query)| Ok(query.into()))
}

/// Nodes without marks at the end are left out.
fn write_marks(marks: &Marks) -> String {
    let mut codes = vec![0; marks.rows() * marks.cols()];
    for mark in marks.known() {
        let weight = mark.side.map_or(9, |side| if side == Side::Right { 1 } else { 3 });
        let digit = if mark.is_present { 1 } else { 2 };
        codes[mark.node.row * marks.cols() + mark.node.col] += weight * digit;
    }
    let len = codes.iter().rposition(|&code| code > 0).map_or(0, |last| last + 1);
    codes[..len].iter().map(|&code| char::from(NODES[code])).collect()
}

fn read_marks(text: &str, mut marks: Marks) -> Option<Marks> {
    let mut nodes = marks.size().cells();
    for byte in text.bytes() {
        let (node, code) = nodes.next().zip(NODES.iter().position(|&other| other == byte))?;
        marks.set_line(node, Side::Right, DIGITS[code % 3]);
        marks.set_line(node, Side::Down, DIGITS[code / 3 % 3]);
        marks.set_shaded(node, DIGITS[code / 9]);
    }
    Some(marks)
}

fn write_shape(shape: &Shape) -> String {
    let rows = shape.to_string().replace('#', "1").replace('.', "0");
    rows.trim_end().replace('\n', "-")
}

fn read_shape(text: &str) -> Result<Shape, String> {
    let cols = text.find('-').unwrap_or(text.len());
    let is_row = |row: &str| row.len() == cols && row.bytes().all(|byte| b"01".contains(&byte));
    if !text.split('-').all(is_row) {
        return Err("this address has a damaged shape".into());
    }
    let rows = (text.len() + 1) / (cols + 1);
    Shape::from_fn(rows, cols, |cell| text.as_bytes()[cell.row * (cols + 1) + cell.col] == b'1')
        .map_err(|too_large| too_large.to_string())
}
