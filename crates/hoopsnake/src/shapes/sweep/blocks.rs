//! Splits a shape into blocks: the largest parts that no single cell's removal cuts in two.
//!
//! Every loop lies within one block, so bridges, tails and separate pieces cost nothing.

use crate::base::budget::{Pulse, Stopped};
use crate::base::grid::{Cell, Shape};

/// An upper bound on the bytes that blocks and their plans take, for each square of a shape.
pub(super) const BYTES_PER_SQUARE: u64 = 96;

/// A cell on the path of the depth-first search.
struct Visit {
    square: u32,
    /// The earliest arrival that can be reached from this cell's subtree by one edge back.
    low: u32,
    next_side: u8,
}

/// The blocks that hold a loop, each with its cells row by row. This is Hopcroft and Tarjan's
/// search, with its own stack, since a path can be as long as the shape.
pub(super) fn blocks(shape: &Shape, pulse: &mut Pulse) -> Result<Vec<Vec<Cell>>, Stopped> {
    const UNSEEN: u32 = 0;
    let cols = shape.cols();
    let square_of = |cell: Cell| cell.row * cols + cell.col;
    let cell_of = |square: u32| Cell::new(square as usize / cols, square as usize % cols);

    let mut arrival = vec![UNSEEN; shape.rows() * cols];
    let mut clock = UNSEEN;
    let (mut path, mut unassigned, mut blocks) = (Vec::<Visit>::new(), Vec::new(), Vec::new());
    for root in shape.cells() {
        let mut reached = Some(square_of(root));
        loop {
            pulse.step()?;
            match (reached.take(), path.last_mut()) {
                (Some(square), _) if arrival[square] == UNSEEN => {
                    clock += 1;
                    arrival[square] = clock;
                    path.push(Visit { square: square as u32, low: clock, next_side: 0 });
                    unassigned.push(square as u32);
                }
                (_, None) => break,
                (Some(square), Some(visit)) => visit.low = visit.low.min(arrival[square]),
                (None, Some(visit)) if visit.next_side < 4 => {
                    let neighbour =
                        cell_of(visit.square).neighbours()[usize::from(visit.next_side)];
                    reached = neighbour.filter(|&cell| shape.contains(cell)).map(square_of);
                    visit.next_side += 1;
                }
                (None, Some(&mut Visit { square, low, .. })) => {
                    path.pop();
                    let Some(parent) = path.last_mut() else { break };
                    parent.low = parent.low.min(low);
                    if low >= arrival[parent.square as usize] {
                        let arrived = |&square: &u32| arrival[square as usize];
                        let first = unassigned.partition_point(|s| arrived(s) < arrived(&square));
                        let mut block = unassigned.split_off(first);
                        block.push(parent.square);
                        block.sort_unstable();
                        blocks.extend(
                            (block.len() > 2).then(|| block.into_iter().map(cell_of).collect()),
                        );
                    }
                }
            }
        }
    }
    Ok(blocks)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(drawing: &str) -> Vec<usize> {
        let shape = crate::Drawing::parse(drawing).unwrap().shape;
        let mut sizes =
            Vec::from_iter(blocks(&shape, &mut Pulse::unwatched()).unwrap().iter().map(Vec::len));
        sizes.sort_unstable();
        sizes
    }

    #[test]
    fn bridges_and_tails_belong_to_no_block() {
        assert_eq!(sizes("##..###\n#######\n.#....#"), [4, 6]);
        assert!(sizes("#####\n..#..").is_empty());
    }

    #[test]
    fn blocks_can_share_a_cell() {
        assert_eq!(sizes("##.\n###\n.##"), [4, 4]);
    }

    #[test]
    fn a_ring_and_its_island_are_apart() {
        assert_eq!(sizes("######\n#....#\n#.##.#\n#.##.#\n#....#\n######"), [4, 20]);
    }
}
