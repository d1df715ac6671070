"""Lays out files, finds what a call did to them, and puts them back. Only used while no process of the skill lives."""

import os
from stat import S_ISDIR, S_ISLNK, S_ISREG

import kernel
from wire import unpack, write_all

FOLDER, FILE, PROGRAM, LINK, SPECIAL = b"d", b"f", b"x", b"l", b"s"
LONGEST_PATH = 2048


class Overflow(Exception):
    """More was written than can be reported."""


def unpack_nodes(data):
    fields = unpack(data)
    return list(zip(fields[::3], fields[1::3], fields[2::3]))


def lay_out(nodes, time=0):
    """What is already there stays, so the earlier of two nodes wins."""
    for path, kind, data in nodes:
        try:
            try:
                _create(path, kind, data, time)
            except FileNotFoundError:
                os.makedirs(os.path.dirname(path))
                _create(path, kind, data, time)
        except OSError as error:
            # Links are only places at which the skill may look for itself, and some such places cannot be made.
            if kind != LINK and not isinstance(error, (FileExistsError, NotADirectoryError)):
                raise


def _create(path, kind, data, time):
    if kind == FOLDER:
        os.mkdir(path)
    elif kind == LINK:
        os.symlink(data, path)
    else:
        file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o755 if kind == PROGRAM else 0o644)
        try:
            write_all(file, data)
            os.utime(file, (time, time))
        finally:
            os.close(file)


def read_file(path):
    file = os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
    try:
        return os.read(file, os.fstat(file).st_size or 4096)
    finally:
        os.close(file)


class Tree:
    """One writable file system. `known` maps each path to its mode, stamp and bytes when last seen."""

    def __init__(self, root, nodes, time, budget, mounts=()):
        self.root, self.nodes, self.time, self.mounts = root, nodes, time, mounts
        self.budget = budget + sum(len(data) for _, _, data in nodes)
        self.watcher = None
        self._build()

    def _build(self):
        lay_out(self.nodes, self.time)
        os.chmod(self.root, 0o755)
        self.known = {}
        self.scan(self.time)
        self.pristine = self.known

    def watch(self):
        """Spares scanning a large tree that is seldom written. With no inotify to spare, it is scanned every time."""
        try:
            self.watcher = kernel.watch_folders(path for path, node in self.known.items() if S_ISDIR(node[0]))
        except OSError:
            pass

    def _untouched(self):
        if self.watcher is not None:
            try:
                os.read(self.watcher, 4096)
            except BlockingIOError:
                return True
            os.close(self.watcher)
            self.watcher = None
        return False

    def scan(self, time):
        """Returns what was written and removed since the last scan, and gives all that was touched the world's time."""
        if self._untouched():
            return [], []
        before, self.known, written, size = self.known, {}, [], 0
        pending = [self.root]
        while pending:
            path = pending.pop()
            info = os.lstat(path)
            size += info.st_size
            if size > self.budget or len(path) > LONGEST_PATH:
                raise Overflow
            mode, old = info.st_mode, before.get(path)
            if S_ISDIR(mode):
                children = [entry.path for entry in os.scandir(path) if entry.path not in self.mounts]
                pending += children
            if old and old[0] == mode and old[1] == (info.st_ino, info.st_mtime_ns, info.st_ctime_ns):
                self.known[path] = old
                continue
            data = read_file(path) if S_ISREG(mode) else os.readlink(path) if S_ISLNK(mode) else b""
            os.utime(path, (time, time), follow_symlinks=False)
            self.known[path] = mode, (info.st_ino, time * 10**9, os.lstat(path).st_ctime_ns), data
            if old and old[0] >> 12 == mode >> 12 and old[2] == data or S_ISDIR(mode) and children:
                continue
            kind = FILE if S_ISREG(mode) else FOLDER if S_ISDIR(mode) else LINK if S_ISLNK(mode) else SPECIAL
            written += path, kind, data
        return written, [path for path in before if path not in self.known]

    def restore(self):
        """Folders list their files in the order of creation, so after any damage the whole tree is made again."""
        if self.known is self.pristine:
            return
        intact = all(
            (now := self.known.get(path)) is node or now and S_ISDIR(node[0]) and now[0] == node[0]
            for path, node in self.pristine.items()
        )
        for path in sorted(self.known, reverse=True):
            if path != self.root and not (intact and path in self.pristine):
                (os.rmdir if S_ISDIR(self.known[path][0]) else os.unlink)(path)
        if intact:
            self.known = {path: self.known[path] for path in self.pristine}
        else:
            self._build()
