import { TriangleAlert } from "lucide-react";
import type { Difference } from "../api/types";
import { Rich } from "../parts/Rich";
import { useTexts } from "../texts";

export function Diff({ difference }: { difference: Difference | undefined }) {
  const { t } = useTexts();
  if (!difference) return <span className="dots" role="img" aria-label={t("working")} />;
  return (
    <div className="diff">
      {difference.paragraphs.map((spans, key) => (
        <p key={key} className="rich">
          <Rich spans={spans} />
        </p>
      ))}
      {difference.warnings.map((spans, key) => (
        <p key={key} className="warning">
          <TriangleAlert aria-hidden />
          <span>
            <Rich spans={spans} />
          </span>
        </p>
      ))}
    </div>
  );
}
