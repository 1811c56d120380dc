// Follows each block of speech through the page's rewriting. A node does not identify one: virtual lists
// give old nodes to new blocks, and new nodes to old ones.

const PIECE_WORDS = 60; // a long speech is sent in pieces, so that a new word does not resend it all
const RESUMED_MS = 30_000; // the last block may come back, grown, after so long out of sight
const SAME = 10; // outweighs any run of mere likenesses

const bare = (word) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const split = (text) => text.match(/\S{1,40}/gu) ?? [];

/** How many words the page has cut off the start of a long block. */
function cutOff(before, after) {
  const opening = after.slice(0, 6).map(bare);
  if (opening.length < 6) return 0;
  return Math.max(before.findIndex((_, at) => opening.every((word, n) => bare(before[at + n] ?? "") === word)), 0);
}

/** The share of the old words that are still there. */
function likeness(before, after) {
  const left = before.slice(cutOff(before, after)).map(bare);
  const now = new Set(after.map(bare));
  return left.filter((word) => now.has(word)).length / left.length;
}

class Tracker {
  #stream = crypto.randomUUID();
  #blocks = [];
  #shown = []; // the blocks of the last look, row by row
  #pieces = 0;

  /** Takes the rows that the page shows, and gives the captions that are new or revised. */
  look(rows, now) {
    let settled = 0;
    while (settled < rows.length && this.#isUntouched(this.#shown[settled], rows[settled])) settled++;
    const fresh = rows.slice(settled);
    const matches = this.#match(fresh, this.#shown[settled - 1]?.place ?? -1, now);
    const changed = [];
    const blocks = fresh.map((row, at) => this.#update(matches[at] ?? this.#add(), row, now, changed));
    this.#shown = [...this.#shown.slice(0, settled), ...blocks];
    return changed;
  }

  #isUntouched(block, row) {
    return block?.node === row.node && block.text === row.text && block.speaker === row.speaker;
  }

  #add() {
    const block = { place: this.#blocks.length, lost: [], words: [], pieces: [] };
    this.#blocks.push(block);
    return block;
  }

  /** The best pairing of rows with known blocks that keeps the order of both. */
  #match(rows, after, now) {
    const last = this.#blocks.at(-1);
    const open = new Set(last && now - last.changed < RESUMED_MS ? [...this.#shown, last] : this.#shown);
    const texts = new Set(rows.map((row) => row.text));
    const known = this.#blocks.slice(after + 1).filter((block) => open.has(block) || texts.has(block.text));
    const best = Array.from({ length: rows.length + 1 }, () => new Float64Array(known.length + 1));
    rows.forEach((row, r) => {
      const words = split(row.text);
      const isTaken = known.some((block) => this.#isUntouched(block, row));
      known.forEach((block, k) => {
        const score = this.#score(row, words, block, open.has(block) && !isTaken);
        best[r + 1][k + 1] = Math.max(best[r][k + 1], best[r + 1][k], score && best[r][k] + score);
      });
    });
    const matches = [];
    for (let r = rows.length, k = known.length; r && k; ) {
      if (best[r][k] === best[r - 1][k]) r--;
      else if (best[r][k] === best[r][k - 1]) k--;
      else matches[--r] = known[--k];
    }
    // An old "Yes." is shown again only among its old neighbours. Otherwise it has been said again.
    return matches.map((block, r) => {
      const isAmongOld = [-1, 1].some((step) => matches[r + step]?.place === block.place + step);
      return this.#shown.includes(block) || block.words.length > 3 || isAmongOld ? block : undefined;
    });
  }

  #score(row, words, block, mayBeRevised) {
    const sameNode = block.node === row.node;
    const sameSpeaker = block.speaker === row.speaker || !block.speaker;
    // Of two equal rows the upper is the old one, whichever has its node.
    const nearness = this.#shown.includes(block) + block.place / this.#blocks.length;
    if (sameSpeaker && block.text === row.text) return SAME + nearness;
    if (!mayBeRevised) return 0;
    const share = likeness(block.words, words);
    if (!sameSpeaker) return sameNode && share === 1 && block.words.length > 3 ? 1 : 0; // the name was corrected
    // The first words of a speech are guesses, and may be replaced altogether.
    const isGuess = sameNode && block.words.length <= 4 && !/[.!?…]$/.test(block.text);
    return share >= 0.5 || isGuess ? 1 + share + sameNode / 4 : 0;
  }

  #update(block, row, now, changed) {
    block.node = row.node;
    if (block.text === row.text && block.speaker === row.speaker) return block;
    const words = split(row.text);
    block.lost.push(...block.words.slice(0, cutOff(block.words, words)));
    Object.assign(block, { words, text: row.text, speaker: row.speaker, changed: now });
    const whole = [...block.lost, ...words];
    const speaker = row.speaker.slice(0, 100).toWellFormed();
    for (let n = 0; n < Math.max(whole.length / PIECE_WORDS, block.pieces.length); n++) {
      const text = whole.slice(n * PIECE_WORDS, (n + 1) * PIECE_WORDS).join(" ").toWellFormed();
      // Rows that appear together get different times, which keeps their order.
      const piece = (block.pieces[n] ??= { block: this.#pieces++, revision: 0, began: now + changed.length });
      if (piece.text === text && piece.speaker === speaker) continue;
      Object.assign(piece, { text, speaker, revision: piece.revision + 1, changed: now });
      changed.push({ stream: this.#stream, ...piece });
    }
    return block;
  }
}
