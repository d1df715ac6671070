"""PID 1 of bubblewrap. It lays out the system once, and starts a sandbox of its own for each skill.

The host speaks to each sandbox on a lane. This process reads from no lane, so no fork of it holds another skill's text.
"""

import _socket
import os

import kernel
import preparation
import processes
import wire
from enclosure import enclose
from events import Events
from supervisor import supervise
from templates import Templates
from tree import unpack_nodes


class Nursery:
    def __init__(self, lanes, opening):
        """The fields are those of `opening` in src/sandbox/foundation.ts."""
        limits, tools, system, blanks, time, carried, seccomp = opening
        self.limits = {name: int(value) for name, value in wire.unpack_pairs(limits).items()}
        self.carried, self.seccomp = wire.unpack_pairs(carried), seccomp
        preparation.show_system(wire.unpack_pairs(tools), unpack_nodes(system), wire.unpack(blanks), int(time))
        self.templates = Templates(self.limits, seccomp)
        self.events, self.lane_of = Events(), {}
        # The host sends nothing more here, and closes it to end everything.
        self.events.on(0, lambda _: os._exit(0))
        self.events.on(processes.watch_children(), self.reap)
        self.events.on(self.templates.requests.fileno(), self.templates.pass_on)
        for lane in lanes:
            os.set_inheritable(lane, False)
            self.events.on(lane, self.start)

    def start(self, lane):
        self.events.off(lane)
        try:
            pid = os.fork()
        except OSError:
            return _retire(lane)
        if not pid:
            enclose(lane, self.templates.door, self.carried, lambda: supervise(self.limits, self.seccomp))
        self.lane_of[pid] = lane

    def reap(self, fd):
        os.read(fd, 4096)
        for pid, status, _ in processes.reap():
            lane = self.lane_of.pop(pid, None)
            if lane and status == 0 and _says_closed(lane):
                self.events.on(lane, self.start)
            elif lane:
                _retire(lane)


def _says_closed(lane):
    """The host may have hung up meanwhile."""
    try:
        wire.send(b"closed", fd=lane)
    except OSError:
        return False
    return True


def _retire(lane):
    """Half a message may be left in it."""
    spoilt = _socket.socket(fileno=lane)
    spoilt.shutdown(_socket.SHUT_RDWR)
    spoilt.close()


def main(lanes):
    os.umask(0o022)
    kernel.fix_addresses()
    nursery = Nursery(lanes, wire.receive())
    wire.send(b"ready")
    while True:
        nursery.events.wait(None)
