import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

const SIZES = [1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.63, 0.58, 0.54, 0.5];

/** Shrinks its type until all is in view. It grows again only for another `showing`, so that nothing twitches. */
export function Fit({ showing, children }: { showing: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const size = useRef(0);

  function shrink(from = size.current) {
    const [outer, inner] = [box.current, box.current?.firstElementChild as HTMLElement];
    if (!outer?.clientHeight) return;
    for (size.current = from; ; size.current += 1) {
      inner.style.fontSize = `${SIZES[size.current]}em`;
      const fits = outer.scrollHeight <= outer.clientHeight && outer.scrollWidth <= outer.clientWidth;
      if (fits || size.current === SIZES.length - 1) return;
    }
  }

  useLayoutEffect(() => shrink(0), [showing]);
  useLayoutEffect(() => shrink());
  useEffect(() => {
    let width = 0;
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        const before = width;
        width = box.current?.offsetWidth ?? 0;
        shrink(width === before ? size.current : 0);
      }),
    );
    for (const each of [box.current, box.current?.firstElementChild]) if (each) observer.observe(each);
    return () => observer.disconnect();
  }, []);

  return (
    <div class="tw-fit" ref={box}>
      <div>{children}</div>
    </div>
  );
}
