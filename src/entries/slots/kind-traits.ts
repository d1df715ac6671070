import { KIND_TRAITS, type ProbeKind } from "../../probes/probe.js";

export const isOnlyFile = (kind: ProbeKind) => KIND_TRAITS[kind].form === "file";
export const isOneLine = (kind: ProbeKind) => KIND_TRAITS[kind].form === "line";
export const isNumeric = (kind: ProbeKind) => /^(count|numbers?)$/.test(kind);
/** Kinds that code may read as a number, and whose examples may look like any number. */
export const isDigits = (kind: ProbeKind) => /^(year|epoch|binary|card|isbn|phone)$/.test(kind);
