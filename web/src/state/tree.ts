import type { Conversation, Message } from "../api/types";

/** A conversation's messages, parents before their children. Nothing here recurses: it may be thousands deep. */
export class Tree {
  readonly byId = new Map<number, Message>();
  readonly #children = new Map<number, number[]>();

  constructor(
    readonly about: Conversation,
    readonly messages: readonly Message[],
  ) {
    for (const message of messages) {
      this.byId.set(message.id, message);
      const parent = this.parent(message.id);
      if (this.#children.has(parent)) this.#children.get(parent)!.push(message.id);
      else this.#children.set(parent, [message.id]);
    }
  }

  /** 0 for a root, also if it hangs from a message of another conversation. */
  parent(id: number): number {
    const parent = this.byId.get(id)?.parent ?? 0;
    return this.byId.has(parent) ? parent : 0;
  }

  children(id: number): readonly number[] {
    return this.#children.get(id) ?? [];
  }

  siblings(id: number): readonly number[] {
    return this.children(this.parent(id));
  }

  path(to: number): Message[] {
    const path = [];
    for (let id = to; this.byId.has(id); id = this.parent(id)) path.push(this.byId.get(id)!);
    return path.reverse();
  }

  /** The newest message that descends from this one, or else itself. */
  latestBelow(id: number): number {
    const below = new Set([id]);
    for (const message of this.messages) if (below.has(this.parent(message.id))) below.add(message.id);
    return [...below].at(-1)!;
  }
}
