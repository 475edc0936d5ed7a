//! Works on a stream of items on several threads, and delivers the results in order.

use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::thread;

/// How far each thread may run ahead of the result that is due.
const LEAD: usize = 32;
const MAX_THREADS: usize = 256;

pub(crate) fn for_each<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut deliver: impl FnMut(R),
) {
    let threads = threads.min(MAX_THREADS);
    let items = Mutex::new(items.fuse());
    let lock = || items.lock().unwrap_or_else(PoisonError::into_inner);
    if threads > 1 {
        // Each item gets a channel of its own, and those queue up in the order of the items.
        let (queue, due) = sync_channel(LEAD * threads);
        thread::scope(|scope| {
            for queue in vec![queue; threads] {
                let next = move || {
                    let mut items = lock();
                    let item = items.next()?;
                    let (sender, receiver) = sync_channel(1);
                    queue.send(receiver).ok().map(|()| (item, sender))
                };
                let work = &work;
                // What no thread could be started for is done below.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    std::iter::from_fn(next)
                        .try_for_each(|(item, sender)| sender.send(work(item)).ok())
                });
            }
            due.into_iter().map_while(|result| result.recv().ok()).for_each(&mut deliver);
        });
    }
    lock().by_ref().map(work).for_each(deliver);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items() {
        for threads in [1, 2, 7] {
            let mut results = Vec::new();
            let uneven = |item: u64| {
                (0..item % 7 * 1000).for_each(|step| _ = std::hint::black_box(step));
                item
            };
            for_each(0..2000, threads, uneven, |result| results.push(result));
            assert!(results.into_iter().eq(0..2000));
        }
    }
}
