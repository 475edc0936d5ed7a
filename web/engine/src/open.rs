//! Text that the user has pasted, or a file's.

use hoopsnake::{Drawing, Genre, ParseError, Puzzle};
use serde::Serialize;
use tsify::Tsify;

use crate::Answer;
use crate::address::Document;

/// The most puzzles of a batch that are offered.
const MOST: usize = 500;

/// What a text holds.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub(crate) choices: Vec<Choice>,
    has_more: bool,
}

/// One shape or puzzle, or what keeps it from being read.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(crate) enum Choice {
    Read { title: String, address: String, warnings: Vec<String> },
    Faulty { message: String },
}

impl Choices {
    pub(crate) fn within(text: &str, genre: Option<Genre>) -> Self {
        // A link to a genre that we lack is better explained as a puzzle's.
        let is_foreign = text.contains("://") && Drawing::parse(text).is_err();
        let mut choices = if genre.is_some() || Puzzle::is_meant(text) || is_foreign {
            Vec::from_iter(Puzzle::parse_all(text, genre).take(MOST + 1).map(puzzle).map(choice))
        } else {
            vec![choice(shape(text))]
        };
        let has_more = choices.len() > MOST;
        choices.truncate(MOST);
        Self { choices, has_more }
    }
}

type Read = Answer<(Document, Vec<String>)>;

fn puzzle(read: Result<Puzzle, ParseError>) -> Read {
    let puzzle = read?;
    let warnings = puzzle.warnings().to_vec();
    let is_begun = !puzzle.marks().is_blank();
    Ok((if is_begun { Document::play(puzzle) } else { Document::Edit(puzzle) }, warnings))
}

fn shape(text: &str) -> Read {
    let Drawing { shape, warnings, .. } = Drawing::parse_or_size(text)?;
    Ok((Document::shape(shape)?, warnings))
}

fn choice(read: Read) -> Choice {
    let choice = read.and_then(|(document, warnings)| {
        Ok(Choice::Read { title: document.title(), address: document.address()?, warnings })
    });
    choice.unwrap_or_else(|error| Choice::Faulty { message: error.to_string() })
}
