"""What a script of bin/ asks of the supervisor, and for a stand-in, where its input comes from."""

import os
from stat import S_ISCHR

import kernel
from processes import status_fields
from tree import read_file

ASKS_FOR_INPUT = (b"-", b"stdin")
READS_INPUT = {b"psql", b"mysql", b"mariadb", b"mail", b"mailx", b"sendmail", b"nsupdate", b"nc", b"pbcopy"}
GIVES_SCRIPT = {b"-c", b"-f", b"-e", b"-z", b"--command", b"--file", b"--execute", b"-tc", b"-tAc", b"-Atc", b"-Ne"}


class ShimRequest:
    def __init__(self):
        self.received, self.stdin = bytearray(), bytearray()

    def take(self, data):
        """Returns whether the whole of "kind, PID, count, arguments" has come."""
        self.received += data
        fields = bytes(self.received).split(b"\0") if data.endswith(b"\0") else ()
        if len(fields) < 5 or not fields[1].isdigit() or fields[2] != b"%d" % (len(fields) - 4):
            return False
        self.kind, self.pid, self.argv = fields[0], int(fields[1][:9]), fields[3:-1]
        return True

    def open_input(self, call_input):
        """A descriptor for the command's input, or None when that input is meant for something else."""
        try:
            info = os.stat(f"/proc/{self.pid}/fd/0")
            if S_ISCHR(info.st_mode) or os.path.samestat(info, call_input):
                return None
            if not self._reads_input() and self._may_feed_a_loop(info):
                return None
            return kernel.borrow_descriptor(self.pid, 0)
        except (OSError, IndexError):
            return None

    def _reads_input(self):
        words = self.argv[: len(self.argv) // 2 - 1]
        if any(word.endswith(ASKS_FOR_INPUT) for word in words):
            return True
        return self.argv[0] in READS_INPUT and GIVES_SCRIPT.isdisjoint(words)

    def _may_feed_a_loop(self, info):
        """In `list | while read name; do kubectl ...; done` an ancestor shares the input and has begun to read."""
        pid = self.pid
        while (pid := int(status_fields(f"/proc/{pid}")[1])) > 1:
            if not os.path.samestat(info, os.stat(f"/proc/{pid}/fd/0")):
                return False
            if not read_file(f"/proc/{pid}/io", 16).startswith(b"rchar: 0\n"):
                return True
        return False
