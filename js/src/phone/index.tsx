// The page on a student's phone. It shows the same views as the notebook does.
import { render } from "preact";
import type { PhoneScene } from "../protocol";
import { Activity } from "./activity";
import { Door, NotMe } from "./door";
import { Link } from "./link";
import "./phone.css";

const main = document.querySelector("main") as HTMLElement;
const link: Link = new Link(() => render(<Phone />, main));
main.replaceChildren();

// The widgets' colours follow this attribute.
const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.setAttribute("data-jp-theme-light", String(!dark.matches));
dark.addEventListener("change", followTheme);
followTheme();

function Phone() {
  const { scene } = link;
  if (!scene) {
    return (
      <div class="tw tw-phone">
        <p>{main.dataset.connecting}</p>
        {link.failures > 0 && (
          <p class="tw-note" role="alert">
            {main.dataset.advice}
          </p>
        )}
      </div>
    );
  }
  document.documentElement.lang = scene.lang;
  const { words } = scene;
  if (link.isRoomClosed) return <p class="tw">{words.closed}</p>;
  if (link.state === "elsewhere") {
    return (
      <div class="tw tw-phone">
        <p>{words.elsewhere}</p>
        <button type="button" class="tw-primary" onClick={() => link.connect()}>
          {words.use_here}
        </button>
      </div>
    );
  }
  const offline = link.waiting.length ? words.kept : words.connecting;
  return (
    <div class="tw tw-phone">
      <header>
        <b>{scene.name || "Momox"}</b>
        <Languages scene={scene} />
      </header>
      {scene.note && <p class="tw-note">{scene.note}</p>}
      {scene.door ? (
        <Door door={scene.door} words={words} link={link} />
      ) : (
        <Activity scene={scene} link={link} />
      )}
      {scene.name && <NotMe words={words} link={link} />}
      <div class="tw-notice" role="alert">
        {link.state === "open" ? link.error : offline}
      </div>
      {link.state === "open" && link.waiting.length > 0 && <p class="tw-note tw-sending">{words.sending}</p>}
    </div>
  );
}

function Languages({ scene }: { scene: PhoneScene }) {
  return (
    <span>
      {scene.languages
        .filter(({ code }) => code !== scene.lang)
        .map(({ code, name }) => (
          <button key={code} type="button" lang={code} onClick={() => link.switchTo(code)}>
            {name}
          </button>
        ))}
    </span>
  );
}
