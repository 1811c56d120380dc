import { FileText, List, MessageSquare, MessagesSquare, Network } from "lucide-react";
import { useCallback, useEffect, useMemo, useState } from "react";
import { DocumentView } from "../document/DocumentView";
import { GraphPane } from "../graph/GraphPane";
import { type Tab, Tabs } from "../parts/Tabs";
import { kept } from "../state/kept";
import { FailureContext } from "../state/useAction";
import { talkMark, type View } from "../state/view";
import { Chat } from "../talk/Chat";
import { Conversations } from "../talk/Conversations";
import { useTexts } from "../texts";
import { Header } from "./Header";
import { ReadContext, Toasts, useToasts } from "./Toasts";
import { useNarrow } from "./useNarrow";

type Pane = "list" | "graph" | "chat" | "document";

const lastPane = kept<Pane>("sessionStorage", "pane");

export function Shell({ view, offline }: { view: View; offline: boolean }) {
  const { t } = useTexts();
  const narrow = useNarrow();
  const hasDocument = view.news.documents.some((one) => one.id === view.news.openDocument);
  const [pane, setPane] = useState<Pane>(() => lastPane.get() ?? (hasDocument ? "document" : "chat"));
  useEffect(() => lastPane.set(pane), [pane]); // a document opened later must not move the page on a reload
  const toasts = useToasts(view);
  const showChat = useCallback(() => setPane("chat"), []);
  const shows = (one: Pane) => (narrow ? pane === one : pane !== "document");

  const tabs = useMemo(() => {
    const tab = (name: Pane, label: string, icon: Tab<Pane>["icon"]) => ({ name, label: t(label), icon });
    const talk = narrow
      ? [tab("list", "conversations", List), tab("graph", "graph", Network), tab("chat", "chat", MessageSquare)]
      : [tab("chat", "conversations", MessagesSquare)];
    return [...talk, tab("document", "document", FileText)];
  }, [t, narrow]);
  const current = narrow || pane === "document" ? pane : "chat";
  const navigation = <Tabs<Pane> className="views" label={t("views")} tabs={tabs} current={current} onChoose={setPane} />;

  return (
    <FailureContext value={toasts.fail}>
      <ReadContext value={toasts.markRead}>
        <div className={narrow ? "shell narrow" : "shell"}>
          <Header news={view.news}>{!narrow && navigation}</Header>
          {offline && (
            <p className="offline" role="alert">
              {t("offline")}
            </p>
          )}
          {pane === "document" ? (
            <DocumentView view={view} narrow={narrow} onLeave={showChat} />
          ) : (
            <main className="panes talk">
              {shows("list") && (
                <Conversations current={view.tree?.about} home={view.news.thread} mark={talkMark(view.news)} onOpen={showChat} />
              )}
              {shows("graph") && <GraphPane tree={view.tree} path={view.path} onRead={narrow ? showChat : undefined} />}
              {shows("chat") && <Chat view={view} />}
            </main>
          )}
          {narrow && navigation}
          <Toasts {...toasts} />
        </div>
      </ReadContext>
    </FailureContext>
  );
}
