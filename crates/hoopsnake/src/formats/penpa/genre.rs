//! Finds the genre of a drawing, which has at most a tag or a title to say it.

use serde_json::Value;

use super::read::quoted;
use crate::base::rank::ordered_set;
use crate::board::Genre;

/// Only so many characters of a title are searched.
const LONGEST_TITLE: usize = 200;
/// The most words in a genre's name.
const LONGEST_NAME: usize = 3;

/// The genre that the tags name, else the one that is `given`, else the one in the title.
pub(super) fn of(
    tags: &Value,
    given: Option<Genre>,
    title: &str,
    warnings: &mut Vec<String>,
) -> Result<Genre, String> {
    let tags = ordered_set(tags.as_array().into_iter().flatten().filter_map(Value::as_str));
    let mut ours = tags.iter().filter_map(|tag| tag.parse::<Genre>().ok());
    let tagged = ours.next().filter(|&first| ours.all(|other| other == first));
    let tags_but = |genre: Option<Genre>| {
        let others = tags.iter().filter(|tag| genre.is_none() || tag.parse().ok() != genre);
        Vec::from_iter(others.take(8).map(|tag| quoted(tag))).join(", ")
    };
    let standard = |genre| format!("the standard rules of {genre} are used");

    let (titled, says_more) = named_in(title);
    let genre = match (tagged.or(given), &titled[..]) {
        (Some(genre), _) => genre,
        (None, &[genre]) => {
            // The other words may name other rules, as in "Domino Yajilin".
            let warning = || {
                format!("the genre is taken from the title {}; {}", quoted(title), standard(genre))
            };
            warnings.extend(says_more.then(warning));
            genre
        }
        (None, _) if !tags.is_empty() => {
            return Err(format!(
                "the drawing is tagged {}, so give its genre here",
                tags_but(None)
            ));
        }
        (None, [one, other, ..]) => {
            return Err(format!("the drawing's title names {one} and {other}, so give its genre"));
        }
        (None, []) => {
            return Err(
                "neither the tags nor the title of the drawing name a genre, so give one".into()
            );
        }
    };
    let others = tags_but(Some(genre));
    if !others.is_empty() {
        warnings.push(format!("the drawing is tagged {others}; {}", standard(genre)));
    }
    Ok(genre)
}

/// The genres that whole words of `title` name, and whether it has other words. A number is no word.
fn named_in(title: &str) -> (Vec<Genre>, bool) {
    let title = String::from_iter(title.chars().take(LONGEST_TITLE));
    // Japanese and Chinese put no space before a Latin word.
    let is_letter = |c: char| c.is_alphabetic() && c < '\u{2e80}';
    let words = Vec::from_iter(title.split(|c| !is_letter(c)).filter(|word| !word.is_empty()));
    let mut says_more = title.contains(|c: char| c.is_alphabetic() && !is_letter(c));
    let (mut genres, mut rest) = (Vec::new(), &words[..]);
    while !rest.is_empty() {
        let name = |len| Some((len, rest.get(..len)?.concat().parse::<Genre>().ok()?));
        let name = (1..=LONGEST_NAME).rev().find_map(name);
        match name {
            Some((_, genre)) if !genres.contains(&genre) => genres.push(genre),
            Some(_) => {}
            None => says_more = true,
        }
        rest = &rest[name.map_or(1, |(len, _)| len)..];
    }
    (genres, says_more)
}
