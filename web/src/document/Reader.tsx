import { Undo2 } from "lucide-react";
import { useCallback, useMemo, useState } from "react";
import { get } from "../api/client";
import type { Card, Margin, Pages } from "../api/types";
import { Tabs } from "../parts/Tabs";
import { draft } from "../state/draft";
import { useAction } from "../state/useAction";
import { useKept } from "../state/useKept";
import { useRead } from "../state/useRead";
import type { View } from "../state/view";
import { Chat } from "../talk/Chat";
import { useTexts } from "../texts";
import { Changes } from "./Changes";
import { Comments } from "./Comments";
import { History } from "./History";
import { marksOf } from "./marks";
import { Outline } from "./Outline";
import { type Deed, Text } from "./Text";
import { Toolbar } from "./Toolbar";
import { useJumps } from "./useJumps";

type Side = "changes" | "comments" | "history" | "chat";
type Pane = "outline" | "text" | Side;

interface Props {
  view: View;
  card: Card;
  narrow: boolean;
  onChoose(document: number): void;
}

export function Reader({ view, card, narrow, onChoose }: Props) {
  const { t, language } = useTexts();
  const document = card.id;
  const pages = useRead<Pages>("document", { document }, card.version);
  const finished = view.news.requests.findLast((one) => one.progress === "finished")?.id; // it may have named a version
  const margin = useRead<Margin>("margin", { document }, [card.version, view.news.margin, language, finished]);
  const marks = useMemo(() => marksOf(pages, margin), [pages, margin]);
  const [pane, setPane] = useState<Pane>("text");
  const [side, setSide] = useState<Side>("changes");
  const [subject, setSubject] = useKept<string | undefined>(`subject ${document}`, undefined); // the citation of the section to comment on
  const [, act] = useAction();
  const showText = useCallback(() => setPane("text"), []);
  const jumps = useJumps(document, pages, showText);

  function show(next: Pane) {
    setPane(next);
    if (next !== "outline" && next !== "text") setSide(next);
  }

  const onDeed = useCallback(
    (deed: Deed, section: number) => {
      if (deed === "follow") return jumps.go(section, true);
      if (deed === "changes" || deed === "comments") {
        show(deed);
        const card = `.side [data-section="${section}"]`;
        return void requestAnimationFrame(() => window.document.querySelector(card)?.scrollIntoView());
      }
      void act(async () => {
        const citation = await get<string>("citation", { document, number: section });
        if (deed === "comment") setSubject(citation);
        else draft.offer(`/draft ${citation} `);
        show(deed === "comment" ? "comments" : "chat");
      });
    },
    [jumps.go],
  );

  const counts: Partial<Record<Pane, number>> = {
    changes: margin?.proposals.length,
    comments: margin?.comments.filter((one) => !one.parent && !one.resolved).length,
  };
  const names: Pane[] = narrow ? ["outline", "text", "changes", "comments", "history"] : ["changes", "comments", "history", "chat"];
  const tabs = (
    <Tabs
      className="parts"
      label={t("document-parts")}
      tabs={names.map((name) => ({ name, label: t(name), count: counts[name] }))}
      current={narrow ? pane : side}
      onChoose={show}
    />
  );
  const shared = margin && { document, margin, homes: pages?.homes ?? {}, onGo: jumps.go };

  return (
    <main className="panes document">
      {narrow && tabs}
      {(!narrow || pane === "outline") && (
        <Outline pages={pages} marks={marks} current={jumps.current} titled={!narrow} onGo={jumps.go} />
      )}
      <section className={narrow && pane !== "text" ? "pane text covered" : "pane text"} aria-label={t("text")}>
        <Toolbar card={card} cards={view.news.documents} inForce={pages?.inForce} onChoose={onChoose} />
        <div className="scroll" ref={jumps.scroller} tabIndex={0} onScroll={jumps.onScroll}>
          {pages ? (
            <Text pages={pages} title={card.title} marks={marks} mayEdit={margin?.mayEdit ?? false} onDeed={onDeed} />
          ) : (
            <span className="dots" role="img" aria-label={t("working")} />
          )}
        </div>
        {jumps.back && (
          <button type="button" className="button primary back" onClick={jumps.back}>
            <Undo2 aria-hidden />
            {t("back")}
          </button>
        )}
      </section>
      {(!narrow || pane === side) && (
        <aside className="pane side">
          {!narrow && tabs}
          {side === "chat" && <Chat view={view} document={document} />}
          {shared && side === "changes" && <Changes {...shared} version={card.version} />}
          {shared && side === "comments" && (
            <Comments {...shared} citation={subject} onDone={() => setSubject(undefined)} />
          )}
          {shared && side === "history" && <History {...shared} />}
        </aside>
      )}
    </main>
  );
}
