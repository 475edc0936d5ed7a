//! Pictures of puzzles and of shapes.

use crate::puzzle::samples::samples;
use crate::{Budget, Cell, Picture, Puzzle, Query, Shape, Solutions};

/// The data of the paths of one class.
fn paths(picture: &Picture, class: &str) -> Vec<String> {
    let svg = picture.to_svg();
    let own = svg.lines().filter(|line| line.contains(&format!(r#"class="{class}""#)));
    own.map(|line| line.rsplit('"').nth(1).unwrap().into()).collect()
}

#[test]
fn a_solution_is_drawn_through_centres_or_along_the_grid() {
    let solved = |text| {
        let puzzle = Puzzle::parse(text).unwrap();
        puzzle.picture().with_marks(&puzzle.deduce(&Budget::default()).unwrap().unwrap())
    };
    assert_eq!(
        paths(&solved("simpleloop\n2 3\n...\n..."), "line"),
        ["M20 20H100M20 20V60M100 20V60M20 60H100"]
    );
    assert_eq!(paths(&solved("slither\n1 2\n3 3"), "line"), ["M0 0H80M0 0V40M80 0V40M0 40H80"]);
}

#[test]
fn a_shape_is_outlined() {
    let corner = Shape::from_fn(2, 2, |cell| cell != Cell::new(0, 1)).unwrap().picture();
    assert_eq!(paths(&corner, "grid"), ["M0 40H40M40 40V80"]);
    assert_eq!(paths(&corner, "border"), ["M0 0H40M0 0V80M40 0V40M40 40H80M80 40V80M0 80H80"]);
    assert_eq!(Shape::rectangle(0, 0).unwrap().picture().size(), (20.0, 20.0));
}

#[test]
fn heat_is_as_wide_as_its_share() {
    let shape = Shape::rectangle(2, 3).unwrap();
    let heat = Solutions::on(&shape, &Query::loops()).heat(&Budget::default()).unwrap();
    let svg = shape.picture().with_heat(&heat).to_svg();
    // Two of the three loops use each of the seven edges.
    let two_thirds = svg.lines().find(|line| line.contains(r#"stroke-width="9.6""#)).unwrap();
    assert_eq!(two_thirds.matches('M').count(), 7);
}

#[test]
fn different_boards_look_different() {
    let mut seen = std::collections::HashMap::new();
    for puzzle in samples(3, 60).flatten() {
        let mut board = puzzle.board().clone();
        board.variants = Default::default();
        let first =
            seen.entry((puzzle.genre(), puzzle.picture().to_svg())).or_insert(board.clone());
        assert_eq!(*first, board);
    }
}

#[test]
fn marks_of_another_board_do_no_harm() {
    let puzzles = Vec::from_iter(samples(4, 3).flatten());
    let budget = Budget::default();
    for (puzzle, other) in puzzles.iter().zip(puzzles.iter().rev()) {
        let heat = other.solutions().heat(&budget).unwrap();
        let picture = || puzzle.picture();
        for drawn in [picture().with_heat(&heat), picture().with_forced(other.marks())] {
            assert_eq!(paths(&drawn, "border"), paths(&picture(), "border"));
        }
    }
}
