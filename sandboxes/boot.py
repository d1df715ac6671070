"""The first process in bubblewrap: unpacks what bundle.py packed, and becomes the nursery."""

import marshal
import os
import sys

size, lanes = int(sys.argv[1]), range(3, 3 + int(sys.argv[2]))
# Neither Node nor bubblewrap closes every descriptor that the caller was given, and each is a way to the host.
for fd in map(int, os.listdir("/proc/self/fd")):
    if fd >= lanes.stop:
        os.closerange(fd, fd + 1)

bundle = b""
while len(bundle) < size:
    bundle += os.read(0, size - len(bundle)) or sys.exit()
for path, data in marshal.loads(bundle).items():
    os.makedirs(os.path.dirname(path), exist_ok=True)
    file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o755)
    os.write(file, data)
    os.close(file)
sys.path.insert(0, "/usr/lib/skilltwin/supervisor")
__import__("nursery").main(lanes)
