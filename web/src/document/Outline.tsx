import { memo, useEffect, useRef } from "react";
import type { Pages } from "../api/types";
import { useTexts } from "../texts";
import type { Marks } from "./marks";

interface Props {
  pages: Pages | undefined;
  marks: Marks;
  current: number | undefined;
  titled: boolean;
  onGo(section: number): void;
}

export const Outline = memo(function Outline({ pages, marks, current, titled, onGo }: Props) {
  const { t } = useTexts();
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <nav className="pane outline" aria-label={t("outline")}>
      {titled && (
        <div className="bar">
          <h2>{t("outline")}</h2>
        </div>
      )}
      <ul className="scroll" ref={list} lang={pages?.language}>
        {pages?.outline.map(({ section, name, depth, kind }) => {
          const { changes, comments } = marks.outlined.get(section) ?? {};
          return (
            <li key={section} className={kind} style={{ marginInlineStart: 12 * depth }}>
              <button type="button" aria-current={section === current} onClick={() => onGo(section)}>
                <span>{name}</span>
                {changes ? <i className="changes" role="img" aria-label={t("changes-here", { count: changes })} /> : null}
                {comments ? <i className="comments" role="img" aria-label={t("comments-here", { count: comments })} /> : null}
              </button>
            </li>
          );
        })}
      </ul>
    </nav>
  );
});
