//! What Linux says of the machine's memory, and of this process's limits.

use std::fs;
use std::path::Path;

use rustix::process::{Resource, getrlimit};

use super::{Headroom, Quota, control_group};

const STACK: u64 = 2 << 20;
/// The addresses that the C library reserves for the allocations of each thread.
const ARENA: u64 = 64 << 20;

pub(super) fn headroom() -> Headroom {
    let [machine, process] = ["/proc/meminfo", "/proc/self/status"]
        .map(|path| fs::read_to_string(path).unwrap_or_default());
    let bytes = |table, name| entry(table, name).map(|kibibytes| kibibytes.saturating_mul(1024));
    let quota = |resource, taken, per_thread| {
        let bytes =
            getrlimit(resource).current?.saturating_sub(bytes(&process, taken).unwrap_or(0));
        Some(Quota { bytes, per_thread })
    };
    let limits = [bytes(&machine, "MemAvailable:"), control_group::headroom(Path::new("/"))];
    Headroom {
        resident: limits.into_iter().flatten().min().unwrap_or(u64::MAX),
        quotas: [
            quota(Resource::As, "VmSize:", STACK + ARENA),
            quota(Resource::Data, "VmData:", STACK),
        ],
    }
}

/// The number after `name`, in one of the kernel's tables with a line for each.
pub(super) fn entry(table: &str, name: &str) -> Option<u64> {
    let mut lines = table.lines().map(str::split_whitespace);
    lines.find_map(|mut words| (words.next()? == name).then(|| words.next()?.parse().ok())?)
}
