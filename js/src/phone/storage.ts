// What a phone must remember through a reload. Where the browser refuses, it lasts as long as the page.
const PREFIX = "tiles_widget.room/";
const inMemory = new Map<string, string>();

export function recall<Value>(name: string, otherwise: Value): Value {
  try {
    return JSON.parse(inMemory.get(name) ?? localStorage.getItem(PREFIX + name) ?? "") as Value;
  } catch {
    return otherwise;
  }
}

export function remember(name: string, value: unknown) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    inMemory.delete(name);
  } catch {
    inMemory.set(name, JSON.stringify(value));
  }
}

export function randomHex(bytes: number) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))]
    .map((n) => n.toString(16).padStart(2, "0"))
    .join("");
}

/** It is what makes this phone the same student tomorrow. */
export function secret(): string {
  if (!recall("secret", "")) remember("secret", randomHex(16));
  return recall("secret", "");
}
