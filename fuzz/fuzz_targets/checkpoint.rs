//! Checkpoints: a real one, with some bytes changed, and perhaps its checksum made to fit.

#![no_main]

use std::io::{self, Read, Write};
use std::sync::{LazyLock, Mutex};

use hoopsnake::{Budget, Checkpoints, Counting, Query, Shape, Solutions};
use twox_hash::XxHash64;

/// The magic line, the version and the first chunk's length.
const HEADER: usize = 21 + 4 + 4;

/// What a count opens, and all that it saves.
#[derive(Default)]
struct Store(Option<Vec<u8>>, Mutex<Vec<Vec<u8>>>);

impl Checkpoints for Store {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        Ok(self.0.as_deref().map(|bytes| Box::new(bytes) as _))
    }

    fn is_due(&self) -> bool {
        self.0.is_none()
    }

    fn save(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        write(self.1.lock().expect("no thread panics").push_mut(Vec::new()))
    }
}

/// Checkpoints from all stages of counts by each engine.
static SAVED: LazyLock<Vec<(Solutions, Vec<u8>)>> = LazyLock::new(|| {
    let saved = |(rows, cols, query): (usize, usize, Query)| {
        let solutions = Solutions::on(&Shape::rectangle(rows, cols).expect("it is small"), &query);
        let store = Store::default();
        let counting = Counting::default().checkpoints(&store);
        solutions.count_with(&counting, &Budget::default()).expect("it has no limits");
        let all = store.1.into_inner().expect("no thread panics");
        all.into_iter().map(move |bytes| (solutions.clone(), bytes))
    };
    [(7, 7, Query::loops()), (7, 6, Query::loops()), (3, 4, Query::snakes())]
        .into_iter()
        .flat_map(saved)
        .collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, bool, Vec<(u16, u8)>)| {
    let (which, is_resealed, changes) = input;
    let (solutions, original) = &SAVED[usize::from(which) % SAVED.len()];
    let mut bytes = original.clone();
    changes.iter().for_each(|&(at, byte)| bytes[usize::from(at) % original.len()] = byte);
    if is_resealed {
        let (chunk, checksum) = bytes[HEADER..].split_at_mut(original.len() - HEADER - 8);
        checksum.copy_from_slice(&XxHash64::oneshot(0, chunk).to_le_bytes());
    }
    let is_damaged = !is_resealed && bytes != *original;
    let store = Store(Some(bytes), Mutex::default());
    let counting = Counting::default().checkpoints(&store);
    let count = hoopsnake_fuzz::briefly(|budget| solutions.count_with(&counting, budget));
    assert!(!is_damaged || count.is_none());
});
