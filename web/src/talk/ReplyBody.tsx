import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import { download, fileOf } from "../api/client";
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
      {/\.(png|jpe?g)$/i.test(reply.file) && <Picture reply={reply} />}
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

function Picture({ reply }: { reply: Reply }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = fileOf(reply.number).then(URL.createObjectURL);
    made.then(setUrl, () => {}); // its button is still there
    return () => void made.then(URL.revokeObjectURL, () => {});
  }, [reply.number]);
  return url && <img className="picture" src={url} alt={reply.file} />;
}
