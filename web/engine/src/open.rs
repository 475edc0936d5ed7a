//! Text that the user has pasted, or a file's.

use hoopsnake::{Content, Genre, Reader};
use serde::Serialize;
use tsify::Tsify;

use crate::address::Document;
use crate::{Answer, budget};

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
        // Only the page's own address says whether a puzzle without marks is to be played.
        let own =
            text.parse::<Document>().ok().filter(|_| !text.trim().contains(char::is_whitespace));
        let mut choices = match own {
            Some(document) => vec![choice(Ok((document, Vec::new())))],
            None => {
                let all = Reader::default().genre(genre).read_all(text, &budget());
                Vec::from_iter(
                    all.take(MOST + 1)
                        .map(|read| choice(read.map_err(Into::into).and_then(document))),
                )
            }
        };
        let has_more = choices.len() > MOST;
        choices.truncate(MOST);
        Self { choices, has_more }
    }
}

type Read = Answer<(Document, Vec<String>)>;

fn document(content: Content) -> Read {
    match content {
        Content::Puzzle(puzzle) => {
            let warnings = puzzle.warnings().to_vec();
            let is_begun = !puzzle.marks().is_blank();
            Ok((if is_begun { Document::play(puzzle) } else { Document::Edit(puzzle) }, warnings))
        }
        Content::Shape(mut drawing) => {
            if drawing.start.or(drawing.end).is_some() {
                drawing
                    .warnings
                    .push("this page counts loops, so `S` and `E` are plain cells".into());
            }
            Ok((Document::shape(drawing.shape)?, drawing.warnings))
        }
        _ => Err("expected a shape or a puzzle".into()),
    }
}

fn choice(read: Read) -> Choice {
    let choice = read.and_then(|(document, warnings)| {
        Ok(Choice::Read { title: document.title(), address: document.address()?, warnings })
    });
    choice.unwrap_or_else(|error| Choice::Faulty { message: error.to_string() })
}
