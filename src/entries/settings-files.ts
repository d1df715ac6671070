import type { Keys } from "../analysis/arguments/trace/home-files.js";
import { isCredentialFile } from "../secrets/names.js";
import { fakeValue, isAccountDetail, isSetting } from "./slots/environment.js";

const SETTINGS_NAME = /conf|setting|account|env|claw\w*\.json/i;
const NOT_SETTINGS = /\.(py|[cm]?js|ts|sh|md)$|example|template|sample|\.\./;

const isKeyFile = (path: string) => /(^|[^a-z])keys?([^a-z]|$)/i.test(path);

/** Whether a path's words say that it holds credentials or settings. */
export const isSettingsPath = (path: string) =>
  (SETTINGS_NAME.test(path) || path.split(/[^a-z\d]+/i).some(isCredentialFile) || isKeyFile(path)) &&
  !NOT_SETTINGS.test(path);

/** Whether all that the file holds is one token. */
export const isTokenFile = (path: string) => /(key|token|secret)(\.txt)?$/i.test(path);

/** What a settings file is made to hold. `json` has the fields that the code is known to read from it. */
export function fakeSettings(path: string, json: string | undefined): string {
  if (json !== undefined) return json;
  // These formats would refuse a bare token, and take an empty file.
  return /env$|\.(toml|ini|cfg|conf)$/.test(path) ? "" : fakeValue("TOKEN");
}

/** Fake contents for those of the files that hold credentials, in the shape that the code expects. */
export function fakeHomeFiles(read: Keys): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [file, keys] of read) {
    const fields = credentialsIn(keys);
    if (isSettingsPath(file) && (fields || isTokenFile(file))) files[file] = fakeSettings(file, JSON.stringify(fields));
  }
  return files;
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
