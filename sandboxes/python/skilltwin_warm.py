"""A Python in a skill's sandbox that imports and compiles once, then forks for each call. Only forks run the skill."""

import _io
import atexit
import gc
import marshal
import os
import sys
from _frozen_importlib_external import SourceFileLoader
from _struct import unpack

import skilltwin_hooks

ALWAYS_LOADED = set(sys.modules) - {"_socket", "_struct", "atexit", "gc"}
# Importing these is an act in itself.
NEVER_PRELOADED = {"this", "antigravity", "__main__", "__hello__", "__phello__"}
# What these modules import only once they are used, and so again in every fork.
COMPANIONS = {
    "argparse": ["shutil", "locale", "textwrap"],
    "datetime": ["_strptime"],
    "pandas": ["pandas.io.formats.csvs", "pandas.io.formats.string"],
    "requests": ["encodings.idna", "netrc"],
    "urllib.request": ["encodings.idna"],
    "httpx": ["encodings.idna", "httpcore", "certifi"],
}
LARGEST_SOURCE = 1 << 19

_compiled = {}
_prepared = set()


def preload(names, own_modules=()):
    for name in names:
        _preload(name.decode(), own_modules)


def serve(channel):
    env, libraries, own_modules = marshal.loads(channel.recv(1 << 18))
    channel.send(b"%d" % os.getpid())
    os.environb.update(env)
    own_modules = {name.decode() for name in own_modules} - ALWAYS_LOADED
    preload(libraries, own_modules)
    _use_compiled()
    while True:
        message, rights, _, _ = channel.recvmsg(1 << 18, 64)
        if rights:
            _fork(channel, *marshal.loads(message), unpack("3i", rights[0][2]))
        else:
            script = os.fsdecode(marshal.loads(message))
            if script not in _prepared:
                _prepare(script, os.path.dirname(os.path.realpath(script)), own_modules)
                # The collector would otherwise touch, and so copy, every page in every fork.
                gc.freeze()
            channel.send(b"ready" if script in _compiled and own_modules.isdisjoint(sys.modules) else b"start afresh")


def _preload(name, own_modules):
    top = name.partition(".")[0]
    if top not in own_modules and top not in NEVER_PRELOADED and not name.endswith("__main__"):
        try:
            __import__(name)
        except BaseException:
            return
        for companion in COMPANIONS.get(name, ()):
            _preload(companion, own_modules)


def _prepare(path, folder, own_modules):
    """Compiles a file and the neighbours that it imports, and imports the libraries that they name at their top."""
    _prepared.add(path)
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > LARGEST_SOURCE:
            return
        with open(path, "rb") as file:
            source = file.read()
        _compiled[path] = source, compile(source, path, "exec", dont_inherit=True)
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return
    for name in _imported_names(_compiled[path][1], source):
        stem = name.replace(".", "/")
        for neighbour in (f"{folder}/{stem}.py", f"{folder}/{stem}/__init__.py", f"{os.path.dirname(path)}/{stem}.py"):
            if neighbour not in _prepared:
                _prepare(neighbour, folder, own_modules)
        _preload(name, own_modules)


def _imported_names(code, source):
    statements = (line.split() for line in source.decode(errors="replace").splitlines() if "import" in line)
    named = {word.strip(",.") for words in statements if words[0] in ("import", "from") for word in words[1:]}
    return [name for name in code.co_names if name in named]


def _use_compiled():
    source_to_code = SourceFileLoader.source_to_code

    def cached(self, data, path, *args, **options):
        source, code = _compiled.get(path, (None, None))
        return code if source == data else source_to_code(self, data, path, *args, **options)

    SourceFileLoader.source_to_code = cached


def _fork(channel, argv, env, folder, descriptors):
    pid = os.fork()
    if not pid:
        try:
            os.setsid()
            channel.close()
            for number, fd in enumerate(descriptors):
                os.dup2(fd, number)
                os.close(fd)
            os.chdir(folder)
            os.environb.update(env)
            skilltwin_hooks.trace_if_asked()
            status = _run(list(map(os.fsdecode, argv)))
            _shut_down()
            os._exit(status)
        finally:
            os._exit(1)
    for fd in descriptors:
        os.close(fd)
    channel.send(b"%d" % os.waitpid(pid, 0)[1])


def _run(argv):
    script = argv[1]
    sys.orig_argv, sys.argv = argv, argv[1:]
    sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    main = type(sys)("__main__")
    main.__dict__.update(__file__=script, __cached__=None, __annotations__={}, __builtins__=sys.modules["builtins"])
    main.__loader__ = SourceFileLoader("__main__", script)
    sys.modules["__main__"] = main
    status = 0
    try:
        exec(main.__loader__.source_to_code(main.__loader__.get_data(script), script), main.__dict__)
    except SystemExit as exit:
        if isinstance(exit.code, int):
            status = exit.code & 255
        elif exit.code is not None:
            status = 1
            print(exit.code, file=sys.stderr)
    except BaseException as error:
        status = 130 if isinstance(error, KeyboardInterrupt) else 1
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
    return status


def _shut_down():
    """What a script can notice of the interpreter's shutdown. The whole of it would take longer than most calls."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    _flush(item for item in gc.get_objects() if _is_plain_file(item))
    # Dropping the script's variables closes what it left open.
    sys.modules.pop("__main__", None)
    gc.collect()
    _flush([sys.stdout, sys.__stdout__, sys.stderr, sys.__stderr__])


def _is_plain_file(item):
    """Not a compressed one, whose bytes a flush would change."""
    return type(item.buffer if type(item) is _io.TextIOWrapper else item) in (_io.BufferedWriter, _io.BufferedRandom)


def _flush(files):
    for file in files:
        try:
            file.flush()
        except Exception:
            pass
