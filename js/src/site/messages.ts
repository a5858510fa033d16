// What passes between a lesson's page and its worker. The worker's Python is classroom/site/page_kernel.py.
import type { Downloads } from "../protocol";

/** One output in each of its forms, by media type. */
export type Bundle = Record<string, unknown>;
export type State = Record<string, unknown>;

/** Jupyter's own messages between a widget and its model. */
export type WidgetData =
  { method: "update" | "echo_update"; state: State } | { method: "custom"; content: unknown };

export type ToWorker =
  | { type: "start"; loader: string; downloads: Downloads }
  | { type: "run"; cell: number; code: string }
  | { type: "comm_msg"; id: string; data: WidgetData };

export type Failure = "not_downloaded" | "not_started" | "not_served";

export type FromWorker =
  | { type: "stage"; stage: "downloading" | "starting" | "downloading_more"; share?: number }
  | { type: "downloaded_more" }
  | { type: "failed"; failure: Failure; cause: string }
  | { type: "ready" }
  | { type: "display" | "update"; data: Bundle; id: string | null }
  | { type: "print"; text: string }
  | { type: "clear" }
  | { type: "done"; error: string | null }
  | { type: "comm_open"; id: string; data: { state: State } }
  | { type: "comm_msg"; id: string; data: WidgetData }
  | { type: "comm_close"; id: string };
