import type { ProbeKind } from "../../probes/probe.js";

const OCTETS = String.raw`\d{1,3}(\.\d{1,3}){3}`;
const VERSION = String.raw`v?\d+\.\d+\.\d+([-+][\w.+-]+)?`;

/** The first that fits is believed. */
const SHAPES: [RegExp, ...ProbeKind[]][] = [
  [/^https?:\/\/\S+$/, "url"],
  [/^[^\s@]+@[^\s@]+\.\w+$/, "email"],
  [/^\d{4}-\d\d-\d\d$/, "date"],
  [/^\d{4}-\d\d-\d\d[T ][\d:.+Z-]+$/, "timestamp"],
  [/^(19|20)\d\d-(0\d|1[0-2])$/, "month"],
  [/^\d\d?:[0-5]\d$/, "time"],
  [/^\d+:[0-5]\d:[0-5]\d$/, "timecode"],
  [new RegExp(`^${OCTETS}$|^[\\da-f]{4}:[\\da-f:]*:[\\da-f]*$`), "ip"],
  [new RegExp(`^(${OCTETS}|[\\da-f]{4}:[\\da-f:]+)/\\d+$`), "cidr"],
  [/^[\da-f]{2}([:-][\da-f]{2}){5}$/i, "mac"],
  [/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, "uuid"],
  [new RegExp(`^${VERSION}$`), "version"],
  [new RegExp(`^${VERSION}(\\s+${VERSION})+$`), "versions"],
  [/^#([\dA-Fa-f]{3}){1,2}$|^(?=.*\d)(?=.*[A-Fa-f])[\dA-Fa-f]{6}$/, "colour"],
  [/^(?=(\D*\d){13}$)97[89][\d -]+$|^(?=.{13}$)\d-\d+-\d+-[\dX]$|^\d{9}X$/, "isbn"],
  [/^(?=(\D*\d){15,16}$)[3-6]\d{3}([ -]?\d{4,6}){2,3}$/, "card"],
  [/^[A-Z]{2}\d\d ?[A-Z\d]{4}( ?\d){8,24}$/, "iban"],
  [/^\+\d[\d ().-]{7,18}$|^\(?\d{3}\)?[ .-]\d{3}[.-]\d{4}$/, "phone"],
  [/^1[2-9]\d{8}(\d{3})?$/, "epoch"],
  [/^(?!10+$)[01]{6,}$|^0b[01]+$/, "binary"],
  [/^\d{1,5}$/, "count"],
  [/^-?\d*\.\d+$|^-\d+$/, "number"],
  [/^-?\d\d?\.\d{3,}, ?-?\d{1,3}\.\d{3,}$/, "coordinates"],
  [/^(?=.*(\* \*|\*\/\d|\*$))[\d*][\d*/,-]*( [\dA-Z*/,-]+){4}$/, "cron"],
  [/^-?[\d.]+([,\s]+-?[\d.]+)+$/, "numbers"],
  [/^\d+(\.\d+)?[dhms]( ?\d+[hms]){0,3}$/, "duration"],
  [/^\d+(\.\d+)? ?[KMGT]i?B$/i, "size"],
  [/^0x[\da-f]{1,16}$|^(?=.*\d)(?=.*[a-f])([\da-f]{2}){4,11}$/i, "hex"],
  [/^(?!CLI|DIV|MIX|MDX|XXX$)(?=.{3})M{0,3}(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})$/, "roman"],
  [/^(?=.*[a-z])(?=.*[A-Z])([A-Za-z\d+/]{4})+([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)$/, "base64"],
  [/^[^\s%]*(%[\dA-F]{2}[^\s%]*)+$/, "percent-encoded"],
  [/^([a-z\d-]+\.)+(com|org|net|io|dev|app|ai|edu|gov|co|uk|de|cn|test|example)$/, "domain"],
  [/^\{.*\}\n\{.*\}/, "jsonl"],
  [/^\s*(\{\s*["}]|\[\s*[[{"\d\]])/, "json"],
  [/^(?=.*\d)(?=.*([+*^(]| [-/] ))([\d\s.+*/^%()-]|sqrt|sin|cos|log|pi)+$/, "expression"],
  [/^\s*<\w[^>]*>.*<\//s, "html", "xml"],
  [/^(SELECT\s.*\bFROM|INSERT INTO|UPDATE \S+ SET|CREATE TABLE)\s/s, "sql"],
  [/^\^\S|^\S*(\\[dwb]|\][+*{])\S*$/, "regex"],
  [/^[\w./-]*\*[\w.*/{},-]*$/, "glob"],
  [/^#+ /, "markdown"],
  [/^[^\t\n]+\t.*\n.*\t/, "tsv"],
  [/\n./, "lines"],
  [/\s|\p{Script=Han}{4}/u, "text"],
  // A word or a name. A long one, or one in capitals or with a colon or a slash, is a code of a form that no kind has.
  [/^(?!\p{Lu}[\p{Lu}\d._-]*$)\p{L}[\p{L}\d._'-]{0,47}$/u, "identifier"],
];
const MAX_LENGTH = 500;

/** The kinds that a documented value looks like. None for a code, such as a ticker or a ticket's key. */
export function kindsOfValue(value: string): ProbeKind[] {
  const start = value.slice(0, MAX_LENGTH);
  const [, ...kinds] = SHAPES.find(([shape]) => shape.test(start)) ?? [];
  return kinds;
}
