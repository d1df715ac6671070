// Loaded by every Node in the sandbox: seeds chance, makes waits free, and gives unknown commands a stand-in.
const fs = require("node:fs");
const timers = require("node:timers");

// PIDs are the same in every run of a job, and differ between calls and between worlds.
let state = Math.imul(process.pid, 0x85ebca6b);
Math.random = () => {
  state = (state + 0x9e3779b9) | 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
};

function fill(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let index = 0; index < bytes.length; index++) bytes[index] = Math.random() * 256;
  return view;
}

function randomUUID() {
  const hex = fill(Buffer.alloc(16)).toString("hex");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-a$4-");
}

function answer(value, callback) {
  return callback ? process.nextTick(callback, null, value) : value;
}

function patchCrypto(crypto) {
  crypto.randomUUID = randomUUID;
  crypto.randomBytes = (size, callback) => answer(fill(Buffer.alloc(size)), callback);
  crypto.randomFillSync = (view, start = 0, size = view.length - start) => {
    fill(view.subarray(start, start + size));
    return view;
  };
  crypto.randomInt = (...args) => {
    const [max, min = 0] = args.filter((arg) => typeof arg === "number").reverse();
    const callback = args.find((arg) => typeof arg === "function");
    return answer(min + Math.floor(Math.random() * (max - min)), callback);
  };
  Object.assign(crypto.webcrypto, { randomUUID, getRandomValues: fill });
}

// The clock stands still but for waits. Each reading adds a millisecond, so no duration is zero and busy waits end.
const frozenNow = Date.now;
const started = frozenNow();
let readings = 0;
Date.now = () => frozenNow() + ++readings;
const elapsed = () => Date.now() - started;
process.uptime = () => elapsed() / 1000;
process.hrtime = ([seconds, nanoseconds] = [0, 0]) => {
  const total = elapsed() * 1e6 - seconds * 1e9 - nanoseconds;
  return [Math.floor(total / 1e9), total % 1e9];
};
process.hrtime.bigint = () => BigInt(elapsed()) * 1_000_000n;

// A timer fires as soon as nothing else is left to wait for, so a time-out never beats the reply that it guards.
const NEVER = 2 ** 31 - 1;
const waiting = new Map();
let skipped = 0;
// Past this a loop is taken to be endless. It then really waits, and is soon cut short for being idle.
let skipsLeft = 5000;
let nudge;

function freeTimer(repeats) {
  return (callback, delay, ...args) => {
    const timer = timers.setTimeout(callback, NEVER).unref();
    const wait = Math.max(1, Number(delay) || 0);
    const entry = { due: skipped + wait, held: true, isShort: wait < 1000 };
    const set = (change) => Object.assign(entry, change) && timer;
    entry.fire = () => {
      if (repeats) timer.refresh();
      else clear(timer);
      callback.apply(timer, args);
    };
    waiting.set(timer, entry);
    // While a server or a child keeps the loop alive, short timers must still come round.
    nudge ??= timers.setInterval(() => fireEarliest((entry) => entry.held && entry.isShort), 250).unref();
    return Object.assign(timer, {
      ref: () => set({ held: true }),
      unref: () => set({ held: false }),
      refresh: () => set({ due: skipped + wait }),
      hasRef: () => entry.held,
    });
  };
}

function clear(timer) {
  waiting.delete(timer);
  timers.clearTimeout(timer);
}

const liveTimers = () => [...waiting].filter(([timer]) => !timer._destroyed).map(([, entry]) => entry);

function fireEarliest(qualifies) {
  const [next] = liveTimers()
    .filter(qualifies)
    .sort((a, b) => a.due - b.due);
  if (!next) return;
  const step = Math.max(0, next.due - skipped);
  fs.writeFileSync("/run/skilltwin/clock", `${((frozenNow() + step) / 1000).toFixed(6)}\n`, { flag: "r+" });
  skipped += step;
  next.fire();
}

process.on("beforeExit", () => {
  if (!liveTimers().some((entry) => entry.held)) return;
  if (skipsLeft-- > 0) return void setImmediate(fireEarliest, () => true);
  timers.clearInterval(nudge);
  timers.setTimeout(() => {}, NEVER);
});

globalThis.setTimeout = freeTimer(false);
globalThis.setInterval = freeTimer(true);
globalThis.clearTimeout = globalThis.clearInterval = clear;
const sleep = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
setTimeout[Symbol.for("nodejs.util.promisify.custom")] = sleep;

function patchChildProcess(childProcess) {
  for (const name of ["spawn", "spawnSync", "execFile", "execFileSync"]) {
    childProcess[name] = new Proxy(childProcess[name], {
      apply(original, self, args) {
        provide(args[0]);
        return Reflect.apply(original, self, args);
      },
    });
  }
  const { spawn } = childProcess.ChildProcess.prototype;
  childProcess.ChildProcess.prototype.spawn = function (options) {
    provide(options.file);
    return spawn.call(this, options);
  };
}

function provide(name) {
  if (!/^[\w.+-]+$/.test(name)) return;
  const isTaken = (folder) => fs.lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
  if (!["/usr/bin", "/run/skilltwin/bin"].some(isTaken)) {
    fs.symlinkSync("/usr/lib/skilltwin/bin/stand-in", `/run/skilltwin/bin/${name}`);
  }
}

// The kernel gives new files the real time.
function patchStat() {
  const correct = (info) => {
    if (typeof info?.mtimeMs !== "number") return info;
    const time = Math.abs(info.mtimeMs - info.ctimeMs) < 600_000 ? frozenNow() - (frozenNow() % 1000) : info.mtimeMs;
    for (const name of ["atime", "mtime", "ctime", "birthtime"]) {
      Object.defineProperties(info, { [name]: { value: new Date(time) }, [`${name}Ms`]: { value: time } });
    }
    return info;
  };
  for (const name of ["stat", "lstat"]) {
    const [now, later] = [fs[`${name}Sync`], fs.promises[name]];
    fs[`${name}Sync`] = (...args) => correct(now(...args));
    fs.promises[name] = (...args) => later(...args).then(correct);
  }
}

function patchTemporaryFolders() {
  fs.mkdtempSync = (prefix) => {
    const folder = prefix + fill(Buffer.alloc(3)).toString("hex");
    fs.mkdirSync(folder, 0o700);
    return folder;
  };
  fs.promises.mkdtemp = async (prefix) => fs.mkdtempSync(prefix);
}

function patchAbortSignal() {
  const { timeout } = AbortSignal;
  AbortSignal.timeout = (delay) => timeout(Math.max(delay, 120_000));
}

// fetch parses HTTP in WebAssembly, and to optimise that takes longer than all the rest of a short call.
function patchWebAssembly() {
  const { compile } = WebAssembly;
  WebAssembly.compile = (...args) => {
    require("node:v8").setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
    return compile(...args);
  };
}

// Loading these modules slows every start, so the host names those that the skill mentions.
const patches = new Map([
  ["crypto", () => patchCrypto(require("node:crypto"))],
  ["child_process", () => patchChildProcess(require("node:child_process"))],
  ["timers/promises", () => Object.assign(require("node:timers/promises"), { setTimeout: sleep })],
  ["AbortSignal", patchAbortSignal],
  ["fetch", patchWebAssembly],
  ["mkdtemp", patchTemporaryFolders],
  ["stat", patchStat],
  ["performance", () => Object.defineProperty(performance, "now", { value: elapsed })],
]);
for (const word of process.env.SKILLTWIN_NODE_PATCHES?.split(" ") ?? []) patches.get(word)?.();

if (process.env.SKILLTWIN_STAND_INS) require("./dummy.cjs").install();
if (process.env.SKILLTWIN_REACH) require("./reach.cjs");
