#!/usr/bin/env node
import { parseArgs } from "node:util";

const { page } = parseArgs({ options: { page: { type: "string" } } }).values;
if (!/^\d+$/.test(page ?? "") || page < 1 || page > 3999) {
  console.error("usage: folio.mjs --page N, from 1 to 3999");
  process.exit(2);
}

const PATTERNS = ["", "0", "00", "000", "01", "1", "10", "100", "1000", "02"];
const LETTERS = "IVXLCDM";
const digits = [...String(Number(page))].reverse();
const groups = digits.map((digit, place) => PATTERNS[digit].replace(/\d/g, (step) => LETTERS[2 * place + +step]));
console.log(JSON.stringify({ folio: groups.reverse().join("") }));
