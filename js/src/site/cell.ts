// The place of one code cell in the page: what it shows, and never its code.
import type { PageWords } from "../protocol";
import { element } from "./dom";
import type { Bundle } from "./messages";
import type { Widgets } from "./widgets";

const WIDGET = "application/vnd.jupyter.widget-view+json";

export class Cell {
  private outputs = element("div");
  private again: HTMLButtonElement;
  private hasResult = false;

  constructor(
    private place: HTMLElement,
    private widgets: Widgets,
    private words: PageWords,
    run: () => void,
  ) {
    const onclick = () => place.ariaBusy !== "true" && run();
    this.again = element(
      "button",
      { type: "button", className: "again", hidden: true, onclick },
      words.run_again,
    );
    place.append(this.outputs, this.again);
  }

  wait() {
    this.place.ariaBusy = "true";
  }

  begin() {
    // Or the page would jump while the cell is empty.
    this.outputs.style.minHeight = `${this.outputs.offsetHeight}px`;
    this.clear();
  }

  clear() {
    this.outputs.replaceChildren();
    this.hasResult = false;
  }

  display(data: Bundle, id: string | null) {
    const output = this.outputs.appendChild(element("div", { className: "output" }));
    if (id) output.dataset.display = id;
    const widget = data[WIDGET] as { model_id: string } | undefined;
    if (widget) this.widgets.show(widget.model_id, output);
    else fill(output, data);
    // Progress bars and the stills of widgets are the outputs with an id.
    this.hasResult ||= widget ? this.widgets.isPicture(widget.model_id) : !id;
  }

  print(text: string) {
    const last = this.outputs.lastElementChild;
    (last?.matches("pre") ? last : this.outputs.appendChild(element("pre"))).append(text);
    this.hasResult = true;
  }

  end(error: string | null) {
    if (error !== null) {
      this.outputs.append(
        element("p", { className: "problem", role: "alert" }, `${this.words.cell_failed} ${error}`),
      );
    }
    this.outputs.style.minHeight = "";
    this.again.hidden = !this.hasResult && error === null;
    this.place.ariaBusy = "false";
  }
}

export function updateDisplay(data: Bundle, id: string | null) {
  for (const output of document.querySelectorAll<HTMLElement>(`[data-display="${CSS.escape(id ?? "")}"]`)) {
    fill(output, data);
  }
}

/** HTML from the notebook's own code is trusted, as it is in Jupyter. */
function fill(output: HTMLElement, data: Bundle) {
  const html = data["text/html"] ?? data["image/svg+xml"];
  const picture = ["image/png", "image/jpeg"].find((type) => type in data);
  const text = String(data["text/markdown"] ?? data["text/plain"] ?? "");
  if (typeof html === "string") output.innerHTML = html;
  else if (picture)
    output.replaceChildren(element("img", { src: `data:${picture};base64,${data[picture]}`, alt: text }));
  else output.replaceChildren(text && element("pre", {}, text));
}
