//! The residues of a count as they are stored, and their joining into the count.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::CountReport;
use crate::base::budget::{Budget, Stopped};
use crate::base::counts::Counts;
use crate::base::modular::{JoinError, Modulus};
use crate::puzzle::Puzzle;

/// A count modulo one number. A large count is made as several of these, each a job of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Residue {
    /// That number.
    pub modulus: Modulus,
    /// The residue of the whole count.
    pub total: u64,
    /// The residue for each length, if the count was made by length. Zeros may be left out.
    pub by_length: Option<BTreeMap<usize, u64>>,
    /// Whether a cluster of release 0.1.0 has stored it, for a kind of count that this release
    /// sometimes got wrong.
    pub may_be_miscounted: bool,
}

impl Residue {
    /// Reads the JSON of [`CountReport::modulo`], or a line with just a residue and its modulus.
    pub fn parse(line: &str) -> Option<Self> {
        if let Ok(Value::Object(json)) = line.parse() {
            let number = |value: &Value| value.as_str()?.parse::<u64>().ok();
            let entry = |(length, count): (&String, &Value)| length.parse().ok().zip(number(count));
            let by_length = match json.get("by_length") {
                Some(table) => Some(table.as_object()?.iter().map(entry).collect::<Option<_>>()?),
                None => None,
            };
            let modulus = Modulus::new(number(json.get("modulus")?)?)?;
            let problem = json.get("problem").and_then(Value::as_str).unwrap_or_default();
            let may_be_miscounted =
                !json.contains_key("release") && may_be_miscounted(problem, by_length.is_some());
            return Some(Self {
                modulus,
                total: number(json.get("count")?)?,
                by_length,
                may_be_miscounted,
            });
        }
        // A residue is below its modulus, so the two may come in either order.
        let words =
            line.split([' ', '\t', ',', ';', '"']).filter(|word| !["", "mod"].contains(word));
        let [a, b]: [u64; 2] =
            words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(Self {
            modulus: Modulus::new(a.max(b)).filter(|_| a != b)?,
            total: a.min(b),
            by_length: None,
            may_be_miscounted: false,
        })
    }

    /// The count that has these residues, as [`Modulus::join_within`] finds it. If all of them were
    /// counted by length, each length is joined too.
    pub fn join(
        residues: &[Self],
        budget: &Budget,
    ) -> Result<Result<CountReport, JoinError>, Stopped> {
        let moduli = || residues.iter().map(|residue| residue.modulus);
        let totals = Vec::from_iter(residues.iter().map(|residue| residue.total).zip(moduli()));
        let mut counts = match Modulus::join_within(&totals, budget)? {
            Ok(total) => Counts::from(total),
            Err(error) => return Ok(Err(error)),
        };
        let tables: Option<Vec<_>> = residues.iter().map(|it| it.by_length.as_ref()).collect();
        let Some(tables) = tables else { return Ok(Ok(CountReport::Total(counts.total))) };
        for &length in BTreeSet::from_iter(tables.iter().flat_map(|table| table.keys())) {
            let parts = tables.iter().map(|table| table.get(&length).copied().unwrap_or(0));
            match Modulus::join_within(&Vec::from_iter(parts.zip(moduli())), budget)? {
                Ok(count) => counts.by_length.insert(length, count),
                Err(error) => return Ok(Err(error)),
            };
        }
        Ok(Ok(CountReport::ByLength(counts)))
    }
}

/// Whether release 0.1.0 may have got the count wrong that its cluster stated as `problem`. That is
/// a puzzle's text, or a Python expression with a shape's drawing, in which `.` is a gap.
fn may_be_miscounted(problem: &str, by_length: bool) -> bool {
    match Puzzle::parse(problem.trim_end_matches("\nby length")) {
        Ok(puzzle) => puzzle.solutions().may_be_miscounted_by_0_1_0(by_length),
        Err(_) => {
            !by_length && ["'paths'", "start=", "end=", "."].iter().all(|it| problem.contains(it))
        }
    }
}
