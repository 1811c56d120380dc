import { MessagesSquare, Pencil, Search, SquarePen } from "lucide-react";
import { memo, useEffect, useState } from "react";
import type { Conversation } from "../api/types";
import { Empty } from "../parts/Empty";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../state/context";
import { useAction } from "../state/useAction";
import { useRead } from "../state/useRead";
import { useTexts } from "../texts";

const PAGE = 50;
const TYPING_PAUSE = 200; // ms

interface Props {
  current: Conversation | undefined;
  /** The thread in which a new conversation starts. */
  home: string;
  mark: string;
  onOpen(): void;
}

export const Conversations = memo(function Conversations({ current, home, mark, onOpen }: Props) {
  const { t } = useTexts();
  const store = useStore();
  const [typed, setTyped] = useState("");
  const [words, setWords] = useState("");
  const [most, setMost] = useState(PAGE);
  const found = useRead<Conversation[]>("trees", { words, most }, mark);
  useEffect(() => {
    const timer = setTimeout(() => setWords(typed.trim()), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);

  function open(message: number, thread: string) {
    store.choose(message, thread);
    onOpen();
  }

  return (
    <section className="pane conversations" aria-label={t("conversations")}>
      <div className="bar">
        <label className="search">
          <Search aria-hidden />
          <input
            type="search"
            maxLength={200}
            value={typed}
            placeholder={t("search")}
            aria-label={t("search")}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
        <IconButton icon={SquarePen} label={t("new-conversation")} onClick={() => open(0, home)} />
      </div>
      <div className="scroll">
        {found?.length === 0 && <Empty icon={words ? Search : MessagesSquare} text={t(words ? "none-found" : "no-conversations")} />}
        <ul>
          {found?.map((one) => (
            <Row
              key={one.id}
              conversation={one}
              isCurrent={one.id === current?.id}
              onOpen={() => open(one.head ?? one.last, one.thread)}
            />
          ))}
        </ul>
        {found?.length === most && (
          <button type="button" className="button quiet more" onClick={() => setMost(most + PAGE)}>
            {t("show-more")}
          </button>
        )}
      </div>
    </section>
  );
});

function Row(props: { conversation: Conversation; isCurrent: boolean; onOpen(): void }) {
  const { conversation: one } = props;
  const { t, when } = useTexts();
  const store = useStore();
  const [title, setTitle] = useState<string>();
  const [, act] = useAction();

  async function rename() {
    if (title === undefined) return;
    if (title !== one.title && !(await act(() => store.rename(one.id, title)))) return;
    setTitle(undefined);
  }

  if (title !== undefined) {
    return (
      <li>
        <input
          autoFocus
          maxLength={100}
          value={title}
          aria-label={t("title")}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setTitle(event.target.value)}
          onBlur={rename}
          onKeyDown={({ key }) => (key === "Enter" ? rename() : key === "Escape" && setTitle(undefined))}
        />
      </li>
    );
  }
  return (
    <li>
      <button type="button" className="open" aria-current={props.isCurrent} onClick={props.onOpen}>
        <span className="name">{one.title}</span>
        {one.found && <span className="found">{one.found}</span>}
        <span className="muted">
          {one.head ? <span className="live" role="img" title={t("current")} aria-label={t("current")} /> : null}
          {[when(one.at), t("messages", { count: one.size }), one.thread && t("in-thread")].filter(Boolean).join(" · ")}
        </span>
      </button>
      <IconButton icon={Pencil} label={t("rename")} onClick={() => setTitle(one.title)} />
    </li>
  );
}
