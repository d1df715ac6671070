"""Every name resolves, and every connection is relayed to the recorder on the host as plain bytes."""

import _socket

# Routable, since skills that guard against private addresses would refuse those, yet retired (RFC 7526).
RESOLVED_ADDRESS = bytes([192, 88, 99, 1])


def listen(port):
    try:
        server = _socket.socket(_socket.AF_INET6, _socket.SOCK_STREAM)
        server.setsockopt(_socket.IPPROTO_IPV6, _socket.IPV6_V6ONLY, 0)
    except OSError:
        server = _socket.socket(_socket.AF_INET, _socket.SOCK_STREAM)
    server.bind(("", port))
    server.listen(256)
    server.setblocking(False)
    return server


def accept(server):
    connection = _socket.socket(fileno=server._accept()[0])
    connection.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
    connection.setblocking(False)
    return connection


def open_resolver():
    resolver = _socket.socket(_socket.AF_INET, _socket.SOCK_DGRAM)
    resolver.bind(("127.0.0.1", 53))
    resolver.setblocking(False)
    return resolver


def answer_query(resolver):
    """RFC 1035: one address for a question of type A, and no record for any other."""
    query, client = resolver.recvfrom(1024)
    question = query[12 : query.find(b"\0", 12) + 5]
    wanted = question[-4:-2] == b"\0\1"
    record = b"\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4" + RESOLVED_ADDRESS if wanted else b""
    resolver.sendto(query[:2] + b"\x85\x80\0\1\0" + bytes([wanted]) + bytes(4) + question + record, client)
