import { useState } from "react";
import type { Difference, Version } from "../api/types";
import { CommandButton } from "../parts/CommandButton";
import { useRead } from "../state/useRead";
import { useTexts } from "../texts";
import { Diff } from "./Diff";
import type { PanelProps } from "./marks";

export function History(props: PanelProps) {
  return (
    <div className="scroll cards">
      {props.margin.versions.toReversed().map((one, age) => (
        <Entry key={one.number} {...props} version={one} isLatest={!age} />
      ))}
    </div>
  );
}

function Entry({ version, isLatest, document, margin }: PanelProps & { version: Version; isLatest: boolean }) {
  const { t, dateAndTime, language } = useTexts();
  const { number } = version;
  const [open, setOpen] = useState(false);
  const difference = useRead<Difference>("version", open ? { document, number } : null, language);
  return (
    <article className="card">
      <header>
        <span className="chip">{t("version", { number: String(number) })}</span>
        {version.names.map((name) => (
          <b key={name}>{name}</b>
        ))}
        <span className="muted">{dateAndTime(version.at)}</span>
      </header>
      <p>
        <b>{version.author}</b>: {version.action}
      </p>
      {version.places.length > 0 && <p className="muted">{version.places.join("; ")}</p>}
      {open && <Diff difference={difference} />}
      <div className="actions">
        {number > 1 && (
          <button type="button" className="button" aria-expanded={open} onClick={() => setOpen(!open)}>
            {t(open ? "hide-changes" : "show-changes")}
          </button>
        )}
        {margin.mayEdit && !isLatest && (
          <CommandButton className="quiet" text={`/restore ${number}`} document={document}>
            {t("restore")}
          </CommandButton>
        )}
      </div>
    </article>
  );
}
