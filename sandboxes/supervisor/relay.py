"""One call's connections: those of the shims, and those that are passed on to the recorder."""

import os
from itertools import count

import wire
from events import Cut
from shim_request import ShimRequest

_names = count()
# What the host told bin/ask. It follows from the question alone, and a skill asks the same in run after run.
_known_answers = {}
MOST_KNOWN_ANSWERS, LONGEST_KNOWN_EXCHANGE = 2000, 4096


class Relay:
    def __init__(self, sandbox, events, call_input):
        self.sandbox, self.limits, self.events, self.call_input = sandbox, sandbox.limits, events, call_input
        self.connections, self.unsent, self.closing = {}, {}, set()
        self.inputs, self.sleepers, self.questions = {}, {}, {}
        self.dialled = self.sleeps = self.received = self.moves = 0
        events.on(sandbox.ports.fileno(), self.accept)

    def close(self):
        for fd in self.inputs:
            os.close(fd)
        for connection in self.connections.values():
            connection.close()

    def accept(self, _):
        for connection, is_shim in self.sandbox.ports.accept():
            name = b"%d" % next(_names)
            self.connections[name] = connection
            self.dialled += not is_shim
            if max(self.dialled, len(self.connections)) > self.limits[b"connections"]:
                raise Cut(b"effects")
            request = ShimRequest() if is_shim else None
            self.events.on(connection.fileno(), lambda fd, name=name, request=request: self.hear(fd, name, request))

    def read(self, fd):
        try:
            data = os.read(fd, 1 << 16)
        except OSError:
            data = b""
        self.moves += 1
        self.received += len(data)
        if self.received > self.limits[b"effectBytes"]:
            raise Cut(b"output")
        return data

    def hear(self, fd, name, request):
        data = self.read(fd)
        if not data:
            self.hang_up(name)
        elif not request:
            wire.send(b"bytes", name, self.sandbox.clock(), data)
        elif request.take(data):
            self.serve(name, request)

    def serve(self, name, request):
        if request.kind == b"sleep":
            self.sleepers[name] = len(request.argv[0]), request.argv[0], request.pid
        elif request.kind == b"ask":
            self.ask(name, request.argv)
        elif request.kind == b"restamp":
            self.sandbox.restamp()
            self.hang_up(name)
        elif (source := request.open_input(self.call_input)) is None:
            wire.send(b"command", name, self.sandbox.clock(), b"", *request.argv)
        else:
            self.inputs[source] = name, request
            self.events.on(source, self.read_input)

    def ask(self, name, words):
        question = b"\0".join(words)
        if question in _known_answers:
            return self.answer(name, _known_answers[question], True)
        self.questions[name] = question
        wire.send(b"ask", name, b"", *words)

    def read_input(self, fd):
        data = self.read(fd)
        self.inputs[fd][1].stdin += data
        if not data:
            self.finish_input(fd)

    def finish_input(self, fd):
        name, request = self.inputs.pop(fd)
        self.events.off(fd)
        os.close(fd)
        wire.send(b"command", name, self.sandbox.clock(), request.stdin, *request.argv)

    def is_holding(self):
        return bool(self.inputs or self.sleepers)

    def release_one(self):
        """For when everything is idle. A parent may leave a command's input open while it waits for the answer."""
        self.moves += 1
        if self.inputs:
            return self.finish_input(next(iter(self.inputs)))
        self.sleeps += 1
        if self.sleeps > self.limits[b"sleeps"]:
            raise Cut(b"time")
        self.hang_up(min(self.sleepers, key=self.sleepers.get))

    def answer(self, name, data, is_last):
        question = self.questions.pop(name, None)
        if question and len(_known_answers) < MOST_KNOWN_ANSWERS and len(question + data) <= LONGEST_KNOWN_EXCHANGE:
            _known_answers[question] = data
        if name in self.connections:
            self.moves += 1
            self.unsent[name] = self.unsent.get(name, b"") + data
            if is_last:
                self.closing.add(name)

    def flush(self):
        for name, data in list(self.unsent.items()):
            try:
                self.unsent[name] = data[self.connections[name].send(data) :]
            except BlockingIOError:
                continue
            except OSError:
                self.unsent[name] = b""
            self.moves += 1
            if not self.unsent[name]:
                del self.unsent[name]
                if name in self.closing:
                    self.hang_up(name)

    def hang_up(self, name):
        connection = self.connections.pop(name)
        self.unsent.pop(name, None)
        self.sleepers.pop(name, None)
        self.events.off(connection.fileno())
        connection.close()
