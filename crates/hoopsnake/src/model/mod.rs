//! What genres say and engines read: a puzzle's rules as constraints on Booleans.
//!
//! Every model has a [`Line`] on a graph of [`Strands`], and variables for where it runs. A genre
//! adds clauses, small tables and counts. It may add variables of its own, but each must be
//! determined by the line, or one answer would count as several. Each constraint remembers its
//! [`Origin`]: the rule and the clue behind it.
//!
//! The other files are tools for stating rules: on [`direction`], on [`runs`], on [`stretches`], on
//! what lies [`ahead`] along the line, on [`labels`] and [`counters`] that it carries, on a [`snake`] that may not touch itself, and on a
//! line that is pulled [`taut`]. [`logic`] builds larger constraints from the three small kinds.

mod ahead;
mod counters;
mod direction;
pub(crate) mod labels;
pub(crate) mod line;
pub(crate) mod logic;
mod origin;
mod runs;
mod snake;
mod strands;
mod stretches;
mod table;
mod taut;

use std::ops::{Not, Range, RangeInclusive};
use std::sync::Arc;

pub(crate) use self::ahead::Ahead;
pub(crate) use self::counters::{Counter, Tick};
use self::direction::Direction;
pub(crate) use self::line::{Constraint, Line};
pub use self::origin::Technique;
pub(crate) use self::origin::{Counted, Focus, Origin, Part, Rule};
pub(crate) use self::runs::Arm;
pub(crate) use self::snake::Corners;
pub(crate) use self::strands::{Role, Strand, Strands};
pub(crate) use self::table::Table;
use crate::base::grid::{Cell, Grid, Mark, Marks, Side, Size, Spot};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(u32);

impl Lit {
    pub(crate) const FALSE: Self = Self(0);
    pub(crate) const TRUE: Self = Self(1);

    pub(crate) const fn of(var: usize) -> Self {
        Self(2 * var as u32)
    }

    pub(crate) const fn var(self) -> usize {
        self.0 as usize / 2
    }

    /// A number of its own, below twice the number of variables.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The literal that says that this one has `value`.
    pub(crate) const fn is(self, value: bool) -> Self {
        Self(self.0 ^ !value as u32)
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        self.is(false)
    }
}

/// How many of some literals hold.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub lits: Vec<Lit>,
    pub range: RangeInclusive<usize>,
    /// Other constraints keep any two neighbours in `lits` from both holding.
    pub is_spaced: bool,
}

/// A table, and the literals that it is about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tabled {
    pub table: &'static Table,
    pub lits: [Lit; Table::WIDTH],
    /// It follows from the other constraints. It may speed a search, but would slow a sweep.
    pub is_implied: bool,
}

impl Tabled {
    fn new<const N: usize>(table: &'static Table, lits: [Lit; N]) -> Self {
        Self { table, lits: Table::pad(lits), is_implied: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub strands: Arc<Strands>,
    pub line: Line,
    /// If the line is a snake, whether that may touch itself at a corner.
    pub snake: Option<Corners>,
    /// The nodes among which it is [kept taut](Self::keep_taut), if it is.
    taut_among: Option<Grid<bool>>,
    /// For each strand, whether a path may end there. It is empty unless the ends are given.
    may_end: Vec<bool>,
    /// For each strand, whether it is a root. It is empty unless there are several loops.
    pub is_root: Arc<[bool]>,
    /// Whether its solver shades the squares outside the loop, and need not draw that.
    pub shades_the_outside: bool,
    /// The tools that can make it very large stop once it [has](Self::is_full) so many bytes.
    pub most_bytes: u64,
    direction: Direction,
    pub vars: usize,
    clause_lits: Vec<Lit>,
    clauses: Vec<Range<u32>>,
    pub tables: Vec<Tabled>,
    pub counts: Vec<Count>,
    pub origins: Vec<Origin>,
    origin_clues: Vec<Spot>,
    /// What it means for each cell to be shaded, in a genre that shades: a constant, or that
    /// the cell is visited, or is not, or is outside the loop.
    pub shading: Option<Grid<Lit>>,
}

impl Model {
    /// A model without rules, whose line cannot cross itself.
    pub(crate) fn new(nodes: Size, line: Line) -> Self {
        Self::on(Arc::new(Strands::new(nodes, Vec::new())), line)
    }

    pub(crate) fn on(strands: Arc<Strands>, line: Line) -> Self {
        Self {
            vars: strands.vars(),
            strands,
            line,
            snake: None,
            taut_among: None,
            may_end: Vec::new(),
            is_root: Arc::default(),
            shades_the_outside: false,
            most_bytes: u64::MAX,
            direction: Direction::default(),
            clause_lits: Vec::new(),
            clauses: Vec::new(),
            tables: Vec::new(),
            counts: Vec::new(),
            origins: Vec::new(),
            origin_clues: Vec::new(),
            shading: None,
        }
    }

    /// About the memory that its clauses and tables take, in constant time.
    pub(crate) fn bytes(&self) -> u64 {
        let clauses = size_of_val(&self.clause_lits[..]) + size_of_val(&self.clauses[..]);
        (clauses + size_of_val(&self.tables[..]) + size_of_val(&self.origins[..])) as u64
    }

    /// Whether it may lack constraints, since there was no room for them. It must then not be used.
    pub(crate) fn is_full(&self) -> bool {
        self.bytes() > self.most_bytes
    }

    /// How many constraints it has, and how many literals they have between them.
    pub(crate) fn extent(&self) -> (usize, usize) {
        let in_counts: usize = self.counts.iter().map(|count| count.lits.len()).sum();
        let constraints = self.clauses.len() + self.tables.len() + self.counts.len();
        (constraints, self.clause_lits.len() + Table::WIDTH * self.tables.len() + in_counts)
    }

    /// Whether its solver sees shaded cells, and no edges.
    pub(crate) fn is_snake(&self) -> bool {
        self.snake.is_some()
    }

    /// Whether its solver only shades.
    pub(crate) fn hides_edges(&self) -> bool {
        self.is_snake() || self.shades_the_outside
    }

    /// The rows and columns of nodes.
    pub(crate) fn size(&self) -> Size {
        self.strands.size
    }

    /// The line passes through `node`, which must have just one strand.
    pub(crate) fn visited(&self, node: Cell) -> Lit {
        Strands::lit(self.strands.first_at(node), Role::Visited)
    }

    /// For each strand of `node`, that the line passes through it.
    pub(crate) fn visits(&self, node: Cell) -> impl Iterator<Item = Lit> + use<> {
        self.strands.at(node).map(|strand| Strands::lit(strand, Role::Visited))
    }

    /// The line has an edge on this side of `node`.
    pub(crate) fn edge(&self, node: Cell, side: Side) -> Lit {
        self.strands.edges(self.strands.on_side(node, side))[side as usize]
    }

    /// [`Self::edge`] for each of [`Side::ALL`].
    pub(crate) fn edges(&self, node: Cell) -> [Lit; 4] {
        let [level, upright] =
            Side::FORWARD.map(|side| self.strands.edges(self.strands.on_side(node, side)));
        [level[0], upright[1], level[2], upright[3]]
    }

    /// The cell is shaded. None is in a genre that does not shade.
    pub(crate) fn shaded(&self, cell: Cell) -> Lit {
        self.shading.as_ref().map_or(Lit::FALSE, |shading| shading[cell])
    }

    pub(crate) fn fresh(&mut self) -> Lit {
        self.vars += 1;
        Lit::of(self.vars - 1)
    }

    pub(crate) fn require(&mut self, lit: Lit) {
        self.any([lit]);
    }

    /// At least one of `lits` holds. No variable but the constant may be among them twice.
    pub(crate) fn any(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let start = self.clause_lits.len() as u32;
        self.clause_lits.extend(lits);
        self.clauses.push(start..self.clause_lits.len() as u32);
    }

    /// Like [`Self::any`], but a variable may be among `lits` several times.
    pub(crate) fn any_of(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let start = self.clause_lits.len();
        self.clause_lits.extend(lits.into_iter().filter(|&lit| lit != Lit::FALSE));
        self.close_clause_with_repeats(start);
    }

    fn close_clause_with_repeats(&mut self, start: usize) {
        let lits = &mut self.clause_lits[start..];
        lits.sort_unstable();
        if lits.first() == Some(&Lit::TRUE) || lits.windows(2).any(|two| two[0] == !two[1]) {
            return self.clause_lits.truncate(start);
        }
        let mut len = lits.len().min(1);
        for index in 1..lits.len() {
            lits[len] = lits[index];
            len += usize::from(lits[index] != lits[len - 1]);
        }
        self.clause_lits.truncate(start + len);
        self.clauses.push(start as u32..self.clause_lits.len() as u32);
    }

    /// `table` allows the values of `lits`. No variable but the constant may be among them twice.
    pub(crate) fn table<const N: usize>(&mut self, table: &'static Table, lits: [Lit; N]) {
        self.tables.push(Tabled::new(table, lits));
    }

    /// Like [`Self::table`], for a rule that follows from the others.
    pub(crate) fn implied<const N: usize>(&mut self, table: &'static Table, lits: [Lit; N]) {
        self.tables.push(Tabled { is_implied: true, ..Tabled::new(table, lits) });
    }

    /// The number of `lits` that hold is in `range`.
    pub(crate) fn count(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        range: RangeInclusive<usize>,
    ) {
        self.counts.push(Count { lits: lits.into_iter().collect(), range, is_spaced: false });
    }

    /// Exactly `count` of `lits` hold, of which other rules keep any two neighbours apart.
    pub(crate) fn count_spaced(&mut self, lits: Vec<Lit>, count: usize) {
        self.counts.push(Count { lits, range: count..=count, is_spaced: true });
    }

    pub(crate) fn clause(&self, index: usize) -> &[Lit] {
        &self.clause_lits[self.clauses[index].start as usize..self.clauses[index].end as usize]
    }

    pub(crate) fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        (0..self.clauses.len()).map(|index| self.clause(index))
    }

    /// The literals that say what `marks` know.
    pub(crate) fn holding(&self, marks: &Marks) -> impl Iterator<Item = Lit> {
        let edges = self.size().edges();
        let lines = edges.map(|(node, side, _)| (self.edge(node, side), marks.line(node, side)));
        let shading = self.shading.iter().flat_map(Grid::iter);
        let all = lines.chain(shading.map(|(cell, lit)| (lit, marks.shaded(cell))));
        all.filter_map(|(lit, value)| Some(lit.is(value?)))
    }

    /// The literal that says what `mark` does.
    pub(crate) fn lit(&self, Mark { node, side, is_present }: Mark) -> Lit {
        side.map_or_else(|| self.shaded(node), |side| self.edge(node, side)).is(is_present)
    }

    /// Literals that hold in `solution`, and do not all hold in any other.
    pub(crate) fn naming(&self, solution: &Marks) -> Vec<Lit> {
        // A line has all the edges of another only if its ends are free to lie further on, it has
        // a further loop, or it crosses itself where the other turns.
        let is_drawn = |lit: &Lit| {
            lit.is_positive()
                && matches!(self.strands.owner(*lit), Some((_, Role::Right | Role::Down)))
        };
        let has_free_ends = self.line != Line::Loop && self.may_end.is_empty();
        let may_have_more = has_free_ends || !self.strands.crossings().is_empty();
        self.holding(solution).filter(|lit| may_have_more || is_drawn(lit)).collect()
    }

    /// The marks that say what `value` says of the literals.
    pub(crate) fn marks(&self, value: impl Fn(Lit) -> Option<bool>) -> Marks {
        let cells = self.shading.as_ref().map(|shading| shading.size);
        Marks::of_lines(self.size(), |node, side| value(self.edge(node, side)))
            .with_shading(cells, |cell| value(self.shaded(cell)))
    }
}
