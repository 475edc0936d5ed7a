//! The peer cspuz_core, and how it and hoopsnake are timed in one process.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use crate::Result;

/// The best of up to three runs, for as long as they are short enough for noise to matter.
pub(crate) fn time<T>(work: impl Fn() -> Result<T>) -> Result<(f64, T)> {
    let (mut best, mut runs) = (f64::INFINITY, 0);
    loop {
        let start = Instant::now();
        let result = black_box(work()?);
        best = best.min(1000.0 * start.elapsed().as_secs_f64());
        runs += 1;
        if runs == 3 || best > 10.0 {
            return Ok((best, result));
        }
    }
}

pub(crate) struct Cspuz(libloading::Library);

#[allow(unsafe_code, reason = "the peer is called through its C interface")]
impl Cspuz {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        // SAFETY: whoever runs the benchmark vouches for the library that they name.
        Ok(Self(unsafe { libloading::Library::new(path) }?))
    }

    /// None if it finds no solution, or cannot read the link.
    pub(crate) fn is_unique(&self, link: &str) -> Result<Option<bool>> {
        // SAFETY: the function has this type. It returns a length in four bytes, and then that
        // many bytes of JSON, which last until the next call.
        let json = unsafe {
            let solve = self.0.get::<fn(*const u8, usize) -> *const u8>(b"solve_problem")?;
            let reply = solve(link.as_ptr(), link.len());
            let len = u32::from_le_bytes(reply.cast::<[u8; 4]>().read());
            std::slice::from_raw_parts(reply.add(4), len as usize)
        };
        // Only the end is looked at, so that reading the reply costs the peer nothing.
        let end = String::from_utf8_lossy(&json[json.len().saturating_sub(80)..]);
        Ok(end.contains("\"isUnique\"").then(|| end.contains("\"isUnique\":true")))
    }
}
