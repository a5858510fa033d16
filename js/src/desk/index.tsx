import { useState } from "preact/hooks";
import type { DeskMessage, DeskScene, RoomScene } from "../protocol";
import { Room } from "../room/view";
import { type ViewProps, widget } from "../shell";
import { type Chosen, Home, NOTHING_CHOSEN } from "./home";

function Desk({ scene, send }: ViewProps<DeskScene & RoomScene, DeskMessage>) {
  const [chosen, choose] = useState<Chosen>(NOTHING_CHOSEN);
  if (scene.home)
    return <Home home={scene.home} lang={scene.lang} send={send} chosen={chosen} choose={choose} />;

  function leave() {
    if (document.fullscreenElement) void document.exitFullscreen();
    choose({ ...chosen, className: "" });
    void send({ type: "home", lang: scene.lang });
  }
  return (
    <Room scene={scene} send={send}>
      <button type="button" onClick={leave}>
        {scene.leave}
      </button>
    </Room>
  );
}

export default widget(Desk);
