"""A Python outside every skill's sandbox that imports the runtime's libraries, and forks into a sandbox on request.

It holds the nursery's capabilities, so nothing of a skill is read until the fork has given them up.
"""

import _signal
import _socket
import _struct
import gc
import marshal
import os
import sys

import skilltwin_warm


def serve():
    sys.path[0] = "/usr/lib/skilltwin/supervisor"
    import confinement
    import kernel

    # A skill may have modules of these names.
    del sys.path[0], sys.modules["confinement"], sys.modules["kernel"], sys.modules["resource"]
    confinement.offer_to_end_first()
    requests = _socket.socket(fileno=3)
    libraries, limits, seccomp = marshal.loads(requests.recv(1 << 16))
    skilltwin_warm.preload(libraries)
    gc.freeze()
    _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)
    while True:
        _serve_one(requests, kernel, lambda: confinement.confine(limits, seccomp))


def _serve_one(requests, kernel, confine):
    """Keeps nothing, so that each fork finds the same heap, and gives its objects the same addresses."""
    supervisor, channel = _struct.unpack("2i", requests.recvmsg(4, 64)[1][0][2])
    if _fork_beside(supervisor, kernel):
        try:
            requests.close()
            kernel.enter_all(supervisor)
            os.close(supervisor)
            _forget_nursery(channel)
            confine()
            skilltwin_warm.serve(_socket.socket(fileno=3))
        finally:
            os._exit(1)
    os.close(supervisor)
    os.close(channel)


def _fork_beside(supervisor, kernel):
    """Whether this is the fork. A sandbox that has closed meanwhile gets none."""
    try:
        kernel.enter_pids(supervisor)
        return not os.fork()
    except OSError:
        return False


def _forget_nursery(channel):
    os.setsid()
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    os.dup2(channel, 3)
    os.close(channel)
    # The template's streams would be shared by all skills.
    reader, writer = os.pipe()
    for number, fd in enumerate((reader, writer, writer)):
        os.dup2(fd, number)
    os.close(reader)
    os.close(writer)
    # Some libraries ask for the host name as they are imported, and the answer is kept.
    if "platform" in sys.modules:
        sys.modules["platform"]._uname_cache = None
    # The sandbox has packages that the nursery must not see.
    for finder in sys.path_importer_cache.values():
        if hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()
