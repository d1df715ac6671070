import { FILES } from "./pairs/files.js";
import type { LabelledPair } from "./pairs/labelled-pair.js";
import { RESULTS } from "./pairs/results.js";
import { STEPS } from "./pairs/steps.js";
import { WORLDS } from "./pairs/worlds.js";

export const PAIRS: LabelledPair[] = [...RESULTS, ...FILES, ...STEPS, ...WORLDS];
