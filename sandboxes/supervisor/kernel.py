"""The system calls that Python has no words for."""

import _ctypes
import _socket
import os
from _struct import pack

MS_RDONLY, MS_NOSUID, MS_NODEV, MS_NOEXEC, MS_REMOUNT, MS_BIND, MS_REC = 1, 2, 4, 8, 32, 4096, 16384
MNT_DETACH = 2
PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_CAPBSET_DROP, PR_CAP_AMBIENT = 1, 4, 22, 24, 47
CLONE_NEWPID = 0x20000000
# The mount, host-name, IPC, user and network namespaces.
CLONE_OTHERS = 0x20000 | 0x4000000 | 0x8000000 | 0x10000000 | 0x40000000
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
ADDR_NO_RANDOMIZE = 0x40000
SYS_PIDFD_GETFD = 438
# Every event but opening, reading and closing after a read.
IN_CHANGES = 0xFCE


# Importing ctypes itself takes longer than all the rest of the supervisor.
class _Int(_ctypes._SimpleCData):
    _type_ = "i"


class _Long(_ctypes._SimpleCData):
    _type_ = "l"


class _Text(_ctypes._SimpleCData):
    _type_ = "z"


class _Function(_ctypes.CFuncPtr):
    _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_USE_ERRNO
    _restype_ = _Int


class _Libc:
    _handle = _ctypes.dlopen(None)


# Made once: each is garbage that only the collector frees, and would move the addresses in a template's later forks.
_FUNCTIONS = {
    name: _Function((name, _Libc))
    for name in (
        "capset inotify_add_watch inotify_init1 ioctl mount personality pivot_root prctl setns syscall umount2 unshare"
    ).split()
}


def _call(name, *args):
    result = _FUNCTIONS[name](*[_Long(arg) if isinstance(arg, int) else arg for arg in args])
    if result < 0:
        errno = _ctypes.get_errno()
        raise OSError(errno, f"{name}{args[:2]}: {os.strerror(errno)}")
    return result


def write_setting(path, value):
    file = os.open(path, os.O_WRONLY)
    try:
        os.write(file, value)
    finally:
        os.close(file)


def unshare_all():
    _call("unshare", CLONE_NEWPID | CLONE_OTHERS)


def enter_pids(process):
    """For the children to come."""
    _call("setns", process, CLONE_NEWPID)


def enter_all(process):
    _call("setns", process, CLONE_OTHERS)


def end_with_parent():
    _call("prctl", PR_SET_PDEATHSIG, 9, 0, 0, 0)


def bind(source, target):
    _call("mount", source, target, None, MS_BIND | MS_REC, None)


def unmount(target):
    _call("umount2", target, MNT_DETACH)


def swap_root(folder):
    """As pivot_root(2) shows it: the old root is put on top of the new one, and taken off."""
    os.chdir(folder)
    _call("pivot_root", b".", b".")
    unmount(b".")
    os.chdir("/")


def mount(kind, target, options=None):
    flags = {b"devpts": MS_NOEXEC, b"proc": MS_NODEV | MS_NOEXEC, b"tmpfs": MS_NODEV}[kind]
    _call("mount", kind, target, kind, MS_NOSUID | flags, options)


def mount_memory(target, size, files, flags=0):
    options = b"size=%d,nr_inodes=%d" % (size, files)
    _call("mount", b"tmpfs", target, b"tmpfs", MS_NOSUID | MS_NODEV | flags, options)


def make_read_only(target):
    _call("mount", None, target, None, MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV, None)


def watch_folders(folders):
    """A descriptor that becomes readable once anything in the folders changes."""
    watcher = _call("inotify_init1", os.O_NONBLOCK | os.O_CLOEXEC)
    try:
        for folder in folders:
            _call("inotify_add_watch", watcher, folder, IN_CHANGES)
    except OSError:
        os.close(watcher)
        raise
    return watcher


def borrow_descriptor(pid, fd):
    """Unlike /proc/PID/fd, this works for sockets, which Node gives its children in place of pipes."""
    process = os.pidfd_open(pid)
    try:
        return _call("syscall", SYS_PIDFD_GETFD, process, fd, 0)
    finally:
        os.close(process)


def start_loopback():
    link = _socket.socket(_socket.AF_INET, _socket.SOCK_DGRAM)
    _call("ioctl", link.fileno(), SIOCSIFFLAGS, pack("16sH22x", b"lo", IFF_UP))
    link.close()


def claim_every_address():
    """`ip route add local 0.0.0.0/0 dev lo`: whatever address a skill dials in this namespace, the recorder answers."""
    route = pack("8BI", _socket.AF_INET, 0, 0, 0, 255, 3, 254, 2, 0) + pack("HHI", 8, 4, 1)
    link = _socket.socket(_socket.AF_NETLINK, _socket.SOCK_RAW, _socket.NETLINK_ROUTE)
    link.send(pack("IHHII", 16 + len(route), 24, 0x401, 1, 0) + route)
    link.close()


def fix_addresses():
    """For every program started from here on. Addresses seed Bash's $RANDOM and show in Python's default repr."""
    _call("personality", ADDR_NO_RANDOMIZE)


def drop_capabilities(kept):
    """No program started from here on has any, not even those that this process keeps."""
    for capability in range(64):
        try:
            _call("prctl", PR_CAPBSET_DROP, capability, 0, 0, 0)
        except OSError:
            break
    _call("prctl", PR_CAP_AMBIENT, 4, 0, 0, 0)
    _call("capset", pack("Ii", 0x20080522, 0), pack("6I", kept, kept, 0, 0, 0, 0))


def hide_from_peers():
    _call("prctl", PR_SET_DUMPABLE, 0, 0, 0, 0)


def filter_calls(seccomp_filter):
    program = _Text(seccomp_filter)
    _call("prctl", PR_SET_SECCOMP, 2, pack("H6x", len(seccomp_filter) // 8) + bytes(program), 0, 0)
