//! One line of what `join` reads.

use std::collections::BTreeMap;

use hoopsnake::Modulus;
use serde_json::Value;

#[derive(Clone, PartialEq)]
pub(super) struct Residue {
    pub modulus: Modulus,
    pub total: u64,
    pub by_length: Option<BTreeMap<usize, u64>>,
    /// A cluster of release 0.1.0 has kept it, for paths between two cells of a shape with gaps.
    pub may_be_miscounted: bool,
}

impl Residue {
    pub(super) fn parse(line: &str) -> Option<Self> {
        if let Ok(Value::Object(json)) = line.parse() {
            let number = |value: &Value| value.as_str()?.parse::<u64>().ok();
            let entry = |(length, count): (&String, &Value)| length.parse().ok().zip(number(count));
            let by_length = match json.get("by_length") {
                Some(table) => Some(table.as_object()?.iter().map(entry).collect::<Option<_>>()?),
                None => None,
            };
            let modulus = Modulus::new(number(json.get("modulus")?)?)?;
            let problem = json.get("problem").and_then(Value::as_str).unwrap_or_default();
            let may_be_miscounted = !json.contains_key("release")
                && by_length.is_none()
                && ["'paths'", "start=", "end=", "."].iter().all(|word| problem.contains(word));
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
}
