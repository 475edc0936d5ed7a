//! A random line in any genre's style, which can be changed in one place.

use super::climb::LARGE_BOARD;
use super::coils::Coils;
use super::covers::Cover;
use super::crossing_paths::CrossingPath;
use super::loops::RandomLoop;
use super::random::Random;
use super::rectangles::Rectangles;
use super::snakes::RandomSnake;
use super::weaves::Woven;
use crate::base::grid::{Cell, Marks, Size};
use crate::board::Style;

/// How far from a node a change of the line may reach.
const NEAR: usize = 2;

#[derive(Clone)]
pub(super) enum RandomLine {
    Loop(RandomLoop),
    CrossingPath(CrossingPath),
    Cover(Cover),
    Coils(Coils),
    Woven(Woven),
    Rectangles(Rectangles),
    Snake(RandomSnake),
}

impl RandomLine {
    /// `size` must have at least two rows and two columns of nodes.
    pub(super) fn new(style: Style, size: Size, random: &mut Random) -> Self {
        let mut line = match style {
            Style::Loop(score) => Self::Loop(RandomLoop::new(size, score, random)),
            Style::CrossingPath(score) => {
                Self::CrossingPath(CrossingPath::new(size, score, random))
            }
            Style::Cover(cells_per_path) => Self::Cover(Cover::new(size, cells_per_path)),
            Style::Coils => Self::Coils(Coils::new(size)),
            Style::Weave(weave) => Self::Woven(Woven::new(size, weave, random)),
            Style::Rectangles(score) => Self::Rectangles(Rectangles::new(size, score)),
            Style::Snake => return Self::Snake(RandomSnake::new(size, random)),
        };
        let reach = size.rows.max(size.cols);
        let rounds = match style {
            Style::Weave(_) => 40,
            Style::Rectangles(_) => 12,
            Style::Coils => 300,
            // The line starts small, and takes longer to spread over a wider board.
            _ => 20 + 4 * reach,
        };
        line.stir(size, Cell::new(0, 0), reach, rounds, 0, random);
        line
    }

    /// Changes it a little around `node`. The higher `extra_clues` is, the likelier is a change that
    /// brings more clues: a node off the loop, or one more path.
    pub(super) fn change(&mut self, size: Size, node: Cell, extra_clues: i32, random: &mut Random) {
        if let Self::Snake(snake) = self {
            return snake.change(node, random);
        } else if let Self::Cover(cover) = self
            && random.below(16) < extra_clues as usize
        {
            cover.try_cut(node);
        }
        // On a large board, a wide change would mostly spoil what has been repaired around it.
        let reach = if size.area() > LARGE_BOARD { 1 } else { 1 + random.below(NEAR) };
        // Only the ends of coils move, and few nodes are ends.
        let (reach, rounds) = if let Self::Coils(_) = self { (3, 4) } else { (reach, 1) };
        self.stir(size, node, reach, rounds * (1 + random.below(4)), 2 * extra_clues, random);
    }

    /// Tries a move at each square within `reach` of `node`, about `rounds` times.
    fn stir(
        &mut self,
        size: Size,
        node: Cell,
        reach: usize,
        rounds: usize,
        idle_bonus: i32,
        random: &mut Random,
    ) {
        let span =
            |middle: usize, len: usize| middle.saturating_sub(reach)..(len - 1).min(middle + reach);
        let (rows, cols) = (span(node.row, size.rows), span(node.col, size.cols));
        for _ in 0..rounds * rows.len() * cols.len() {
            let corner = Cell::new(
                rows.start + random.below(rows.len()),
                cols.start + random.below(cols.len()),
            );
            match self {
                Self::Loop(line) => line.try_flip(corner, idle_bonus, random),
                Self::CrossingPath(line) => line.try_flip(corner, random),
                Self::Cover(cover) => {
                    let end = Cell::new(corner.row + random.below(2), corner.col + random.below(2));
                    cover.try_bite(end, random);
                }
                Self::Coils(coils) => {
                    let end = Cell::new(corner.row + random.below(2), corner.col + random.below(2));
                    coils.try_bite(end, idle_bonus, random);
                }
                Self::Woven(line) => line.try_move(corner, idle_bonus, random),
                Self::Rectangles(line) => line.try_move(corner, idle_bonus, random),
                Self::Snake(_) => return,
            }
        }
    }

    pub(super) fn marks(&self) -> Marks {
        match self {
            Self::Loop(line) => line.line(),
            Self::CrossingPath(CrossingPath { line, .. })
            | Self::Woven(Woven { line, .. })
            | Self::Rectangles(Rectangles { line, .. }) => line.clone(),
            Self::Coils(coils) => coils.line(),
            Self::Snake(snake) => snake.line(),
            Self::Cover(cover) => cover.line(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Around, Ends, Weave};

    const SIZE: Size = Size::new(7, 9);

    /// Lines of this style, before and after some changes.
    fn lines(style: Style) -> impl Iterator<Item = Marks> {
        (0..20).map(move |seed| {
            let random = &mut Random::new([seed; 4]);
            let mut line = RandomLine::new(style, SIZE, random);
            (0..seed as usize)
                .for_each(|at| line.change(SIZE, Cell::new(at % 7, at % 9), 5, random));
            line.marks()
        })
    }

    fn share(line: &Marks, test: impl Fn(usize) -> bool) -> usize {
        SIZE.cells().filter(|&node| test(line.degree(node))).count()
    }

    #[test]
    fn a_loop_stays_one_loop_and_follows_its_score() {
        let visits = |score| {
            lines(Style::Loop(score)).map(|line| {
                assert_eq!(
                    (line.paths().len(), share(&line, |degree| degree % 2 == 1 || degree > 2)),
                    (1, 0)
                );
                line.path().len()
            })
        };
        let long: usize = visits(|around: Around| 8 * i32::from(around.own.is_visited())).sum();
        assert!(
            long > 2 * visits(|around: Around| -4 * i32::from(around.own.is_visited()))
                .sum::<usize>()
        );
    }

    #[test]
    fn a_crossing_path_is_one_path_from_rim_to_rim() {
        let mut crossings = 0;
        for line in lines(Style::CrossingPath(|around| 8 * i32::from(around.own.is_crossing()))) {
            let [path] = &line.paths()[..] else { panic!("{line:?}") };
            assert!(
                [path[0], path[path.len() - 1]].iter().all(|&end| SIZE.beside(end).count() < 4)
            );
            crossings += share(&line, |degree| degree == 4);
        }
        assert!(crossings > 20);
    }

    #[test]
    fn a_weave_keeps_its_form_and_fills_the_board() {
        for (ends, may_cross) in [(Ends::None, true), (Ends::Anywhere, false)] {
            let all =
                Vec::from_iter(lines(Style::Weave(Weave { ends, may_cross, ..Weave::FULL_LOOP })));
            for line in &all {
                assert_eq!((line.paths().len(), share(line, |degree| degree == 0)), (1, 0));
                assert_eq!(share(line, |degree| degree % 2 == 1), if may_cross { 0 } else { 2 });
                assert_eq!(share(line, |degree| degree == 4) > 0, may_cross);
            }
            assert!(all.windows(2).all(|two| two[0] != two[1]));
        }
    }

    #[test]
    fn each_of_the_rectangles_has_four_turns() {
        for line in lines(Style::Rectangles(|around| -6 * i32::from(around.own.is_idle()))) {
            let turns = |ring: &Vec<Cell>| {
                ring.iter().filter(|&&it| Around::of(&line, it).own.is_turn()).count()
            };
            assert!(line.paths().len() > 2 && line.paths().iter().all(|ring| turns(ring) == 4));
        }
    }

    #[test]
    fn a_cover_has_every_cell_on_a_path_of_three_or_more() {
        for line in lines(Style::Cover(15)) {
            assert_eq!(share(&line, |degree| matches!(degree, 1 | 2)), SIZE.area());
            assert_eq!(share(&line, |degree| degree == 1), 2 * line.paths().len());
            assert!(line.paths().iter().all(|path| path.len() >= 3));
        }
    }
}
