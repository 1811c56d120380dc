import { kept } from "../state/kept";

interface Stored {
  link: string;
  token: string;
}

// Each tab keeps its own, since two may show different chats; a new tab takes the latest.
const own = kept<Stored>("sessionStorage", "session");
const latest = kept<Stored>("localStorage", "session");
let current = own.get() ?? latest.get();
own.set(current);

export const session = {
  get token() {
    return current?.token ?? "";
  },

  /** True if this browser has opened the link before, and so may open it again. */
  resume(link: string) {
    const known = [own.get(), latest.get()].find((one) => one?.link === link);
    if (known) own.set((current = known));
    return Boolean(known);
  },

  begin(link: string, token: string) {
    current = { link, token };
    own.set(current);
    latest.set(current);
  },

  end() {
    if (latest.get()?.token === current?.token) latest.set(undefined);
    own.set((current = undefined));
  },
};
