// Downloads Python and runs a lesson in it, away from the page, which stays free to scroll.
import type { Download, Downloads } from "../protocol";
import type { loadPyodide } from "./loader";
import type { FromWorker, ToWorker } from "./messages";

interface Kernel {
  receive(message: string): void;
}

interface KernelModule {
  PageKernel(post: (message: string) => void): Kernel;
  install_on_first_use(names: string[], download: (name: string) => ArrayBuffer | undefined): void;
}

class NotDownloaded extends Error {
  constructor(file: Download, cause: unknown) {
    super(`${file.address.split("?")[0]}: ${cause instanceof Error ? cause.message : cause}`);
  }
}

const post = (message: FromWorker) => postMessage(message);
let kernel: Kernel | undefined;

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.type === "start") await start(data.loader, data.downloads);
    else kernel?.receive(JSON.stringify(data));
  } catch (error) {
    report(error);
  }
});

function report(error: unknown) {
  const failure = error instanceof NotDownloaded ? "not_downloaded" : "not_started";
  // The last line of a traceback says what is wrong.
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  post({ type: "failed", failure, cause: lines.at(-1) ?? "" });
}

async function start(loader: string, downloads: Downloads) {
  const files = [downloads.interpreter, downloads.library, ...downloads.wheels];
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  function count(bytes: number) {
    arrived += bytes;
    post({ type: "stage", stage: "downloading", share: Math.min(arrived / total, 1) });
  }
  const get = (file: Download) => download(file, loader, count);
  const [interpreter, library, wheels] = await Promise.all([
    get(downloads.interpreter),
    get(downloads.library),
    Promise.all(downloads.wheels.map(get)),
  ]);

  post({ type: "stage", stage: "starting" });
  const load: typeof loadPyodide = (await import(loader)).loadPyodide;
  const python = await load({ stdLibURL: URL.createObjectURL(library) }, interpreter);
  for (const wheel of wheels) python.unpackArchive(await wheel.arrayBuffer(), "wheel");
  const module = python.pyimport<KernelModule>("tiles_widget.classroom.site.page_kernel");
  module.install_on_first_use(Object.keys(downloads.onFirstUse), (name) => {
    const file = downloads.onFirstUse[name];
    return file && downloadAtOnce(file, loader);
  });
  kernel = module.PageKernel((message) => post(JSON.parse(message)));
  post({ type: "ready" });
}

async function download(file: Download, beside: string, count: (bytes: number) => void): Promise<Blob> {
  try {
    const reply = await fetch(new URL(file.address, beside));
    if (!reply.ok || !reply.body) throw new Error(`HTTP ${reply.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        count(chunk.length);
        next.enqueue(chunk);
      },
    });
    const content = await new Response(reply.body.pipeThrough(counter)).blob();
    // A school's filter may answer with a page of its own.
    if (content.size < file.size) throw new Error(`${content.size} / ${file.size} bytes`);
    return content;
  } catch (cause) {
    throw new NotDownloaded(file, cause);
  }
}

/** Python's `import` cannot wait for a promise. */
function downloadAtOnce(file: Download, beside: string): ArrayBuffer | undefined {
  post({ type: "stage", stage: "downloading_more" });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(file.address, beside), false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`HTTP ${request.status}`);
    post({ type: "downloaded_more" });
    return request.response;
  } catch (cause) {
    report(new NotDownloaded(file, cause));
    return undefined;
  }
}
