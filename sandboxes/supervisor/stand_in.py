"""The supervisor's end of bin/stand-in: gathers one command's arguments and input."""

import os
from stat import S_ISCHR

import kernel
from processes import status_fields
from tree import read_file

ASKS_FOR_INPUT = (b"-", b"@-", b"=-", b"stdin")


class StandIn:
    def __init__(self):
        self.received = self.stdin = b""
        self.argv = None

    def take(self, data):
        """Returns whether the whole of "PID, count, arguments" has come."""
        self.received += data
        fields = self.received.split(b"\0")
        if len(fields) > 3 and fields[0].isdigit() and fields[1] == b"%d" % (len(fields) - 3):
            self.pid, self.argv = int(fields[0]), fields[2:-1]
        return self.argv is not None

    def open_input(self, call_input):
        """A descriptor for the command's input, or None when that input is meant for something else."""
        try:
            info = os.stat(f"/proc/{self.pid}/fd/0")
            if S_ISCHR(info.st_mode) or os.path.samestat(info, call_input):
                return None
            if self._feeds_a_loop(info) and not any(argument.endswith(ASKS_FOR_INPUT) for argument in self.argv):
                return None
            return kernel.borrow_descriptor(self.pid, 0)
        except (OSError, IndexError):
            return None

    def _feeds_a_loop(self, info):
        """In `list | while read name; do kubectl ...; done` an ancestor shares the input and has begun to read."""
        pid = self.pid
        while (pid := int(status_fields(f"/proc/{pid}")[1])) > 1:
            if not os.path.samestat(info, os.stat(f"/proc/{pid}/fd/0")):
                return False
            if not read_file(f"/proc/{pid}/io").startswith(b"rchar: 0\n"):
                return True
        return False
