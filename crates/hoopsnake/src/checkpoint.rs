//! Saves a count that is under way, and takes it up again.
//!
//! ```text
//!   "hoopsnake checkpoint\n"   version: u32   chunk   chunk   ...
//!   chunk:    length: u32   bytes   checksum: u64
//!   bytes:    the problem   parts finished   their counts   engine   its state
//! ```
//!
//! Numbers are little-endian, and those within the bytes take eight each. A checksum is the XXH64
//! of its chunk's bytes, seeded with the checksum before. So no byte is used before it is verified,
//! and a table of any size streams through a small buffer.

use std::io::{self, ErrorKind, Read, Write};

use num_bigint::BigUint;
use twox_hash::XxHash64;

use crate::budget::{Budget, Progress, Stopped};
use crate::sweep::Counts;

const MAGIC: &[u8] = b"hoopsnake checkpoint\n";
const VERSION: u32 = 1;
/// In place of an engine: the counts are the result.
const CLOSED: u64 = 3;
const CHUNK: usize = 1 << 20;

/// Where a long count keeps its checkpoint. The library has no files, so its caller supplies this.
pub trait Checkpoints {
    /// The checkpoint that was saved last, if there is one.
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>>;

    /// Whether to save now. This is asked at every point from which the count could resume.
    /// After saving, the count reports to its [`Budget`]'s monitor, which can stop it without loss.
    fn is_due(&self) -> bool;

    /// Replaces the checkpoint with what `write` writes or, if that fails, leaves it as it was.
    fn save(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;
}

/// Why a checkpoint could not be used. It has been left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It is some other file.
    #[error("this is not a checkpoint")]
    NotOne,
    /// Its format has a version that this release does not know.
    #[error("this checkpoint is from a later release")]
    Newer,
    /// It is cut short, or does not match its checksum.
    #[error("this checkpoint is damaged")]
    Damaged,
    /// It is of another shape or puzzle, or of a count with other options.
    #[error("this checkpoint is of another count")]
    Foreign,
    /// It could not be read.
    #[error("cannot read the checkpoint: {0}")]
    Unreadable(ErrorKind),
    /// A new one could not be written.
    #[error("cannot write the checkpoint: {0}")]
    Unwritable(ErrorKind),
}

pub(crate) fn damaged() -> Stopped {
    CheckpointError::Damaged.into()
}

/// Whose state a checkpoint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Dense = 1,
    Sparse = 2,
}

/// A count in parts, such as a shape's blocks, that saves itself as it goes. The default does not.
#[derive(Default)]
pub(crate) struct Journal<'a> {
    store: Option<&'a dyn Checkpoints>,
    problem: Vec<u8>,
    pub finished_parts: usize,
    counts: Counts,
    /// There are no more parts.
    pub is_closed: bool,
    /// What was saved of the next part.
    state: Option<(Engine, Reader<'a>)>,
}

impl<'a> Journal<'a> {
    /// `problem` gives bytes that tell the count from every other.
    pub(crate) fn open(
        store: Option<&'a dyn Checkpoints>,
        problem: impl FnOnce() -> Vec<u8>,
    ) -> Result<Self, Stopped> {
        let Some(checkpoints) = store else { return Ok(Self::default()) };
        let mut journal = Self { store, problem: problem(), ..Self::default() };
        let Some(source) = checkpoints.open().map_err(unreadable)? else { return Ok(journal) };
        let mut reader = Reader::new(source)?;
        if reader.bytes()? != journal.problem {
            return Err(CheckpointError::Foreign.into());
        }
        journal.finished_parts = reader.number()?;
        journal.counts.total = reader.big()?;
        for _ in 0..reader.number::<u64>()? {
            journal.counts.by_length.insert(reader.number()?, reader.big()?);
        }
        journal.state = match reader.number::<u64>()? {
            CLOSED => {
                journal.is_closed = true;
                None
            }
            1 => Some((Engine::Dense, reader)),
            2 => Some((Engine::Sparse, reader)),
            _ => return Err(damaged()),
        };
        Ok(journal)
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.store.is_some()
    }

    /// The saved state of the next part, from which its plan is read first.
    pub(crate) fn state(&mut self) -> Option<(Engine, &mut Reader<'a>)> {
        self.state.as_mut().map(|(engine, reader)| (*engine, reader))
    }

    pub(crate) fn take_state(&mut self) -> Option<Reader<'a>> {
        self.state.take().map(|(_, reader)| reader)
    }

    /// Saves the state that `write` writes, if that is due.
    pub(crate) fn offer(
        &mut self,
        engine: Engine,
        budget: &Budget,
        write: impl FnMut(&mut Writer),
    ) -> Result<(), Stopped> {
        if self.store.is_some_and(|store| store.is_due()) {
            self.save(Some(engine), write)?;
            budget.report(Progress::default())?;
        }
        Ok(())
    }

    pub(crate) fn finish_part(&mut self, counts: Counts) {
        self.finished_parts += 1;
        self.counts.merge(counts);
    }

    /// The sum of the parts. The checkpoint is left holding just that.
    pub(crate) fn close(mut self) -> Counts {
        self.state = None;
        if !std::mem::replace(&mut self.is_closed, true) {
            // The answer matters more than a record of it.
            let _ = self.save(None, |_| {});
        }
        self.counts
    }

    fn save(
        &self,
        engine: Option<Engine>,
        mut state: impl FnMut(&mut Writer),
    ) -> Result<(), Stopped> {
        let Some(store) = self.store else { return Ok(()) };
        let saved = store.save(&mut |sink| {
            sink.write_all(&[MAGIC, &VERSION.to_le_bytes()].concat())?;
            let mut writer = Writer { sink, chunk: Vec::new(), checksum: 0, result: Ok(()) };
            writer.bytes(&self.problem);
            writer.number(self.finished_parts as u64);
            writer.big(&self.counts.total);
            writer.number(self.counts.by_length.len() as u64);
            for (&length, count) in &self.counts.by_length {
                writer.number(length as u64);
                writer.big(count);
            }
            writer.number(engine.map_or(CLOSED, |engine| engine as u64));
            state(&mut writer);
            writer.flush();
            writer.result
        });
        saved.map_err(|error| CheckpointError::Unwritable(error.kind()).into())
    }
}

/// Writes numbers in chunks. After an error it writes nothing, and keeps that error for the end.
pub(crate) struct Writer<'a> {
    sink: &'a mut dyn Write,
    chunk: Vec<u8>,
    checksum: u64,
    result: io::Result<()>,
}

impl Writer<'_> {
    #[inline]
    pub(crate) fn number(&mut self, number: u64) {
        if self.chunk.len() == CHUNK {
            self.flush();
        }
        self.chunk.extend_from_slice(&number.to_le_bytes());
    }

    pub(crate) fn list<T: Copy + Into<u64>>(&mut self, list: &[T]) {
        self.number(list.len() as u64);
        list.iter().for_each(|&number| self.number(number.into()));
    }

    pub(crate) fn big(&mut self, number: &BigUint) {
        self.bytes(&number.to_bytes_le());
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        for bytes in bytes.chunks(8) {
            self.number(bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn flush(&mut self) {
        self.checksum = XxHash64::oneshot(self.checksum, &self.chunk);
        if self.result.is_ok() {
            let (len, checksum) =
                ((self.chunk.len() as u32).to_le_bytes(), self.checksum.to_le_bytes());
            let parts = [&len[..], &self.chunk, &checksum];
            self.result = parts.iter().try_for_each(|part| self.sink.write_all(part));
        }
        self.chunk.clear();
    }
}

pub(crate) struct Reader<'a> {
    source: Box<dyn Read + 'a>,
    chunk: Vec<u8>,
    position: usize,
    checksum: u64,
}

impl<'a> Reader<'a> {
    fn new(source: Box<dyn Read + 'a>) -> Result<Self, Stopped> {
        let mut reader = Self { source, chunk: Vec::new(), position: 0, checksum: 0 };
        match reader.raw::<{ MAGIC.len() }>() {
            Err(error) if error != damaged() => return Err(error),
            magic if magic.is_ok_and(|magic| magic == MAGIC) => {}
            _ => return Err(CheckpointError::NotOne.into()),
        }
        match u32::from_le_bytes(reader.raw()?) {
            VERSION => Ok(reader),
            0 => Err(damaged()),
            _ => Err(CheckpointError::Newer.into()),
        }
    }

    #[inline]
    pub(crate) fn number<T: TryFrom<u64>>(&mut self) -> Result<T, Stopped> {
        if self.position == self.chunk.len() {
            self.next_chunk()?;
        }
        let bytes = self.chunk[self.position..].first_chunk().ok_or(damaged())?;
        self.position += bytes.len();
        T::try_from(u64::from_le_bytes(*bytes)).map_err(|_| damaged())
    }

    pub(crate) fn list<T: TryFrom<u64>>(&mut self) -> Result<Vec<T>, Stopped> {
        let (len, mut list) = (self.number()?, Vec::new());
        list.try_reserve_exact(len).map_err(|_| Stopped::OutOfMemory)?;
        for _ in 0..len {
            list.push(self.number()?);
        }
        Ok(list)
    }

    /// Reads a list that must be as long as `list`.
    pub(crate) fn fill(&mut self, list: &mut [u64]) -> Result<(), Stopped> {
        if self.number::<usize>()? != list.len() {
            return Err(damaged());
        }
        list.iter_mut().try_for_each(|to| self.number().map(|number| *to = number))
    }

    pub(crate) fn big(&mut self) -> Result<BigUint, Stopped> {
        Ok(BigUint::from_bytes_le(&self.bytes()?))
    }

    fn bytes(&mut self) -> Result<Vec<u8>, Stopped> {
        let (len, mut bytes) = (self.number()?, Vec::new());
        while bytes.len() < len {
            bytes.extend(self.number::<u64>()?.to_le_bytes());
        }
        bytes.truncate(len);
        Ok(bytes)
    }

    fn next_chunk(&mut self) -> Result<(), Stopped> {
        let len = u32::from_le_bytes(self.raw()?) as usize;
        self.chunk.resize(len.min(CHUNK), 0);
        self.source.read_exact(&mut self.chunk).map_err(unreadable)?;
        (self.position, self.checksum) = (0, XxHash64::oneshot(self.checksum, &self.chunk));
        let is_sound = u64::from_le_bytes(self.raw()?) == self.checksum && len <= CHUNK;
        is_sound.then_some(()).ok_or(damaged())
    }

    fn raw<const N: usize>(&mut self) -> Result<[u8; N], Stopped> {
        let mut bytes = [0; N];
        self.source.read_exact(&mut bytes).map(|()| bytes).map_err(unreadable)
    }
}

fn unreadable(error: io::Error) -> Stopped {
    match error.kind() {
        ErrorKind::UnexpectedEof => damaged(),
        kind => CheckpointError::Unreadable(kind).into(),
    }
}
