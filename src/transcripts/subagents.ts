import type { Act } from "./act.js";

/** Puts each subagent's conversation where it was started: at the call that gave its task, else at the end. */
export function withSubagents(acts: Act[], subagents: Act[][]): Act[] {
  const byTask = new Map<string, Act[][]>();
  for (const own of subagents) {
    const task = own[0]?.type === "prompt" ? own[0].text : "";
    const alike = byTask.get(task) ?? [];
    alike.push(task ? own.slice(1) : own);
    byTask.set(task, alike);
  }
  const placed = acts.map((act): Act => {
    if (act.type !== "subagent") return act;
    // A host may keep one subagent both in the session and in a file. A skill that fires twice in a turn is one use.
    const key = byTask.has(act.task.trim()) ? act.task.trim() : "";
    const own = byTask.get(key)?.flat();
    byTask.delete(key);
    return { ...act, acts: own };
  });
  return [...placed, ...[...byTask].map(([task, own]): Act => ({ type: "subagent", task, acts: own.flat() }))];
}
