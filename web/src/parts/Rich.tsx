import type { ReactNode } from "react";
import type { Span } from "../api/types";

const TAGS = {
  bold: "strong",
  italic: "em",
  strike: "s",
  underline: "u",
  raised: "sup",
  blank: "mark",
  note: "small",
  code: "code",
  command: "kbd",
  pre: "samp",
  deleted: "del",
  inserted: "ins",
} as const;

export const plain = (spans: readonly Span[]) => spans.map((one) => one.text).join("");

interface Props {
  spans: readonly Span[];
  /** Wraps a span that refers to a section. */
  refer?: (target: number | null, words: ReactNode, key: number) => ReactNode;
}

/** Text only ever becomes text nodes. */
export function Rich({ spans, refer }: Props) {
  return spans.map((span, key) => {
    let words: ReactNode = span.text;
    for (const style of span.styles ?? []) {
      const Tag = TAGS[style as keyof typeof TAGS];
      if (Tag) words = <Tag key={key}>{words}</Tag>;
    }
    if (refer && span.target !== undefined) return refer(span.target, words, key);
    if (!span.url) return words;
    return (
      <a key={key} href={span.url} title={span.url} target="_blank" rel="noopener noreferrer">
        {words}
      </a>
    );
  });
}
