"""Lays out files, finds what a call did to them, and puts them back. Links are never followed."""

import os
from stat import S_IFMT, S_IMODE, S_ISDIR, S_ISLNK, S_ISREG

import kernel
from wire import unpack, write_all

FOLDER, FILE, PROGRAM, LINK = b"d", b"f", b"x", b"l"
LONGEST_PATH = 2048


class Overflow(Exception):
    """More was written than can be reported."""


def unpack_nodes(data):
    fields = unpack(data)
    return list(zip(fields[::3], fields[1::3], fields[2::3], strict=True))


def lay_out(nodes, time=0, passed_over=(FileExistsError, NotADirectoryError)):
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
            if kind != LINK and not isinstance(error, passed_over):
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


def read_file(path, size):
    file = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        return os.read(file, size)
    finally:
        os.close(file)


def _has_real_time(info):
    """Only the kernel sets the time of the last change of status, and always to the real time."""
    return abs(info.st_mtime - info.st_ctime) < 600


def _report(path, old, node):
    mode, _, contents = node
    is_same_kind = old and S_IFMT(old[0]) == S_IFMT(mode)
    if S_ISDIR(mode):
        return () if is_same_kind or contents else (path, FOLDER, b"")
    if is_same_kind and old[2] == contents:
        return ()
    return path, LINK if S_ISLNK(mode) else FILE, contents


def _report_mode(path, old, node):
    mode = node[0]
    usual = 0o755 if S_ISDIR(mode) else 0o644
    expected = S_IMODE(old[0]) if old and S_IFMT(old[0]) == S_IFMT(mode) else usual
    if S_ISLNK(mode) or S_IMODE(mode) == expected:
        return ()
    return path, FOLDER if S_ISDIR(mode) else FILE, b"%d" % S_IMODE(mode)


class Tree:
    """One writable file system. `known` maps each path to its mode, stamp and contents when last seen."""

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
        """What was written, removed and given a mode since the last scan. No process of the skill may be alive."""
        if self._untouched():
            return [], [], []
        before, self.known, written, modes, size = self.known, {}, [], [], 0
        pending = [self.root]
        while pending:
            path = pending.pop()
            info = os.lstat(path)
            size += info.st_size
            if size > self.budget or len(path) > LONGEST_PATH:
                raise Overflow("a path is too long, or the files too large")
            node = old = before.get(path)
            if not old or old[0] != info.st_mode or old[1] != (info.st_ino, info.st_mtime_ns, info.st_ctime_ns):
                node = self._read(path, info, time)
                written += _report(path, old, node)
                modes += _report_mode(path, old, node)
            self.known[path] = node
            if S_ISDIR(node[0]):
                pending += node[2]
        return written, [path for path in before if path not in self.known], modes

    def _read(self, path, info, time):
        mode = info.st_mode
        if S_ISDIR(mode):
            contents = self._children(path)
        else:
            contents = read_file(path, info.st_size) if S_ISREG(mode) else os.readlink(path) if S_ISLNK(mode) else b""
        # With the real time gone from it, even a change within the same tick of the kernel's clock will show.
        if _has_real_time(info):
            os.utime(path, (time, time), follow_symlinks=False)
            info = os.lstat(path)
        return mode, (info.st_ino, info.st_mtime_ns, info.st_ctime_ns), contents

    def _children(self, folder):
        return [entry.path for entry in os.scandir(folder) if entry.path not in self.mounts]

    def restamp(self, time):
        """Gives the world's time to what has been written so far, while the call goes on."""
        pending = [] if self._untouched() else [self.root]
        while pending:
            path = pending.pop()
            try:
                info = os.lstat(path)
                if _has_real_time(info):
                    os.utime(path, (time, time), follow_symlinks=False)
                if S_ISDIR(info.st_mode) and info.st_dev == os.lstat(self.root).st_dev:
                    pending += self._children(path)
            except OSError:
                pass

    def restore(self):
        """Folders list their files in the order of creation, so after any damage the whole tree is made again."""
        if self.known is self.pristine:
            return
        intact = all(
            (now := self.known.get(path)) is node or (now and S_ISDIR(node[0]) and now[0] == node[0])
            for path, node in self.pristine.items()
        )
        for path in sorted(self.known, reverse=True):
            if path != self.root and not (intact and path in self.pristine):
                (os.rmdir if S_ISDIR(self.known[path][0]) else os.unlink)(path)
        if not intact:
            return self._build()
        # Jobs start at different times, and none may find that of another on a folder.
        for path, node in self.pristine.items():
            if self.known[path] is not node:
                os.utime(path, (self.time, self.time))
        self.known = self.pristine
