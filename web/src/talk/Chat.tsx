import { GitBranch, MessageSquare } from "lucide-react";
import { use, useCallback, useEffect, useLayoutEffect, useRef } from "react";
import { Empty } from "../parts/Empty";
import { ReadContext } from "../shell/Toasts";
import { useStore } from "../state/context";
import { draft } from "../state/draft";
import type { View } from "../state/view";
import { useTexts } from "../texts";
import { Composer } from "./Composer";
import { MessageItem, ProgressItem, ReplyItem, RequestItem } from "./items";
import { timeline } from "./timeline";

const NEAR_END = 80; // px

/** With a `document`, whatever is written is meant for that one. */
export function Chat({ view, document }: { view: View; document?: number }) {
  const { t } = useTexts();
  const store = useStore();
  const markRead = use(ReadContext);
  const { news, place, tree, path } = view;
  const items = timeline(view);
  const isWaiting = news.requests.some((one) => one.progress === "waiting");

  const log = useRef<HTMLDivElement>(null);
  const fromEnd = useRef(0);
  const toEnd = () => (fromEnd.current = 0);
  useLayoutEffect(() => void toEnd(), [place.node, tree?.about.id]);
  const stayAtEnd = () => {
    if (fromEnd.current < NEAR_END) log.current!.scrollTop = log.current!.scrollHeight;
  };
  useEffect(() => {
    const observer = new ResizeObserver(stayAtEnd); // a phone's keyboard, or a box that grows
    observer.observe(log.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    stayAtEnd();
    markRead(items.flatMap((one) => (one.kind === "reply" ? one.reply.number : [])));
  });
  useLayoutEffect(() => {
    const { scrollHeight, clientHeight } = log.current!;
    log.current!.scrollTop = scrollHeight - clientHeight - fromEnd.current;
  }, [place.depth]);

  const edit = useCallback(
    (parent: number, text: string) => {
      store.choose(parent);
      draft.offer(text);
    },
    [store],
  );
  const head = news.heads[place.thread] ?? 0;
  const isAway = place.node !== null && !(isWaiting && place.awaiting);

  return (
    <section className="pane chat" aria-label={t("chat")}>
      {!document && (
        <div className="bar">
          <h2>{tree?.about.title ?? t("new-conversation")}</h2>
        </div>
      )}
      <div
        className="scroll log"
        ref={log}
        role="log"
        aria-busy={isWaiting}
        tabIndex={0}
        onLoadCapture={stayAtEnd}
        onScroll={({ currentTarget: it }) => (fromEnd.current = it.scrollHeight - it.clientHeight - it.scrollTop)}
      >
        {path.length > place.depth && (
          <button type="button" className="button quiet more" onClick={store.showEarlier}>
            {t("show-earlier", { count: path.length - place.depth })}
          </button>
        )}
        {!items.length && <Empty icon={MessageSquare} text={t("chat-empty")} />}
        {items.map((item) => {
          switch (item.kind) {
            case "message": {
              const { id } = item.message;
              return <MessageItem key={id} message={item.message} text={view.texts[id]} tree={tree!} onEdit={edit} />;
            }
            case "request":
              return <RequestItem key={item.request.id} request={item.request} />;
            case "progress":
              return <ProgressItem key={`${item.request.id}…`} request={item.request} />;
            case "reply":
              return <ReplyItem key={`reply ${item.reply.number}`} reply={item.reply} />;
          }
        })}
      </div>
      {isAway && (
        <div className="away">
          <GitBranch aria-hidden />
          <span>{t(!place.node ? "will-start" : tree?.children(place.node).length ? "will-branch" : "will-go-on")}</span>
          {head ? (
            <button type="button" className="link" onClick={() => store.choose(head)}>
              {t("back-to-latest")}
            </button>
          ) : null}
        </div>
      )}
      <Composer document={document} mayStop={isWaiting} onSent={toEnd} />
      {!news.private && <p className="footnote">{t("group-note")}</p>}
    </section>
  );
}
