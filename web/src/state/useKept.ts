import { useState } from "react";
import { kept } from "./kept";

/** State that outlives a change of pane, and a reload. The name must stay the same while it is mounted. */
export function useKept<T>(name: string, initial: T) {
  const stored = kept<T>("sessionStorage", name);
  const [value, setValue] = useState(() => stored.get() ?? initial);
  function set(next: T) {
    stored.set(next === initial ? undefined : next);
    setValue(next);
  }
  return [value, set] as const;
}
