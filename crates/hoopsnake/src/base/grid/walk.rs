//! Follows the lines that are drawn.

use super::{Cell, Grid, Marks, Side};
use crate::base::bits::members;

/// What a solution's lines do not say themselves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    /// It is one line, which may be followed either way.
    Undirected,
    /// It is one line, which leaves `node` on this side.
    From { node: Cell, side: Side, is_path: bool },
    /// Its genre has several lines.
    Several,
}

impl Marks {
    /// The nodes along a solution's line, in order. A node where the line crosses itself is there
    /// twice. If there are several lines, this is the first of the [`paths`](Self::paths).
    ///
    /// The solution of a puzzle whose line has a direction is given in that direction. Any other
    /// path starts at its first end in reading order. Any other loop starts at its first node, and
    /// runs clockwise.
    pub fn path(&self) -> Vec<Cell> {
        match self.route {
            Route::From { node, side, is_path } if self.has_line(node, side) => {
                self.nodes_from(node, side, is_path)
            }
            _ => self.starts().next().map_or(Vec::new(), |(at, to)| self.nodes_from(at, to, false)),
        }
    }

    /// The nodes along each of a solution's lines. Paths come before loops.
    pub fn paths(&self) -> Vec<Vec<Cell>> {
        if let Route::From { .. } = self.route {
            return vec![self.path()];
        }
        let (mut is_walked, mut paths) = (Grid::filled(self.size(), [false; 4]), Vec::new());
        for (first, side) in self.starts() {
            if !is_walked[first][side as usize] {
                for (node, side, next) in self.walk(first, side) {
                    is_walked[node][side as usize] = true;
                    is_walked[next][side.opposite() as usize] = true;
                }
                paths.push(self.nodes_from(first, side, false));
            }
        }
        paths
    }

    /// Whether it is the solution of a genre that has several lines.
    pub(crate) fn has_several_lines(&self) -> bool {
        matches!(self.route, Route::Several)
    }

    /// The first steps of the lines: from each end, and then from each node that has two edges.
    pub(crate) fn starts(&self) -> impl Iterator<Item = (Cell, Side)> {
        let with_degree = move |is_wanted: fn(usize) -> bool| {
            let nodes = self.size().cells().filter(move |&node| is_wanted(self.degree(node)));
            nodes.filter_map(move |node| {
                // Of three edges, two are a line that crosses the end of the third.
                let is_crossing =
                    |side: Side| self.degree(node) == 3 && self.has_line(node, side.opposite());
                let mut sides = Side::ALL.into_iter();
                Some((node, sides.find(|&side| self.has_line(node, side) && !is_crossing(side))?))
            })
        };
        with_degree(|degree| degree % 2 == 1).chain(with_degree(|degree| degree == 2))
    }

    /// The steps of the line that leaves `first` on this side, each from a node over a side to the
    /// next node. It goes straight on at a crossing, and stops at an end or after a whole round.
    pub(crate) fn walk(&self, first: Cell, side: Side) -> impl Iterator<Item = (Cell, Side, Cell)> {
        let step = |node: Cell, side| {
            Some((node, side, node.neighbour(side)?)).filter(|_| self.has_line(node, side))
        };
        std::iter::successors(step(first, side), move |&(_, heading, node)| {
            let ways = self.ways(node) & !(1 << heading.opposite() as u32);
            let onward = match members(ways).next() {
                Some(only) if ways.count_ones() == 1 => Side::ALL[only as usize],
                _ => heading,
            };
            step(node, onward).filter(|_| (node, onward) != (first, side))
        })
    }

    /// The node that a loop comes back to is not listed again. That of a path is.
    fn nodes_from(&self, first: Cell, side: Side, is_path: bool) -> Vec<Cell> {
        let mut nodes = vec![first];
        nodes.extend(self.walk(first, side).map(|(.., next)| next));
        if !is_path && self.degree(first).is_multiple_of(2) {
            nodes.pop_if(|last| *last == first);
        }
        nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Size;

    fn drawn(lines: &[&[(usize, usize)]]) -> (Marks, Vec<Vec<Cell>>) {
        let cells = |line: &&[_]| line.iter().map(|&(row, col)| Cell::new(row, col)).collect();
        let lines: Vec<Vec<Cell>> = lines.iter().map(cells).collect();
        let is_step = |node: Cell, side| {
            let next = node.neighbour(side).unwrap();
            let mut steps = lines.iter().flat_map(|line| line.windows(2));
            steps.any(|step| step == [node, next] || step == [next, node])
        };
        (Marks::of_line(Size::new(3, 3), is_step), lines)
    }

    #[test]
    fn a_path_goes_straight_through_a_crossing() {
        let (marks, lines) = drawn(&[&[(0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (1, 0)]]);
        assert_eq!(marks.paths(), lines);
        let route = Route::From { node: Cell::new(1, 0), side: Side::Right, is_path: true };
        let mut marks = marks;
        marks.route = route;
        assert!(marks.path().iter().eq(lines[0].iter().rev()));
    }

    #[test]
    fn each_of_several_lines_is_listed_once() {
        let (marks, mut lines) =
            drawn(&[&[(0, 2), (1, 2), (2, 2), (2, 1)], &[(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]]);
        lines[1].pop();
        assert_eq!((marks.path(), marks.paths()), (lines[0].clone(), lines));
    }
}
