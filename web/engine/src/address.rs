//! The page's state, and the part of its address that holds it.
//!
//! People keep and share addresses, so every version of this format must open for good:
//!
//! ```text
//! edit=mashu/3/3/i02&v=1                     a link's query, or plain text where no link will do
//! play=mashu/3/3/i02&marks=jaaaaaaaa&v=1     a character for each node
//! shape=111-101-111&v=1
//! ```
//!
//! The version comes last, so an address that has been cut short does not pass for a whole one.

use std::collections::HashMap;
use std::error::Error;
use std::str::FromStr;

use hoopsnake::{Cell, Marks, Picture, Puzzle, Query, Shape, Side, Solutions};

use crate::Answer;

const VERSION: &str = "1";
/// A node's line to the right, its line down and its shading are three digits in base 3.
const NODES: &[u8; 27] = b"abcdefghijklmnopqrstuvwxyz0";
const DIGITS: [Option<bool>; 3] = [None, Some(true), Some(false)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Document {
    Edit(Puzzle),
    Play(Puzzle, Marks),
    Shape(Shape),
}

impl Document {
    pub(crate) fn play(puzzle: Puzzle) -> Self {
        let marks = puzzle.marks().clone();
        Self::Play(puzzle, marks)
    }

    pub(crate) fn shape(shape: Shape) -> Answer<Self> {
        check_size(shape.rows(), shape.cols()).map(|()| Self::Shape(shape))
    }

    pub(crate) fn puzzle(&self) -> Answer<&Puzzle> {
        match self {
            Self::Edit(puzzle) | Self::Play(puzzle, _) => Ok(puzzle),
            Self::Shape(_) => Err("this is a shape, not a puzzle".into()),
        }
    }

    pub(crate) fn solutions(&self) -> Solutions {
        match self {
            Self::Edit(puzzle) | Self::Play(puzzle, _) => puzzle.solutions(),
            Self::Shape(shape) => Solutions::on(shape, &Query::loops()),
        }
    }

    pub(crate) fn picture(&self) -> Picture {
        match self {
            Self::Edit(puzzle) => puzzle.picture(),
            Self::Play(puzzle, marks) => puzzle.picture().with_marks(marks),
            Self::Shape(shape) => shape.picture(),
        }
    }

    /// The rows and columns of cells.
    pub(crate) fn size(&self) -> (usize, usize) {
        match self {
            Self::Edit(puzzle) | Self::Play(puzzle, _) => (puzzle.rows(), puzzle.cols()),
            Self::Shape(shape) => (shape.rows(), shape.cols()),
        }
    }

    pub(crate) fn title(&self) -> String {
        let (rows, cols) = self.size();
        let kind = self.puzzle().map_or("Shape".into(), |puzzle| puzzle.genre().to_string());
        format!("{kind} {rows}×{cols}")
    }

    pub(crate) fn to_file(&self) -> Answer<String> {
        Ok(match self {
            Self::Edit(puzzle) => puzzle.to_text().or_else(|_| puzzle.to_pzprv3(puzzle.marks()))?,
            Self::Play(puzzle, marks) => puzzle.to_pzprv3(marks)?,
            Self::Shape(shape) => shape.to_string(),
        })
    }

    pub(crate) fn address(&self) -> Answer<String> {
        let mut fields = form_urlencoded::Serializer::new(String::new());
        match self {
            Self::Edit(puzzle) => fields.append_pair("edit", &write_puzzle(puzzle)?),
            Self::Play(puzzle, marks) => fields
                .append_pair("play", &write_puzzle(puzzle)?)
                .append_pair("marks", &write_marks(marks)),
            Self::Shape(shape) => fields.append_pair("shape", &write_shape(shape)),
        };
        Ok(fields.append_pair("v", VERSION).finish().replace("%2F", "/"))
    }
}

impl FromStr for Document {
    type Err = Box<dyn Error>;

    fn from_str(address: &str) -> Answer<Self> {
        let fields: HashMap<_, _> = form_urlencoded::parse(address.as_bytes()).collect();
        let field = |name: &str| fields.get(name).map(AsRef::as_ref);
        match field("v") {
            Some(VERSION) => {}
            Some(_) => return Err("this address is from a later version of the workbench".into()),
            None => return Err("this address is not whole: it should end in &v=1".into()),
        }
        match (field("edit"), field("play"), field("shape")) {
            (Some(puzzle), None, None) => Ok(Self::Edit(Puzzle::parse(puzzle)?)),
            (None, Some(puzzle), None) => {
                let puzzle = Puzzle::parse(puzzle)?;
                let marks = read_marks(field("marks").unwrap_or_default(), puzzle.marks().clone())?;
                Ok(Self::Play(puzzle, marks))
            }
            (None, None, Some(rows)) => Self::shape(read_shape(rows)?),
            _ => Err("this address should have one of edit=, play= and shape=".into()),
        }
    }
}

/// A shape has the limits of a puzzle, since it is drawn like one.
pub(crate) fn check_size(rows: usize, cols: usize) -> Answer<()> {
    let fits = [rows, cols].iter().all(|side| (1..=Puzzle::MAX_SIDE).contains(side));
    fits.then_some(())
        .ok_or_else(|| format!("each side must be from 1 to {} cells", Puzzle::MAX_SIDE).into())
}

fn write_puzzle(puzzle: &Puzzle) -> Answer<String> {
    let link = puzzle.to_link().ok();
    let query = link.as_ref().and_then(|link| link.split_once('?'));
    Ok(query.map_or_else(|| puzzle.to_text(), |(_, query)| Ok(query.into()))?)
}

fn nodes(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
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

fn read_marks(text: &str, mut marks: Marks) -> Answer<Marks> {
    let mut nodes = nodes(marks.rows(), marks.cols());
    for byte in text.bytes() {
        let code = NODES.iter().position(|&other| other == byte);
        let (node, code) = nodes.next().zip(code).ok_or("this address has damaged marks")?;
        marks.set_line(node, Side::Right, DIGITS[code % 3]);
        marks.set_line(node, Side::Down, DIGITS[code / 3 % 3]);
        marks.set_shaded(node, DIGITS[code / 9]);
    }
    Ok(marks)
}

fn write_shape(shape: &Shape) -> String {
    let digit = |row, col| if shape.contains(Cell::new(row, col)) { '1' } else { '0' };
    let row = |row| String::from_iter((0..shape.cols()).map(|col| digit(row, col)));
    Vec::from_iter((0..shape.rows()).map(row)).join("-")
}

fn read_shape(text: &str) -> Answer<Shape> {
    let rows = Vec::from_iter(text.split('-').map(str::as_bytes));
    let is_row = |row: &&[u8]| row.len() == rows[0].len() && row.iter().all(|c| b"01".contains(c));
    if !rows.iter().all(is_row) {
        return Err("this address has a damaged shape".into());
    }
    Ok(Shape::from_fn(rows.len(), rows[0].len(), |cell| rows[cell.row][cell.col] == b'1')?)
}
