//! Ending a program together with every process that it started.
//!
//! On Unix each run leads a process group, which one signal ends. On Linux we also adopt processes
//! that leave their group, and end them at the close. Elsewhere only the program itself is ended.

use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{self, Pid, Signal, WaitOptions};

/// Makes `command` start a family of its own.
pub(super) fn found(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// Ends `child` and its family. An error can only mean that they have gone already.
pub(super) fn end(child: &mut Child) {
    #[cfg(unix)]
    let group = Pid::from_child(child);
    #[cfg(unix)]
    let _ = process::kill_process_group(group, Signal::KILL);
    _ = child.kill();
    _ = child.wait();
    #[cfg(unix)]
    while process::waitpgid(group, WaitOptions::empty()).is_ok() {}
}

/// From now on, a descendant whose parent has gone becomes our child.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Ends every adopted process, and those that become orphans as a result.
pub(super) fn end_orphans() {
    #[cfg(target_os = "linux")]
    while let Some(orphan) = any_child() {
        if process::kill_process(orphan, Signal::KILL).is_err() {
            break;
        }
        _ = process::waitpid(Some(orphan), WaitOptions::empty());
    }
}

#[cfg(target_os = "linux")]
fn any_child() -> Option<Pid> {
    let parent_line = format!("PPid:\t{}", std::process::id());
    std::fs::read_dir("/proc").ok()?.flatten().find_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = std::fs::read_to_string(entry.path().join("status")).ok()?;
        status.lines().any(|line| line == parent_line).then_some(pid)
    })
}
