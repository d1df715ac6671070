// For JSON whose shape nobody promises: a field of the wrong type reads as absent.

export function field(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], value);
}

export function textField(value: unknown, ...keys: string[]): string {
  const found = field(value, ...keys);
  return typeof found === "string" ? found : "";
}

export function listField(value: unknown, ...keys: string[]): unknown[] {
  const found = field(value, ...keys);
  return Array.isArray(found) ? found : [];
}

export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
