"""Gives one skill its own user, PID, mount, network, IPC and host-name namespaces, inside bubblewrap's."""

import _signal
import os
import select

import confinement
import kernel
import wire

# The descriptor through which a supervisor asks the nursery for a warm Python.
DOOR = 3


def enclose(lane, door, carried, supervise):
    """Runs in a fork of the nursery, and never returns. The status is 0 only if the host closed the sandbox."""
    try:
        _keep_only(lane, door)
        confinement.offer_to_end_first()
        kernel.unshare_all()
        for name, value in (("setgroups", b"deny"), ("uid_map", b"0 0 1"), ("gid_map", b"0 0 1")):
            kernel.write_setting(f"/proc/self/{name}", value)
        supervisor = os.fork()
        if not supervisor:
            kernel.end_with_parent()
            os.setsid()
            _change_root(carried)
            kernel.start_loopback()
            supervise()
        os._exit(int(_outlive(supervisor) != 0))
    except BaseException as error:
        wire.send(b"failed", repr(error).encode(errors="replace"))
    finally:
        os._exit(1)


def _keep_only(lane, door):
    _signal.set_wakeup_fd(-1)
    os.dup2(lane, 0)
    os.dup2(lane, 1)
    os.dup2(door.fileno(), DOOR, inheritable=False)
    os.closerange(DOOR + 1, 1024)


def _change_root(carried):
    """Of the nursery's files, only the `carried` folders stay in reach. The kernel keeps them read-only."""
    kernel.mount(b"tmpfs", b"/next", b"mode=755")
    for source, target in carried.items():
        os.makedirs(b"/next" + target, exist_ok=True)
        kernel.bind(source, b"/next" + target)
    os.mkdir(b"/next/proc")
    kernel.mount(b"proc", b"/next/proc")
    kernel.mount(b"devpts", b"/next/dev/pts", b"newinstance,ptmxmode=0666,mode=620")
    kernel.swap_root(b"/next")


def _outlive(supervisor):
    """The host hangs up on a supervisor that no longer answers."""
    poller = select.poll()
    poller.register(os.pidfd_open(supervisor), select.POLLIN)
    poller.register(0, select.POLLHUP)
    poller.poll()
    os.kill(supervisor, _signal.SIGKILL)
    return os.waitpid(supervisor, 0)[1]
