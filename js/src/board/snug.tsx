import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

const SIZES = [0.93, 0.86, 0.8, 0.72, 0.64];

/** A box whose size the style sheet sets. Long words get smaller type, down to 12 px, and then scroll. */
export function Snug({ class: name, children }: { class: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);

  function fit() {
    const [outer, inner] = [box.current, box.current?.firstElementChild as HTMLElement];
    if (!outer) return;
    const overflows = () => outer.scrollHeight > outer.clientHeight + 1;
    inner.style.fontSize = "";
    for (const size of SIZES) if (overflows()) inner.style.fontSize = `clamp(min(12px, 1em), ${size}em, 1em)`;
    if (overflows()) outer.tabIndex = 0;
    else outer.removeAttribute("tabindex");
  }

  // Measuring lays the page out, so it is done only for new words, or when buttons take or give room.
  const fitted = useRef<string | null | undefined>(null);
  useLayoutEffect(() => {
    const words = box.current?.parentElement?.textContent;
    if (words !== fitted.current) fit();
    fitted.current = words;
  });
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    for (const each of [box.current, box.current?.firstElementChild]) if (each) observer.observe(each);
    return () => observer.disconnect();
  }, []);

  return (
    <div class={`tw-snug ${name}`} ref={box}>
      <div>{children}</div>
    </div>
  );
}
