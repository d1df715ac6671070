import { existsSync, readFileSync } from "node:fs";
import { SkilltwinError } from "../base/errors.js";

/** No skill can run on this machine, as opposed to one skill that cannot. */
export class NoSandboxError extends SkilltwinError {}

function setting(name: string): string | undefined {
  const file = `/proc/sys/${name.replaceAll(".", "/")}`;
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

const CAUSES = [
  {
    applies: () => existsSync("/.dockerenv") || existsSync("/run/.containerenv"),
    advice:
      "This is a container, and containers forbid new namespaces by default. Run it as a user other than root, with " +
      "`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.",
  },
  {
    applies: () => setting("kernel.apparmor_restrict_unprivileged_userns") === "1",
    advice:
      "AppArmor restricts user namespaces here, as on Ubuntu 24.04 and later. Lift that until the next boot with " +
      "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or see docs/sandbox.md for a lasting profile.",
  },
  {
    applies: () => existsSync("/etc/apparmor.d/bwrap-userns-restrict"),
    advice: "AppArmor's bwrap-userns-restrict profile takes away what the sandbox needs. See docs/sandbox.md.",
  },
  {
    applies: () => setting("kernel.unprivileged_userns_clone") === "0",
    advice: "User namespaces are turned off. Turn them on with `sudo sysctl kernel.unprivileged_userns_clone=1`.",
  },
  {
    applies: () => setting("user.max_user_namespaces") === "0",
    advice: "User namespaces are turned off. Turn them on with `sudo sysctl user.max_user_namespaces=15000`.",
  },
];

/** Adds to a failure to start what the machine's settings suggest as its cause. */
export function explainRefusal(failure: Error): NoSandboxError {
  const advice =
    CAUSES.find(({ applies }) => applies())?.advice ??
    "It needs Linux 5.14 or later with user namespaces, and bubblewrap 0.6 or later. Run `skilltwin setup` to check.";
  return new NoSandboxError(`${failure.message}, and no skill runs without it. ${advice}`);
}
