import { useEffect, useState } from "react";
import { get, isRefusal, pause, type Query } from "../api/client";

/** Reads anew when the query or the mark changes, and keeps the last result meanwhile. A null query waits. */
export function useRead<T>(name: string, query: Query | null, mark: unknown = ""): T | undefined {
  const [found, setFound] = useState<T>();
  const key = JSON.stringify([name, query, mark]);
  useEffect(() => {
    const reading = new AbortController();
    void (async () => {
      while (query && !reading.signal.aborted) {
        try {
          return setFound(await get<T>(name, query, reading.signal));
        } catch (error) {
          if (isRefusal(error)) return; // the news will take away what is no longer to be seen
          await pause(3);
        }
      }
    })();
    return () => reading.abort();
  }, [key]);
  return found;
}
