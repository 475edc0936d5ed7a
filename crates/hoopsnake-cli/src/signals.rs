//! Signals that would end the program before it could keep its work.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

use crate::failure::Status;

static IS_ASKED_TO_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From here on, Ctrl-C and requests to terminate are only noted, unless they are repeated.
pub(crate) fn defer_stops() {
    #[cfg(unix)]
    let signals = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP];
    #[cfg(not(unix))]
    let signals = [consts::SIGINT, consts::SIGTERM];
    for signal in signals {
        // Without a handler, a signal only loses the work since the last checkpoint.
        let (status, noted) = (Status::Interrupted as i32, || IS_ASKED_TO_STOP.clone());
        let _ = flag::register_conditional_shutdown(signal, status, noted())
            .and_then(|_| flag::register(signal, noted()));
    }
}

pub(crate) fn is_asked_to_stop() -> bool {
    IS_ASKED_TO_STOP.load(Relaxed)
}

/// Makes a write past `ulimit -f` fail like one to a full disk. By default it kills the process.
pub(crate) fn survive_oversized_files() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}
