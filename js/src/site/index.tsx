// A lesson's page: it runs the notebook's cells in order in a worker, and shows what they give.
import type { PageScene } from "../protocol";
import { Cell, updateDisplay } from "./cell";
import { element } from "./dom";
import type { FromWorker, ToWorker } from "./messages";
import { Status } from "./status";
import { Widgets } from "./widgets";
import "./site.css";

function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  // The views read the theme as Jupyter sets it.
  const apply = () => document.body.setAttribute("data-jp-theme-light", String(!dark.matches));
  dark.addEventListener("change", apply);
  apply();
}

function runLesson(scene: PageScene, status: Status) {
  const { words } = scene;
  const worker = new Worker(scene.worker, { type: "module" });
  const post = (message: ToWorker) => worker.postMessage(message);
  const linkToNotebook = () => element("a", { href: scene.notebook }, words.only_in_notebook);
  const widgets = new Widgets(post, linkToNotebook);
  const cells = [...document.querySelectorAll<HTMLElement>(".cell")].map(
    (place, index) => new Cell(place, widgets, words, () => runAgain(index)),
  );
  // The first is the one that is running. They are sent one at a time, so that clicks get in between.
  const queue = cells.map((_, index) => index);
  for (const cell of cells) cell.wait();

  function runAgain(index: number) {
    cells[index]?.wait();
    if (queue.push(index) === 1) runNext();
  }

  function showProgress() {
    if (queue.length === 0) status.finish();
    else status.show("running", 1 - queue.length / cells.length);
  }

  function runNext() {
    showProgress();
    const [index] = queue;
    if (index === undefined) return;
    cells[index]?.begin();
    post({ type: "run", cell: index, code: scene.cells[index] ?? "" });
  }

  async function receive(message: FromWorker) {
    const running = cells[queue[0] ?? -1];
    switch (message.type) {
      case "stage":
        return status.show(message.stage, message.share);
      case "downloaded_more":
        return showProgress();
      case "failed":
        return status.fail(message.failure, message.cause);
      case "ready":
        return runNext();
      case "display":
        return running?.display(message.data, message.id);
      case "update":
        return updateDisplay(message.data, message.id);
      case "print":
        return running?.print(message.text);
      case "clear":
        return running?.clear();
      case "done":
        running?.end(message.error);
        queue.shift();
        return runNext();
      case "comm_open":
        return widgets.open(message.id, message.data.state);
      case "comm_msg":
        return widgets.receive(message.id, message.data);
      case "comm_close":
        return widgets.close(message.id);
    }
  }

  // A view's bundle takes a moment to load, and the messages after it must wait their turn.
  let received = Promise.resolve();
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    received = received.then(() => receive(data)).catch((error) => status.fail("not_started", String(error)));
  };
  worker.onerror = (event) =>
    status.fail(event.message ? "not_started" : "not_downloaded", event.message || scene.worker);
  status.show("downloading", 0);
  post({ type: "start", loader: new URL(scene.loader, location.href).href, downloads: scene.downloads });
}

function start() {
  const scene: PageScene = JSON.parse(document.getElementById("scene")?.textContent ?? "");
  const status = new Status(document.getElementById("status") as HTMLElement, scene.words);
  followTheme();
  if (scene.cells.length === 0) return status.finish();
  if (location.protocol === "file:") return status.fail("not_served");
  try {
    runLesson(scene, status);
  } catch (error) {
    status.fail("not_started", String(error));
  }
}

start();
