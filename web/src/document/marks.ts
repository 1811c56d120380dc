import type { Margin, Pages } from "../api/types";

export interface Mark {
  changes: number;
  comments: number;
}

export interface Marks {
  /** By the section whose paragraph it stands beside. */
  own: ReadonlyMap<number, Mark>;
  /** By the entry of the outline that it falls under. */
  outlined: ReadonlyMap<number, Mark>;
}

/** What every panel beside the text is given. */
export interface PanelProps {
  document: number;
  margin: Margin;
  homes: Pages["homes"];
  onGo(section: number): void;
}

export function marksOf(pages: Pages | undefined, margin: Margin | undefined): Marks {
  const marks = { own: new Map<number, Mark>(), outlined: new Map<number, Mark>() };
  if (!pages || !margin) return marks;
  const entries = entriesOf(pages);
  function count(kind: keyof Mark, section: number | null) {
    if (section === null) return;
    const home = pages!.homes[section] ?? section;
    for (const [counts, key] of [[marks.own, home], [marks.outlined, entries.get(home) ?? -1]] as const) {
      const mark = counts.get(key) ?? { changes: 0, comments: 0 };
      counts.set(key, { ...mark, [kind]: mark[kind] + 1 });
    }
  }
  for (const one of margin.proposals) count("changes", one.section);
  for (const one of margin.comments) if (!one.parent && !one.resolved) count("comments", one.section);
  return marks;
}

/** For each section, the last entry of the outline at or before it. */
export function entriesOf({ outline, blocks }: Pages): Map<number, number> {
  const listed = new Set(outline.map((one) => one.section));
  const entries = new Map<number, number>();
  let entry = -1;
  for (const { section } of blocks) {
    if (section !== null) entries.set(section, (entry = listed.has(section) ? section : entry));
  }
  return entries;
}
