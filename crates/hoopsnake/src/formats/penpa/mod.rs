//! Penpa+ links: `HOST#m=edit&p=DATA` or `HOST#m=solve&p=DATA&a=ANSWER`, where the data is a drawing
//! as deflated lines of JSON.

mod elements;
mod frame;
mod genre;
mod points;
mod read;
mod seen;
mod solver_link;
mod symbols;
#[cfg(test)]
mod tests;
mod visibility;
mod write;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

pub use self::solver_link::PenpaLink;
use self::write::{Drawing, Page};
use crate::base::text::{ParseError, Piece};
use crate::board::Genre;
use crate::board::codec::Unwritable;
use crate::puzzle::Puzzle;

const HOST: &str = "https://swaroopg92.github.io/penpa-edit/";
const EDIT: &str = "m=edit&p=";
const SOLVE: &str = "m=solve&p=";
/// Twice what the largest board needs.
const MOST_INFLATED: usize = 32 << 20;
const COPIES_WHILE_UNPACKING: usize = 3;
const BYTES_PER_JSON_CHARACTER: usize = 40;

/// The lines of a drawing.
const HEADER: usize = 0;
const MARGINS: usize = 1;
const MODES: usize = 2;
const QUESTION: usize = 3;
const ANSWER: usize = 4;
const CELLS: usize = 5;
const TOOLS: usize = 6;
const CHECKED: usize = 7;
const VERSION: usize = 10;
const HAS_COLOURS: usize = 13;
const COLOURS: usize = 14;
const TAGS: usize = 17;

/// Words, and the character after `z` that stands for each. They are put in in this order.
#[rustfmt::skip]
const SHORTENED: [(&str, char); 31] = [
    ("z", 'Z'), ("\"qa\"", '9'), ("\"pu_q\"", 'Q'), ("\"pu_a\"", 'A'), ("\"grid\"", 'G'),
    ("\"edit_mode\"", 'M'), ("\"surface\"", 'S'), ("\"line\"", 'L'), ("\"lineE\"", 'E'),
    ("\"wall\"", 'W'), ("\"cage\"", 'C'), ("\"number\"", 'N'), ("\"symbol\"", 'Y'),
    ("\"special\"", 'P'), ("\"board\"", 'B'), ("\"command_redo\"", 'R'), ("\"command_undo\"", 'U'),
    ("\"command_replay\"", '8'), ("\"numberS\"", '1'), ("\"freeline\"", 'F'),
    ("\"freelineE\"", '2'), ("\"thermo\"", 'T'), ("\"arrows\"", '3'), ("\"direction\"", 'D'),
    ("\"squareframe\"", '0'), ("\"polygon\"", '5'), ("\"deletelineE\"", '4'),
    ("\"killercages\"", '6'), ("\"nobulbthermo\"", '7'), ("\"__a\"", '_'), ("null", 'O'),
];

/// Words that follow a link may be taken for its end, where the deflated stream ignores them.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The data of each link in `line`. A `+` may have become a space.
pub(super) fn find(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    [EDIT, SOLVE].into_iter().flat_map(move |marker| line.text.match_indices(marker)).map(
        move |found| {
            let rest = line.part(found.0 + found.1.len()..line.text.len());
            let is_data = |c: char| c.is_ascii_alphanumeric() || "+/% ".contains(c);
            rest.part(0..rest.text.find(|c| !is_data(c)).unwrap_or(rest.text.len()))
        },
    )
}

pub(super) fn read(data: Piece, genre: Option<Genre>) -> Result<Puzzle, ParseError> {
    // A short link can unpack to a large drawing, so its room is asked for step by step.
    let (mut most, mut drawing) = (1 << 15, Ok(None));
    while drawing == Ok(None) && most < MOST_INFLATED {
        most *= 4;
        data.reserve(COPIES_WHILE_UNPACKING * most)?;
        drawing = unpack(data.text, most);
    }
    let too_large = || data.error(format!("the drawing is past the limit of {} MiB", most >> 20));
    let drawing = drawing.map_err(|problem| data.error(problem))?.ok_or_else(too_large)?;
    data.reserve(BYTES_PER_JSON_CHARACTER * drawing.len())?;
    read::puzzle(&drawing, genre).map_err(|problem| data.error(problem))
}

/// None if it takes more than `most` bytes.
fn unpack(data: &str, most: usize) -> Result<Option<String>, &'static str> {
    const DAMAGED: &str = "this Penpa+ link is damaged; was it cut short?";
    let escapes =
        [(" ", "+"), ("%20", "+"), ("%2B", "+"), ("%2b", "+"), ("%2F", "/"), ("%2f", "/")];
    let data = escapes.iter().fold(data.to_owned(), |data, (from, to)| data.replace(from, to));
    let data = data.split('%').next().unwrap_or_default();
    // A character alone holds no byte.
    let data = &data[..data.len() - usize::from(data.len() % 4 == 1)];
    let deflated = BASE64.decode(data).map_err(|_| DAMAGED)?;
    let bytes = match decompress_to_vec_with_limit(&deflated, most) {
        Err(error) if error.status == TINFLStatus::HasMoreOutput => return Ok(None),
        bytes => bytes.map_err(|_| DAMAGED)?,
    };
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    for (word, short) in SHORTENED.iter().rev() {
        let short = format!("z{short}");
        if text.len() + text.matches(&short).count() * word.len() > most {
            return Ok(None);
        }
        text = text.replace(&short, word);
    }
    Ok(Some(text))
}

fn pack(text: &str) -> String {
    BASE64.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9))
}

fn link(marker: &str, drawing: &str) -> String {
    let shorten =
        |text: String, (word, short): &(&str, char)| text.replace(word, &format!("z{short}"));
    format!("{HOST}#{marker}{}", pack(&SHORTENED.iter().fold(drawing.into(), shorten)))
}

impl Puzzle {
    /// Its link to Penpa+'s page for setters, with its genre as a tag and its rules as text.
    /// [`Self::to_penpa_solver`] makes the one for solvers.
    pub fn to_penpa(&self) -> Result<String, Unwritable> {
        Ok(link(EDIT, &Drawing::of(self)?.text(Page::Setter)))
    }
}
