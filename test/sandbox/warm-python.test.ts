import { expect, test } from "vitest";
import { openSkill } from "./harness.js";

const SCRIPTS = {
  surroundings: `import os, sys, __main__
print(sys.argv, sys.path, __name__, __file__, __spec__, sorted(globals()), __main__.__file__, os.getcwd(), os.getpid())
print(sorted(item for item in os.environ.items() if not item[0].startswith(("_", "SHLVL", "BASH_"))), os.listdir("/proc/self/fd"))
print(sys.stdin.read(), sys.stdin.isatty(), sys.stdout.encoding, sys.stdout.seekable(), sys.flags)`,
  usage: "import argparse; argparse.ArgumentParser().parse_args()",
  crash: "def f(): raise KeyError('x')\nprint('before'); f()",
  "syntax error": "def (",
  "exit with text": "raise SystemExit('no')",
  "exit past 255": "raise SystemExit(259)",
  signal: "import os; os.kill(os.getpid(), 15)",
  "files left open": `import gzip, zipfile, helper
a = open("a", "w"); a.write("a")
b = gzip.open("b.gz", "wt"); b.write("b")
c = zipfile.ZipFile("c.zip", "w"); c.writestr("c", "c")
helper.log = open("d", "w"); helper.log.write("d")`,
  shutdown: `import atexit, threading, time
atexit.register(print, "at exit")
threading.Thread(target=lambda: (time.sleep(1), print("thread"))).start()
class Last:
    def __del__(self): print("deleted", WORD)
WORD = "word"
last = Last()`,
  "rewrapped output": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('é')",
  logging: "import logging; logging.basicConfig(format='%(asctime)s %(message)s'); logging.error('x')",
  "waits with time-outs": `import queue, subprocess, threading
print(threading.Event().wait(0.05), subprocess.run(["aws"], timeout=5, capture_output=True).stdout)
results = queue.Queue(); threading.Timer(0.05, results.put, ["late"]).start(); print(results.get(timeout=30))`,
  pool: "import multiprocessing\ndef f(x): return x * 2\nprint(multiprocessing.get_context('fork').Pool(2).map(f, [1, 2]))",
  "own module named like a library": "import statistics, json; print(statistics.OWN)",
  "environment set before an import":
    "import os; os.environ['TMPDIR'] = os.getcwd()\nimport tempfile; print(tempfile.gettempdir())",
  pandas: "import pandas, numpy, uuid; print(pandas.DataFrame({'a': numpy.random.rand(2)}), uuid.uuid4())",
  chart: "import matplotlib.pyplot as p; p.plot([1, 2]); p.savefig('a.png')",
};

test.each(Object.entries(SCRIPTS))("a fork and a new interpreter agree on: %s", async (name, source) => {
  const files = { "a.py": source, "helper.py": "", ...(source.includes("OWN") && { "statistics.py": "OWN = 1" }) };
  const { run } = await openSkill(files, { preload: ["json", "statistics", "absent"] });
  const call = { env: { KEY: "k" }, stdin: Buffer.from("é") };
  const fresh = await run({ ...call, argv: ["bash", "-c", "exec python3 /skill/a.py x"] });
  expect(fresh.ending.type).toBe("exit");
  expect(fresh.stderr.includes("Traceback"), fresh.stderr).toBe(name === "crash");
  for (const _ of ["first", "second"])
    expect(await run({ ...call, argv: ["python3", "/skill/a.py", "x"] })).toEqual(fresh);
});

test("the calls really are forks, with the libraries loaded", async () => {
  const { run } = await openSkill({ "a.py": "import sys; print('decimal' in sys.modules)" }, { preload: ["decimal"] });
  expect((await run({ argv: ["python3", "/skill/a.py"] })).stdout).toBe("True\n");
  expect((await run("python3 /skill/a.py")).stdout).toBe("False\n");
});

test("nothing carries over from one fork to the next", async () => {
  const source = `import builtins, json, os, sys, helper
print(hasattr(json, "mark"), hasattr(builtins, "mark"), os.environ.get("MARK"), os.environ.get("KEY"), helper.count, os.umask(0))
json.mark = builtins.mark = os.environ["MARK"] = "x"
helper.count += 1
open(helper.__file__, "w").write("count = 9")`;
  const { run, job } = await openSkill({ "a.py": source, "helper.py": "count = 0" }, { preload: ["json"] });
  const call = { argv: ["python3", "/skill/a.py"] };
  const { calls } = await job([{ ...call, env: { KEY: "k" } }, call]);
  expect(String(calls[1]?.stdout)).toBe("False False None None 9 18\n");
  expect((await run(call)).stdout).toBe("False False None None 0 18\n");
});
