import { SkilltwinError } from "../base/errors.js";
import { distributionOf, isSafeName, type PackageName } from "../sandbox/packages.js";

export interface PackageRequest extends PackageName {
  /** As its installer takes it, with the version if one was given. */
  spec: string;
}

const REQUEST = /^(?:(python|npm):)?(@?[^=@]*)(?:(?:==|@)(\d[\w.+-]*))?$/;

/** Reads a word given to `--with`. A bare name is Python's: trying both registries would find a stranger's namesake. */
export function readRequest(word: string): PackageRequest {
  const [, prefix, given = "", version] = REQUEST.exec(word) ?? [];
  const ecosystem = prefix === "npm" || (!prefix && given.startsWith("@")) ? "npm" : "python";
  const name = ecosystem === "python" ? distributionOf(given) : given;
  if (!isSafeName({ ecosystem, name })) {
    throw new SkilltwinError(
      `--with got "${word}", which is not a package name. Give one such as boto3, boto3==1.35.0 or npm:viem; ` +
        "paths and URLs are not installed.",
    );
  }
  return { ecosystem, name, spec: version ? `${name}${ecosystem === "npm" ? "@" : "=="}${version}` : name };
}

/** A later request for a package replaces the earlier one. */
export function mergeSpecs(earlier: string[], later: string[]): string[] {
  const nameOf = (spec: string) => spec.replace(/(?<=.)(==|@).*/, "").toLowerCase();
  return [...new Map([...earlier, ...later].map((spec) => [nameOf(spec), spec])).values()].sort();
}
