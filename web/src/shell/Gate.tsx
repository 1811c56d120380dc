import type { Status } from "../state/store";
import { useTexts } from "../texts";

/** All that is shown without a session. */
export function Gate({ status }: { status: Status }) {
  const { t } = useTexts();
  const isWaiting = status === "opening" || status === "offline";
  return (
    <main className="gate">
      <img src="icon.svg" alt="" width={56} height={56} />
      <h1>Chancery</h1>
      <p role="status">{t(status)}</p>
      {!isWaiting && <p className="muted">{t("how-to-enter")}</p>}
    </main>
  );
}
