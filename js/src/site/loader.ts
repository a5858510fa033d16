// Stands in for Pyodide's own loader, in the lessons and in JupyterLite, so that any server will do.

/** The little that the site uses of Pyodide. */
export interface Pyodide {
  unpackArchive(content: ArrayBuffer, format: "wheel"): void;
  pyimport<Module>(name: string): Module;
}

/** `interpreter` is the WebAssembly, if that has been downloaded already. */
export async function loadPyodide(options: object, interpreter?: Blob): Promise<Pyodide> {
  const beside = (name: string) => new URL(name, import.meta.url).href;
  const [pyodide, module] = await Promise.all([
    import(beside("pyodide.js")),
    import(beside("pyodide.asm.js")),
  ]);
  const packed = interpreter ?? (await (await fetch(beside("pyodide.asm.wasm.gz"))).blob());
  const code = await unpacked(packed);

  // Pyodide has no option for this file, and waits for ever unless it comes with the right type.
  const fetchFromServer = fetch;
  globalThis.fetch = async (address, settings) =>
    String(address).endsWith("pyodide.asm.wasm")
      ? new Response(code, { headers: { "Content-Type": "application/wasm" } })
      : fetchFromServer(address, settings);
  if (!WebAssembly.validate(code)) throw new Error("pyodide.asm.wasm.gz is not WebAssembly that runs here");
  try {
    return await pyodide.loadPyodide({
      ...options,
      indexURL: beside("."),
      createPyodideModule: module.default,
    });
  } finally {
    globalThis.fetch = fetchFromServer;
  }
}

/** Some servers tell the browser to unpack a .gz file on its way. */
async function unpacked(file: Blob): Promise<ArrayBuffer> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  const stream = isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  return new Response(stream).arrayBuffer();
}
