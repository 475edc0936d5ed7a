//! Any text, as the programs and the page read it: links, game IDs, files, grids and batches.

#![no_main]

use hoopsnake::{Budget, Content, Genre, ReadError, Reader};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let reader = Reader::default().genre(Genre::all().nth(text.len() % (Genre::all().count() + 1)));
    let budget = Budget::default();
    // A splitter decides by whole lines, so only with a final line end has it seen the same text.
    let text = &format!("{text}\n");
    let mut splitter = reader.splitter();
    assert_eq!(splitter.push(text, &budget).and_then(|()| splitter.end(&budget)), Ok(()));
    for read in reader.read_all(text, &budget).take(3) {
        let part = splitter.pop().map(|part| part.read(&budget).ok());
        assert_eq!(part, Some(read.clone().ok()));
        match read {
            Ok(Content::Puzzle(puzzle)) => hoopsnake_fuzz::exercise(&puzzle),
            Err(ReadError::Faulty(error)) => assert!(text.get(error.span).is_some()),
            _ => {}
        }
    }
});
