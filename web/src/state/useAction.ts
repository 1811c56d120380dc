import { createContext, use, useState } from "react";

/** Tells the person that something they did has not reached the bot. */
export const FailureContext = createContext<(text: string) => void>(() => {});

/** Runs what a button does, one at a time. It resolves to whether that succeeded. */
export function useAction() {
  const tell = use(FailureContext);
  const [busy, setBusy] = useState(false);
  async function act(action: () => Promise<unknown>): Promise<boolean> {
    if (busy) return false;
    setBusy(true);
    try {
      await action();
      return true;
    } catch {
      tell("failed");
      return false;
    } finally {
      setBusy(false);
    }
  }
  return [busy, act] as const;
}
