import { ReactFlowProvider } from "@xyflow/react";
import { MessageSquare, Network } from "lucide-react";
import { memo } from "react";
import type { Message } from "../api/types";
import { Empty } from "../parts/Empty";
import type { Tree } from "../state/tree";
import { useTexts } from "../texts";
import { Graph } from "./Graph";
import { useLayout } from "./useLayout";

interface Props {
  tree: Tree | null;
  path: readonly Message[];
  /** Leads to the chat, where that is not beside the graph. */
  onRead: (() => void) | undefined;
}

/** Its props do not change while an answer streams, so that costs it nothing. */
export const GraphPane = memo(function GraphPane({ tree, path, onRead }: Props) {
  const { t } = useTexts();
  return (
    <section className="pane graph" aria-label={t("graph")}>
      <div className="bar">
        <span className="legend user">{t("people")}</span>
        <span className="legend assistant">{t("model")}</span>
        {tree && <span className="muted size">{t("messages", { count: tree.messages.length })}</span>}
      </div>
      {tree ? <LaidOut key={tree.about.id} tree={tree} path={path} /> : <Empty icon={Network} text={t("graph-empty")} />}
      {tree && onRead && (
        <button type="button" className="button primary read" onClick={onRead}>
          <MessageSquare aria-hidden />
          {t("read-branch")}
        </button>
      )}
    </section>
  );
});

function LaidOut({ tree, path }: { tree: Tree; path: readonly Message[] }) {
  const { t } = useTexts();
  const layout = useLayout(tree);
  if (!layout) return <span className="dots" role="img" aria-label={t("working")} />;
  return (
    <ReactFlowProvider>
      <Graph tree={tree} path={path} layout={layout} />
    </ReactFlowProvider>
  );
}
