import { wordsOf } from "../../analysis/arguments/names.js";
import { hashBytes } from "../../base/hash.js";
import { isSecretName } from "../../secrets/names.js";

/** Variables that the shell, the sandbox or an interpreter gives a meaning of its own. */
const SYSTEM =
  /^(HOME|PATH|PWD|OLDPWD|USER|USERNAME|LOGNAME|SHELL|TERM\w*|LANG|LANGUAGE|LC_\w+|TZ|TMP|TEMP|TMPDIR|IFS|RANDOM|SECONDS|LINENO|UID|EUID|PPID|HOSTNAME|HOSTTYPE|OSTYPE|OS|REPLY|OPTARG|OPTIND|FUNCNAME|PIPESTATUS|EPOCH\w+|BASH\w*|ZSH\w*|COLUMNS|LINES|EDITOR|VISUAL|PAGER|DISPLAY|CI|DEBUG|VERBOSE|NO_COLOR|FORCE_COLOR|XDG_\w+|PYTHON\w*|NODE_(ENV|PATH|OPTIONS|EXTRA_CA_CERTS)|LD_\w+|SSL_\w+|\w+_CA_BUNDLE|VIRTUAL_ENV|(LOCAL)?APPDATA|USERPROFILE|\w*PROXY\w*)$/i;

/** The rest of what an account is set up with, once, and not chosen for each call. */
const ACCOUNT =
  /(^| )(base|endpoint|api|webhook|(base|api|server|webhook|rpc|database) ur[li]|(client|app|account|tenant) ?id|sid)$/;

const spaced = (name: string) => wordsOf(name).join(" ");

export const isSystemVariable = (name: string) => SYSTEM.test(name);

/** A credential, the id that comes with one, or a placeholder for one. */
export const isSecret = (name: string) => isSecretName(spaced(name).replace(/ (id|here)$/, ""));

export const isSetting = (name: string) => isSecret(name) || ACCOUNT.test(spaced(name));

/** What an account may be set up with, though it could also be what a call is about. */
export const isAccountDetail = (name: string) =>
  /. (ur[li]|host|domain|e ?mail|user(name)?|id|account|address)$/.test(spaced(name)) && !isSystemVariable(name);

/** The names under which hosts and authors refer to the skill's own folder. */
export function isSkillFolderName(name: string): boolean {
  return /^((\w+ )?skills? (base |root )?(dir|directory|path|root|folder|home|location)|base ?dir|path to (this )?skill)$/.test(
    spaced(name),
  );
}

/** Whether a variable can be what a call is about, and not part of how the machine is set up. */
export const mayBeInput = (name: string) => !isSetting(name) && !isSystemVariable(name) && !isSkillFolderName(name);

const FAKES: [RegExp, (tag: string) => string][] = [
  [/private key$/, (tag) => `0x${tag}`],
  [/(^| )(database|postgres|db) ur[li]$/, () => "postgres://app@db.example.com/app"],
  [/(^| )(ur[li]|endpoint|base|webhook|api|server|origin)$/, () => "https://api.example.com"],
  [/(^| )(host|hostname|domain)$/, () => "api.example.com"],
  [/(^| )(e ?mail|from|sender|mail (address|user|to))$/, () => "agent@example.com"],
  [/(^| )port$/, () => "443"],
  [/(^| )ip$/, () => "192.0.2.10"],
  [/(^| )region$/, () => "us-east-1"],
  [/(^| )(dir|directory|folder|root|home|workspace|vault( path)?)$/, () => "."],
  [/(^| )(timeout|limit|count|retries|days|seconds|ms|size|max \w+)$/, () => "30"],
  [/(^| )(wallet|address)$/, (tag) => `0x${tag.slice(0, 40)}`],
  [/(^| )(id|uid|number|phone)$/, () => "1000001"],
];

/** A value of the right shape. Endpoints are the same under any name, so that two skills that differ only there agree. */
export function fakeValue(name: string): string {
  const tag = hashBytes(name);
  const fake = FAKES.find(([pattern]) => pattern.test(spaced(name)))?.[1];
  if (fake) return fake(tag);
  return isSecret(name) ? `fake${tag.slice(0, 28)}` : "example";
}

export function fakeValues(names: Iterable<string>): Record<string, string> {
  return Object.fromEntries([...new Set(names)].sort().map((name) => [name, fakeValue(name)]));
}
