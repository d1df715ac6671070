"""PID 1 of a skill's sandbox. It launches calls and records what they do; the host decides everything else."""

import _signal
import _socket
import fcntl
import os
import resource
import select
import site

import kernel
import network
import processes
import wire
from call import Call
from tree import FILE, Overflow, Tree, lay_out, unpack_nodes
from warm import WarmPython, spawn

STAND_IN_PORT = 1
PIDS_PER_CALL = 500
PYTHON_PATHS = b"""/usr/lib/skilltwin/python
/usr/lib/skilltwin-runtime/python
/usr/lib/skilltwin-runtime/python-extra
import skilltwin_hooks
"""


class Sandbox:
    def __init__(self, limits, tools, system, root, links, skill_folder, skill, time, ports, preload, modules, seccomp):
        self.limits = {name: int(value) for name, value in wire.unpack_pairs(limits).items()}
        self.skill_folder, self.time = skill_folder, int(time)
        self.python_modules = wire.unpack(preload), wire.unpack(modules)
        self.warm, self.connection_count = {}, 0
        self.show_system(wire.unpack_pairs(tools), unpack_nodes(system))
        self.open_ports(map(int, wire.unpack(ports)))
        self.make_trees(unpack_nodes(root) + unpack_nodes(links), unpack_nodes(skill))
        self.lock_down(seccomp)

    def show_system(self, tools, nodes):
        """bubblewrap rereads the mount table for each bind, so it shows whole folders and the tools are picked here."""
        lay_out((target, FILE, b"") for target in tools)
        for target, source in tools.items():
            kernel.bind(source, target)
        for folder in os.listdir(b"/usr/machine"):
            kernel.unmount(b"/usr/machine/" + folder)
        kernel.unmount(b"/dev/urandom")
        os.unlink(b"/dev/urandom")
        os.rmdir(b"/dev/shm")
        lay_out([(os.fsencode(site.getsitepackages()[0]) + b"/skilltwin.pth", FILE, PYTHON_PATHS), *nodes], self.time)

    def open_ports(self, ports):
        kernel.claim_every_address()
        self.resolver, self.stand_in_server = network.open_resolver(), network.listen(STAND_IN_PORT)
        servers = [self.resolver, self.stand_in_server, *map(network.listen, ports)]
        self.servers = {server.fileno(): server for server in servers}
        self.ports = select.epoll()
        for fd in self.servers:
            self.ports.register(fd, select.EPOLLIN)

    def make_trees(self, root_nodes, skill_nodes):
        size, files = self.limits[b"diskBytes"], self.limits[b"files"]
        own_size = sum(len(data) + 4096 for _, _, data in skill_nodes)
        kernel.mount_memory(b"/", size, files, kernel.MS_REMOUNT)
        kernel.mount_memory(self.skill_folder, size + own_size, files + len(skill_nodes))
        mounts = {b"/usr", b"/dev", b"/proc", b"/plugin", self.skill_folder}
        self.trees = [
            Tree(b"/", root_nodes, self.time, size, mounts),
            Tree(self.skill_folder, skill_nodes, self.time, size),
        ]
        self.trees[1].watch()

    def lock_down(self, seccomp):
        with open("/proc/sys/user/max_user_namespaces", "wb") as file:
            file.write(b"0")
        # When memory runs out, the kernel ends a sandbox before anything else.
        with open("/proc/self/oom_score_adj", "wb") as file:
            file.write(b"1000")
        # An open descriptor keeps its own mount writable, so it goes through a mount that is then covered.
        self.last_pid = os.open("/proc/sys/kernel/ns_last_pid", os.O_WRONLY)
        kernel.bind(b"/proc/sys", b"/proc/sys")
        for folder in (b"/usr", b"/dev", b"/proc/sys"):
            kernel.make_read_only(folder)
        # The ceilings lie above the limits, so that a call is seen to pass a limit before a system call fails.
        for kind, ceiling in (
            (resource.RLIMIT_NPROC, self.limits[b"processes"] * 2),
            (resource.RLIMIT_DATA, self.limits[b"memoryBytes"] * 2),
            (resource.RLIMIT_NOFILE, 1024),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (ceiling if hard < 0 else min(ceiling, hard),) * 2)
        # PID 1 gets only the signals that it handles.
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
        _signal.signal(_signal.SIGCHLD, lambda *_: None)
        self.child_ended, wakeup = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        _signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        kernel.lock_down(seccomp)

    def name_connection(self):
        self.connection_count += 1
        return b"%d" % self.connection_count

    def warm_pids(self):
        return [warm.pid for warm in self.warm.values()]

    def disk_is_full(self):
        return any(not (usage := os.statvfs(tree.root)).f_bavail or not usage.f_favail for tree in self.trees)

    def start_job(self, hostname, time, first_pid, env, folder, nodes):
        self.hostname, self.time, self.next_pid = hostname, int(time), int(first_pid)
        self.env, self.folder = wire.unpack_pairs(env), folder
        _socket.sethostname(hostname)
        os.chdir("/")
        for tree in self.trees:
            tree.restore()
        lay_out(unpack_nodes(nodes), self.time)
        for tree in self.trees:
            tree.scan(self.time)

    def find_warm(self, script):
        if self.hostname not in self.warm:
            self.set_next_pid(self.next_pid - 100)
            self.warm[self.hostname] = WarmPython(self.env, *self.python_modules)
        warm = self.warm[self.hostname]
        return warm if warm.prepare(script) else None

    def set_next_pid(self, pid):
        """PIDs show in the names of temporary files, and seed the random numbers of each process."""
        os.pwrite(self.last_pid, b"%d" % (pid - 1), 0)

    def run_call(self, argv, env, stdin, script):
        argv, env = wire.unpack(argv), wire.unpack_pairs(env)
        os.makedirs(self.folder, exist_ok=True)
        os.chdir(self.folder)
        warm = self.find_warm(script) if script else None
        self.set_next_pid(self.next_pid)
        self.next_pid += PIDS_PER_CALL
        outputs, writers = zip(os.pipe(), os.pipe())
        descriptors = [open_input(stdin), *writers]
        call_input = os.fstat(descriptors[0])
        if warm:
            warm.start(argv, env, self.folder, descriptors)
            call = Call(self, call_input, outputs, warm=warm)
        else:
            call = Call(self, call_input, outputs, pid=spawn(argv, {**self.env, **env}, descriptors))
        for fd in descriptors:
            os.close(fd)
        limit = call.run()
        if limit:
            self.warm.clear()
        processes.end_all(self.warm_pids())
        self.drain_ports()
        try:
            changes = [] if limit else [tree.scan(self.time) for tree in self.trees]
        except Overflow:
            limit, changes = b"disk", []
        status = os.waitstatus_to_exitcode(call.status or 0)
        wire.send(
            b"done",
            limit or b"%d" % (128 - status if status < 0 else status),
            *map(bytes, call.output.values()),
            wire.pack([field for written, _ in changes for field in written]),
            wire.pack([path for _, removed in changes for path in removed]),
        )

    def drain_ports(self):
        while waiting := self.ports.poll(0):
            for fd, _ in waiting:
                server = self.servers[fd]
                try:
                    server.recv(1) if server is self.resolver else network.accept(server).close()
                except OSError:
                    pass


def open_input(data):
    """A pipe, as from a shell. An input too large for one comes as a file."""
    reader, writer = os.pipe()
    try:
        if len(data) > 4096 and len(data) > fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ):
            fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, len(data))
    except OSError:
        os.close(reader)
        os.close(writer)
        writer = os.open("/", os.O_TMPFILE | os.O_WRONLY)
        reader = os.open(f"/proc/self/fd/{writer}", os.O_RDONLY)
    wire.write_all(writer, data)
    os.close(writer)
    return reader


def main():
    os.umask(0o022)
    sandbox = Sandbox(*wire.receive())
    wire.send(b"ready")
    while True:
        kind, *fields = wire.receive()
        # Anything else is a late answer to a call that has ended.
        if kind == b"job":
            sandbox.start_job(*fields)
        elif kind == b"call":
            sandbox.run_call(*fields)
