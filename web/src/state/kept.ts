const PREFIX = "chancery-";

export function forgetTab({ but }: { but: string }) {
  try {
    for (const key of Object.keys(sessionStorage)) {
      if (key.startsWith(PREFIX) && key !== PREFIX + but) sessionStorage.removeItem(key);
    }
  } catch {
    // Then nothing was kept.
  }
}

/** A value in the browser's storage, which may be switched off or full. */
export function kept<T>(storage: "sessionStorage" | "localStorage", name: string) {
  const key = PREFIX + name;
  return {
    get(): T | undefined {
      try {
        return JSON.parse(window[storage].getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(value: T | undefined) {
      try {
        if (value === undefined) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
      } catch {
        // It then lasts until the page is closed.
      }
    },
  };
}
