//! Sizes, drawings and positions.

#![no_main]

use hoopsnake::{Drawing, Position, Query, Solutions};
use hoopsnake_fuzz::{MOST_CELLS, count};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let shape = match Drawing::parse_or_size(text) {
        Ok(drawing) => drawing.shape,
        Err(error) => return assert!(text.get(error.span).is_some()),
    };
    if shape.rows() * shape.cols() <= MOST_CELLS {
        let query = [Query::loops, Query::paths, Query::snakes][text.len() % 3]();
        let ends = text.lines().filter_map(|line| line.parse::<Position>().ok());
        count(&Solutions::on(
            &shape,
            &ends.fold(query.hamiltonian(text.len() % 2 == 1), Query::ending_at),
        ));
    }
});
