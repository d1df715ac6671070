"""In the sandbox every name resolves and every address is local, so that the supervisor hears every connection."""

import _socket
import select

import kernel

SHIM_PORT = 1
# Routable, since skills that guard against private addresses would refuse those, yet retired (RFC 7526).
RESOLVED_ADDRESS = bytes([192, 88, 99, 1])


class Ports:
    def __init__(self, numbers):
        kernel.claim_every_address()
        self.resolver = _socket.socket(_socket.AF_INET, _socket.SOCK_DGRAM)
        self.resolver.bind(("127.0.0.1", 53))
        self.shims = _listen(SHIM_PORT)
        self.servers = {server.fileno(): server for server in (self.resolver, self.shims, *map(_listen, numbers))}
        self.poller = select.epoll()
        self.fileno = self.poller.fileno
        for fd, server in self.servers.items():
            server.setblocking(False)
            self.poller.register(fd, select.EPOLLIN)

    def accept(self):
        """Answers the resolver's queries, and yields each new connection with whether it comes from a shim."""
        for fd, _ in self.poller.poll(0):
            server = self.servers[fd]
            try:
                if server is self.resolver:
                    self._answer_query()
                    continue
                connection = _socket.socket(fileno=server._accept()[0])
                connection.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
                connection.setblocking(False)
            except OSError:
                continue
            yield connection, server is self.shims

    def drain(self):
        while self.poller.poll(0):
            for connection, _ in self.accept():
                connection.close()

    def _answer_query(self):
        """RFC 1035: one address for a question of type A, and no record for any other."""
        query, client = self.resolver.recvfrom(1024)
        question = query[12 : query.find(b"\0", 12) + 5]
        wanted = question[-4:-2] == b"\0\1"
        record = b"\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4" + RESOLVED_ADDRESS if wanted else b""
        self.resolver.sendto(query[:2] + b"\x85\x80\0\1\0" + bytes([wanted]) + bytes(4) + question + record, client)


def _listen(port):
    try:
        server = _socket.socket(_socket.AF_INET6, _socket.SOCK_STREAM)
        server.setsockopt(_socket.IPPROTO_IPV6, _socket.IPV6_V6ONLY, 0)
    except OSError:
        server = _socket.socket(_socket.AF_INET, _socket.SOCK_STREAM)
    server.bind((b"", port))
    server.listen(256)
    return server
