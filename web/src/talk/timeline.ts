import type { Message, Reply, Request } from "../api/types";
import type { View } from "../state/view";

export type Item =
  | { kind: "message"; message: Message }
  | { kind: "request" | "progress"; request: Request }
  | { kind: "reply"; reply: Reply };

const RETRY = /^\/retry \d+\b/; // every answer has its own button for it

/** The path's messages, and between them the commands that were given along it, with their replies. */
export function timeline(view: View): Item[] {
  const { news, path, place } = view;
  const onPath = new Set(path.map((one) => one.id));
  const replies = news.replies.flatMap((number) => view.replies[number] ?? []);
  const answered = new Set(replies.map((one) => one.request));
  const here = requestsHere(view, onPath);
  const placed: { after: number; order: number; item: Item }[] = [];

  for (const message of path.slice(-place.depth)) {
    placed.push({ after: message.id, order: -1, item: { kind: "message", message } });
  }
  const orders = new Map(news.requests.map((one, order) => [one.id, order]));
  for (const request of here.values()) {
    const order = orders.get(request.id)!;
    const isWaiting = request.progress === "waiting";
    const after = isWaiting && !answered.has(request.id) ? Infinity : Math.max(request.head, request.anchor);
    if (!request.message && !RETRY.test(request.text)) placed.push({ after, order, item: { kind: "request", request } });
    if (isWaiting || request.preview) placed.push({ after: Infinity, order, item: { kind: "progress", request } });
  }
  let order = 0; // a late reply, such as a job's, stands after all that was answered before it
  for (const reply of replies) {
    order = Math.max(order, orders.get(reply.request) ?? 0);
    const request = here.get(reply.request);
    if (reply.follows ? onPath.has(reply.head) : request) {
      const after = reply.follows ? reply.head : Math.max(reply.head, request!.head, request!.anchor);
      const buttons = reply.follows ? reply.buttons.filter((one) => !RETRY.test(one.data)) : reply.buttons;
      if (reply.text.length || buttons.length || reply.file) {
        placed.push({ after, order, item: { kind: "reply", reply: reply.follows ? { ...reply, buttons } : reply } });
      }
    }
  }
  const first = path.length > place.depth ? path.at(-place.depth)!.id : 0;
  return placed
    .filter((one) => one.after >= first)
    .sort((a, b) => (a.after === b.after ? a.order - b.order : a.after - b.after))
    .map((one) => one.item);
}

/** What was asked before a conversation had any message belongs to the one that came next. */
function requestsHere({ news, place }: View, onPath: Set<number>): Map<string, Request> {
  const here: Request[] = [];
  let nextIsHere = !place.node;
  for (const request of news.requests.toReversed()) {
    const message = request.message || request.anchor;
    if (message) nextIsHere = onPath.has(message);
    if (nextIsHere) here.unshift(request);
  }
  return new Map(here.map((one) => [one.id, one]));
}
