//! A model's constraints, as automata that read their literals one at a time.
//!
//! A rule's state is zero before its first literal and after its last. In between it is the least
//! number that leaves the same demand on the rest, so that a sweep's states merge wherever they can.

use super::network::Node;
use crate::base::budget::{Pulse, Stopped};
use crate::base::grid::Side;
use crate::base::rank::{SortByRank, ordered_set};
use crate::model::{Lit, Model, Role, Table, Tabled};

/// What an open variable is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    /// The edge on this side, as an index of [`Side::ALL`].
    Edge(Node, u8),
    Visited(Node),
    End(Node),
    /// One of the model's other variables. The sweep tries both values, and only one survives.
    Guess(u32),
}

/// A variable, and the value that makes the literal hold.
pub(super) type Term = (Variable, bool);

#[derive(Clone, Copy, Debug)]
pub(super) enum Demand {
    /// How many terms hold. A clause is a count of at least one.
    Count { least: u32, most: u32 },
    /// The values that the terms may have, as the bits of a truth table.
    Table(u32),
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub terms: Vec<Term>,
    pub demand: Demand,
}

impl Rule {
    /// What `model` still demands, given the facts. `nodes` has the site of each strand.
    pub(super) fn all_of(
        model: &Model,
        fact: &dyn Fn(Lit) -> Option<bool>,
        nodes: &[Option<Node>],
        pulse: &mut Pulse,
    ) -> Result<Vec<Self>, Stopped> {
        let term = |lit: Lit| {
            let owner = model.strands.owner(lit);
            let site = owner.and_then(|(strand, role)| Some((nodes[strand]?, role)));
            let variable = match site {
                Some((node, Role::Right)) => Variable::Edge(node, Side::Right as u8),
                Some((node, Role::Down)) => Variable::Edge(node, Side::Down as u8),
                Some((node, Role::Visited)) => Variable::Visited(node),
                Some((node, Role::Extra)) if !model.line.is_closed() => Variable::End(node),
                _ => Variable::Guess(lit.var() as u32),
            };
            (variable, lit.is_positive())
        };
        let open = |lits: &[Lit]| -> Vec<Term> {
            lits.iter().copied().filter(|&lit| fact(lit).is_none()).map(term).collect()
        };
        let count = |lits: &[Lit], least: usize, most: usize| {
            let terms = open(lits);
            let holding = lits.iter().filter(|&&lit| fact(lit) == Some(true)).count();
            let [least, most] =
                [least, most].map(|bound| bound.saturating_sub(holding).min(terms.len()) as u32);
            let says_something = least > 0 || (most as usize) < terms.len();
            says_something.then_some(Self { terms, demand: Demand::Count { least, most } })
        };
        let table = |Tabled { table, lits, .. }: Tabled| {
            let terms = open(&lits);
            let allowed = rows(terms.len(), |row| {
                let mut bits = (0..).map(|at| row >> at & 1 == 1);
                let values = lits.map(|lit| fact(lit).or_else(|| bits.next()) == Some(true));
                table.allowed >> values.iter().rfold(0, |all, &bit| all << 1 | u32::from(bit)) & 1
                    == 1
            });
            let says_something = allowed != rows(terms.len(), |_| true);
            says_something.then_some(Self { terms, demand: Demand::Table(allowed) })
        };

        let clauses = model.clauses().map(|clause| count(clause, 1, usize::MAX));
        let counts = model.counts.iter().map(|c| count(&c.lits, *c.range.start(), *c.range.end()));
        let tables = model.tables.iter().copied().filter(|rule| !rule.is_implied).map(table);
        let mut rules: Vec<_> = clauses.flatten().collect();
        // A clue's clauses follow each other. As one table, they have fewer states between them.
        rules.dedup_by(|next, last| last.and(next).map(|both| *last = both).is_some());
        for rule in counts.chain(tables) {
            pulse.step()?;
            rules.extend(rule);
        }
        // Even if the facts settle all that the rules say of the inside, the loop must agree with it.
        if model.depends_on_the_inside() {
            rules.extend(model.borders().filter_map(table));
        }
        Ok(rules)
    }

    /// Both rules as one table, if they share a variable and have few between them.
    fn and(&self, other: &Self) -> Option<Self> {
        let sizes = [self.terms.len(), other.terms.len()];
        let terms = self.terms.iter().chain(&other.terms).take(2 * Table::WIDTH + 1);
        let variables = Vec::from_iter(ordered_set(terms.map(|term| term.0)));
        let holds = |rule: &Self, row: u32| {
            let value =
                |variable| variables.binary_search(variable).is_ok_and(|at| row >> at & 1 == 1);
            let own: u32 = rule
                .terms
                .iter()
                .zip(0..)
                .map(|((v, wanted), at)| u32::from(value(v) == *wanted) << at)
                .sum();
            match rule.demand {
                Demand::Count { least, most } => (least..=most).contains(&own.count_ones()),
                Demand::Table(allowed) => allowed >> own & 1 == 1,
            }
        };
        let fits = sizes[0].max(sizes[1]).max(variables.len()) <= Table::WIDTH;
        (fits && variables.len() < sizes[0] + sizes[1]).then(|| Self {
            terms: variables.iter().map(|&variable| (variable, true)).collect(),
            demand: Demand::Table(rows(variables.len(), |row| {
                holds(self, row) && holds(other, row)
            })),
        })
    }

    /// The same rule, with its terms in the order of `time`.
    pub(super) fn sorted<T: Ord>(&self, time: impl Fn(Variable) -> T) -> Self {
        let mut order: Vec<_> = (0..self.terms.len()).collect();
        order.sort_slowly_by(|&at| time(self.terms[at].0));
        let demand = match self.demand {
            // The first term becomes the highest bit of a row, so that each prefix owns a run of rows.
            Demand::Table(allowed) => Demand::Table(rows(order.len(), |row| {
                let bits = order.iter().rev().zip(0..).map(|(at, bit)| (row >> bit & 1) << at);
                allowed >> bits.sum::<u32>() & 1 == 1
            })),
            count => count,
        };
        Self { terms: order.iter().map(|&at| self.terms[at]).collect(), demand }
    }

    /// The bits that its state takes.
    pub(super) fn state_bits(&self) -> u32 {
        let len = self.terms.len() as u32;
        match self.demand {
            Demand::Count { least, most } => {
                (if most == len { least } else { most } | 1).ilog2() + 1
            }
            Demand::Table(_) => (len - 1).max(1),
        }
    }

    pub(super) fn description(&self) -> impl Iterator<Item = u64> {
        let demand = match self.demand {
            Demand::Count { least, most } => [0, least, most],
            Demand::Table(allowed) => [1, allowed, 0],
        };
        let terms = self.terms.iter().flat_map(|&(variable, value)| match variable {
            Variable::Edge(node, side) => [side.into(), node, value.into()],
            Variable::Visited(node) => [4, node, value.into()],
            Variable::End(node) => [5, node, value.into()],
            Variable::Guess(var) => [6, var, value.into()],
        });
        demand.into_iter().chain(terms).map(u64::from)
    }
}

impl Demand {
    /// The state of a [sorted](Rule::sorted) rule after a term that has `remaining` more behind
    /// it, unless the rule can no longer be met.
    pub(super) fn read(self, state: u64, holds: bool, remaining: u32) -> Option<u64> {
        let (state, holds) = (state as u32, u32::from(holds));
        let state = match self {
            Self::Count { least, most } => match state + holds {
                total if total > most || total + remaining < least => return None,
                total if total >= least && total + remaining <= most => least,
                total => total,
            },
            Self::Table(allowed) => {
                let rest = |prefix: u32| {
                    allowed.unbounded_shr(prefix << remaining) & !(!0 << (1 << remaining))
                };
                let prefix = state << 1 | holds;
                (0..=prefix).find(|&other| rest(other) == rest(prefix) && rest(other) != 0)?
            }
        };
        Some(if remaining == 0 { 0 } else { state.into() })
    }
}

/// The rows of a truth table over `terms` for which `holds`, as bits.
fn rows(terms: usize, holds: impl Fn(u32) -> bool) -> u32 {
    (0..1 << terms).filter(|&row| holds(row)).map(|row| 1 << row).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The states after each of `values`.
    fn states(demand: Demand, values: &[bool]) -> Option<Vec<u64>> {
        let mut state = 0;
        let terms = values.iter().zip((0..values.len() as u32).rev());
        terms
            .map(|(&holds, left)| demand.read(state, holds, left).inspect(|&s| state = s))
            .collect()
    }

    #[test]
    fn a_clause_forgets_how_often_it_was_met() {
        let clause = Demand::Count { least: 1, most: 4 };
        assert_eq!(states(clause, &[false, true, true, false]), Some(vec![0, 1, 1, 0]));
        assert_eq!(states(clause, &[false; 4]), None);
    }

    #[test]
    fn a_table_merges_prefixes_that_leave_the_same_demand() {
        let odd = Demand::Table(rows(3, |row| row.count_ones() % 2 == 1));
        assert_eq!(states(odd, &[true, false, false]), Some(vec![1, 1, 0]));
        assert_eq!(states(odd, &[true, true, true]), Some(vec![1, 0, 0]));
        assert_eq!(states(odd, &[true, true, false]), None);
    }
}
