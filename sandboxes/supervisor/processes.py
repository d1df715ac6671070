"""Counts and ends the skill's processes. The supervisor is PID 1, so all orphans come to it."""

import os
from _signal import SIGCHLD, SIGCONT, SIGKILL, SIGSTOP, set_wakeup_fd, signal

from tree import read_file

PAGE = os.sysconf("SC_PAGE_SIZE")
CPU_TICK_MS = 1000 // os.sysconf("SC_CLK_TCK")


def others(spared):
    return [pid for pid in map(int, filter(str.isdigit, os.listdir("/proc"))) if pid != 1 and pid not in spared]


def status_fields(path):
    """The fields of proc_pid_stat(5), from the third on."""
    return read_file(path + "/stat", 1024).rpartition(b") ")[2].split()


class Census:
    def __init__(self, spared):
        self.tasks = self.memory = self.cpu_ms = 0
        # A warm Python that has yet to fork, or to pass on a status, is at work for the call.
        self.busy = any(_is_running(pid) for pid in spared)
        self.pids = others(spared)
        for pid in self.pids:
            try:
                fields = status_fields(f"/proc/{pid}")
                threads = int(fields[17])
                self.tasks += threads
                self.cpu_ms += sum(map(int, fields[11:15])) * CPU_TICK_MS
                self.memory += int(fields[21]) * PAGE
                self.busy = self.busy or fields[0] in b"RD" or (threads > 1 and _has_busy_thread(pid))
            except (OSError, IndexError):
                self.busy = True

    def exceeds(self, most_memory):
        """Forks share most of their pages, which are slow to count once, so that is done only past the limit."""
        return self.memory > most_memory and sum(map(_own_share, self.pids)) > most_memory


def _own_share(pid):
    try:
        return int(read_file(f"/proc/{pid}/smaps_rollup", 1024).partition(b"Pss:")[2].split()[0]) * 1024
    except PermissionError:
        return float("inf")
    except (OSError, IndexError):
        return 0


def _is_running(pid):
    try:
        return status_fields(f"/proc/{pid}")[0] in b"RD"
    except (OSError, IndexError):
        return False


def _has_busy_thread(pid):
    return any(status_fields(f"/proc/{pid}/task/{task}")[0] in b"RD" for task in os.listdir(f"/proc/{pid}/task"))


def watch_children():
    """A descriptor that becomes readable when a child ends."""
    reader, writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal(SIGCHLD, lambda *_: None)
    set_wakeup_fd(writer, warn_on_full_buffer=False)
    return reader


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
