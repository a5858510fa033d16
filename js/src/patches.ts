/** As Python's `hosting/patches.py` makes it: a new value in a list, or a patch for each entry that differs. */
export type Patch = [unknown] | { [key: string]: Patch };

/** What a patch leaves alone stays the very same object, so it is not painted again. */
export function patched(old: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) return patch[0];
  const copy = (Array.isArray(old) ? [...old] : { ...(old as object) }) as Record<string, unknown>;
  for (const [key, part] of Object.entries(patch)) copy[key] = patched(copy[key], part);
  return copy;
}

/** The new value, with the old one's own objects put in wherever the two are equal. */
export function sharing<Value>(old: unknown, value: Value): Value {
  if (old === value || !isNested(old) || !isNested(value) || Array.isArray(old) !== Array.isArray(value))
    return value;
  const keys = Object.keys(value);
  const parts: Record<string, unknown> = value;
  let isEqual = true;
  for (const key of keys) {
    if (parts[key] !== old[key]) parts[key] = sharing(old[key], parts[key]);
    isEqual &&= parts[key] === old[key];
  }
  return (isEqual && keys.length === Object.keys(old).length ? old : value) as Value;
}

function isNested(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
