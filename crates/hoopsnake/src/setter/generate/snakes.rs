//! Random snakes.

use super::random::Random;
use crate::base::grid::{Cell, Grid, Marks, Side, Size};

/// A long snake that is spread over the board. Again and again, one end is cut back and grown anew.
pub(super) fn random_snake(size: Size, random: &mut Random) -> Marks {
    let mut best = vec![Cell::new(random.below(size.rows), random.below(size.cols))];
    for _ in 0..30 * size.area().isqrt() * size.area().isqrt().div_ceil(10) {
        best.reverse();
        let longest_cut = best.len().min(4 << random.below(6));
        let mut snake = best[..best.len() - random.below(longest_cut)].to_vec();
        let mut age = Grid::filled(size, None);
        snake.iter().enumerate().for_each(|(index, &cell)| age[cell] = Some(index));
        loop {
            let head = snake[snake.len() - 1];
            let is_clear = |&cell: &Cell| {
                let near = (cell.row.saturating_sub(1)..=cell.row + 1).flat_map(|row| {
                    (cell.col.saturating_sub(1)..=cell.col + 1).map(move |col| Cell::new(row, col))
                });
                age[cell].is_none()
                    && near
                        .filter_map(|other| *age.get(other)?)
                        .all(|index| index + 2 >= snake.len())
            };
            let ways: Vec<_> = Side::ALL
                .into_iter()
                .filter_map(|side| size.step(head, side))
                .filter(is_clear)
                .collect();
            let Some(next) = random.pick(&ways) else { break };
            age[next] = Some(snake.len());
            snake.push(next);
        }
        if snake.len() >= best.len() {
            best = snake;
        }
        if 20 * best.len() >= 9 * size.area() {
            break;
        }
    }
    Marks::of_snake(size, &best)
}
