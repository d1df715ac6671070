"""The system calls that Python has no words for."""

import _ctypes
import _socket
import os
from _struct import pack

MS_RDONLY, MS_NOSUID, MS_NODEV, MS_REMOUNT, MS_BIND = 1, 2, 4, 32, 4096
MNT_DETACH = 2
PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_CAPBSET_DROP, PR_CAP_AMBIENT = 4, 22, 24, 47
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


def _call(name, *args):
    result = _Function((name, _Libc))(*(_Long(arg) if isinstance(arg, int) else arg for arg in args))
    if result < 0:
        errno = _ctypes.get_errno()
        raise OSError(errno, f"{name}{args[:2]}: {os.strerror(errno)}")
    return result


def bind(source, target):
    _call("mount", source, target, None, MS_BIND, None)


def unmount(target):
    _call("umount2", target, MNT_DETACH)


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


def claim_every_address():
    """`ip route add local 0.0.0.0/0 dev lo`: whatever address a skill dials in this namespace, the recorder answers."""
    route = pack("8BI", _socket.AF_INET, 0, 0, 0, 255, 3, 254, 2, 0) + pack("HHI", 8, 4, 1)
    link = _socket.socket(_socket.AF_NETLINK, _socket.SOCK_RAW, _socket.NETLINK_ROUTE)
    link.send(pack("IHHII", 16 + len(route), 24, 0x401, 1, 0) + route)
    link.close()


def lock_down(seccomp_filter):
    """Leaves every program started from here on with no capability, and this process out of its reach."""
    for capability in range(64):
        try:
            _call("prctl", PR_CAPBSET_DROP, capability, 0, 0, 0)
        except OSError:
            break
    _call("prctl", PR_CAP_AMBIENT, 4, 0, 0, 0)
    # DAC_OVERRIDE and FOWNER to clean up, SYS_PTRACE to read a stand-in's input, SYS_ADMIN for the host name and PIDs.
    kept = 1 << 1 | 1 << 3 | 1 << 19 | 1 << 21
    _call("capset", pack("Ii", 0x20080522, 0), pack("6I", kept, kept, 0, 0, 0, 0))
    _call("prctl", PR_SET_DUMPABLE, 0, 0, 0, 0)
    # Addresses seed Bash's $RANDOM and show in Python's default repr.
    _call("personality", ADDR_NO_RANDOMIZE)
    program = _Text(seccomp_filter)
    _call("prctl", PR_SET_SECCOMP, 2, pack("H6x", len(seccomp_filter) // 8) + bytes(program), 0, 0)
