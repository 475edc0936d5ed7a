//! Follows the pieces of the line while edges are drawn and taken back. The search and the deducer
//! both use it to keep the line from closing too soon.
//!
//! Only the two ends of a piece are kept up to date. Each knows the other, which is its *mate*, and
//! the length of the piece. So drawing an edge takes constant time, however long the pieces are.
//! This is the mate table of Knuth's Simpath (*The Art of Computer Programming*, 7.1.4).
//!
//! ```text
//!     p───a   b───q      drawing a–b makes p and q mates
//!
//!     a───┐              the mate of a is b, so drawing a–b would close the piece
//!     b───┘
//! ```

use std::sync::Arc;

use crate::model::{Line, Lit, Model, Strand, Strands};

/// What is known of one strand.
#[derive(Clone, Copy)]
struct Joint {
    /// The strands that it has an edge to, the earlier first.
    links: [u32; 2],
    degree: u32,
    /// While it is an end of its piece: the other end, and the number of strands in the piece.
    mate: u32,
    len: u32,
}

/// An edge that has been drawn, and what it takes to undo that.
#[derive(Clone, Copy)]
struct Join {
    strands: [u32; 2],
    /// For each of the two strands, the far end of its piece and the length of that piece.
    pieces: [(u32, u32); 2],
}

/// What drawing an edge has done.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Joined {
    /// It has closed a piece into a ring.
    Ring,
    /// The same, but the ring has a root, and so is a finished one of several loops.
    OneOfTheLoops,
    /// It has made a longer piece, with these ends.
    Piece([Strand; 2]),
}

#[derive(Clone)]
pub(super) struct Pieces {
    line: Line,
    is_root: Arc<[bool]>,
    joints: Vec<Joint>,
    joins: Vec<Join>,
}

impl Pieces {
    pub(super) fn new(Model { strands, line, is_root, .. }: &Model) -> Self {
        let alone = |strand| Joint { links: [0; 2], degree: 0, mate: strand as u32, len: 1 };
        let joints = (0..strands.all().end).map(alone).collect();
        let joins = Vec::with_capacity(strands.all().len());
        Self { line: *line, is_root: is_root.clone(), joints, joins }
    }

    /// How many edges have been drawn.
    pub(super) fn edges(&self) -> usize {
        self.joins.len()
    }

    /// Draws an edge between two ends. A strand without edges is both ends of its own piece.
    #[inline]
    pub(super) fn join(&mut self, a: Strand, b: Strand) -> Joined {
        let pieces = [(a, b), (b, a)].map(|(strand, other)| {
            let joint = &mut self.joints[strand];
            joint.links[joint.degree as usize % 2] = other as u32;
            joint.degree += 1;
            (joint.mate, joint.len)
        });
        self.joins.push(Join { strands: [a as u32, b as u32], pieces });
        let [(a_end, a_len), (b_end, b_len)] = pieces;
        if a_end as Strand == b {
            let is_one_of_many = self.line == Line::Loops && self.may_close(a, 0);
            return if is_one_of_many { Joined::OneOfTheLoops } else { Joined::Ring };
        }
        for (end, mate) in [(a_end, b_end), (b_end, a_end)] {
            let joint = &mut self.joints[end as Strand];
            (joint.mate, joint.len) = (mate, a_len + b_len);
        }
        Joined::Piece([a_end as Strand, b_end as Strand])
    }

    /// Takes back all but the first so many `edges`.
    #[inline]
    pub(super) fn undo(&mut self, edges: usize) {
        for Join { strands, pieces } in self.joins.drain(edges..).rev() {
            for (strand, (far, len)) in strands.into_iter().zip(pieces) {
                self.joints[strand as Strand].degree -= 1;
                let far = &mut self.joints[far as Strand];
                (far.mate, far.len) = (strand, len);
            }
        }
    }

    pub(super) fn mate(&self, end: Strand) -> Strand {
        self.joints[end].mate as Strand
    }

    /// The number of strands in the piece that has this `end`.
    pub(super) fn len(&self, end: Strand) -> usize {
        self.joints[end].len as usize
    }

    /// The edge that would close the piece, if `end` is still its end and lies next to its mate.
    #[inline]
    pub(super) fn closing_edge(&self, end: Strand, strands: &Strands) -> Option<Lit> {
        let Joint { degree, mate, len, .. } = self.joints[end];
        (degree == 1 && len > 2).then(|| strands.edge_between(end, mate as Strand)).flatten()
    }

    /// Only a loop may close, and only if its piece holds all the strands that are `visited`. One of
    /// several loops needs a root instead.
    pub(super) fn may_close(&self, end: Strand, visited: usize) -> bool {
        match self.line {
            Line::Loop => self.len(end) == visited,
            Line::Loops => self.between(end, self.mate(end)).any(|strand| self.is_root[strand]),
            Line::Path | Line::Paths => false,
        }
    }

    /// The strands of a piece from `first` to `last`, without the edge that might join those two.
    pub(super) fn between(&self, first: Strand, last: Strand) -> impl Iterator<Item = Strand> {
        let onward = move |&(previous, strand): &(Strand, Strand)| {
            let [one, other] = self.joints[strand].links.map(|link| link as Strand);
            (strand != last).then_some((strand, if one == previous { other } else { one }))
        };
        std::iter::successors(Some((last, first)), onward).map(|(_, strand)| strand)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::{Cell, Size};

    #[test]
    fn a_piece_grows_closes_and_is_taken_back() {
        let model = Model::new(Size::new(2, 2), Line::Loop);
        let strands = model.strands.clone();
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(row, col)| strands.first_at(Cell::new(row, col)));
        let mut pieces = Pieces::new(&model);
        pieces.join(a, b);
        pieces.join(c, d);
        assert_eq!(pieces.closing_edge(a, &strands), None);
        assert_eq!(pieces.join(b, c), Joined::Piece([a, d]));
        assert_eq!(pieces.closing_edge(a, &strands), strands.edge_between(a, d));
        assert!(pieces.may_close(a, 4) && !pieces.may_close(a, 5));
        assert_eq!(pieces.join(d, a), Joined::Ring);
        assert!(pieces.between(a, d).eq([a, b, c, d]));
        pieces.undo(2);
        assert_eq!(
            [a, b, c, d].map(|end| (pieces.mate(end), pieces.len(end))),
            [b, a, d, c].map(|mate| (mate, 2))
        );
    }
}
