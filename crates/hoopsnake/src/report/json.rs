//! The JSON form of results, as the program prints them.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::base::fault::Fault;
use crate::base::grid::{Cell, Mark, MarkRows, Marks, Side, Spot};
use crate::board::Clue;
use crate::setter::{Grade, Hint};

/// Implements [`Serialize`] as an object, whose entries `$body` writes to `$map`.
macro_rules! object {
    ($(#[$doc:meta])* $type:ty, |$value:ident, $map:ident| $body:block) => {
        $(#[$doc])*
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let ($value, mut $map) = (self, serializer.serialize_map(None)?);
                $body
                $map.end()
            }
        }
    };
}

/// As `[row, col]`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}

/// As `"right"`, `"down"`, `"left"` or `"up"`.
impl Serialize for Side {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(serializer)
    }
}

/// As the number of steps for each technique's name.
impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(self.steps.iter().map(|(technique, steps)| (technique.name(), steps)))
    }
}

object!(
    /// As its [`MarkRows`], with the `path` of a solution, or its `paths` in a genre that has several.
    Marks,
    |marks, map| {
        let MarkRows { right, down, shaded } = marks.into();
        map.serialize_entry("right", &right)?;
        map.serialize_entry("down", &down)?;
        shaded.map_or(Ok(()), |shaded| map.serialize_entry("shaded", &shaded))?;
        if marks.is_complete() && marks.has_several_lines() {
            map.serialize_entry("paths", &marks.paths())?;
        } else if marks.is_complete() {
            map.serialize_entry("path", &marks.path())?;
        }
    }
);

object!(
    /// As `node`, `side` and `line`, or as `cell` and `shaded`.
    Mark,
    |mark, map| {
        if let Some(side) = mark.side {
            map.serialize_entry("node", &mark.node)?;
            map.serialize_entry("side", &side)?;
            map.serialize_entry("line", &mark.is_present)?;
        } else {
            map.serialize_entry("cell", &mark.node)?;
            map.serialize_entry("shaded", &mark.is_present)?;
        }
    }
);

object!(
    /// As `rule` and `place`.
    Fault,
    |fault, map| {
        map.serialize_entry("rule", &fault.rule)?;
        map.serialize_entry("place", &fault.place)?;
    }
);

object!(
    /// As `kind`, one of `cell`, `row` and `col`, and any `edge`, `number` and `side`.
    Clue,
    |clue, map| {
        map.serialize_entry("kind", clue.kind)?;
        match clue.spot {
            Spot::Cell(cell) => map.serialize_entry("cell", &cell)?,
            Spot::Edge(cell, side) => {
                map.serialize_entry("cell", &cell)?;
                map.serialize_entry("edge", &side)?;
            }
            Spot::Row(row) => map.serialize_entry("row", &row)?,
            Spot::Column(col) => map.serialize_entry("col", &col)?,
        }
        clue.number.map_or(Ok(()), |number| map.serialize_entry("number", &number))?;
        clue.side.map_or(Ok(()), |side| map.serialize_entry("side", &side))?;
    }
);

object!(
    /// As `technique`, `text`, `chain`, `marks` and `nodes`.
    Hint,
    |hint, map| {
        map.serialize_entry("technique", hint.technique.name())?;
        map.serialize_entry("text", &hint.text)?;
        map.serialize_entry("chain", &hint.chain)?;
        map.serialize_entry("marks", &hint.marks)?;
        map.serialize_entry("nodes", &hint.nodes)?;
    }
);
