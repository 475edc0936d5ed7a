//! What a key does to the number or the list at the cursor.

use hoopsnake::{Change, Number, Puzzle, Side, Sign, Spot};

use super::Place;
use crate::Answer;
use crate::tool::Tool;

/// A digit or a question mark lengthens a list, and an arrow is turned on or off.
fn listed(
    mut sign: Sign,
    spot: Spot,
    key: &str,
    continues: bool,
    puzzle: &Puzzle,
) -> Answer<Puzzle> {
    let old = puzzle.signs(spot).find(|old| old.kind == sign.kind).map(|old| old.list.to_string());
    let arrow = Side::ALL.into_iter().zip("→↓←↑".chars()).find(|(side, _)| side.name() == key);
    let text = match (arrow, old.unwrap_or_default()) {
        (Some((_, arrow)), old) if old.contains(arrow) => old.replace(arrow, ""),
        (Some((_, arrow)), old) => format!("{old}{arrow}"),
        (None, old) if continues => old + key,
        (None, _) => key.into(),
    };
    sign.list = text.parse()?;
    Ok(puzzle.changed(if text.is_empty() {
        Change::Erase(spot)
    } else {
        Change::Put(spot, sign)
    })?)
}

pub(super) fn typed(
    tool: Tool,
    place: Place,
    key: &str,
    continues: bool,
    puzzle: &Puzzle,
) -> Answer<Puzzle> {
    let spot = place.spot().ok_or("nothing can stand in this corner")?;
    let (kind, spot) = match tool {
        Tool::Quarter(kind, side) => (kind, Spot::Edge(spot.cell().ok_or("choose a cell")?, side)),
        Tool::Sign(kind) if kind.place() == hoopsnake::Place::Rim => {
            (kind, place.on_rim(puzzle).ok_or("choose a place outside the board")?)
        }
        Tool::Sign(kind) if kind.has_list() => {
            return listed(kind.example(), spot, key, continues, puzzle);
        }
        Tool::Sign(kind) => (kind, spot),
        _ => return Err("this tool takes no number".into()),
    };
    if kind.place() == hoopsnake::Place::Margin && spot.cell().is_some() {
        return Err("choose a place above a column, or left of a row".into());
    }
    let (old, example) = (puzzle.signs(spot).next(), kind.example());
    let (old_number, old_side) = (old.and_then(|old| old.number), old.and_then(|old| old.side));
    let put = |number: Option<Number>, side: Option<Side>| -> Answer<Puzzle> {
        let mut sign = example;
        (sign.number, sign.side) = (number.or(example.number), side.or(example.side));
        Ok(puzzle.changed(Change::Put(spot, sign))?)
    };
    if let Some(side) = Side::ALL.into_iter().find(|side| side.name() == key) {
        return if kind.can_point() {
            put(old_number, Some(side))
        } else {
            Err("this number takes no arrow".into())
        };
    }
    let Ok(digit) = key.parse::<u8>().map(u32::from) else {
        // An arrow that is optional goes with its number.
        let mut bare = example;
        (bare.number, bare.side) = (Some(Number::Hidden), None);
        return puzzle.changed(Change::Put(spot, bare)).or_else(|_| put(bare.number, old_side));
    };
    let alone = || put(Some(Number::Known(digit)), old_side);
    match old_number {
        Some(Number::Known(tens)) if continues => {
            put(Some(Number::Known(10 * tens + digit)), old_side).or_else(|_| alone())
        }
        _ => alone(),
    }
}
