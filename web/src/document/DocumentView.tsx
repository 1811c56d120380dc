import { FileText } from "lucide-react";
import { useEffect, useState } from "react";
import { CommandButton } from "../parts/CommandButton";
import { Empty } from "../parts/Empty";
import { useStore } from "../state/context";
import { kept } from "../state/kept";
import type { View } from "../state/view";
import { useTexts } from "../texts";
import { Reader } from "./Reader";

// A choice lasts until the chat opens another document.
const lastChoice = kept<{ id: number; open: number | null }>("sessionStorage", "document");

export function DocumentView({ view, narrow, onLeave }: { view: View; narrow: boolean; onLeave(): void }) {
  const { t } = useTexts();
  const store = useStore();
  const { documents, openDocument: open } = view.news;
  const [choice, setChoice] = useState(lastChoice.get);
  const card =
    documents.find((one) => one.id === choice?.id && choice.open === open) ??
    documents.find((one) => one.id === open) ??
    documents.at(-1);
  useEffect(() => {
    store.watchDocument(card?.id ?? 0);
    return () => store.watchDocument(0);
  }, [card?.id]);

  function choose(id: number) {
    lastChoice.set({ id, open });
    setChoice({ id, open });
  }

  if (card) return <Reader key={card.id} view={view} card={card} narrow={narrow} onChoose={choose} />;
  return (
    <main className="pane">
      <Empty icon={FileText} text={t("no-documents")}>
        <div className="actions">
          <CommandButton className="primary" text="/doc sample">
            {t("open-sample")}
          </CommandButton>
          <button type="button" className="button" onClick={onLeave}>
            {t("to-chat")}
          </button>
        </div>
      </Empty>
    </main>
  );
}
