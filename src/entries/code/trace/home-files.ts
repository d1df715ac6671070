import { fakeValue, isAccountDetail, isSetting } from "../../slots/environment.js";

/** A file of credentials under the user's home, or what lies at some keys of it. */
export interface Stored {
  is: "stored";
  file: string;
  keys: string[];
}

const CREDENTIALS = /^~\/(?!.*\.\.)[\w./-]*(conf|cred|secret|token|auth|key|settings|\.env|claw\w*\.json)[\w./-]*$/i;
const MAX_KEY_DEPTH = 6;

/** The credentials that a script reads from the home folder, and the shape that it expects of them. */
export class HomeFiles {
  readonly #keys = new Map<string, string[][]>();

  read(file: string): Stored | undefined {
    if (!CREDENTIALS.test(file)) return undefined;
    if (!this.#keys.has(file)) this.#keys.set(file, []);
    return { is: "stored", file, keys: [] };
  }

  at({ file, keys }: Stored, key: string): Stored | undefined {
    if (keys.length === MAX_KEY_DEPTH) return undefined;
    this.#keys.get(file)?.push([...keys, key]);
    return { is: "stored", file, keys: [...keys, key] };
  }

  /** Only tokens and account details are filled in: every other setting keeps its default. */
  fakes(): Record<string, string> {
    const files: Record<string, string> = {};
    for (const [file, paths] of this.#keys) {
      const isParent = (keys: string[]) =>
        paths.some((other) => other.length > keys.length && keys.every((key, at) => other[at] === key));
      const wanted = paths.filter((keys) => !isParent(keys) && isCredential(keys.at(-1) ?? ""));
      if (wanted.length > 0) files[file] = JSON.stringify(nest(wanted));
      else if (/(key|token|secret)(\.txt)?$/i.test(file)) files[file] = fakeValue("TOKEN");
    }
    return files;
  }
}

const isCredential = (key: string) => isSetting(key) || isAccountDetail(`the ${key}`) || key === "key";

function nest(paths: string[][]): object {
  const fields = paths.map(([key = "", ...rest]) => {
    const below = paths.filter(([other]) => other === key).map((keys) => keys.slice(1));
    return [key, rest.length > 0 ? nest(below) : fakeValue(key)];
  });
  return Object.fromEntries(fields);
}
