import { sumBy } from "es-toolkit/math/sumBy";

const NUMERALS = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

/** Filters that write a value in another notation, or complete it with its check digits. */
export const NOTATIONS: Record<string, (text: string) => string> = {
  roman,
  base64: (text) => Buffer.from(text).toString("base64"),
  "url-safe": (text) => Buffer.from(text, "base64").toString("base64url"),
  hex: (text) => Buffer.from(text).toString("hex"),
  "hex-prefix": (text) => `0x${text}`,
  binary: (text) => Number(text).toString(2),
  "whole-bytes": (text) => text.padStart(Math.ceil(text.length / 8) * 8, "0"),
  percent: encodeURIComponent,
  "plus-for-space": (text) => text.replaceAll("%20", "+"),
  "no-hyphens": (text) => text.replaceAll("-", ""),
  "groups-of-four": (text) => text.replace(/.{4}(?=.)/g, "$& "),
  "luhn-check": (text) =>
    text + checkDigit(text, 10, (digit, place) => (place % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0))),
  "isbn-check": (text) =>
    text +
    (text.length === 9
      ? checkDigit(text, 11, (digit, place) => digit * (place + 2))
      : checkDigit(text, 10, (digit, place) => digit * (place % 2 ? 1 : 3))),
  "iban-check": ibanCheck,
  "near-miss": (text) => text.replace(/.$/, (last) => String(((Number(last) || 0) + 1) % 10)),
};

function roman(text: string): string {
  let left = Number(text);
  let numeral = "";
  for (const [letters, worth] of NUMERALS) {
    numeral += letters.repeat(Math.floor(left / worth));
    left %= worth;
  }
  return numeral;
}

/** What brings the weighted sum of the digits to a multiple of the modulus. Places count from the right, from 0. */
function checkDigit(text: string, modulus: number, weigh: (digit: number, place: number) => number): string {
  const digits = (text.match(/\d/g) ?? []).map(Number).reverse();
  const sum = sumBy(digits, weigh);
  const check = (modulus - (sum % modulus)) % modulus;
  return check === 10 ? "X" : String(check);
}

/** Replaces the "00" after the country, by ISO 7064 MOD 97-10. */
function ibanCheck(text: string): string {
  const digits = (text.slice(4) + text.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(Number.parseInt(letter, 36)));
  return text.slice(0, 2) + String(98n - (BigInt(digits) % 97n)).padStart(2, "0") + text.slice(4);
}
