"""Calls a handler for each descriptor that has something to read."""

import select


class Events:
    def __init__(self):
        self.poller, self.handlers = select.poll(), {}

    def on(self, fd, handler):
        self.handlers[fd] = handler
        self.poller.register(fd, select.POLLIN)

    def off(self, fd):
        if self.handlers.pop(fd, None):
            self.poller.unregister(fd)

    def wait(self, milliseconds):
        # A handler may close a descriptor that is ready too, and another may then reuse its number.
        ready = self.poller.poll(milliseconds)
        for fd, handler in [(fd, self.handlers[fd]) for fd, _ in ready]:
            if self.handlers.get(fd) is handler:
                handler(fd)


class Cut(Exception):
    """The call has reached the limit that this names."""
