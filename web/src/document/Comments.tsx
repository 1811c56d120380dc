import { MessageSquare, X } from "lucide-react";
import { type FormEvent, useEffect, useRef, useState } from "react";
import type { Comment } from "../api/types";
import { CommandButton } from "../parts/CommandButton";
import { Empty } from "../parts/Empty";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../state/context";
import { useAction } from "../state/useAction";
import { useKept } from "../state/useKept";
import { useTexts } from "../texts";
import type { PanelProps } from "./marks";

/** `/comment` takes a bare title, or "I", for the comment's first words. `#1` picks the first of that name. */
const unmistakable = (citation: string) => (/\d/.test(citation) ? citation : `${citation}#1`);

/** A new comment is on the cited section, or else on the whole document. */
export function Comments({ citation, onDone, ...props }: PanelProps & { citation: string | undefined; onDone(): void }) {
  const { t } = useTexts();
  const [all, setAll] = useState(false);
  const threads = props.margin.comments.filter((one) => !one.parent);
  const resolved = threads.filter((one) => one.resolved).length;
  const shown = threads.filter((one) => all || !one.resolved);
  return (
    <>
      <div className="scroll cards">
        {!shown.length && <Empty icon={MessageSquare} text={t("no-comments")} />}
        {shown.map((one) => (
          <Thread key={one.id} {...props} comment={one} />
        ))}
        {resolved > 0 && (
          <button type="button" className="button quiet more" onClick={() => setAll(!all)}>
            {all ? t("hide-resolved") : t("show-resolved", { count: resolved })}
          </button>
        )}
      </div>
      <div className="new-comment">
        <p className="muted">
          {citation ? t("comment-on", { place: citation }) : t("comment-on-whole")}
          {citation && <IconButton icon={X} label={t("comment-on-whole")} onClick={onDone} />}
        </p>
        <Remark
          name={`comment ${props.document}`}
          command={`/comment ${citation ? unmistakable(citation) : "doc"}`}
          focus={Boolean(citation)}
          document={props.document}
          label={t("add-comment")}
          onDone={onDone}
        />
      </div>
    </>
  );
}

function Thread({ comment, document, margin, homes, onGo }: PanelProps & { comment: Comment }) {
  const { t } = useTexts();
  const { id, section, resolved } = comment;
  const [replying, setReplying] = useKept(`replying ${id}`, false);
  return (
    <article className={resolved ? "card resolved" : "card"} data-section={section === null ? undefined : (homes[section] ?? section)}>
      <header>
        <span className="chip comments">C{id}</span>
        <button type="button" className="link place" disabled={section === null} onClick={() => onGo(section!)}>
          {comment.place}
        </button>
      </header>
      {comment.quote && <blockquote>{comment.quote}</blockquote>}
      {[comment, ...margin.comments.filter((one) => one.parent === id)].map((one) => (
        <Said key={one.id} comment={one} />
      ))}
      {comment.notes.length > 0 && <p className="muted">{comment.notes.join(" · ")}</p>}
      {replying ? (
        <Remark name={`reply ${id}`} command={`/reply C${id}`} focus document={document} label={t("reply")} onDone={() => setReplying(false)} />
      ) : (
        <div className="actions">
          <button type="button" className="button" onClick={() => setReplying(true)}>
            {t("reply")}
          </button>
          <CommandButton className="quiet" text={`/${resolved ? "reopen" : "resolve"} C${id}`} document={document}>
            {t(resolved ? "reopen" : "resolve")}
          </CommandButton>
        </div>
      )}
    </article>
  );
}

function Said({ comment }: { comment: Comment }) {
  const { when } = useTexts();
  return (
    <div className={comment.parent ? "said answer" : "said"}>
      <b>{comment.author}</b> <span className="muted">{when(comment.at)}</span>
      <p className="rich">{comment.text}</p>
    </div>
  );
}

function Remark(props: { name: string; command: string; focus: boolean; document: number; label: string; onDone(): void }) {
  const store = useStore();
  const [text, setText] = useKept(props.name, "");
  const [busy, act] = useAction();
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (props.focus) box.current!.focus();
  }, [props.command]);

  async function send(event: FormEvent) {
    event.preventDefault();
    if (!text.trim()) return;
    if (!(await act(() => store.say({ text: `${props.command} ${text.trim()}`, document: props.document })))) return;
    setText("");
    props.onDone();
  }

  return (
    <form className="remark" onSubmit={send}>
      <textarea
        ref={box}
        rows={2}
        value={text}
        aria-label={props.label}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void send(event);
          if (event.key === "Escape") props.onDone();
        }}
      />
      <button className="button primary" disabled={busy || !text.trim()}>
        {props.label}
      </button>
    </form>
  );
}
