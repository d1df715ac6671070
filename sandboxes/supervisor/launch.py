"""Starts a program: afresh, or as a fork of the warm Python that python/skilltwin_warm.py keeps."""

import _socket
import marshal
import os
from _signal import SIGPIPE, SIGXFSZ
from _struct import pack
from errno import E2BIG

from enclosure import DOOR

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
    def __init__(self, template, env, preload, own_modules):
        """Has the nursery fork a template into this sandbox. Raises OSError if none comes."""
        self.channel, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        door, supervisor = _socket.socket(fileno=os.dup(DOOR)), os.pidfd_open(1)
        door.sendmsg([template], _rights(supervisor, theirs.fileno()))
        for fd in (door.detach(), supervisor, theirs.detach()):
            os.close(fd)
        self.scripts = set()
        self.channel.settimeout(LONGEST_IMPORT_SECONDS)
        self.channel.send(marshal.dumps((env, preload, own_modules)))
        if not (answer := self.channel.recv(16)):
            raise ConnectionResetError
        self.pid = int(answer)

    def prepare(self, script):
        """Whether a fork would run the script just as a new interpreter does. Raises OSError if this one is lost."""
        self.scripts.add(script)
        self.channel.send(marshal.dumps(script))
        return self.channel.recv(16) == b"ready"

    def start(self, argv, env, folder, descriptors):
        self.channel.sendmsg([marshal.dumps((argv, env, folder))], _rights(*descriptors))


def _rights(*descriptors):
    return [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pack(f"{len(descriptors)}i", *descriptors))]
