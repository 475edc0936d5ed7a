//! The file behind `--checkpoint`: when it is saved, and how it is replaced.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use hoopsnake::{Checkpoints, Progress};

use crate::failure::{Failure, Status, remark};
use crate::input::is_dash;

static IS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub(crate) struct CheckpointFile {
    path: PathBuf,
    interval: Duration,
    last_saved: Mutex<Instant>,
    wants_to_stop: AtomicBool,
    /// It has been saved since the wish to stop.
    may_stop: AtomicBool,
}

impl CheckpointFile {
    /// From here on, Ctrl-C and requests to terminate wait for a checkpoint, unless they are repeated.
    pub(crate) fn new(path: &Path, interval: Duration) -> Result<Self, Failure> {
        let refuse = |problem: String| Failure::new(Status::BadInput, path.display(), problem);
        if is_dash(path) {
            return Err(refuse("a checkpoint needs a file".into()));
        }
        let linked = |_| fs::read_link(path).map(|target| path.with_file_name("").join(target));
        let path = fs::canonicalize(path).or_else(linked).unwrap_or_else(|_| path.into());
        // A place that cannot be written is better found out now than in an hour.
        let folder = path.with_file_name(".");
        tempfile::tempfile_in(folder)
            .map_err(|error| refuse(format!("cannot write there: {error}")))?;

        // Without a handler, a signal only loses the work since the last checkpoint.
        let _ = ctrlc::set_handler(|| {
            if IS_SIGNALLED.swap(true, Relaxed) {
                std::process::exit(Status::Interrupted as i32);
            }
            remark("\nSaving a checkpoint. Press Ctrl-C again to quit without it.");
        });
        let (wants_to_stop, may_stop) = Default::default();
        Ok(Self { path, interval, last_saved: Mutex::new(Instant::now()), wants_to_stop, may_stop })
    }

    pub(crate) fn is_signalled(&self) -> bool {
        IS_SIGNALLED.load(Relaxed)
    }

    /// Holds back a signal, or the end of the time, until the work has been saved.
    pub(crate) fn should_stop(&self, progress: Progress, is_late: bool) -> bool {
        let wants_to_stop = is_late || self.is_signalled();
        self.wants_to_stop.fetch_or(wants_to_stop, Relaxed);
        wants_to_stop && (!progress.can_save || self.may_stop.load(Relaxed))
    }

    fn last_saved(&self) -> impl std::ops::DerefMut<Target = Instant> {
        self.last_saved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Checkpoints for CheckpointFile {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            // A folder, a device or a pipe must not be replaced, and reads as no checkpoint.
            Ok(found) if !found.is_file() => Ok(Some(Box::new(io::empty()))),
            Ok(found) if found.len() == 0 => Ok(None),
            _ => Ok(Some(Box::new(File::open(&self.path)?))),
        }
    }

    fn is_due(&self) -> bool {
        self.wants_to_stop.load(Relaxed) || self.last_saved().elapsed() >= self.interval
    }

    /// The new file has a fixed name until it is whole, so that killed runs leave at most one behind.
    fn save(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let partial = self.path.with_added_extension("unfinished-save");
        let mut file = File::options().write(true).create(true).truncate(false).open(&partial)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(ErrorKind::ResourceBusy.into());
        }
        let is_last = self.wants_to_stop.load(Relaxed);
        let written =
            file.set_len(0).and_then(|()| write(&mut file)).and_then(|()| file.sync_all());
        written
            .and_then(|()| fs::rename(&partial, &self.path))
            .inspect_err(|_| _ = fs::remove_file(&partial))?;
        *self.last_saved() = Instant::now();
        self.may_stop.store(is_last, Relaxed);
        Ok(())
    }
}
