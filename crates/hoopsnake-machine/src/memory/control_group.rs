//! What this process's control groups leave to it. Containers and job schedulers set those.
//!
//! Groups form a tree, and a limit holds for a group and all below it together. Slurm, for one, puts
//! the limit on the job, and the process in a leaf further down that may have no memory controller.
//! So every group from the leaf up is asked what it has left, and the least answer counts.

use std::fs;
use std::path::{Path, PathBuf};

use super::linux::entry;

/// The names that one version of control groups has for things.
struct Version {
    file_system: &'static str,
    /// The first version has a tree for each controller. The second has one, without a name.
    controller: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The entries of `memory.stat` for what makes way when memory runs short. Files in a tmpfs
    /// have nowhere to go, and are not among them.
    reclaimable: &'static [&'static str],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        reclaimable: &["total_active_file", "total_inactive_file"],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit: "memory.max",
        usage: "memory.current",
        reclaimable: &["active_file", "inactive_file", "slab_reclaimable"],
    },
];

/// None if no group has a limit. `root` is the root of the file system.
pub(super) fn headroom(root: &Path) -> Option<u64> {
    let read = |path| fs::read_to_string(root.join(path)).ok();
    let (groups, mounts) = (read("proc/self/cgroup")?, read("proc/self/mountinfo")?);
    let of_version = |version: &Version| {
        let (top, leaf) = version.locate(&groups, &mounts)?;
        let top = root.join(top.strip_prefix("/").ok()?);
        leaf.ancestors().filter_map(|group| version.left_in(&top.join(group))).min()
    };
    VERSIONS.iter().filter_map(of_version).min()
}

impl Version {
    /// The folder of the highest group in sight, and the way from there to the process's own.
    fn locate(&self, groups: &str, mounts: &str) -> Option<(PathBuf, PathBuf)> {
        let has_controller = |names: &str| names.split(',').any(|name| name == self.controller);
        let own = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            has_controller(controllers).then_some(Path::new(group))
        })?;
        mounts.lines().find_map(|line| {
            let (mount, source) = line.split_once(" - ")?;
            let (mut mount, mut source) = (mount.split(' '), source.split(' '));
            let (highest, folder) = (mount.nth(3)?, mount.next()?);
            let is_ours = source.next()? == self.file_system
                && (self.controller.is_empty() || has_controller(source.nth(1)?));
            let leaf = own.strip_prefix(highest).ok().filter(|_| is_ours)?;
            Some((folder.into(), leaf.into()))
        })
    }

    fn left_in(&self, group: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(group.join(name)).unwrap_or_default();
        let number = |name| read(name).trim().parse::<u64>().ok();
        let (limit, statistics) = (number(self.limit)?, read("memory.stat"));
        let reclaimable = self.reclaimable.iter().filter_map(|name| entry(&statistics, name));
        Some(
            limit.saturating_sub(
                reclaimable.fold(number(self.usage).unwrap_or(0), u64::saturating_sub),
            ),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIFIED: &str = "24 1 8:1 / / rw - ext4 /dev/sda1 rw\n\
        30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

    fn headroom_with(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|(path, text)| (format!("sys/fs/cgroup/{path}"), *text));
        let own = [("proc/self/cgroup".into(), groups), ("proc/self/mountinfo".into(), mounts)];
        for (path, text) in files.chain(own) {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        headroom(root.path())
    }

    #[test]
    fn other_tasks_and_a_tmpfs_count_against_a_parents_limit() {
        let files = [
            ("job/memory.max", "1000\n"),
            ("job/memory.current", "900\n"),
            (
                "job/memory.stat",
                "anon 300\nfile 600\nshmem 450\ninactive_file 100\nactive_file 50\n",
            ),
            ("job/step/memory.max", "max\n"),
            ("job/step/memory.current", "10\n"),
        ];
        // The leaf has no memory controller, and so none of these files.
        assert_eq!(headroom_with("0::/job/step/task\n", UNIFIED, &files), Some(250));
        assert_eq!(headroom_with("0::/elsewhere\n", UNIFIED, &files), None);
    }

    #[test]
    fn the_tightest_group_counts() {
        let files =
            |leaf| [("memory.max", "500"), ("a/memory.max", leaf), ("a/memory.current", "100")];
        assert_eq!(headroom_with("0::/a\n", UNIFIED, &files("300")), Some(200));
        assert_eq!(headroom_with("0::/a\n", UNIFIED, &files("900")), Some(500));
        assert_eq!(headroom_with("0::/a\n", UNIFIED, &files("50")), Some(0));
    }

    #[test]
    fn a_container_of_the_first_version_sees_only_its_own_part_of_the_tree() {
        let mounts = "31 24 0:27 /docker/abc /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n\
            32 24 0:28 /docker/abc /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n";
        let files = [
            ("memory/memory.limit_in_bytes", "1000\n"),
            ("memory/memory.usage_in_bytes", "700\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n"),
        ];
        let groups = "5:cpu:/docker/abc\n4:memory:/docker/abc\n0::/\n";
        assert_eq!(headroom_with(groups, mounts, &files), Some(500));
    }
}
