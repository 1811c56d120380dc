import { Download } from "lucide-react";
import { download } from "../api/client";
import type { Reply } from "../api/types";
import { CommandButton } from "../parts/CommandButton";
import { Rich } from "../parts/Rich";
import { useAction } from "../state/useAction";

export function ReplyBody({ reply }: { reply: Reply }) {
  const [busy, act] = useAction();
  return (
    <>
      <div className="rich">
        <Rich spans={reply.text} />
      </div>
      {(reply.file || reply.buttons.length > 0) && (
        <div className="actions">
          {reply.file && (
            <button type="button" className="button" disabled={busy} onClick={() => act(() => download(reply.number, reply.file))}>
              <Download aria-hidden />
              {reply.file}
            </button>
          )}
          {reply.buttons.map(({ label, data }, key) => (
            <CommandButton key={key} text={data} pressed={reply.number}>
              {label}
            </CommandButton>
          ))}
        </div>
      )}
    </>
  );
}
