//! How much memory this process can take without being killed or refused.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What the program takes before the library has anything.
pub(crate) const PROGRAM: u64 = 4 << 20;
/// What is left to the system, which kills a process that takes the last page.
const MARGIN: u64 = 16 << 20;

/// The least of what the machine, the process's control group and its `ulimit` leave.
pub(crate) fn available() -> u64 {
    let limits = System::new().map_or([None; 3], limits);
    let least = limits.into_iter().flatten().min().unwrap_or(u64::MAX);
    least - MARGIN.min(least / 2)
}

fn limits(mut system: System) -> [Option<u64>; 3] {
    system.refresh_memory();
    // Zero means that the system does not say.
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let process = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only_memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only_memory);
        system.process(pid)
    });
    // The group's cached files make way, so only its resident memory counts against it.
    let group = process.and_then(|process| process.cgroup_limits());
    let group = group.map(|group| group.total_memory.saturating_sub(group.rss));
    let mapped = process.map_or(0, |process| process.virtual_memory());
    let address_space = address_space_limit().map(|limit| limit.saturating_sub(mapped));
    [machine, group, address_space]
}

#[cfg(target_os = "linux")]
fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space_limit() -> Option<u64> {
    None
}
