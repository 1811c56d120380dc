import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Pages } from "../api/types";
import { kept } from "../state/kept";
import { entriesOf } from "./marks";

const READING_LINE = 60; // px below the top of the text
const SETTLING = 500; // ms

/** Going to a section, coming back from a reference, and knowing and keeping which section is being read. */
export function useJumps(id: number, pages: Pages | undefined, showText: () => void) {
  const scroller = useRef<HTMLDivElement>(null);
  const [current, setCurrent] = useState<number>();
  const [trail, setTrail] = useState<Element[]>([]);
  const jumpedAt = useRef(0);
  const entries = useMemo(() => pages && entriesOf(pages), [pages]);

  const beingRead = () => {
    const { left, top, width } = scroller.current!.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, top + READING_LINE)?.closest<HTMLElement>("[data-section]");
  };

  const bookmark = kept<number>("sessionStorage", `reading ${id}`);
  const blockOf = (section: number) => scroller.current!.querySelector<HTMLElement>(`[data-section="${section}"]`);

  function reach(section: number) {
    bookmark.set(scroller.current!.scrollTop ? section : undefined);
    setCurrent(entries?.get(section));
  }

  useLayoutEffect(() => {
    const section = bookmark.get();
    const target = section !== undefined && blockOf(section);
    if (!target) return;
    jumpedAt.current = performance.now();
    scrollTo(target, "start");
    reach(section);
  }, [Boolean(pages)]);

  const go = useCallback(
    (section: number, mayReturn = false) => {
      flushSync(showText);
      const home = pages?.homes[section] ?? section;
      const target = blockOf(home);
      if (!target) return;
      const from = mayReturn && (document.activeElement?.closest(".sheet [data-section]") ?? beingRead());
      setTrail((trail) => (from ? [...trail, from] : []));
      jumpedAt.current = performance.now();
      reveal(target, "start");
      reach(home);
    },
    [pages],
  );

  function back() {
    reveal(trail.at(-1) as HTMLElement, "center");
    setTrail(trail.slice(0, -1));
  }

  function onScroll() {
    if (performance.now() < jumpedAt.current + SETTLING) return; // a section near the end cannot reach the top
    const section = beingRead()?.dataset.section;
    if (section) reach(Number(section));
  }

  return { scroller, current, go, onScroll, back: trail.length ? back : undefined };
}

function scrollTo(block: HTMLElement, place: ScrollLogicalPosition) {
  block.scrollIntoView({ block: place });
  requestAnimationFrame(() => block.scrollIntoView({ block: place })); // the text around it has its real height by then
}

function reveal(block: HTMLElement, place: ScrollLogicalPosition) {
  scrollTo(block, place);
  block.tabIndex = -1;
  block.focus({ preventScroll: true });
  block.classList.add("reached");
  block.addEventListener("animationend", () => block.classList.remove("reached"), { once: true });
}
