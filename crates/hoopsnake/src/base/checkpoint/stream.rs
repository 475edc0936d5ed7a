//! A checkpoint's numbers, on their way to its file and back.
//!
//! ```text
//!   "hoopsnake checkpoint\n"   version: u32   chunk   chunk   ...
//!   chunk:    length: u32   bytes   checksum: u64
//! ```
//!
//! Numbers are little-endian, and those within the bytes take eight each. A checksum is the XXH64
//! of its chunk's bytes, seeded with the checksum before. So no byte is used before it is verified,
//! and a table of any size streams through a small buffer.

use std::io::{self, ErrorKind, Read, Write};

use num_bigint::BigUint;
use twox_hash::XxHash64;

use super::{CheckpointError, damaged};
use crate::base::budget::Stopped;
use crate::base::modular::Modulus;

const MAGIC: &[u8] = b"hoopsnake checkpoint\n";
const CHUNK: usize = 1 << 20;

/// The versions of the format. All are read, and the last is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    /// That of release 0.1.0.
    First = 1,
    /// It states its problem as text, names its release, and reduces every count by the modulus.
    Second = 2,
}

/// Writes numbers in chunks. After an error it writes nothing, and keeps that error for the end.
pub(crate) struct Writer<'a> {
    sink: &'a mut dyn Write,
    chunk: Vec<u8>,
    checksum: u64,
    result: io::Result<()>,
    modulus: Option<Modulus>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(sink: &'a mut dyn Write, modulus: Option<Modulus>) -> Self {
        let result = sink.write_all(&[MAGIC, &(Version::Second as u32).to_le_bytes()].concat());
        Self { sink, chunk: Vec::new(), checksum: 0, result, modulus }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.flush();
        self.result
    }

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

    pub(crate) fn count(&mut self, count: &BigUint) {
        let residue = self.modulus.map(|modulus| count % modulus.get());
        self.bytes(&residue.as_ref().unwrap_or(count).to_bytes_le());
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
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
    pub version: Version,
    modulus: Option<Modulus>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        source: Box<dyn Read + 'a>,
        modulus: Option<Modulus>,
    ) -> Result<Self, Stopped> {
        let version = Version::Second;
        let mut reader =
            Self { source, chunk: Vec::new(), position: 0, checksum: 0, version, modulus };
        match reader.raw::<{ MAGIC.len() }>() {
            Err(error) if error != damaged() => return Err(error),
            magic if magic.is_ok_and(|magic| magic == MAGIC) => {}
            _ => return Err(CheckpointError::NotOne.into()),
        }
        match u32::from_le_bytes(reader.raw()?) {
            0 => Err(damaged()),
            1 => Ok(Self { version: Version::First, ..reader }),
            2 => Ok(reader),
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

    pub(crate) fn count(&mut self) -> Result<BigUint, Stopped> {
        let count = BigUint::from_bytes_le(&self.bytes()?);
        let modulus = self.modulus.filter(|_| self.version != Version::First);
        modulus.is_none_or(|modulus| count < modulus.get().into()).then_some(count).ok_or(damaged())
    }

    pub(super) fn bytes(&mut self) -> Result<Vec<u8>, Stopped> {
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

pub(super) fn unreadable(error: io::Error) -> Stopped {
    match error.kind() {
        ErrorKind::UnexpectedEof => damaged(),
        kind => CheckpointError::Unreadable(kind).into(),
    }
}
