import { fakeSettings, isSettingsPath, isTokenFile } from "../../settings-files.js";
import { fakeValue, isAccountDetail, isSetting } from "../../slots/environment.js";

/** A file of credentials under the user's home, or what lies at some keys of it. */
export interface Stored {
  is: "stored";
  /** The keys that the code reads below it. */
  keys: Keys;
  depth: number;
}

type Keys = Map<string, Keys>;

const MAX_KEY_DEPTH = 6;

/** The credentials that a script reads from the home folder, and the shape that it expects of them. */
export class HomeFiles {
  readonly #files: Keys = new Map();

  read(file: string): Stored | undefined {
    if (!/^~\/[\w./-]*$/.test(file) || !isSettingsPath(file)) return undefined;
    return { is: "stored", keys: below(this.#files, file), depth: 0 };
  }

  fakes(): Record<string, string> {
    const files: Record<string, string> = {};
    for (const [file, keys] of this.#files) {
      const fields = credentialsIn(keys);
      if (fields || isTokenFile(file)) files[file] = fakeSettings(file, JSON.stringify(fields));
    }
    return files;
  }
}

export function storedAt({ keys, depth }: Stored, key: string): Stored | undefined {
  return depth < MAX_KEY_DEPTH ? { is: "stored", keys: below(keys, key), depth: depth + 1 } : undefined;
}

function below(keys: Keys, key: string): Keys {
  const inner = keys.get(key) ?? new Map();
  keys.set(key, inner);
  return inner;
}

/** Only tokens and account details are filled in: every other setting keeps its default. */
function credentialsIn(keys: Keys): object | undefined {
  const fields = [...keys].flatMap(([key, inner]) => {
    const value = inner.size > 0 ? credentialsIn(inner) : isCredential(key) && fakeValue(key);
    return value ? [[key, value]] : [];
  });
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

const isCredential = (key: string) => isSetting(key) || isAccountDetail(`the ${key}`) || key === "key";
