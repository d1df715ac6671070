import { BUILDERS, type Draft } from "./builders/registry.js";
import { applyFilter } from "./filters.js";
import { type KindSpec, readSpecFile, type Shared, type Variant } from "./kind-spec.js";
import { lineUp } from "./lineup.js";
import type { Probe, ProbeKind } from "./probe.js";
import { seededRandom } from "./random.js";
import { Expander } from "./template.js";
import { hasTies } from "./ties.js";

const MOST_DRAFTS = 100;
let shared: Shared | undefined;

/** The shipped probes of one kind. Each is built when its content or selectors are first read. */
export function generateProbes(kind: ProbeKind): Probe[] {
  shared ??= readSpecFile<Shared>("shared");
  const { symbols } = shared;
  return lineUp(readSpecFile<KindSpec>(kind), shared).map(({ name, edge, variant }) => {
    const id = `${kind}/${name}`;
    let built: Pick<Probe, "content" | "selectors"> | undefined;
    const get = () => (built ??= build(id, kind, { ...variant, symbols: { ...symbols, ...variant.symbols } }));
    return {
      id,
      kind,
      edge,
      extension: variant.extension ?? "",
      get content() {
        return get().content;
      },
      get selectors() {
        return get().selectors;
      },
    };
  });
}

function build(id: string, kind: ProbeKind, variant: Variant): Pick<Probe, "content" | "selectors"> {
  const builder = BUILDERS[variant.build ?? "text"];
  if (!builder) throw new Error(`${id} names no builder: ${variant.build}`);
  for (let attempt = 0; attempt < MOST_DRAFTS; attempt++) {
    const random = seededRandom(`${id} ${attempt}`);
    const expander = new Expander(variant.symbols ?? {}, random);
    const write = (template: string) => (variant.filters ?? []).reduce(applyFilter, expander.expand(template));
    const files = Object.entries(variant.files ?? {}).map(([file, text]) => [expander.expand(file), write(text)]);
    const draft: Draft = { text: write(variant.text ?? ""), files: Object.fromEntries(files), random };
    if (hasTies(kind, draft)) continue;
    const selectors = (variant.selectors ?? []).map((selector) => expander.expand(selector));
    return { content: builder(draft), selectors: [...new Set(selectors)] };
  }
  throw new Error(`Every draft of ${id} has ties`);
}
