//! The columns that a snake occupies, in the order in which one search meets them.

use super::Lake;
use crate::base::bits::below;

/// What is known of one column beforehand. Sets of rows are bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    /// Its place in the lake.
    pub col: usize,
    pub count: u32,
    pub water: u32,
    /// The head and the tail, where they are in this column.
    pub tips: u32,
    /// The rows in which the snake may go on into the next column.
    pub exits: u32,
    /// How many strands may go on into the next column, as a set.
    pub strand_counts: u64,
}

/// The stages for the columns `cols`, without the empty ones at either end.
pub(super) fn course(lake: &Lake, cols: impl Iterator<Item = usize>) -> Vec<Stage> {
    let side = lake.side() as u32;
    let stage = |col: usize| Stage {
        col,
        count: lake.counts[col] as u32,
        water: below(side) & !lake.rocks[col],
        tips: [lake.head, lake.tail]
            .iter()
            .filter(|tip| tip.col == col)
            .map(|tip| 1 << tip.row)
            .sum(),
        exits: 0,
        strand_counts: 1,
    };
    let mut stages: Vec<_> = cols.map(stage).skip_while(|stage| stage.count == 0).collect();
    while stages.pop_if(|stage| stage.count == 0).is_some() {}
    for index in (1..stages.len()).rev() {
        let next = stages[index];
        stages[index - 1].exits = next.water;
        stages[index - 1].strand_counts = (1..=next.count)
            .filter(|&strands| can_take(&next, strands, side))
            .map(|n| 1 << n)
            .sum();
    }
    stages
}

/// Whether `strands` entering a column can lead to an allowed number leaving it, by counting alone.
fn can_take(stage: &Stage, strands: u32, side: u32) -> bool {
    let tips = stage.tips.count_ones();
    let fits = |leaving: u32| {
        // Each run of cells has two ends, and a gap lies between two runs.
        let ends = strands + leaving + tips;
        let runs = ends / 2;
        // Strands that neither pass through nor meet a tip turn round, in three cells each pair.
        let turns = strands.abs_diff(leaving).saturating_sub(tips) / 2;
        ends.is_multiple_of(2) && runs + 2 * turns <= stage.count && stage.count + runs <= side + 1
    };
    (0..=side).any(|leaving| stage.strand_counts >> leaving & 1 == 1 && fits(leaving))
}

/// Whether `strands` can come from `previous` into the stages `ahead`, by counting alone.
pub(super) fn may_enter(strands: u32, previous: &Stage, ahead: &[Stage]) -> bool {
    // A piece of snake has an even length just where its ends differ in colour.
    let dark = |rows: u32, stage: &Stage| (rows & (0xaaaa_aaaa >> (stage.col % 2))).count_ones();
    let ends =
        strands.count_ones() + ahead.iter().map(|stage| stage.tips.count_ones()).sum::<u32>();
    let dark_ends = dark(strands, &ahead[0]) + ahead.iter().map(|s| dark(s.tips, s)).sum::<u32>();
    let cells: u32 = ahead.iter().map(|stage| stage.count).sum();
    strands & !(previous.water & previous.exits) == 0
        && strands.count_ones() <= previous.count
        && previous.strand_counts >> strands.count_ones() & 1 == 1
        && (cells + ends / 2 + dark_ends).is_multiple_of(2)
}
