//! Puts facts into words: by their places, by their number, or as seen from one node or cell.

use std::collections::BTreeMap;

use super::wording::Wording;
use crate::base::grid::{Cell, Side};
use crate::base::rank::SortByRank;
use crate::draw::illustration::{Fact, Token};
use crate::model::{Line, Lit};

/// The most places that a sentence lists.
const MOST_LISTED: usize = 5;

/// Sides in the order in which people list them.
const SIDES: [(Side, &str, &str); 4] = [
    (Side::Up, "up", "top"),
    (Side::Down, "down", "bottom"),
    (Side::Left, "left", "left"),
    (Side::Right, "right", "right"),
];

impl Wording<'_> {
    /// What its genre calls the whole line.
    pub(super) fn line(&self) -> &'static str {
        match self.deducer.model.line {
            _ if self.deducer.model.shades_the_outside => "outline",
            Line::Loop => "loop",
            _ if self.deducer.model.is_snake() => "snake",
            _ => "line",
        }
    }

    /// What is said of one place that has this token, or of several.
    pub(super) fn predicate(&self, token: Token, places: usize) -> String {
        let (is_snake, line) = (self.deducer.model.is_snake(), self.line());
        let either = |one: &str, many: &str| if places == 1 { one } else { many }.to_owned();
        let complement = match token {
            Token::Line => either("a line", "lines"),
            Token::Cross => either("a cross", "crosses"),
            Token::Shaded if is_snake => "on the snake".into(),
            Token::Shaded => "shaded".into(),
            Token::Missed if is_snake => "empty".into(),
            Token::Visited => format!("on the {line}"),
            Token::Missed => format!("off the {line}"),
            Token::Inside if self.deducer.model.shades_the_outside => "unshaded".into(),
            Token::Inside => "inside".into(),
            Token::Outside => "outside".into(),
            Token::End => either("an end", "ends"),
            Token::NoEnd => either("no end", "no ends"),
            Token::Heading(side) => format!("travelled {}", side.name()),
        };
        format!("{} {complement}", either("is", "are"))
    }

    /// As in "A and B are lines, and C is a cross".
    pub(super) fn by_place(&mut self, facts: &[Fact]) -> String {
        let clauses = by_token(facts).into_iter().map(|(token, facts)| {
            let listed = if facts.len() > MOST_LISTED { MOST_LISTED - 1 } else { facts.len() };
            let mut places = Vec::from_iter(facts[..listed].iter().map(|it| self.names.of(it.at)));
            places.extend((listed < facts.len()).then(|| format!("{} more", facts.len() - listed)));
            format!("{} {}", list(&places, "and"), self.predicate(token, facts.len()))
        });
        Vec::from_iter(clauses).join(", and ")
    }

    /// As in "mark two lines and a cross, as shown", or "one more cell is shaded, as shown".
    pub(super) fn by_number(&self, facts: &[Fact]) -> String {
        let (mut edges, mut clauses) = (Vec::new(), Vec::new());
        for (token, facts) in by_token(facts) {
            let (count, predicate) = (spelled(facts.len()), self.predicate(token, facts.len()));
            let is_cell = facts[0].at.row % 2 == 1 && facts[0].at.col % 2 == 1;
            let noun = if is_cell { "cell" } else { "place" };
            match (token, facts.len()) {
                (Token::Line | Token::Cross, 1) => edges.push(predicate.replacen("is ", "", 1)),
                (Token::Line | Token::Cross, _) => edges.push(predicate.replacen("are", &count, 1)),
                (_, 1) => clauses.push(format!("one more {noun} {predicate}")),
                _ => clauses.push(format!("{count} more {noun}s {predicate}")),
            }
        }
        clauses.extend((!edges.is_empty()).then(|| format!("mark {}", list(&edges, "and"))));
        format!("{}, as shown", clauses.join(", and "))
    }

    /// Takes out of `lits` those about the sides of the cell `at`, and says them.
    pub(super) fn sides(&self, lits: &mut Vec<Lit>, at: Cell) -> Option<String> {
        let far = Cell::new(at.row + 1, at.col + 1);
        let edges = [(at, Side::Right), (far, Side::Left), (at, Side::Down), (far, Side::Up)];
        let clauses = [Token::Line, Token::Cross].into_iter().filter_map(|token| {
            let lit = |(node, side)| self.deducer.model.edge(node, side).is(token == Token::Line);
            let sides = edges.into_iter().zip(SIDES).filter(|&(edge, _)| take(lits, lit(edge)));
            let sides = Vec::from_iter(sides.map(|(_, (.., name))| name.to_owned()));
            let (noun, verb) = (
                ["side", "sides"][sides.len().min(2).checked_sub(1)?],
                self.predicate(token, sides.len()),
            );
            Some(match sides.len() {
                4 => format!("all its sides {verb}"),
                _ => format!("its {} {noun} {verb}", list(&sides, "and")),
            })
        });
        non_empty(Vec::from_iter(clauses).join(", and "))
    }

    /// Takes out of `lits` those about the ways from the node `at`, and says what the line does.
    /// What the line does at the next node is only hinted at, which is enough for a premise.
    pub(super) fn ways(&self, lits: &mut Vec<Lit>, at: Cell, are_premises: bool) -> Option<String> {
        let model = &self.deducer.model;
        let [mut goes, mut cannot_go, mut turns, mut straight] = [const { Vec::new() }; 4];
        for (side, name, _) in SIDES {
            let near = model.edge(at, side);
            let far = model.size().step(at, side).map(|next| model.edge(next, side));
            let (leaves, two_cells) = (self.deducer.is_true(near), format!("{name} two cells"));
            let next = model.size().step(at, side).filter(|_| are_premises);
            let across = next
                .map(|it| [side.turned(), side.turned().opposite()].map(|way| model.edge(it, way)));
            let cannot_turn =
                across.is_some_and(|edges| edges.iter().all(|&edge| lits.contains(&!edge)));
            let must_turn =
                across.is_some_and(|edges| edges.iter().any(|edge| lits.contains(edge)));
            match (take(lits, near), take(lits, !near)) {
                _ if leaves && (far.is_some_and(|far| take(lits, far)) || cannot_turn) => {
                    goes.push(two_cells.clone())
                }
                (true, _) => goes.push(name.into()),
                (_, true) => cannot_go.push(name.into()),
                _ if cannot_turn => straight.push(name.into()),
                _ => {}
            }
            match far.is_some_and(|far| take(lits, !far)) || must_turn {
                true if leaves => turns.push(name.into()),
                true if !cannot_go.contains(&name.into()) => cannot_go.push(two_cells),
                _ => {}
            }
        }
        let verb = |verb, ways: Vec<String>, conjunction| {
            (!ways.is_empty()).then(|| format!("{verb} {}", list(&ways, conjunction)))
        };
        let verbs = [
            verb("goes", goes, "and"),
            verb("turns after one cell going", turns, "and"),
            verb("cannot go", cannot_go, "or"),
            verb("could not turn after one cell going", straight, "or"),
        ];
        let verbs = non_empty(Vec::from_iter(verbs.into_iter().flatten()).join(", and "))?;
        // Its ways say whether it passes through.
        lits.retain(|&lit| {
            lit.var() != model.visited(at).var()
                || self.deducer.mark(lit).is_some_and(|it| it.is_present)
        });
        Some(verbs)
    }
}

fn take(lits: &mut Vec<Lit>, lit: Lit) -> bool {
    lits.iter().position(|&other| other == lit).map(|index| lits.remove(index)).is_some()
}

fn non_empty(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

fn by_token(facts: &[Fact]) -> BTreeMap<Token, Vec<Fact>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    facts.iter().for_each(|&fact| groups.entry(fact.token).or_default().push(fact));
    groups.values_mut().for_each(|facts| facts.sort_slowly());
    groups
}

/// In words if it is small, so that it is not taken for a clue.
pub(super) fn spelled(number: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.into())
}

pub(super) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

/// With a capital and a full stop. A name such as `r2c3` stays as it is.
pub(super) fn sentence(clause: &str) -> String {
    let mut sentence = format!("{clause}.");
    if clause.as_bytes().get(1).is_none_or(|second| !second.is_ascii_digit()) {
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    sentence
}
