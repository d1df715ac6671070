"""What the supervisor does with its capabilities before the first call, and how it then gives them up."""

import _signal
import os
import resource
import site

import kernel
from tree import FILE, Tree, lay_out

PYTHON_PATHS = b"""/usr/lib/skilltwin/python
/usr/lib/skilltwin-runtime/python
/usr/lib/skilltwin-runtime/python-extra
import skilltwin_hooks
"""


def show_system(tools, nodes, sealed, time):
    """bubblewrap rereads the mount table for each bind, so it shows whole folders and the tools are picked here."""
    lay_out((target, FILE, b"") for target in tools)
    for target, source in tools.items():
        kernel.bind(source, target)
    for folder in os.listdir(b"/usr/machine"):
        kernel.unmount(b"/usr/machine/" + folder)
    # Both give way to links.
    kernel.unmount(b"/dev/urandom")
    os.unlink(b"/dev/urandom")
    os.rmdir(b"/dev/shm")
    # Debian keeps the machine's Python packages apart from the standard library. Elsewhere they must be covered.
    sites = [os.fsencode(folder) for folder in site.getsitepackages()]
    covered = list(filter(os.path.isdir, sites))
    for folder in covered:
        kernel.mount_memory(folder, 1 << 16, 8)
    lay_out([(sites[0] + b"/skilltwin.pth", FILE, PYTHON_PATHS), *nodes], time)
    for folder in (*covered, *sealed):
        kernel.make_read_only(folder)


def make_trees(root_nodes, skill_folder, skill_nodes, limits, time):
    size, files = limits[b"diskBytes"], limits[b"files"]
    own_size = sum(len(data) + 4096 for _, _, data in skill_nodes)
    kernel.mount_memory(b"/", size, files, kernel.MS_REMOUNT)
    kernel.mount_memory(skill_folder, size + own_size, files + len(skill_nodes), kernel.MS_REMOUNT)
    root = Tree(b"/", root_nodes, time, size, {b"/usr", b"/dev", b"/proc", b"/plugin", skill_folder})
    skill = Tree(skill_folder, skill_nodes, time, size)
    skill.watch()
    return root, skill


def lock_down(limits, seccomp_filter):
    # When memory runs out, the kernel is to end a sandbox before anything else.
    for setting, value in (("/proc/sys/user/max_user_namespaces", b"0"), ("/proc/self/oom_score_adj", b"1000")):
        with open(setting, "wb") as file:
            file.write(value)
    kernel.bind(b"/proc/sys", b"/proc/sys")
    for folder in (b"/usr", b"/dev", b"/proc/sys"):
        kernel.make_read_only(folder)
    # The ceilings lie above the limits, so that a call is seen to pass a limit before a system call fails.
    for kind, ceiling in (
        (resource.RLIMIT_NPROC, limits[b"processes"] * 2),
        (resource.RLIMIT_DATA, limits[b"memoryBytes"] * 4),
        (resource.RLIMIT_NOFILE, 1024),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (ceiling if hard < 0 else min(ceiling, hard),) * 2)
    # PID 1 gets only the signals that it handles.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    kernel.lock_down(seccomp_filter)
