// Loaded on demand, with the parsers of Markdown and shell.

export { hasUnreadCode } from "../drivers/procedure/procedure.js";
export { readProcedure } from "../drivers/procedure/read-procedure.js";
export { candidatePairs } from "./candidates.js";
export { compareProcedures } from "./compare/judge.js";
export { isDrift } from "./divergence.js";
export { inLightOfCalls, procedureOfCalls } from "./followed.js";
export { hasSubstance, outlineOf } from "./outline.js";
