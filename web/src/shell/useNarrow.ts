import { useSyncExternalStore } from "react";

const narrow = matchMedia("(max-width: 959px)");

function subscribe(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

/** Whether there is room for only one pane. */
export const useNarrow = () => useSyncExternalStore(subscribe, () => narrow.matches);
