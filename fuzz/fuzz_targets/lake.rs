//! Input files of S.52.

#![no_main]

use hoopsnake::s52::{Lake, PositionOrder};
use hoopsnake_fuzz::{briefly, exercise};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(lake) = Lake::parse(text, PositionOrder::ColumnFirst) else { return };
    assert_eq!(Lake::parse(&lake.to_string(), PositionOrder::RowFirst).as_ref(), Ok(&lake));
    briefly(|budget| lake.solve(budget).map(|snake| lake.picture(snake.as_deref(), 1)));
    exercise(&lake.into());
});
