import type { Recipe } from "../../drivers/script/recipe.js";
import type { Entry, Plan } from "../../entries/entry.js";
import type { WorkingCalls } from "../../fingerprint/profile.js";

// Stored calls refer to the entries of their skill's plan, and hold only what running them taught.

export function toRecord(workingCalls: WorkingCalls, plan: Plan): WorkingCalls {
  const { env, files } = workingCalls.supplies;
  return {
    ...mapEntries(workingCalls, (entry) => ({ ...newIn(entry, plannedAs(entry, plan)), id: entry.id }) as Entry),
    supplies: { env: newIn(env, plan.env), files: newIn(files, plan.homeFiles) },
  };
}

export function fromRecord(record: WorkingCalls, plan: Plan): WorkingCalls {
  const { env, files } = record.supplies;
  return {
    ...mapEntries(record, (entry) => ({ ...plannedAs(entry, plan), ...entry })),
    supplies: { env: { ...env, ...plan.env }, files: { ...files, ...plan.homeFiles } },
  };
}

function plannedAs({ id }: Entry, { entries }: Plan): Entry | undefined {
  return entries.find((entry) => entry.id === id);
}

function newIn<T extends object>(record: T, known?: T): T {
  return Object.fromEntries(Object.entries(record).filter(([key, value]) => value !== known?.[key as keyof T])) as T;
}

function mapEntries(workingCalls: WorkingCalls, change: (entry: Entry) => Entry): WorkingCalls {
  const inRecipe = (recipe: Recipe): Recipe => ({
    ...recipe,
    entry: change(recipe.entry),
    ...(recipe.prelude && { prelude: inRecipe(recipe.prelude) }),
  });
  return {
    ...workingCalls,
    recipes: workingCalls.recipes.map(inRecipe),
    unobserved: workingCalls.unobserved.map((item) => ({ ...item, entry: change(item.entry) })),
  };
}
