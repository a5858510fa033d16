// The strip at the foot of a lesson, which says how loading is going, or what is wrong.
import type { PageWords } from "../protocol";
import { element } from "./dom";
import type { Failure } from "./messages";

type Stage = "downloading" | "starting" | "running" | "downloading_more";

const STALLED_AFTER_MS = 20_000;

export class Status {
  private sentence = element("p", { role: "status" });
  private bar = element("progress");
  private timer = 0;
  private hasFailed = false;

  constructor(
    private strip: HTMLElement,
    private words: PageWords,
  ) {
    strip.replaceChildren(this.sentence, this.bar);
  }

  /** `share` goes from 0 to 1, and is left out for a wait of unknown length. */
  show(stage: Stage, share?: number) {
    if (!this.enter(stage)) return;
    this.say(this.words[stage]);
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
    if (stage === "downloading")
      this.timer = setTimeout(() => this.say(this.words.stalled), STALLED_AFTER_MS);
  }

  finish() {
    this.enter("ready");
  }

  /** The first failure stays on show, since the later ones follow from it. */
  fail(failure: Failure, cause = "") {
    if (!this.enter("failed")) return;
    this.hasFailed = true;
    this.strip.replaceChildren(
      element("p", { role: "alert" }, `${this.words[failure]} `, element("code", {}, cause)),
      element(
        "button",
        { type: "button", className: "again", onclick: () => location.reload() },
        this.words.try_again,
      ),
    );
  }

  private enter(stage: Stage | "ready" | "failed"): boolean {
    clearTimeout(this.timer);
    if (!this.hasFailed) this.strip.dataset.stage = stage;
    return !this.hasFailed;
  }

  private say(words: string) {
    if (this.sentence.textContent === words) return; // or a screen reader would repeat it
    this.sentence.textContent = words;
    this.bar.ariaLabel = words;
  }
}
