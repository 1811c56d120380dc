/** The JSON of adapters/web/shapes.py and pages.py. An id of 0 means none. */

export interface Span {
  text: string;
  styles?: string[];
  url?: string;
  /** In a document, the section that it refers to; null for a dead reference. */
  target?: number | null;
}

export interface Request {
  id: string;
  text: string;
  file: string;
  at: string;
  anchor: number;
  head: number;
  progress: "waiting" | "kept" | "finished";
  message: number;
  preview: Span[] | null;
}

export interface Reply {
  number: number;
  request: string;
  head: number;
  follows: boolean;
  text: Span[];
  buttons: { label: string; data: string }[];
  file: string;
}

export interface Card {
  id: number;
  title: string;
  version: number;
}

export interface News {
  mark: string;
  seat: string;
  erasures: number;
  name: string;
  language: string;
  private: boolean;
  expires: string;
  thread: string;
  heads: Record<string, number>;
  titles: string;
  requests: Request[];
  replies: number[];
  documents: Card[];
  openDocument: number | null;
  margin: string;
}

export interface Command {
  name: string;
  arguments: string;
  summary: string;
}

export interface Conversation {
  id: number;
  thread: string;
  title: string;
  size: number;
  at: string;
  head: number | null;
  last: number;
  found: string;
}

export interface Message {
  id: number;
  parent: number | null;
  role: "user" | "assistant";
  author: string;
  at: string;
  label: string;
}

export interface Paragraph {
  role: "title" | "cover" | "heading" | "caption" | "clause" | "text" | "spread" | "bullet" | "quote" | "entry" | "cell" | "column-head";
  level: number;
  label: string;
  section: number | null;
  spans: Span[];
}

export type Block = Paragraph | { role: "table"; section: number | null; rows: Paragraph[][] };

export interface Pages {
  id: number;
  version: number;
  language: string;
  titled: boolean;
  inForce: boolean;
  outline: { section: number; name: string; depth: number; kind: string }[];
  blocks: Block[];
  /** For a section without a paragraph of its own, the one whose paragraph it starts in. */
  homes: Record<number, number>;
}

export interface Proposal {
  id: number;
  section: number | null;
  place: string;
  action: string;
  author: string;
  at: string;
}

export interface Comment {
  id: number;
  parent: number | null;
  section: number | null;
  place: string;
  author: string;
  at: string;
  text: string;
  quote: string;
  resolved: boolean;
  notes: string[];
}

export interface Version {
  number: number;
  names: string[];
  author: string;
  at: string;
  action: string;
  places: string[];
}

export interface Margin {
  mayEdit: boolean;
  proposals: Proposal[];
  comments: Comment[];
  versions: Version[];
}

export interface Difference {
  paragraphs: Span[][];
  warnings: Span[][];
}
