import { Check, FileDiff } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Difference, Proposal } from "../api/types";
import { CommandButton } from "../parts/CommandButton";
import { Empty } from "../parts/Empty";
import { useRead } from "../state/useRead";
import { useTexts } from "../texts";
import { Diff } from "./Diff";
import type { PanelProps } from "./marks";

type Props = PanelProps & { version: number };

export function Changes(props: Props) {
  const { t } = useTexts();
  const { proposals } = props.margin;
  if (!proposals.length) return <Empty icon={FileDiff} text={t("no-changes")} />;
  return (
    <div className="scroll cards">
      {proposals.map((one) => (
        <Change key={one.id} {...props} proposal={one} />
      ))}
    </div>
  );
}

function Change({ proposal, document, margin, homes, version, onGo }: Props & { proposal: Proposal }) {
  const { t, when, language } = useTexts();
  const { id, section } = proposal;
  const card = useRef<HTMLElement>(null);
  const [inSight, setInSight] = useState(false); // a job leaves hundreds, and each diff is worked out on demand
  const difference = useRead<Difference>("proposal", inSight ? { number: id } : null, [version, language]);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInSight(entries.at(-1)!.isIntersecting));
    observer.observe(card.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <article className="card" ref={card} data-section={section === null ? undefined : (homes[section] ?? section)}>
      <header>
        <span className="chip changes">P{id}</span>
        <span className="muted">
          {proposal.author} · {when(proposal.at)}
        </span>
        {section !== null && (
          <button type="button" className="link" title={proposal.place} onClick={() => onGo(section)}>
            {t("show-in-text")}
          </button>
        )}
      </header>
      <p className="muted action">{proposal.action}</p>
      <Diff difference={difference} />
      {margin.mayEdit && (
        <div className="actions">
          <CommandButton className="primary" disabled={!difference} text={`/save P${id}`} document={document}>
            <Check aria-hidden />
            {t("save")}
          </CommandButton>
          <CommandButton text={`/discard P${id}`} document={document}>
            {t("discard")}
          </CommandButton>
        </div>
      )}
    </article>
  );
}
