// Keeps a model for each of the kernel's widgets, and shows them with the views that Jupyter would use.
import { control } from "./controls";
import { element } from "./dom";
import type { State, ToWorker, WidgetData } from "./messages";
import { Model } from "./model";

type Cleanup = (() => void) | undefined;

interface View {
  initialize?(props: { model: Model }): Cleanup;
  render?(props: { model: Model; el: HTMLElement }): Cleanup;
}

const REFERENCE = "IPY_MODEL_";

export class Widgets {
  private models = new Map<string, Model>();
  private views = new Map<string, View>();
  private bundles = new Map<string, View>();
  private styles = new Set<string>();
  private closers = new Map<string, Cleanup[]>();

  constructor(
    private post: (message: ToWorker) => void,
    private unsupported: () => HTMLElement,
  ) {}

  async open(id: string, state: State) {
    const model = new Model(state, (data) => this.post({ type: "comm_msg", id, data }));
    this.models.set(id, model);
    this.closers.set(id, []);
    if (typeof state._esm !== "string") return;
    try {
      const view = await this.load(state._esm, String(state._css ?? ""));
      this.closers.get(id)?.push(view.initialize?.({ model }));
      this.views.set(id, view);
    } catch (error) {
      console.error(error); // somebody else's widget, which `show` leaves to the notebook
    }
  }

  receive(id: string, data: WidgetData) {
    this.models.get(id)?.receive(data);
  }

  close(id: string) {
    for (const close of this.closers.get(id) ?? []) if (typeof close === "function") close();
    for (const map of [this.models, this.views, this.closers]) map.delete(id);
  }

  /** Whether a widget only holds a picture, and so has nothing of its own to press. */
  isPicture(id: string): boolean {
    return this.models.get(id)?.get<string | undefined>("_anywidget_id")?.endsWith(".CoveredResult") ?? false;
  }

  show(id: string, parent: HTMLElement) {
    const [model, view] = [this.models.get(id), this.views.get(id)];
    if (!model) return;
    const el = parent.appendChild(element("div"));
    this.closers.get(id)?.push(() => el.remove());
    if (view?.render) this.closers.get(id)?.push(view.render({ model, el }));
    else if (/^(V|H|Grid)?BoxModel$/.test(model.get("_model_name"))) this.showBox(model, el);
    else el.append(control(model) ?? this.unsupported());
  }

  private showBox(model: Model, box: HTMLElement) {
    box.className = model.get("_model_name") === "GridBoxModel" ? "box box-grid" : "box";
    const fill = () => {
      box.replaceChildren();
      for (const child of model.get<string[]>("children")) this.show(child.slice(REFERENCE.length), box);
    };
    model.on("change:children", fill);
    fill();
  }

  private async load(script: string, style: string): Promise<View> {
    const known = this.bundles.get(script);
    if (known) return known;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const view: View = (await import(address)).default;
    if (!this.styles.has(style)) document.head.append(element("style", {}, style));
    this.styles.add(style);
    this.bundles.set(script, view);
    return view;
  }
}
