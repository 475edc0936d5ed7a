//! The rules of S.52, written straight down. Nothing here is shared with the search.

use super::Lake;
use crate::base::grid::Cell;

/// The first rule that `snake`, listed from its head, breaks.
pub(super) fn fault(lake: &Lake, snake: &[Cell]) -> Option<String> {
    if snake.len() != lake.length {
        return Some(format!("it has {} cells, not {}", snake.len(), lake.length));
    }
    if snake.first() != Some(&lake.head) || snake.last() != Some(&lake.tail) {
        return Some("it does not run from the head to the tail".into());
    }
    for &cell in snake {
        if cell.row >= lake.side() || cell.col >= lake.side() || lake.is_rock(cell) {
            return Some(format!("{cell} is not water"));
        }
    }
    for (index, a) in snake.iter().enumerate() {
        for (apart, b) in (1..).zip(&snake[index + 1..]) {
            let allowed = match (a.row.abs_diff(b.row), a.col.abs_diff(b.col)) {
                (0, 0) => false,
                (0, 1) | (1, 0) => apart == 1,
                (1, 1) => apart == 2,
                _ => apart > 1,
            };
            if !allowed {
                return Some(format!("{a} and {b} cannot be {apart} apart"));
            }
        }
    }
    let holds = |col| snake.iter().filter(|cell| cell.col == col).count();
    let wrong = (0..lake.side()).find(|&col| holds(col) != lake.counts[col])?;
    Some(format!("column {} holds {} cells", wrong + 1, holds(wrong)))
}
