"""Counts and ends the skill's processes. The supervisor is PID 1, so all orphans come to it."""

import os
from _signal import SIGCONT, SIGKILL, SIGSTOP

from tree import read_file

PAGE = os.sysconf("SC_PAGE_SIZE")
TICK_MS = 1000 // os.sysconf("SC_CLK_TCK")


def others(spared):
    return [pid for pid in map(int, filter(str.isdigit, os.listdir("/proc"))) if pid != 1 and pid not in spared]


def status_fields(path):
    """The fields of proc_pid_stat(5), from the third on."""
    return read_file(path + "/stat").rpartition(b") ")[2].split()


class Census:
    def __init__(self, spared):
        self.tasks = self.memory = self.cpu_ms = 0
        self.busy = False
        for pid in others(spared):
            try:
                fields = status_fields(f"/proc/{pid}")
                threads = int(fields[17])
                self.tasks += threads
                self.cpu_ms += sum(map(int, fields[11:15])) * TICK_MS
                self.memory += int(fields[21]) * PAGE
                self.busy = self.busy or fields[0] in b"RD" or threads > 1 and _has_busy_thread(pid)
            except (OSError, IndexError):
                self.busy = True


def _has_busy_thread(pid):
    return any(status_fields(f"/proc/{pid}/task/{task}")[0] in b"RD" for task in os.listdir(f"/proc/{pid}/task"))


def reap():
    """Yields the PID, exit status and CPU time of each child that has ended."""
    while True:
        try:
            pid, status, usage = os.wait4(-1, os.WNOHANG)
        except ChildProcessError:
            return
        if not pid:
            return
        yield pid, status, int((usage.ru_utime + usage.ru_stime) * 1000)


def end_all(spared):
    """Stops everything at once first, so that nothing can fork faster than it is killed."""
    while others(spared):
        _signal(-1, SIGSTOP)
        for pid in others(spared):
            _signal(pid, SIGKILL)
        _signal(-1, SIGCONT)
        list(reap())
        os.sched_yield()


def _signal(pid, number):
    try:
        os.kill(pid, number)
    except ProcessLookupError:
        pass
