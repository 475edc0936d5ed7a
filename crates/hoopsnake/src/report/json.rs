//! The JSON form of results. The program prints it, and Python builds its values from it.
//!
//! The *worded* form is the same, with the text of each clue and fault and the sentences of each
//! hint besides. It is for a reader that cannot ask the library for those afterwards.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::hints::Extent;
use super::{Finding, Report, audit};
use crate::base::fault::Fault;
use crate::base::grid::{Cell, Mark, MarkRows, Marks, Side, Spot};
use crate::board::Clue;
use crate::puzzle::{Puzzle, Verdict};
use crate::setter::{Amount, Audit, Ending, Generated, Grade, Hint, Passage, Suggestion};

/// A value that is written as an object.
trait Object {
    fn entries<M: SerializeMap>(&self, map: &mut M, is_worded: bool) -> Result<(), M::Error>;
}

/// An [`Object`], and whether it is to be worded.
struct Form<T>(T, bool);

impl<T: Object> Serialize for Form<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.entries(&mut map, self.1)?;
        map.end()
    }
}

impl<T: Object> Serialize for Form<&[T]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|item| Form(item, self.1)))
    }
}

/// Implements [`Serialize`] as an object, whose entries `$body` writes to `$map`.
macro_rules! object {
    ($(#[$doc:meta])* $type:ty, |$value:ident, $map:ident, $is_worded:pat_param| $body:block) => {
        impl Object for $type {
            fn entries<M: SerializeMap>(&self, $map: &mut M, $is_worded: bool) -> Result<(), M::Error> {
                let $value = self;
                $body
                Ok(())
            }
        }

        $(#[$doc])*
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Form(self, false).serialize(serializer)
            }
        }
    };
}

impl Report<'_> {
    /// Its JSON form, as one line of text.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("all its keys are strings")
    }

    /// Its JSON form, with a `text` in each clue and fault, and `sentences` in each hint.
    pub fn worded(&self) -> impl Serialize {
        Form(self, true)
    }
}

impl Clue {
    /// Its JSON form, with its `text`.
    pub fn worded(&self) -> impl Serialize {
        Form(self, true)
    }
}

impl Grade {
    /// Its JSON form as `steps`, beside its `score` and the name of its `difficulty`.
    pub fn worded(&self) -> impl Serialize {
        Form(self, true)
    }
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
    |marks, map, _| {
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
    |mark, map, _| {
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
    |fault, map, is_worded| {
        map.serialize_entry("rule", &fault.rule)?;
        map.serialize_entry("place", &fault.place)?;
        if is_worded {
            map.serialize_entry("text", &fault.to_string())?;
        }
    }
);

object!(
    /// As `kind`, one of `cell`, `row` and `col`, and any `edge`, `corner`, `number`, `side` and `list`.
    Clue,
    |clue, map, is_worded| {
        map.serialize_entry("kind", clue.kind)?;
        match clue.spot {
            Spot::Cell(cell) => map.serialize_entry("cell", &cell)?,
            Spot::Edge(cell, side) => {
                map.serialize_entry("cell", &cell)?;
                map.serialize_entry("edge", &side)?;
            }
            Spot::Corner(cell) => {
                map.serialize_entry("cell", &cell)?;
                map.serialize_entry("corner", &true)?;
            }
            Spot::Row(row) => map.serialize_entry("row", &row)?,
            Spot::Column(col) => map.serialize_entry("col", &col)?,
        }
        clue.number.map_or(Ok(()), |number| map.serialize_entry("number", &number))?;
        clue.side.map_or(Ok(()), |side| map.serialize_entry("side", &side))?;
        if !clue.list.is_empty() {
            map.serialize_entry("list", &clue.list.to_string())?;
        }
        if is_worded {
            map.serialize_entry("text", &clue.to_string())?;
        }
    }
);

object!(
    /// As its fields.
    Hint,
    |hint, map, is_worded| {
        map.serialize_entry("technique", hint.technique.name())?;
        map.serialize_entry("text", &hint.text)?;
        map.serialize_entry("chain", &hint.chain)?;
        map.serialize_entry("marks", &hint.marks)?;
        map.serialize_entry("nodes", &hint.nodes)?;
        map.serialize_entry("pattern", &hint.pattern)?;
        map.serialize_entry("look", &hint.look)?;
        map.serialize_entry("why", &hint.why)?;
        map.serialize_entry("so", &hint.so)?;
        map.serialize_entry("illustration", &hint.illustration)?;
        if is_worded {
            map.serialize_entry("sentences", &hint.sentences())?;
        }
    }
);

object!(
    /// As `kind`, the `start` and `end` of its steps, and `text`.
    Passage,
    |passage, map, _| {
        map.serialize_entry("kind", passage.kind.name())?;
        map.serialize_entry("start", &passage.steps.start)?;
        map.serialize_entry("end", &passage.steps.end)?;
        map.serialize_entry("text", &passage.text)?;
    }
);

object!(
    /// As `url`, `difficulty`, `score`, `steps` and `solution`.
    Generated,
    |made, map, is_worded| {
        map.serialize_entry("url", &made.puzzle.to_link().ok())?;
        made.grade.entries(map, is_worded)?;
        map.serialize_entry("solution", &made.solution)?;
    }
);

object!(
    /// As `status`, and the fields that go with that status.
    Report<'_>,
    |report, map, is_worded| {
        match report.finding {
            Finding::Solve(Verdict::None) | Finding::Deduce(None) => {
                map.serialize_entry("status", "none")?;
            }
            Finding::Solve(Verdict::Unique(solution)) => {
                map.serialize_entry("status", "unique")?;
                map.serialize_entry("solution", solution)?;
            }
            Finding::Solve(Verdict::Multiple(solution, other)) => {
                map.serialize_entry("status", "multiple")?;
                map.serialize_entry("solution", solution)?;
                map.serialize_entry("other", other)?;
            }
            Finding::FirstSolution(solution) => map.serialize_entry("solution", solution)?,
            Finding::Deduce(Some(forced)) => {
                let status = if forced.is_complete() { "unique" } else { "multiple" };
                map.serialize_entry("status", status)?;
                map.serialize_entry("forced", forced)?;
            }
            Finding::Check(_, judgement) => {
                map.serialize_entry("status", judgement.status())?;
                map.serialize_entry("fault", &judgement.fault().map(|it| Form(it, is_worded)))?;
            }
            Finding::Hints(hints) => {
                map.serialize_entry("status", hints.walkthrough.ending.status())?;
                map.serialize_entry("hints", &Form(&hints.walkthrough.hints[..], is_worded))?;
                if let Some(first) = hints.walkthrough.hints.first() {
                    map.serialize_entry("notes", first.illustration.earlier_notes.facts())?;
                }
                if hints.extent != Extent::Next {
                    map.serialize_entry("story", &hints.walkthrough.story)?;
                    hints.walkthrough.grade.iter().try_for_each(|it| it.entries(map, is_worded))?;
                }
                if let Ending::Mistakes(faults) = &hints.walkthrough.ending {
                    map.serialize_entry("mistakes", &Form(&faults[..], is_worded))?;
                }
            }
            Finding::Grade(Ok(grade)) => {
                map.serialize_entry("status", "unique")?;
                grade.entries(map, is_worded)?;
            }
            Finding::Grade(Err(Verdict::None)) => map.serialize_entry("status", "none")?,
            Finding::Grade(Err(_)) => map.serialize_entry("status", "multiple")?,
            Finding::Audit(audit) => (report.puzzle, audit).entries(map, is_worded)?,
        }
    }
);

impl Object for (&Puzzle, &Audit) {
    fn entries<M: SerializeMap>(&self, map: &mut M, is_worded: bool) -> Result<(), M::Error> {
        match self.1 {
            Audit::Unique { solution, grade, redundant, removable, undecided, .. } => {
                map.serialize_entry("status", "unique")?;
                grade.entries(map, is_worded)?;
                map.serialize_entry("redundant", &Form(&redundant[..], is_worded))?;
                map.serialize_entry("removable", &Form(&removable[..], is_worded))?;
                map.serialize_entry("undecided", &Form(&undecided[..], is_worded))?;
                map.serialize_entry("solution", solution)
            }
            Audit::Ambiguous(ambiguity) => {
                let suggestions =
                    Vec::from_iter(ambiguity.suggestions.iter().map(|it| (self.0, it)));
                map.serialize_entry("status", "multiple")?;
                ambiguity.count.entries(map, is_worded)?;
                if let Some(estimate) = &ambiguity.estimate {
                    map.serialize_entry("estimate", estimate)?;
                }
                map.serialize_entry("region", &Vec::from_iter(audit::region(&ambiguity.forced)))?;
                map.serialize_entry("exact_region", &ambiguity.has_all_forced)?;
                map.serialize_entry("suggestions", &Form(&suggestions[..], is_worded))?;
                map.serialize_entry("exhaustive", &ambiguity.is_exhaustive)?;
                map.serialize_entry("numbers", &Form(&ambiguity.numbers[..], is_worded))?;
                map.serialize_entry("forced", &ambiguity.forced)
            }
            Audit::Impossible { conflict, chain, undecided, .. } => {
                map.serialize_entry("status", "none")?;
                map.serialize_entry("conflict", &Form(&conflict[..], is_worded))?;
                map.serialize_entry("undecided", &Form(&undecided[..], is_worded))?;
                map.serialize_entry("chain", chain)
            }
        }
    }
}

impl Object for (&Puzzle, &Suggestion) {
    fn entries<M: SerializeMap>(&self, map: &mut M, is_worded: bool) -> Result<(), M::Error> {
        let (puzzle, Suggestion { clue, count, partners, is_trivial }) = self;
        map.serialize_entry("clue", &Form(clue, is_worded))?;
        map.serialize_entry("url", &puzzle.with(&[*clue]).to_link().ok())?;
        count.entries(map, is_worded)?;
        map.serialize_entry("partners", &Form(&partners[..], is_worded))?;
        if !partners.is_empty() {
            let symmetric = puzzle.with(&[&[*clue], &partners[..]].concat());
            map.serialize_entry("url_with_partners", &symmetric.to_link().ok())?;
        }
        map.serialize_entry("trivial", is_trivial)
    }
}

impl Object for Grade {
    fn entries<M: SerializeMap>(&self, map: &mut M, _: bool) -> Result<(), M::Error> {
        map.serialize_entry("difficulty", self.difficulty().name())?;
        map.serialize_entry("score", &self.score())?;
        map.serialize_entry("steps", self)
    }
}

/// A count is a string, since few readers of JSON keep all the digits of a long number.
impl Object for Amount {
    fn entries<M: SerializeMap>(&self, map: &mut M, _: bool) -> Result<(), M::Error> {
        match self {
            Self::Exactly(count) => map.serialize_entry("count", &count.to_string()),
            Self::AtLeast(count) => map.serialize_entry("at_least", &count.to_string()),
        }
    }
}
