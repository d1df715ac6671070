"""Watches one call to its end: gathers its output, relays its effects and holds it to the limits."""

import os
import select
from time import monotonic

import network
import processes
import wire
from stand_in import StandIn

TICK = 0.02


class Cut(Exception):
    """The call has reached the limit that this names."""


class Call:
    def __init__(self, sandbox, call_input, outputs, pid=None, warm=None):
        self.sandbox, self.limits, self.call_input, self.pid = sandbox, sandbox.limits, call_input, pid
        self.output = {fd: bytearray() for fd in outputs}
        self.open_outputs = set(outputs)
        self.status = None
        self.connections, self.unsent, self.closing, self.inputs = {}, {}, set(), {}
        self.reaped_ms = self.cpu_ms = self.idle_ticks = self.relayed = 0
        self.awaiting_host = False
        self.poller, self.handlers = select.poll(), {}
        self.on(0, self.hear_host)
        self.on(sandbox.ports.fileno(), self.accept)
        self.on(sandbox.child_ended, self.reap)
        for fd in outputs:
            self.on(fd, self.read_output)
        if warm:
            self.on(warm.channel.fileno(), self.hear_warm)

    def on(self, fd, handler):
        self.handlers[fd] = handler
        self.poller.register(fd, select.POLLIN)

    def off(self, fd):
        if self.handlers.pop(fd, None):
            self.poller.unregister(fd)

    def run(self):
        """Returns the limit that cut the call short, if any."""
        self.started = last_tick = monotonic()
        try:
            while self.status is None or self.open_outputs:
                for fd, _ in self.poller.poll(TICK * 1000):
                    if fd in self.handlers:
                        self.handlers[fd](fd)
                self.flush()
                if monotonic() - last_tick >= TICK:
                    last_tick = monotonic()
                    if self.tick():
                        break
            self.take_census()
        except Cut as cut:
            return cut.args[0]
        finally:
            for fd in (*self.output, *self.inputs):
                os.close(fd)
            for connection in self.connections.values():
                connection.close()

    def take_census(self):
        census = processes.Census(self.sandbox.warm_pids())
        if census.tasks > self.limits[b"processes"]:
            raise Cut(b"processes")
        if census.memory > self.limits[b"memoryBytes"]:
            raise Cut(b"memory")
        if self.sandbox.disk_is_full():
            raise Cut(b"disk")
        return census

    def tick(self):
        """Time is CPU time and idleness, which a loaded machine does not stretch. Returns whether the call is over."""
        census = self.take_census()
        cpu_ms = census.cpu_ms + self.reaped_ms
        if cpu_ms > self.limits[b"cpuMs"] or (monotonic() - self.started) * 1000 > self.limits[b"wallMs"]:
            raise Cut(b"time")
        if census.busy or cpu_ms != self.cpu_ms:
            self.cpu_ms, self.idle_ticks = cpu_ms, 0
        elif not self.awaiting_host:
            # Idleness counts only once the host has caught up with all that it was sent.
            self.awaiting_host = True
            wire.send(b"idle", b"")
        if self.idle_ticks >= 2:
            if self.inputs:
                self.finish_input(next(iter(self.inputs)))
            elif self.status is not None:
                return True
        if self.idle_ticks * TICK * 1000 > self.limits[b"idleMs"]:
            raise Cut(b"time")

    def reap(self, fd):
        os.read(fd, 4096)
        for pid, status, cpu_ms in processes.reap():
            self.reaped_ms += cpu_ms
            if pid == self.pid:
                self.status = status

    def hear_warm(self, fd):
        status = os.read(fd, 16)
        if not status.isdigit():
            raise Cut(b"processes")
        self.off(fd)
        self.status = int(status)

    def read_output(self, fd):
        data = os.read(fd, 1 << 16)
        self.idle_ticks = 0
        self.output[fd] += data
        if not data:
            self.off(fd)
            self.open_outputs.remove(fd)
        elif len(self.output[fd]) > self.limits[b"outputBytes"]:
            del self.output[fd][self.limits[b"outputBytes"] :]
            raise Cut(b"output")

    def count_relayed(self, data):
        self.idle_ticks = 0
        self.relayed += len(data)
        if self.relayed > self.limits[b"effectBytes"]:
            raise Cut(b"output")

    def hear_host(self, _):
        kind, name, data = wire.receive()
        if kind == b"cut":
            raise Cut(data)
        if kind == b"idle":
            self.awaiting_host = False
            self.idle_ticks += 1
        elif name in self.connections:
            self.idle_ticks = 0
            self.unsent[name] = self.unsent.get(name, b"") + data
            if kind == b"last":
                self.closing.add(name)

    def flush(self):
        for name, data in list(self.unsent.items()):
            try:
                self.unsent[name] = data[self.connections[name].send(data) :]
            except BlockingIOError:
                continue
            except OSError:
                self.unsent[name] = b""
            if not self.unsent[name]:
                del self.unsent[name]
                if name in self.closing:
                    self.hang_up(name)

    def hang_up(self, name):
        connection = self.connections.pop(name)
        self.unsent.pop(name, None)
        self.off(connection.fileno())
        connection.close()

    def accept(self, _):
        for fd, _ in self.sandbox.ports.poll(0):
            server = self.sandbox.servers[fd]
            try:
                if server is self.sandbox.resolver:
                    network.answer_query(server)
                    continue
                connection = network.accept(server)
            except OSError:
                continue
            if len(self.connections) >= self.limits[b"connections"]:
                connection.close()
                raise Cut(b"effects")
            name = self.sandbox.name_connection()
            self.connections[name] = connection
            stand_in = StandIn() if server is self.sandbox.stand_in_server else None
            self.on(connection.fileno(), lambda fd, name=name, stand_in=stand_in: self.relay(fd, name, stand_in))

    def relay(self, fd, name, stand_in):
        try:
            data = os.read(fd, 1 << 16)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self.count_relayed(data)
        if not data:
            self.hang_up(name)
        elif not stand_in:
            wire.send(b"bytes", name, data)
        elif stand_in.take(data):
            self.off(fd)
            source = stand_in.open_input(self.call_input)
            if source is None:
                wire.send(b"command", name, b"", *stand_in.argv)
            else:
                self.inputs[source] = name, stand_in
                self.on(source, self.read_input)

    def read_input(self, fd):
        try:
            data = os.read(fd, 1 << 16)
        except OSError:
            data = b""
        self.count_relayed(data)
        self.inputs[fd][1].stdin += data
        if not data:
            self.finish_input(fd)

    def finish_input(self, fd):
        """Also reached when everything is idle, for a parent may leave the input open and wait for the answer."""
        name, stand_in = self.inputs.pop(fd)
        self.off(fd)
        os.close(fd)
        self.idle_ticks = 0
        wire.send(b"command", name, stand_in.stdin, *stand_in.argv)
