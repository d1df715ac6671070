import type { Skill } from "../catalog/skill.js";
import { PROBE_KINDS, type ProbeKind } from "../probes/probe.js";
import type { Slot } from "./entry.js";

/** What a user says about calling one skill, for when no guess can reach it. */
export interface Override {
  /** Command lines with placeholders, as SKILL.md would show them. They replace every inferred entry. */
  usage?: string[];
  /** By slot name, as `skilltwin plan` shows it. A kind alone is short for `{ kind }`. */
  slots?: Record<string, ProbeKind | SlotOverride>;
  /** Variables to set for every call, over the fakes. */
  env?: Record<string, string>;
}

interface SlotOverride {
  kind?: ProbeKind;
  role?: Slot["role"];
  required?: boolean;
  choices?: string[];
}

const kind = { enum: [...PROBE_KINDS] };

/** The JSON schema of one `Override`. */
export const OVERRIDE_SCHEMA = {
  type: "object",
  additionalProperties: false,
  properties: {
    usage: { type: "array", items: { type: "string", pattern: "\\S" } },
    slots: {
      type: "object",
      additionalProperties: {
        if: { type: "string" },
        // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
        then: kind,
        else: {
          type: "object",
          additionalProperties: false,
          properties: {
            kind,
            role: { enum: ["value", "path", "either", "selector", "output", "switch"] },
            required: { type: "boolean" },
            choices: { type: "array", minItems: 1, items: { type: "string" } },
          },
        },
      },
    },
    env: {
      type: "object",
      propertyNames: { type: "string", pattern: "^[A-Za-z_]\\w*$" },
      additionalProperties: { type: "string" },
    },
  },
};

export function overrideFor({ id, name }: Skill, overrides: Record<string, Override> = {}): Override | undefined {
  const key = [id, name].find((one) => Object.hasOwn(overrides, one));
  return key === undefined ? undefined : overrides[key];
}

export function overrideSlot(slot: Slot, override: Override): Slot {
  if (!override.slots || !Object.hasOwn(override.slots, slot.name)) return slot;
  const given = override.slots[slot.name];
  const { kind, ...rest }: SlotOverride = typeof given === "string" ? { kind: given } : { ...given };
  return { ...slot, ...rest, kinds: kind ? [kind] : slot.kinds };
}
