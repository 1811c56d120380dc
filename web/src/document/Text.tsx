import { FileDiff, MessageSquare, MessageSquarePlus, PenLine } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import type { Block, Pages, Paragraph } from "../api/types";
import { IconButton } from "../parts/IconButton";
import { plain, Rich } from "../parts/Rich";
import { useTexts } from "../texts";
import type { Mark, Marks } from "./marks";

export type Deed = "follow" | "comment" | "draft" | "comments" | "changes";

const CHUNK = 25; // blocks; the browser lays out only the chunks in sight
const LONGEST_HINT = 400;

interface Props {
  pages: Pages;
  title: string;
  marks: Marks;
  mayEdit: boolean;
  onDeed(deed: Deed, section: number): void;
}

export const Text = memo(function Text({ pages, title, marks, mayEdit, onDeed }: Props) {
  const { t } = useTexts();
  const { blocks, homes } = pages;
  const openings = useMemo(() => {
    const openings = new Map<number | null, number>();
    blocks.forEach(({ section }, place) => openings.has(section) || openings.set(section, place));
    return openings;
  }, [blocks]);
  const articles = useMemo(() => new Set(pages.outline.filter((one) => one.kind === "article").map((one) => one.section)), [pages]);

  const refer = useMemo(() => {
    function hint(section: number) {
      const place = openings.get(homes[section] ?? section) ?? blocks.length;
      const shown = blocks.slice(place, place + (blocks[place]?.role === "heading" ? 2 : 1));
      const words = shown.map((one) => (one.role === "table" ? "" : `${one.label} ${plain(one.spans)}`.trim())).join("\n");
      return words.length > LONGEST_HINT ? `${words.slice(0, LONGEST_HINT)}…` : words;
    }
    return (target: number | null, words: ReactNode, key: number) =>
      target === null ? (
        <span key={key} className="dead" title={t("dead-reference")}>
          {words}
        </span>
      ) : (
        <a
          key={key}
          className="reference"
          href="./"
          title={hint(target)}
          onClick={(event) => {
            event.preventDefault();
            onDeed("follow", target);
          }}
        >
          {words}
        </a>
      );
  }, [openings, t, onDeed]);

  const chunks = Array.from({ length: Math.ceil(blocks.length / CHUNK) }, (_, place) => place * CHUNK);
  return (
    <article className="sheet" lang={pages.language}>
      {!pages.titled && <h2 className="title">{title}</h2>}
      {chunks.map((start) => (
        <div key={start} className="chunk">
          {blocks.slice(start, start + CHUNK).map((block, place) => {
            const opens = block.section !== null && openings.get(block.section) === start + place;
            const deeds = opens && { mark: marks.own.get(block.section!), mayDraft: mayEdit && articles.has(block.section!) };
            return <Piece key={place} block={block} opens={opens} {...deeds} refer={refer} onDeed={onDeed} />;
          })}
        </div>
      ))}
    </article>
  );
});

interface PieceProps {
  block: Block;
  opens: boolean;
  mark?: Mark;
  mayDraft?: boolean;
  refer(target: number | null, words: ReactNode, key: number): ReactNode;
  onDeed: Props["onDeed"];
}

const Piece = memo(function Piece({ block, opens, mark, mayDraft, refer, onDeed }: PieceProps) {
  const { t } = useTexts();
  const deed = (deed: Deed) => () => onDeed(deed, block.section!);
  const level = block.role === "table" || block.role === "heading" ? 0 : block.level;
  const isCitable = opens && (block.role === "heading" || block.role === "clause");
  return (
    <div className={`block is-${block.role}`} data-section={block.section} style={{ "--level": level } as object}>
      {block.role === "table" ? <Table rows={block.rows} refer={refer} /> : <Words paragraph={block} refer={refer} />}
      {(isCitable || mark) && (
        <div className="deeds">
          {mayDraft && <IconButton icon={PenLine} label={t("redraft")} onClick={deed("draft")} />}
          {isCitable && <IconButton icon={MessageSquarePlus} label={t("comment-on-this")} onClick={deed("comment")} />}
          {mark?.changes ? (
            <IconButton icon={FileDiff} className="changes" label={t("changes-here", { count: mark.changes })} onClick={deed("changes")} />
          ) : null}
          {mark?.comments ? (
            <IconButton icon={MessageSquare} className="comments" label={t("comments-here", { count: mark.comments })} onClick={deed("comments")} />
          ) : null}
        </div>
      )}
    </div>
  );
});

function Words({ paragraph: { role, level, label, spans }, refer }: { paragraph: Paragraph; refer: PieceProps["refer"] }) {
  const Tag = role === "title" ? "h2" : role === "heading" ? (`h${Math.min(level + 2, 6)}` as "h3") : "p";
  return (
    <Tag className={role}>
      {label && <span className="label">{label} </span>}
      <span>
        <Rich spans={spans} refer={refer} />
      </span>
    </Tag>
  );
}

function Table({ rows, refer }: { rows: Paragraph[][]; refer: PieceProps["refer"] }) {
  const width = Math.max(...rows.map((row) => row.length));
  return (
    <table>
      <tbody>
        {rows.map((row, key) => (
          <tr key={key}>
            {row.map(({ role, spans }, key) => {
              const Cell = role === "column-head" ? "th" : "td";
              return (
                <Cell key={key} colSpan={row.length < width ? width : undefined}>
                  <Rich spans={spans} refer={refer} />
                </Cell>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
