import type { State, WidgetData } from "./messages";

type Listener = (content?: unknown) => void;

/** As much of a Jupyter widget's model as a view needs. */
export class Model {
  private listeners = new Map<string, Set<Listener>>();
  private unsaved: State = {};

  constructor(
    private state: State,
    private post: (data: WidgetData) => void,
  ) {}

  get<Value>(name: string): Value {
    return this.state[name] as Value;
  }

  set(name: string, value: unknown) {
    this.unsaved[name] = value;
    this.update({ [name]: value });
  }

  save_changes() {
    this.post({ method: "update", state: this.unsaved });
    this.unsaved = {};
  }

  send(content: unknown) {
    this.post({ method: "custom", content });
  }

  on(event: string, listener: Listener) {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener) {
    this.listeners.get(event)?.delete(listener);
  }

  receive(data: WidgetData) {
    if (data.method === "custom") this.emit("msg:custom", data.content);
    else if (data.method === "update") this.update(data.state);
  }

  private update(state: State) {
    Object.assign(this.state, state);
    for (const name of Object.keys(state)) this.emit(`change:${name}`);
    this.emit("change");
  }

  private emit(event: string, content?: unknown) {
    for (const listener of [...(this.listeners.get(event) ?? [])]) listener(content);
  }
}
