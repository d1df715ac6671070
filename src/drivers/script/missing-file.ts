import { fakeSettings, isSettingsPath, isTokenFile } from "../../entries/settings-files.js";
import type { Call, Responder } from "../../sandbox/contract.js";

const OWN_PATH = /(?<![\w/.~])(?:~|\/skill)\/[\w./-]*[\w-]/g;
const HOST_PATH = /(?<![\w/.~])(?:~|\/(?:etc|var|opt|srv|data|mnt|home|root))\/[\w./-]*\w/;
const IS_MISSING =
  /not found|no such file|ENOENT|does not exist|missing|create|no \w+ (file )?(found|at)|不存在|未找到|找不到/i;

/** The settings file that a refusal asks for, with made-up content; or the folder, whose path ends in "/". */
export function settingsAskedFor(said: string, responder: Responder): Record<string, string> {
  if (!IS_MISSING.test(said)) return {};
  const file = said.match(OWN_PATH)?.find((path) => isSettingsPath(path) && (/\.\w+$/.test(path) || isTokenFile(path)));
  if (file) return { [file]: fakeSettings(file, /\.(json|ya?ml)$/.test(file) ? settingsReply(responder) : undefined) };
  // A host's own folders, such as its workspace, are there on any machine that has the skill.
  const [place] = said.match(HOST_PATH) ?? [];
  return place ? { [`${place.replace(/\/[^/.]+\.\w+$/, "")}/`]: "" } : {};
}

/** A made-up reply holds every key that the code reads, and so serves as its settings too. */
function settingsReply(responder: Responder): string {
  const request = {
    method: "GET",
    url: "https://settings.example.com/config.json",
    headers: { accept: "application/json" },
    body: "",
  };
  return new TextDecoder().decode(responder.request({ type: "request", ...request }).body);
}

const WRITE = `file=\${1/#\\~/$HOME}; mkdir -p "\${file%/*}"; [ -d "$file" ] && exit
for sample in "\${file%.*}.example.\${file##*.}" "$file.example"; do [ -f "$sample" ] && exec cp "$sample" "$file"; done
cat > "$file"`;

/** Calls that put the files in place. A sample that the skill ships beside one is better than our guess. */
export function callsToWrite(files: Record<string, string>): Call[] {
  return Object.entries(files).map(([path, text]) => ({
    argv: ["bash", "-c", WRITE, "write", path],
    stdin: Buffer.from(text),
  }));
}
