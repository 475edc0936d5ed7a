//! The rules that every line obeys without being told: how many edges meet at a strand, how many
//! ends there are, and what a loop encloses. The search and the deducer both take them from here.
//!
//! That the line is in one piece cannot be said in small constraints. `engines/pieces.rs` sees to it.

use std::sync::LazyLock;

use super::{Count, Focus, Lit, Model, Role, Rule, Strand, Strands, Table, Tabled, Technique};
use crate::base::grid::{Cell, Grid, Side, Size};

/// What is drawn. It has at least one edge, and uses no strand twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// One closed line.
    Loop,
    /// One line with two ends.
    Path,
    /// Any number of paths. Their ends must be [given](Model::end_only_at), unless they
    /// fill the board.
    Paths,
    /// Any number of loops, each of which passes through a [root](Model::root_loops_at).
    Loops,
}

impl Line {
    /// Whether it has no ends.
    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Self::Loop | Self::Loops)
    }

    /// Whether it has to be in one piece.
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::Loop | Self::Path)
    }

    /// Whether a piece may lose its last loose ends, by closing into a cycle or otherwise. A
    /// sweep cuts several loops open at their roots, which makes paths of them.
    pub(crate) fn may_finish(self, is_cycle: bool, is_only_piece: bool) -> bool {
        match self {
            Self::Loop => is_only_piece,
            Self::Path => is_only_piece && !is_cycle,
            Self::Paths | Self::Loops => !is_cycle,
        }
    }
}

/// One constraint of any form.
pub(crate) enum Constraint {
    Table(Tabled),
    Clause(Vec<Lit>),
    Count(Count),
}

fn degree(edges: [bool; 4]) -> usize {
    edges.iter().filter(|&&edge| edge).count()
}

/// The line has two edges at a strand that it visits, and none at any other.
static PASSES: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, visited]| degree([a, b, c, d]) == 2 * usize::from(visited))
});
/// Where the line may end, it can have a single edge too.
static PASSES_OR_ENDS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, visited]| {
        matches!((degree([a, b, c, d]), visited), (0, false) | (1 | 2, true))
    })
});
/// An end is a strand with just one edge.
static ENDS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, end]| degree([a, b, c, d]) <= 2 && end == (degree([a, b, c, d]) == 1))
});
/// The line comes to a junction as often as it leaves.
static EVEN: LazyLock<Table> =
    LazyLock::new(|| Table::new(|edges| degree(edges).is_multiple_of(2)));
/// The same, at a junction that it has to visit.
static EVEN_AND_SOME: LazyLock<Table> =
    LazyLock::new(|| Table::new(|edges| matches!(degree(edges), 2 | 4)));
/// An edge is drawn just where one square beside it is inside and the other is outside.
static BORDER: LazyLock<Table> = LazyLock::new(|| Table::new(|[edge, a, b]| edge == (a != b)));

static LOOP_GOES_ON: Rule = Rule::new("The loop cannot branch or stop at {at}", Focus::Node);
static PATH_GOES_ON: Rule = Rule::new("The line cannot branch or stop at {at}", Focus::Node);
static NO_BRANCH: Rule =
    Rule::new("The line ends at {at} or goes on, but cannot branch", Focus::Node);
static GOES_STRAIGHT: Rule = Rule::new("The line can only go straight through {at}", Focus::Marks);
static TWO_OR_FOUR: Rule =
    Rule::new("The line may cross itself at {at}, but cannot branch or stop", Focus::Node);
static NO_PINCH: Rule =
    Rule::new("The outline of the unshaded cells cannot touch itself at {at}", Focus::Marks);
static PATH_ENDS: Rule =
    Rule::new("A line ends at {at}, and goes just one way from there", Focus::Node);
static NOT_EMPTY: Rule = Rule::new("There must be a line", Focus::Statement);
pub(crate) static TWO_ENDS: Rule = Rule::new("The snake has two ends", Focus::Marks);
static INSIDE: Rule = Rule::new(
    "All beyond the rim is outside the loop, and only crossing the loop changes sides",
    Focus::Marks,
)
.by(Technique::InsideOutside);

impl Rule {
    /// Whether it says only that the line passes through a plain node, or misses it.
    pub(crate) fn is_about_passing(&'static self) -> bool {
        std::ptr::eq(self, &LOOP_GOES_ON) || std::ptr::eq(self, &PATH_GOES_ON)
    }

    pub(crate) fn is_about_ending(&'static self) -> bool {
        std::ptr::eq(self, &PATH_ENDS)
    }

    /// Whether it says only that the loop is the border between its inside and its outside.
    pub(crate) fn is_about_the_inside(&'static self) -> bool {
        std::ptr::eq(self, &INSIDE)
    }
}

impl Model {
    /// Whether the line parts an inside from an outside, as a loop without crossings does.
    pub(crate) fn has_inside(&self) -> bool {
        self.line == Line::Loop && self.strands.crossings().is_empty()
    }

    /// The loop encloses the square whose bottom right corner is `node`.
    /// The node may lie one past the last row or column.
    pub(crate) fn inside(&self, node: Cell) -> Lit {
        invariant!(self.has_inside());
        Strands::lit(self.strands.square_before(node), Role::Extra)
    }

    /// The loop encloses the square to the right of one who leaves `node` on this side.
    pub(crate) fn inside_on_right(&self, node: Cell, side: Side) -> Lit {
        let (down, right) = [(1, 1), (1, 0), (0, 0), (0, 1)][side as usize];
        self.inside(Cell::new(node.row + down, node.col + right))
    }

    /// Whether a constraint is about the inside, other than one that follows from the rest.
    pub(crate) fn depends_on_the_inside(&self) -> bool {
        let counts = self.counts.iter().map(|count| &count.lits[..]);
        let tables = self.tables.iter().filter(|rule| !rule.is_implied).map(|rule| &rule.lits[..]);
        let mut lits = self.clauses().chain(counts).chain(tables).flatten();
        self.has_inside()
            && lits.any(|&lit| matches!(self.strands.owner(lit), Some((_, Role::Extra))))
    }

    /// A path ends at `node`.
    pub(crate) fn end(&self, node: Cell) -> Lit {
        invariant!(!self.line.is_closed());
        Strands::lit(self.strands.first_at(node), Role::Extra)
    }

    /// The paths end at each of these strands, and at no other.
    pub(crate) fn end_only_at(&mut self, ends: &[Strand]) {
        self.may_end = vec![false; self.strands.all().end];
        ends.iter().for_each(|&end| self.may_end[end] = true);
        self.because(&Rule::SILENT, Cell::new(0, 0));
        for strand in self.strands.all() {
            self.require(Strands::lit(strand, Role::Extra).is(self.may_end[strand]));
        }
    }

    /// Each of several loops passes through one of these `nodes` at least.
    pub(crate) fn root_loops_at(&mut self, nodes: impl IntoIterator<Item = Cell>) {
        let mut is_root = vec![false; self.strands.all().end];
        nodes.into_iter().flat_map(|node| self.strands.at(node)).for_each(|it| is_root[it] = true);
        self.is_root = is_root.into();
    }

    /// Whether a line can begin anywhere. None can if each needs an end or a root, and none is given.
    pub(crate) fn has_a_place_to_begin(&self) -> bool {
        [&self.may_end[..], &self.is_root].iter().all(|it| it.is_empty() || it.contains(&true))
    }

    /// The line passes through `node`, once or twice.
    pub(crate) fn require_visit(&mut self, node: Cell) {
        if self.strands.bridge(self.strands.first_at(node)).is_some() {
            self.table(&EVEN_AND_SOME, self.edges(node));
        } else {
            self.any(self.visits(node));
        }
    }

    /// A literal that says that the line passes through `node`, once or twice.
    pub(crate) fn is_on_the_line(&mut self, node: Cell) -> Lit {
        match self.visits(node).count() {
            1 => self.visited(node),
            _ => self.whether_any(&self.edges(node)),
        }
    }

    /// The variables of the strands that stand for nothing on the board, and so are false.
    pub(crate) fn off_the_board(&self) -> impl Iterator<Item = Lit> {
        let (strands, size) = (&*self.strands, self.strands.size);
        let last_col = (0..size.rows - 1).map(move |row| Cell::new(row, size.cols - 1));
        let last_row = (0..size.cols).map(move |col| Cell::new(size.rows - 1, col));
        let past_the_rim = last_col.chain(last_row).map(|node| strands.first_at(node));
        let has_no_squares = self.line.is_closed() && !self.has_inside();
        let squares = (past_the_rim.take_while(|_| self.has_inside()))
            .chain(strands.all().take_while(move |_| has_no_squares));
        strands.unused().chain(squares.map(|strand| Strands::lit(strand, Role::Extra)))
    }

    /// What [`Self::inside`] means: the loop is the border between inside and outside.
    pub(crate) fn borders(&self) -> impl Iterator<Item = Tabled> {
        let (strands, table) = (&*self.strands, &*BORDER);
        let edges = strands.all().flat_map(|strand| [(strand, Role::Right), (strand, Role::Down)]);
        edges.filter_map(move |(strand, edge)| {
            let [a, b] =
                strands.squares_beside(strand, edge).map(|at| Strands::lit(at, Role::Extra));
            (a != b).then(|| Tabled::new(table, [Strands::lit(strand, edge), a, b]))
        })
    }

    /// Says of any other line what [`Self::borders`] says of a plain loop: its edges part the squares
    /// between the nodes into two sorts. Its `ends`, if it has any, are sides of cells on the rim.
    pub(crate) fn part_the_board(&mut self, ends: &[(Cell, Side)]) {
        self.part_the_board_with(ends, |_, _| false);
    }

    /// The same for a line that has other ends, which the edges that are `added` to it join.
    pub(crate) fn part_the_board_with(
        &mut self,
        ends: &[(Cell, Side)],
        added: impl Fn(Cell, Side) -> bool,
    ) {
        let size @ Size { rows, cols } = self.size();
        // A square has the name of the node at its bottom right corner.
        let mut hands = Grid::filled(Size::new(rows + 1, cols + 1), Lit::FALSE);
        let rim = [
            Vec::from_iter((0..cols).map(|col| (Cell::new(0, col), Side::Up, (0, 1)))),
            Vec::from_iter((0..rows).map(|row| (Cell::new(row, cols - 1), Side::Right, (1, 1)))),
            Vec::from_iter(
                (0..cols).rev().map(|col| (Cell::new(rows - 1, col), Side::Down, (1, 0))),
            ),
            Vec::from_iter((0..rows).rev().map(|row| (Cell::new(row, 0), Side::Left, (0, 0)))),
        ];
        let mut hand = false;
        for (node, side, (down, right)) in rim.concat() {
            hand ^= ends.iter().filter(|&&end| end == (node, side)).count() == 1;
            hands[Cell::new(node.row + down, node.col + right)] = Lit::TRUE.is(hand);
        }
        for square in size.cells().filter(|square| square.row > 0 && square.col > 0) {
            hands[square] = self.fresh();
        }
        for (node, side, next) in size.edges() {
            let beyond = Cell::new(node.row + 1, node.col + 1);
            self.table(
                &BORDER,
                [self.edge(node, side).is(!added(node, side)), hands[next], hands[beyond]],
            );
        }
    }

    /// Shows `state` each of the line's own constraints, with its rule and, if it has one, its
    /// strand. `cannot_end` lists the strands at which the caller knows that no path ends.
    #[inline(always)]
    pub(crate) fn state_the_line<E>(
        &self,
        cannot_end: &[bool],
        mut state: impl FnMut(&'static Rule, Option<Strand>, Constraint) -> Result<(), E>,
    ) -> Result<(), E> {
        let (strands, passes) = (&*self.strands, &*PASSES);
        for strand in strands.all() {
            let [right, down, left, up] = strands.edges(strand);
            let with = |table, role| {
                let lits = [right, down, left, up, Strands::lit(strand, role)];
                Constraint::Table(Tabled::new(table, lits))
            };
            let may_end = !self.line.is_closed()
                && self.may_end.get(strand) != Some(&false)
                && cannot_end.get(strand) != Some(&true);
            let rule = self.rule_at(strand, may_end);
            if strands.bridge(strand) == Some(Side::Down) {
                // The tables of its two strands say the same, but by way of the bridge.
                let even = Tabled::new(&EVEN, self.edges(strands.node(strand)));
                state(rule, Some(strand), Constraint::Table(even))?;
            }
            if may_end {
                state(rule, Some(strand), with(&PASSES_OR_ENDS, Role::Visited))?;
                state(rule, Some(strand), with(&ENDS, Role::Extra))?;
            } else {
                state(rule, Some(strand), with(passes, Role::Visited))?;
            }
        }
        let all = |role| Vec::from_iter(strands.all().map(|strand| Strands::lit(strand, role)));
        if self.line == Line::Path {
            let ends = Count { lits: all(Role::Extra), range: 2..=2, is_spaced: false };
            return state(&TWO_ENDS, None, Constraint::Count(ends));
        }
        if self.has_inside() {
            // These follow from the numbers of edges, but carry much further.
            let rule = if self.shades_the_outside { &Rule::SILENT } else { &INSIDE };
            self.borders().try_for_each(|border| state(rule, None, Constraint::Table(border)))?;
        }
        state(&NOT_EMPTY, None, Constraint::Clause(all(Role::Visited)))
    }

    #[inline(always)]
    fn rule_at(&self, strand: Strand, may_end: bool) -> &'static Rule {
        match self.line {
            _ if self.shades_the_outside => &NO_PINCH,
            _ if self.strands.bridge(strand).is_some() => &TWO_OR_FOUR,
            _ if self.strands.is_crossed(strand) => &GOES_STRAIGHT,
            _ if may_end && self.may_end.is_empty() && self.line == Line::Paths => &NO_BRANCH,
            _ if may_end => &PATH_ENDS,
            Line::Loop | Line::Loops => &LOOP_GOES_ON,
            Line::Path | Line::Paths => &PATH_GOES_ON,
        }
    }

    /// Adds the line's own constraints with their origins, for an engine that explains itself.
    pub(crate) fn spell_out_the_line(&mut self) {
        let line_alone = Self {
            may_end: std::mem::take(&mut self.may_end),
            snake: self.snake,
            shades_the_outside: self.shades_the_outside,
            ..Self::on(self.strands.clone(), self.line)
        };
        let mut previous = None;
        let Ok(()) = line_alone.state_the_line(&[], |rule, strand, constraint| {
            // A snake's solver sees no edges, and `count_neighbours` says the same of cells.
            if self.is_snake() && strand.is_some() {
                return Ok(());
            }
            let place = Some((std::ptr::from_ref(rule), strand));
            if std::mem::replace(&mut previous, place) != place {
                self.because(rule, strand.map_or(Cell::new(0, 0), |at| self.strands.node(at)));
            }
            match constraint {
                Constraint::Table(tabled) => self.tables.push(tabled),
                Constraint::Clause(lits) => self.any(lits),
                Constraint::Count(count) => self.counts.push(count),
            }
            Ok::<_, std::convert::Infallible>(())
        });
    }
}
