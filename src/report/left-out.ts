import type { LeftOut } from "../catalog/source.js";

/** Each follows "left out as". */
export const LEFT_OUT: Record<LeftOut["cause"], string> = {
  excluded: "excluded",
  copy: "a copy for another host",
  "old-version": "replaced by a later version",
  nested: "part of another skill",
  "other-host": "meant for another host",
  unreadable: "unreadable",
};
