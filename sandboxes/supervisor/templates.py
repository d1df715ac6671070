"""The nursery's Pythons that have imported a library once, for all skills. See python/skilltwin_template.py."""

import _socket
import marshal
import os

import wire
from launch import spawn


class Templates:
    def __init__(self, limits, seccomp):
        self.confinement, self.running = (limits, seccomp), {}
        self.requests, self.door = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)

    def pass_on(self, _):
        """A request describes a template, and carries a supervisor's process and its channel."""
        description, rights, _, _ = self.requests.recvmsg(1 << 16, 64, _socket.MSG_CMSG_CLOEXEC)
        for _ in ("as it is", "started again"):
            try:
                if description not in self.running:
                    self.running[description] = self._start(*wire.unpack(description))
                self.running[description].sendmsg([b"fork"], rights)
                break
            except OSError:
                self.running.pop(description, None)
        for fd in memoryview(rights[0][2]).cast("i"):
            os.close(fd)

    def _start(self, env, libraries):
        ours, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        # Python picks its buffering from the kind of stream that it starts with, so these are pipes, as in a call.
        reader, writer = os.pipe()
        argv = [b"python3", b"-c", b"import skilltwin_template; skilltwin_template.serve()"]
        spawn(argv, wire.unpack_pairs(env), [reader, writer, writer, theirs.fileno()])
        for fd in (reader, writer, theirs.detach()):
            os.close(fd)
        ours.send(marshal.dumps((wire.unpack(libraries), *self.confinement)))
        return ours
