"""Watches one call to its end: gathers its output, and holds it to the limits."""

import os
from time import monotonic

import processes
import wire
from events import Cut, Events
from relay import Relay

TICK_MS = 20


class Call:
    def __init__(self, sandbox, call_input, outputs, pid=None, warm=None):
        self.sandbox, self.limits, self.pid = sandbox, sandbox.limits, pid
        self.output = {fd: bytearray() for fd in outputs}
        self.open_outputs = set(outputs)
        self.status = self.progress = self.doubted = None
        self.reaped_ms = self.idle_ticks = self.busy_ticks = 0
        self.events = Events()
        self.relay = Relay(sandbox, self.events, call_input)
        self.events.on(0, self.hear_host)
        self.events.on(sandbox.child_ended, self.reap)
        for fd in outputs:
            self.events.on(fd, self.read_output)
        if warm:
            self.events.on(warm.channel.fileno(), self.hear_warm)

    def run(self):
        """Returns the limit that cut the call short, if any."""
        self.started = last_tick = monotonic()
        try:
            while not self.is_over():
                # Look sooner while only waiting for the rest to fall idle, and less often the longer that takes.
                is_waiting = self.relay.is_holding() or self.status is not None
                self.busy_ticks *= is_waiting
                tick_ms = min(1 + self.busy_ticks, TICK_MS) if is_waiting else TICK_MS
                self.events.wait(tick_ms)
                self.relay.flush()
                if (monotonic() - last_tick) * 1000 >= tick_ms:
                    last_tick = monotonic()
                    self.tick()
            self.take_census()
        except Cut as cut:
            return cut.args[0]
        finally:
            self.relay.close()
            for fd in self.output:
                os.close(fd)

    def is_over(self):
        """What the call left in the background may go on for as long as it has work to do."""
        if self.status is None:
            return False
        if self.idle_ticks >= 2 and not self.relay.inputs:
            return True
        return not self.open_outputs and not self.relay.connections and not processes.others(self.sandbox.warm_pids())

    def take_census(self):
        census = processes.Census(self.sandbox.warm_pids())
        if census.tasks > self.limits[b"processes"]:
            raise Cut(b"processes")
        if census.exceeds(self.limits[b"memoryBytes"]):
            raise Cut(b"memory")
        if self.sandbox.disk_is_full():
            raise Cut(b"disk")
        return census

    def tick(self):
        """Time is CPU time and idleness, neither of which a loaded machine stretches."""
        census = self.take_census()
        wall_ms = (monotonic() - self.started) * 1000
        if census.cpu_ms + self.reaped_ms > self.limits[b"cpuMs"] or wall_ms > self.limits[b"wallMs"]:
            raise Cut(b"time")
        progress = census.pids, census.cpu_ms, self.relay.moves, sum(map(len, self.output.values()))
        self.busy_ticks = self.busy_ticks + 1 if census.busy else 0
        if census.busy or progress != self.progress:
            self.progress, self.idle_ticks = progress, 0
        elif self.idle_ticks and self.relay.is_holding() and (self.status is None or self.relay.inputs):
            self.idle_ticks = 0
            self.relay.release_one()
        elif self.idle_ticks * TICK_MS > self.limits[b"idleMs"]:
            raise Cut(b"time")
        elif not self.doubted:
            # Idleness counts only once the host has caught up with all that it was sent.
            self.doubted = progress
            wire.send(b"idle")

    def hear_host(self, _):
        kind, name, data = wire.receive()
        if kind == b"cut":
            raise Cut(data)
        if kind != b"idle":
            self.relay.answer(name, data, kind == b"last")
        elif self.doubted:
            self.idle_ticks += self.doubted == self.progress and self.doubted[2] == self.relay.moves
            self.doubted = None

    def reap(self, fd):
        os.read(fd, 4096)
        for pid, status, cpu_ms in processes.reap():
            self.reaped_ms += cpu_ms
            if pid == self.pid:
                self.status, self.idle_ticks = status, 0

    def hear_warm(self, fd):
        status = os.read(fd, 5)
        if not status.isdigit():
            # It could not fork, or was killed. Only a census tells whether a limit was the cause.
            self.take_census()
            raise Cut(b"lost")
        self.events.off(fd)
        self.status, self.idle_ticks = int(status), 0

    def read_output(self, fd):
        data = os.read(fd, 1 << 16)
        self.idle_ticks = 0
        self.output[fd] += data
        if not data:
            self.events.off(fd)
            self.open_outputs.remove(fd)
        elif len(self.output[fd]) > self.limits[b"outputBytes"]:
            del self.output[fd][self.limits[b"outputBytes"] :]
            raise Cut(b"output")
