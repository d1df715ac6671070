"""Starts a program: afresh, or as a fork of the warm Python that python/skilltwin_warm.py keeps."""

import _socket
import marshal
import os
from _signal import SIGPIPE, SIGXFSZ
from _struct import pack
from errno import E2BIG

LONGEST_IMPORT_SECONDS = 20


def spawn(argv, env, descriptors):
    try:
        return _spawn(argv, env, descriptors)
    except OSError as error:
        if error.errno != E2BIG:
            raise
        return _spawn([b"bash", b"-c", b"echo Argument list too long >&2; exit 126"], {}, descriptors)


def _spawn(argv, env, descriptors):
    return os.posix_spawn(
        b"/usr/bin/" + argv[0],
        argv,
        env,
        file_actions=[(os.POSIX_SPAWN_DUP2, fd, number) for number, fd in enumerate(descriptors)],
        setsid=True,
        setsigdef=(SIGPIPE, SIGXFSZ),
    )


class WarmPython:
    def __init__(self, env, preload, own_modules):
        self.channel, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        # Python picks its buffering from the kind of stream that it starts with, so these are pipes too.
        reader, writer = os.pipe()
        argv = [b"python3", b"-c", b"import skilltwin_warm; skilltwin_warm.serve()"]
        self.pid = spawn(argv, env, [reader, writer, writer, theirs.fileno()])
        for fd in (reader, writer, theirs.detach()):
            os.close(fd)
        self.scripts = set()
        self.channel.settimeout(LONGEST_IMPORT_SECONDS)
        self.channel.send(marshal.dumps((preload, own_modules)))

    def prepare(self, script):
        """Whether a fork would run the script just as a new interpreter does. Raises OSError if this one is lost."""
        self.scripts.add(script)
        self.channel.send(marshal.dumps(script))
        return self.channel.recv(16) == b"ready"

    def start(self, argv, env, folder, descriptors):
        rights = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pack("3i", *descriptors))]
        self.channel.sendmsg([marshal.dumps((argv, env, folder))], rights)
