import { get } from "../api/client";
import type { Conversation, Message, News, Reply, Span } from "../api/types";
import { Tree } from "./tree";

export const SCREENFUL = 30; // messages
const AT_ONCE = 100;

export interface Place {
  thread: string;
  /** The message chosen; 0 for a new conversation; null to follow the thread's latest. */
  node: number | null;
  /** How many of the path's last messages are shown. */
  depth: number;
  /** What was sent from here. Once that has moved the conversation on, the page follows it. */
  awaiting?: string;
}

/** All that the panes show, read before any of it is shown, so an answer never blinks as its stream ends. */
export interface View {
  news: News;
  place: Place;
  chosen: number;
  tree: Tree | null;
  path: readonly Message[];
  texts: Readonly<Record<number, Span[]>>;
  replies: Readonly<Record<number, Reply>>;
}

export const following = (thread: string): Place => ({ thread, node: null, depth: SCREENFUL });

export function placeNow(news: News, place: Place): Place {
  const head = news.heads[place.thread] ?? 0;
  const sent = news.requests.find((one) => one.id === place.awaiting);
  if (sent && sent.progress !== "waiting" && head !== sent.head) return placeNow(news, following(place.thread));
  return place.node === null && !head && place.thread !== news.thread ? following(news.thread) : place;
}

/** It changes whenever a conversation has grown, been switched or been renamed. */
export const talkMark = ({ heads, titles }: News) => JSON.stringify([heads, titles]);

export async function readView(news: News, place: Place, last: View | null): Promise<View> {
  const before = last?.news.erasures === news.erasures ? last : null;
  const chosen = place.node ?? news.heads[place.thread] ?? 0;
  const hasMoved = !before || talkMark(news) !== talkMark(before.news);
  const [tree, replies] = await Promise.all([
    chosen ? readTree(chosen, before?.tree ?? null, hasMoved) : null,
    completed("replies", news.replies, before?.replies ?? {}),
  ]);
  const path = tree === before?.tree && chosen === before.chosen ? before.path : (tree?.path(chosen) ?? []);
  const shown = path.slice(-place.depth).map((one) => one.id);
  return { news, place, chosen, tree, path, replies, texts: await completed("texts", shown, before?.texts ?? {}) };
}

async function readTree(message: number, known: Tree | null, hasMoved: boolean): Promise<Tree> {
  if (known?.byId.has(message) && !hasMoved) return known;
  const after = known?.messages.at(-1)?.id ?? 0;
  const { tree, nodes } = await get<{ tree: Conversation; nodes: Message[] }>("tree", { message, after });
  if (tree.id !== known?.about.id) return new Tree(tree, nodes);
  return new Tree(tree, nodes.length ? [...known.messages, ...nodes] : known.messages);
}

async function completed<T>(name: string, wanted: number[], known: Readonly<Record<number, T>>) {
  const missing = wanted.filter((id) => !(id in known));
  for (let start = 0; start < missing.length; start += AT_ONCE) {
    const ids = missing.slice(start, start + AT_ONCE).join();
    known = { ...known, ...(await get<Record<number, T>>(name, { ids })) };
  }
  return known;
}
