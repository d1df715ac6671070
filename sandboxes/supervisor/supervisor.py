"""PID 1 of a skill's sandbox. It launches calls and records what they do; the host decides everything else."""

import _socket
import fcntl
import os

import preparation
import processes
import wire
from call import Call
from launch import WarmPython, spawn
from network import Ports
from tree import Overflow, lay_out, read_file, unpack_nodes

PIDS_PER_CALL = 500
# Tells bin/ask that no one would answer. A library may run a tool while it is imported, as GitPython does.
IMPORTING = b"/run/skilltwin/importing"


class Sandbox:
    def __init__(self, limits, seccomp, opening):
        """The fields are those of `opening` in src/sandbox/blueprint.ts."""
        commands, root, skill_folder, skill, time, ports, preload, modules = opening
        self.limits, self.python_modules = limits, (wire.unpack(preload), wire.unpack(modules))
        self.warm, self.may_warm, self.time = {}, True, int(time)
        preparation.add_commands(unpack_nodes(commands))
        root, skill = unpack_nodes(root), unpack_nodes(skill)
        self.trees = preparation.make_trees(root, skill_folder, skill, self.limits, self.time)
        self.ports = Ports(map(int, wire.unpack(ports)))
        self.child_ended = processes.watch_children()
        # Opened while /proc/sys can still be written.
        self.last_pid = os.open("/proc/sys/kernel/ns_last_pid", os.O_WRONLY)
        preparation.lock_down(self.limits, seccomp)

    def warm_pids(self):
        return [warm.pid for warm in self.warm.values()]

    def disk_is_full(self):
        return any(not (usage := os.statvfs(tree.root)).f_bavail or not usage.f_favail for tree in self.trees)

    def clock(self):
        """A skill can write anything there, so the host is sent the text."""
        try:
            return read_file(b"/run/skilltwin/clock", 32)
        except OSError:
            return b""

    def now(self):
        try:
            return min(int(self.clock().partition(b".")[0]), 1 << 33)
        except ValueError:
            return self.time

    def restamp(self):
        for tree in self.trees:
            tree.restamp(self.now())

    def start_job(self, hostname, time, first_pid, env, template, folder, nodes):
        self.hostname, self.time, self.next_pid = hostname, int(time), int(first_pid)
        self.env, self.template, self.folder = wire.unpack_pairs(env), template, folder
        _socket.sethostname(hostname)
        for tree in self.trees:
            tree.restore()
        lay_out(unpack_nodes(nodes), self.time, passed_over=OSError)
        for tree in self.trees:
            tree.scan(self.time)

    def set_next_pid(self, pid):
        """PIDs show in the names of temporary files, and seed the random numbers of each process."""
        os.pwrite(self.last_pid, b"%d" % (pid - 1), 0)

    def find_warm(self, script):
        """Each world has its own, since the hash seed is fixed when an interpreter starts."""
        try:
            os.mkdir(IMPORTING)
            if self.hostname not in self.warm:
                self.set_next_pid(self.next_pid - 100)
                self.warm[self.hostname] = WarmPython(self.template, self.env, *self.python_modules)
            warm = self.warm[self.hostname]
            is_new, is_ready = script not in warm.scripts, warm.prepare(script)
        except OSError:
            # It has died or hangs. A new interpreter is slower, and gives the same.
            self.warm.clear()
            self.may_warm, is_new, is_ready = False, True, False
        try:
            os.rmdir(IMPORTING)
        except OSError:
            pass
        if is_new:
            # What a library did while it was imported is no work of this call.
            self.clear_away()
            for tree in self.trees:
                tree.scan(self.now())
        return warm if is_ready else None

    def clear_away(self):
        processes.end_all(self.warm_pids())
        self.ports.drain()

    def launch(self, argv, env, stdin, script):
        try:
            os.chdir(self.folder)
        except OSError:
            # An earlier call of the job has removed it.
            os.chdir("/")
        warm = self.find_warm(script) if script and self.may_warm else None
        self.set_next_pid(self.next_pid)
        self.next_pid += PIDS_PER_CALL
        outputs, writers = zip(os.pipe(), os.pipe(), strict=True)
        descriptors = [open_input(stdin), *writers]
        call_input = os.fstat(descriptors[0])
        try:
            if not warm:
                return Call(self, call_input, outputs, pid=spawn(argv, {**self.env, **env}, descriptors))
            warm.start(argv, env, os.getcwdb(), descriptors)
            return Call(self, call_input, outputs, warm=warm)
        finally:
            for fd in descriptors:
                os.close(fd)

    def run_call(self, argv, env, stdin, script):
        call = self.launch(wire.unpack(argv), wire.unpack_pairs(env), stdin, script)
        limit = call.run()
        self.clear_away()
        try:
            changes = [] if limit else [tree.scan(self.now()) for tree in self.trees]
        except Overflow:
            limit, changes = b"disk", []
        status = os.waitstatus_to_exitcode(call.status or 0)
        wire.send(
            b"done",
            limit or b"%d" % (128 - status if status < 0 else status),
            self.clock(),
            *call.output.values(),
            *(wire.pack([field for change in changes for field in change[part]]) for part in range(3)),
        )


def open_input(data):
    """A pipe, as from a shell. An input too large for one comes as a file."""
    reader, writer = os.pipe()
    try:
        if len(data) > 4096 and len(data) > fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ):
            fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, len(data))
    except OSError:
        os.close(reader)
        os.close(writer)
        writer = os.open("/", os.O_TMPFILE | os.O_WRONLY, 0o600)
        reader = os.open(f"/proc/self/fd/{writer}", os.O_RDONLY)
    wire.write_all(writer, data)
    os.close(writer)
    return reader


def supervise(limits, seccomp):
    sandbox = Sandbox(limits, seccomp, wire.receive())
    wire.send(b"ready")
    while True:
        kind, *fields = wire.receive()
        # Anything else is a late answer to a call that has ended.
        if kind == b"job":
            sandbox.start_job(*fields)
        elif kind == b"call":
            sandbox.run_call(*fields)
