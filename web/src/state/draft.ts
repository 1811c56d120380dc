import { useSyncExternalStore } from "react";
import { kept } from "./kept";

const stored = kept<string>("sessionStorage", "draft");
const listeners = new Set<() => void>();
let state = { text: stored.get() ?? "", offered: false };

function publish(text: string, offered: boolean) {
  state = { text, offered };
  stored.set(text);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** What is typed and not yet sent. It outlives a change of pane, and a reload. */
export const draft = {
  get: () => state.text,
  set: (text: string) => publish(text, false),
  /** From elsewhere on the page, so the box takes the focus. */
  offer: (text: string) => publish(text, true),
};

export const useDraft = () => useSyncExternalStore(subscribe, () => state);
