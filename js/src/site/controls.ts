// The few plain ipywidgets that the package's forms are made of.
import { element } from "./dom";
import type { Model } from "./model";

/** Null for a widget that is none of them. */
export function control(model: Model): HTMLElement | null {
  switch (model.get<string>("_model_name")) {
    case "HTMLModel":
      return html(model);
    case "ButtonModel":
      return button(model);
    case "TextModel":
      return labelled(model, textBox(model));
    case "DropdownModel":
      return labelled(model, menu(model));
    default:
      return null;
  }
}

function follow(model: Model, draw: () => void) {
  model.on("change", draw);
  draw();
}

function save(model: Model, name: string, value: unknown) {
  model.set(name, value);
  model.save_changes();
}

function html(model: Model) {
  const box = element("div");
  follow(model, () => {
    box.innerHTML = model.get("value");
  });
  return box;
}

function button(model: Model) {
  const made = element("button", { type: "button", onclick: () => model.send({ event: "click" }) });
  follow(model, () => {
    made.textContent = model.get("description");
    made.disabled = model.get("disabled");
  });
  return made;
}

function textBox(model: Model) {
  const box = element("input", { oninput: () => save(model, "value", box.value) });
  follow(model, () => {
    if (box.value !== model.get("value")) box.value = model.get("value");
  });
  return box;
}

function menu(model: Model) {
  const made = element("select", { onchange: () => save(model, "index", made.selectedIndex) });
  follow(model, () => {
    made.replaceChildren(...model.get<string[]>("_options_labels").map((label) => new Option(label)));
    made.selectedIndex = model.get<number | null>("index") ?? -1;
  });
  return made;
}

function labelled(model: Model, field: HTMLElement) {
  const words = element("span");
  follow(model, () => {
    words.textContent = model.get("description");
  });
  return element("label", { className: "field" }, words, field);
}
