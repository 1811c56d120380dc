import { ChevronLeft, ChevronRight, Paperclip, Pencil, RefreshCw } from "lucide-react";
import { memo } from "react";
import type { Message, Reply, Request, Span } from "../api/types";
import { IconButton } from "../parts/IconButton";
import { plain, Rich } from "../parts/Rich";
import { useStore } from "../state/context";
import type { Tree } from "../state/tree";
import { useAction } from "../state/useAction";
import { type Texts, useTexts } from "../texts";
import { ReplyBody } from "./ReplyBody";

export const authorOf = (message: Message, t: Texts["t"]) =>
  message.role === "user" ? message.author || t("you") : t("model");

interface MessageProps {
  message: Message;
  text: Span[] | undefined;
  tree: Tree;
  onEdit(parent: number, text: string): void;
}

export const MessageItem = memo(function MessageItem({ message, text, tree, onEdit }: MessageProps) {
  const { t, when, dateAndTime } = useTexts();
  const store = useStore();
  const [busy, act] = useAction();
  const { id, role, at } = message;
  return (
    <article className={`item ${role}`}>
      <div className="bubble rich">{text ? <Rich spans={text} /> : message.label}</div>
      <footer>
        <span>{authorOf(message, t)}</span>
        <time dateTime={at} title={dateAndTime(at)}>
          {when(at)}
        </time>
        <Siblings id={id} tree={tree} />
        {role === "user" ? (
          <IconButton icon={Pencil} label={t("edit")} disabled={!text} onClick={() => onEdit(tree.parent(id), plain(text!))} />
        ) : (
          <IconButton icon={RefreshCw} label={t("retry")} disabled={busy} onClick={() => act(() => store.retry(id))} />
        )}
      </footer>
    </article>
  );
});

function Siblings({ id, tree }: { id: number; tree: Tree }) {
  const { t } = useTexts();
  const store = useStore();
  const siblings = tree.siblings(id);
  const place = siblings.indexOf(id);
  const step = (by: number) => ({
    disabled: !siblings[place + by],
    onClick: () => store.choose(tree.latestBelow(siblings[place + by]!)),
  });
  if (siblings.length < 2) return null;
  return (
    <span className="siblings">
      <IconButton icon={ChevronLeft} label={t("previous-branch")} {...step(-1)} />
      {place + 1}/{siblings.length}
      <IconButton icon={ChevronRight} label={t("next-branch")} {...step(1)} />
    </span>
  );
}

export function RequestItem({ request }: { request: Request }) {
  return (
    <article className={request.text.startsWith("/") ? "item user command" : "item user"}>
      <div className="bubble rich">
        {request.file && (
          <span className="attached">
            <Paperclip aria-hidden />
            {request.file}
          </span>
        )}
        {request.text}
      </div>
    </article>
  );
}

export function ProgressItem({ request }: { request: Request }) {
  const { t } = useTexts();
  return (
    <article className="item assistant progress">
      <div className="bubble rich">
        {request.preview ? <Rich spans={request.preview} /> : <span className="dots" role="img" aria-label={t("working")} />}
      </div>
    </article>
  );
}

export const ReplyItem = memo(function ReplyItem({ reply }: { reply: Reply }) {
  return (
    <article className={reply.follows ? "item note" : "item reply"}>
      <div className="bubble">
        <ReplyBody reply={reply} />
      </div>
    </article>
  );
});
