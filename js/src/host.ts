// What a widget has to do about the page that it finds itself in.

const OUTPUT_DEPTH = 5; // how far above a view its output's own box may be
const SUPPRESS = "data-lm-suppress-shortcuts";

/** Returns the way to undo it. */
export function settleInto(el: HTMLElement): () => void {
  // A box of ipywidgets must be able to stretch it and to shrink it.
  el.classList.add("tw-host");

  // The still is the output after this one. Marking the boxes around the view lets CSS hide it in any host.
  const marked: Element[] = [];
  const marking = requestAnimationFrame(() => {
    for (let box: Element | null = el; box && marked.length < OUTPUT_DEPTH; box = box.parentElement) {
      box.setAttribute("data-tw-live", "");
      marked.push(box);
    }
  });

  // Notebook 7 takes its shortcuts on their way down from the document, unless the target says not to.
  function beforeShortcuts(event: KeyboardEvent) {
    const path = event.composedPath();
    if (path.includes(el)) (path[0] as Element).toggleAttribute(SUPPRESS, isOurKey(event));
  }
  window.addEventListener("keydown", beforeShortcuts, true);

  // JupyterLab says in a dialog that its kernel has died, and the full screen would hide that.
  const dialogs = new MutationObserver(() => {
    const hasDialog = document.querySelector("body > .jp-Dialog");
    if (hasDialog && el.contains(document.fullscreenElement)) void document.exitFullscreen();
  });
  dialogs.observe(document.body, { childList: true });

  return () => {
    dialogs.disconnect();
    cancelAnimationFrame(marking);
    for (const box of marked) box.removeAttribute("data-tw-live");
    window.removeEventListener("keydown", beforeShortcuts, true);
  };
}

/** Tab, Shift+Enter and whatever has Ctrl still belong to Jupyter. */
function isOurKey(event: KeyboardEvent) {
  const runsCell = event.key === "Enter" && event.shiftKey;
  return !(event.key === "Tab" || runsCell || event.ctrlKey || event.metaKey || event.altKey);
}

/** Without this, `d d` typed at a widget deletes its cell. */
export function keepKeys(event: KeyboardEvent) {
  if (!isOurKey(event)) return;
  event.stopPropagation();
  const target = event.target as Element;
  const pressesButton = target.matches("button, summary") && [" ", "Enter"].includes(event.key);
  const isBrowserKey = /^(F\d+|Escape)$/.test(event.key);
  if (!pressesButton && !isBrowserKey && !target.matches("input, select, textarea")) event.preventDefault();
}

/** The notebook would take a click as the cue to move focus to the cell, and so get the next key. */
export function keepFocus(event: MouseEvent) {
  if (event.button === 0) event.stopPropagation();
}
