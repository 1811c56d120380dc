import type { ReactNode } from "react";
import { useStore } from "../state/context";
import type { Saying } from "../state/store";
import { useAction } from "../state/useAction";

type Props = Saying & { className?: string; disabled?: boolean; title?: string; children: ReactNode };

/** Pressing it is the same as typing its command. */
export function CommandButton({ className = "", disabled, title, children, ...saying }: Props) {
  const store = useStore();
  const [busy, act] = useAction();
  const press = () => act(() => store.say(saying));
  return (
    <button type="button" className={`button ${className}`} title={title} disabled={busy || disabled} onClick={press}>
      {children}
    </button>
  );
}
