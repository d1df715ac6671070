// A seccomp(2) filter for what namespaces leave open, or what would outlive a job or hide from the memory limit.

/** Numbers on x86-64 and on AArch64. */
const REFUSED = {
  mount: [165, 40],
  umount2: [166, 39],
  pivot_root: [155, 41],
  unshare: [272, 97],
  setns: [308, 268],
  open_tree: [428, 428],
  move_mount: [429, 429],
  fsopen: [430, 430],
  fspick: [433, 433],
  mount_setattr: [442, 442],
  // The caller's session keyring is inherited, and no namespace hides it.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  ptrace: [101, 117],
  process_vm_writev: [311, 271],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
  syslog: [103, 116],
  memfd_create: [319, 279],
  shmget: [29, 194],
  msgget: [68, 186],
  semget: [64, 190],
  mq_open: [240, 180],
};
const UNSUPPORTED = { setxattr: [188, 5], lsetxattr: [189, 6], fsetxattr: [190, 7], setxattrat: [463, 463] };
const SOCKET = [41, 198];
const AUDIT_ARCH = [0xc000003e, 0xc00000b7];
/** Unix, IPv4, IPv6 and netlink. Others, such as vsock, may not be confined to the network namespace. */
const SOCKET_FAMILIES = [1, 2, 10, 16];

export const ARCHITECTURES = ["x64", "arm64"];

type Instruction = [code: number, ifTrue: number, ifFalse: number, value: number];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const fail = (errno: number): Instruction => [0x06, 0, 0, 0x50000 | errno];
const [ENOSYS, EOPNOTSUPP, EAFNOSUPPORT] = [fail(38), fail(95), fail(97)];
const when = (value: number, result: Instruction): Instruction[] => [[0x15, 0, 1, value], result];
const unless = (value: number, result: Instruction): Instruction[] => [[0x15, 1, 0, value], result];

export function seccompFilter(): Buffer {
  const here = (numbers: number[]) => numbers[ARCHITECTURES.indexOf(process.arch)] as number;
  const program: Instruction[] = [
    load(4),
    ...unless(here(AUDIT_ARCH), ENOSYS),
    load(0),
    // The x32 calls share the architecture, and have this bit set.
    [0x35, 0, 1, 0x40000000],
    ENOSYS,
    ...Object.values(REFUSED).flatMap((call) => when(here(call), ENOSYS)),
    ...Object.values(UNSUPPORTED).flatMap((call) => when(here(call), EOPNOTSUPP)),
    ...unless(here(SOCKET), ALLOW),
    load(16),
    ...SOCKET_FAMILIES.flatMap((family) => when(family, ALLOW)),
    EAFNOSUPPORT,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, ifTrue, ifFalse, value], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([ifTrue, ifFalse], index * 8 + 2);
    bytes.writeUInt32LE(value, index * 8 + 4);
  });
  return bytes;
}
