"""Messages to and from the host. A message is a list of byte strings; src/sandbox/wire.ts is the other end."""

import os


def pack(fields):
    return b"".join(len(field).to_bytes(4, "big") + field for field in fields)


def unpack(data):
    fields, at = [], 0
    while at < len(data):
        end = at + 4 + int.from_bytes(data[at : at + 4], "big")
        fields.append(data[at + 4 : end])
        at = end
    return fields


def unpack_pairs(data):
    fields = unpack(data)
    return dict(zip(fields[::2], fields[1::2], strict=True))


def write_all(fd, data):
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(fd, rest) :]


def send(*fields, fd=1):
    write_all(fd, pack([pack(fields)]))


def receive():
    """The kernel ends every process of a PID namespace along with the first, so to close is to exit."""
    fields = unpack(_read(int.from_bytes(_read(4), "big")))
    return os._exit(0) if fields == [b"close"] else fields


def _read(size):
    chunks = []
    while size:
        chunk = os.read(0, min(size, 1 << 20))
        if not chunk:
            # The host has gone.
            os._exit(1)
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
