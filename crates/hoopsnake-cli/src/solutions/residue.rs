//! One line of what `join` reads.

use std::collections::BTreeMap;

use hoopsnake::Modulus;
use serde_json::Value;

#[derive(Clone, PartialEq)]
pub(super) struct Residue {
    pub modulus: Modulus,
    pub total: u64,
    pub by_length: Option<BTreeMap<usize, u64>>,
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
            return Some(Self { modulus, total: number(json.get("count")?)?, by_length });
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
        })
    }
}
