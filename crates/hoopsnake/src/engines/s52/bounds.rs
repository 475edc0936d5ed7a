//! What counting alone says of each column, before any search.
//!
//! A *link* is a step of the snake from one column into the next, and a *tip* is its head or its
//! tail. Each run of cells in a column has two ends, and each end is a link or a tip. So a column's
//! count of cells limits how many links can enter it, given how many may leave. No link leaves the
//! last column, and from there the limits are worked out backward.

use super::Lake;
use crate::base::bits::below;

/// Every second row, which is one colour of a chessboard's column.
const ODD_ROWS: u32 = 0xaaaa_aaaa;

/// What is known of one column beforehand. Sets of rows are bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    /// Its place in the lake.
    pub col: usize,
    /// How many of the snake's cells it holds, and the rows that have no rock.
    pub count: u32,
    pub water: u32,
    /// The head and the tail, where they are in this column.
    pub tips: u32,
    /// The rows in which the snake may go on into the next column.
    pub exits: u32,
    /// How many links may go on into the next column: bit `n` is set if `n` may.
    pub link_counts: u64,
}

/// The bounds of the columns `cols`, in that order, without the empty columns at either end.
pub(super) fn column_bounds(lake: &Lake, cols: impl Iterator<Item = usize>) -> Vec<Bounds> {
    let side = lake.side() as u32;
    let unlinked = |col: usize| Bounds {
        col,
        count: lake.counts[col] as u32,
        water: below(side) & !lake.rocks[col],
        tips: [lake.head, lake.tail]
            .iter()
            .filter(|tip| tip.col == col)
            .map(|tip| 1 << tip.row)
            .sum(),
        exits: 0,
        link_counts: 1,
    };
    let mut columns: Vec<_> = cols.map(unlinked).skip_while(|bounds| bounds.count == 0).collect();
    while columns.pop_if(|bounds| bounds.count == 0).is_some() {}
    for index in (1..columns.len()).rev() {
        let next = columns[index];
        columns[index - 1].exits = next.water;
        columns[index - 1].link_counts =
            (1..=next.count).filter(|&links| can_take(&next, links, side)).map(|n| 1 << n).sum();
    }
    columns
}

/// Whether `links` entering a column can lead to an allowed number leaving it, by counting alone.
fn can_take(bounds: &Bounds, links: u32, side: u32) -> bool {
    let tips = bounds.tips.count_ones();
    let fits = |leaving: u32| {
        // Each run of cells has two ends, and a gap lies between two runs.
        let ends = links + leaving + tips;
        let runs = ends / 2;
        // Links that neither pass through nor meet a tip turn round, in three cells each pair.
        let turns = links.abs_diff(leaving).saturating_sub(tips) / 2;
        ends.is_multiple_of(2)
            && runs + 2 * turns <= bounds.count
            && bounds.count + runs <= side + 1
    };
    (0..=side).any(|leaving| bounds.link_counts >> leaving & 1 == 1 && fits(leaving))
}

/// Whether `links` can come from `previous` into the columns `ahead`, by counting alone.
pub(super) fn may_enter(links: u32, previous: &Bounds, ahead: &[Bounds]) -> bool {
    // A piece of snake has an even length just where its ends differ in colour.
    let dark = |rows: u32, bounds: &Bounds| (rows & (ODD_ROWS >> (bounds.col % 2))).count_ones();
    let ends =
        links.count_ones() + ahead.iter().map(|bounds| bounds.tips.count_ones()).sum::<u32>();
    let dark_ends = dark(links, &ahead[0]) + ahead.iter().map(|s| dark(s.tips, s)).sum::<u32>();
    let cells: u32 = ahead.iter().map(|bounds| bounds.count).sum();
    links & !(previous.water & previous.exits) == 0
        && links.count_ones() <= previous.count
        && previous.link_counts >> links.count_ones() & 1 == 1
        && (cells + ends / 2 + dark_ends).is_multiple_of(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Cell;

    #[test]
    fn a_columns_count_limits_the_links_into_it() {
        let (head, tail) = (Cell::new(0, 0), Cell::new(0, 2));
        let counts = vec![1, 5, 1, 0, 0, 0, 0];
        let lake = Lake { length: 7, head, tail, rocks: vec![0; 7], counts };
        let columns = column_bounds(&lake, 0..7);
        // The tail's one cell takes one link. Five cells have room for that and for one U-turn.
        let link_counts = Vec::from_iter(columns.iter().map(|bounds| bounds.link_counts));
        assert_eq!(link_counts, [1 << 1 | 1 << 3, 1 << 1, 1 << 0]);
    }
}
