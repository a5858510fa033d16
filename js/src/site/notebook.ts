// Added to JupyterLite's page, to renew a student's outdated notebooks and to say what the browser holds back.
import { whenStarted } from "./application";
import { element } from "./dom";
import { type App, keepCurrent } from "./editions";

type Words = Record<"no_files" | "renewed" | "close", string>;

const languages: Record<string, Words> = JSON.parse(document.getElementById("notices")?.textContent ?? "");
const words = (languages[navigator.language] ?? Object.values(languages)[0]) as Words;
const notices = element("div", {});
notices.style.cssText =
  "position:fixed;inset:auto 0 0;z-index:10000;background:#fff3d6;color:#1b2227;font:14px system-ui";

function showNotice(id: string, sentence: string) {
  const button = element("button", {}, words.close);
  const notice = element("div", { id, role: "status" }, `${sentence} `, button);
  notice.style.padding = ".6em 1em";
  button.onclick = () => notice.remove();
  notices.append(notice);
  document.body.append(notices);
}

// Over plain http, or in a private window.
if (!navigator.serviceWorker && !crossOriginIsolated) showNotice("no-files", words.no_files);

whenStarted<App>((app) => keepCurrent(app, (path) => showNotice("renewed", `${words.renewed} ${path}`)));
