/** As Python's `widgets/patches.py` makes it: a new value in a list, or a patch for each entry that differs. */
export type Patch = [unknown] | { [key: string]: Patch };

/** What a patch leaves alone stays the very same object, so it is not painted again. */
export function patched(old: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) return patch[0];
  const copy = (Array.isArray(old) ? [...old] : { ...(old as object) }) as Record<string, unknown>;
  for (const [key, part] of Object.entries(patch)) copy[key] = patched(copy[key], part);
  return copy;
}
