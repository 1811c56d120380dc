import { Download } from "lucide-react";
import type { Card } from "../api/types";
import { CommandButton } from "../parts/CommandButton";
import { useTexts } from "../texts";

interface Props {
  card: Card;
  cards: Card[];
  inForce: boolean | undefined;
  onChoose(document: number): void;
}

export function Toolbar({ card, cards, inForce, onChoose }: Props) {
  const { t } = useTexts();
  return (
    <div className="bar">
      {cards.length > 1 ? (
        <select value={card.id} aria-label={t("document")} onChange={(event) => onChoose(Number(event.target.value))}>
          {cards.map((one) => (
            <option key={one.id} value={one.id}>
              {one.title}
            </option>
          ))}
        </select>
      ) : (
        <h2>{card.title}</h2>
      )}
      <span className="chip">{t("version", { number: String(card.version) })}</span>
      {inForce && <span className="chip">{t("in-force")}</span>}
      <span className="spacer" />
      {["docx", "pdf"].map((form) => (
        <CommandButton key={form} className="quiet" text={`/export ${form}`} document={card.id}>
          <Download aria-hidden />
          {form.toUpperCase()}
        </CommandButton>
      ))}
      {card.version > 1 && (
        <CommandButton className="quiet" title={t("redline-about")} text="/export redline" document={card.id}>
          <Download aria-hidden />
          {t("redline")}
        </CommandButton>
      )}
    </div>
  );
}
