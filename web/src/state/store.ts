import { get, isRefusal, pause, post } from "../api/client";
import { session } from "../api/session";
import type { News } from "../api/types";
import { draft } from "./draft";
import { forgetTab, kept } from "./kept";
import { following, type Place, placeNow, readView, SCREENFUL, type View } from "./view";

export type Status = "opening" | "online" | "offline" | "no-link" | "bad-link" | "ended" | "signed-out";

export interface Saying {
  text: string;
  file?: File;
  /** The reply whose button it is. */
  pressed?: number;
  /** The document that it is meant for, whichever the chat has open. */
  document?: number;
}

const TRIES = 3;
const LONGEST_PAUSE = 5; // seconds
const lastPlace = kept<Place>("sessionStorage", "place");
const lastSeat = kept<string>("sessionStorage", "seat");

/** What a tab holds of one person in one chat, such as unsent words, must not greet another. */
function takeSeat(seat: string | undefined) {
  if (seat === lastSeat.get()) return;
  forgetTab({ but: "session" });
  draft.set("");
  lastSeat.set(seat);
}

/** Follows the chat's news, and holds what the page shows of it. */
export class Store {
  state: { status: Status; view: View | null; language: string } = {
    status: "opening",
    view: null,
    language: navigator.language,
  };
  readonly #listeners = new Set<() => void>();
  /** Ids of what may have arrived unconfirmed, so that sending it again does not say it twice. */
  readonly #unconfirmed = new Map<string, string>();
  #news: News | null = null;
  #place: Place | undefined;
  #seen = "";
  #document = 0;
  #waiting = new AbortController();
  #reading = 0;

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  async run() {
    if (!(await this.#enter())) return;
    document.addEventListener("visibilitychange", () => this.#waiting.abort());
    for (let failures = 0; session.token; ) {
      // A browser has only six connections to a site, so a tab that nobody sees holds none.
      while (document.hidden) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      const { signal } = (this.#waiting = new AbortController());
      try {
        this.#news = await get<News>("news", { seen: this.#seen, document: this.#document }, signal);
        takeSeat(this.#news.seat);
        await this.#read();
        [this.#seen, failures] = [this.#news.mark, 0];
      } catch (error) {
        if (signal.aborted) continue;
        if (isRefusal(error, 401)) return this.#leave("ended");
        if (failures++) this.#publish({ status: "offline" });
        this.#seen = "";
        await pause(Math.min(failures / 2, LONGEST_PAUSE));
      }
    }
  }

  watchDocument(id: number) {
    if (id === this.#document) return;
    this.#document = id;
    this.#waiting.abort();
  }

  /** Shows the path to a message; 0 is a new conversation. The latest message is followed from then on. */
  choose = (node: number, thread = this.state.view!.place.thread) => {
    const isLatest = node === (this.#news!.heads[thread] ?? 0);
    this.#go({ ...following(thread), node: isLatest ? null : node });
  };

  showEarlier = () => this.#go({ ...this.#place!, depth: this.#place!.depth + SCREENFUL });

  async rename(message: number, title: string) {
    await post("rename", { message, title });
    this.#waiting.abort(); // the news has the new name
  }

  /** Resolves once the bot has recorded it. */
  async say({ file, ...said }: Saying) {
    const { news, place, chosen } = this.state.view!;
    const ahead = news.requests.find((one) => one.id === place.awaiting);
    const goesOn = ahead?.progress === "waiting" && !ahead.text.startsWith("/"); // after the words just sent
    const fields = { ...said, anchor: chosen, branching: place.node !== null && !goesOn, file_name: file?.name };
    const key = JSON.stringify([said, file?.name, file?.lastModified]);
    const id = this.#unconfirmed.get(key) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#unconfirmed.set(key, id);
    for (let tries = 1; ; tries++) {
      try {
        const { request } = await post<{ request: string }>("say", { ...fields, id }, file);
        this.#unconfirmed.delete(key);
        if (fields.branching && this.#place!.node === place.node) this.#go({ ...this.#place!, awaiting: request });
        return request;
      } catch (error) {
        if (isRefusal(error) || tries === TRIES) throw error;
        await pause(tries);
      }
    }
  }

  /** Another answer, beside this one. The chat shows its question meanwhile. */
  async retry(answer: number) {
    const { tree, place } = this.state.view!;
    this.#go({ ...following(place.thread), node: tree!.parent(answer) || answer });
    await this.say({ text: `/retry ${answer}` });
  }

  async signOut() {
    await post("sign-out");
    this.#leave("signed-out");
    takeSeat(undefined);
  }

  async #enter(): Promise<boolean> {
    const link = location.hash.slice(1);
    while (link && !session.resume(link)) {
      try {
        session.begin(link, (await post<{ token: string }>("sign-in", { link })).token);
        break;
      } catch (error) {
        this.#publish({ status: isRefusal(error) ? "bad-link" : "offline" });
        if (isRefusal(error)) return false;
        await pause(LONGEST_PAUSE);
      }
    }
    history.replaceState(null, "", location.pathname);
    if (!session.token) this.#publish({ status: "no-link" });
    return Boolean(session.token);
  }

  #leave(status: Status) {
    if (!session.token) return;
    session.end();
    this.#waiting.abort();
    this.#publish({ status, view: null });
  }

  #go(place: Place) {
    const view = this.state.view!;
    const chosen = place.node ?? view.news.heads[place.thread] ?? 0;
    this.#place = place;
    // At once, where the messages are known; their whole texts follow.
    if (view.tree?.byId.has(chosen)) this.#publish({ view: { ...view, place, chosen, path: view.tree.path(chosen) } });
    this.#read().catch(() => {
      this.#seen = ""; // the loop in `run` tries again, and says what is wrong
      this.#waiting.abort();
    });
  }

  async #read() {
    const [news, reading] = [this.#news!, ++this.#reading];
    const place = (this.#place = placeNow(news, this.#place ?? lastPlace.get() ?? following(news.thread)));
    try {
      const view = await readView(news, place, this.state.view);
      if (reading !== this.#reading || !session.token) return;
      lastPlace.set(place);
      this.#publish({ status: "online", view, language: news.language });
    } catch (error) {
      if (isRefusal(error, 404)) lastPlace.set((this.#place = undefined));
      throw error;
    }
  }

  #publish(change: Partial<Store["state"]>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
