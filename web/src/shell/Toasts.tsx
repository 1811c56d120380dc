import { X } from "lucide-react";
import { createContext, useCallback, useEffect, useState } from "react";
import type { Reply } from "../api/types";
import { IconButton } from "../parts/IconButton";
import { plain } from "../parts/Rich";
import type { View } from "../state/view";
import { ReplyBody } from "../talk/ReplyBody";
import { useTexts } from "../texts";

/** The chat names the replies that it shows, so that they do not pop up as well. */
export const ReadContext = createContext<(replies: number[]) => void>(() => {});

const MOST = 2;
const SECONDS = 5;
const SECONDS_A_CHARACTER = 0.05;

export function useToasts({ news, replies }: View) {
  const [read, setRead] = useState(() => new Set(news.replies));
  const [failure, fail] = useState("");
  const markRead = useCallback((numbers: number[]) => {
    setRead((read) => (numbers.every((one) => read.has(one)) ? read : new Set([...read, ...numbers])));
  }, []);
  const unread = news.replies.flatMap((number) => (read.has(number) ? [] : (replies[number] ?? [])));
  return { unread: unread.filter((one) => !one.follows), failure, fail, markRead };
}

export function Toasts({ unread, failure, fail, markRead }: ReturnType<typeof useToasts>) {
  const { t } = useTexts();
  const closeUpTo = (reply: Reply) => markRead(unread.slice(0, unread.indexOf(reply) + 1).map((one) => one.number));
  return (
    <div className="toasts" aria-live="polite">
      {unread.slice(-MOST).map((reply) => (
        <Toast key={reply.number} reply={reply} onClose={() => closeUpTo(reply)} />
      ))}
      {failure && (
        <div className="toast failure" role="alert">
          <div>{t(failure)}</div>
          <IconButton icon={X} label={t("close")} onClick={() => fail("")} />
        </div>
      )}
    </div>
  );
}

function Toast({ reply, onClose }: { reply: Reply; onClose(): void }) {
  const { t } = useTexts();
  const [held, hold] = useState(false);
  useEffect(() => {
    if (held || reply.file) return;
    const timer = setTimeout(onClose, 1000 * (SECONDS + SECONDS_A_CHARACTER * plain(reply.text).length));
    return () => clearTimeout(timer);
  }, [held, reply]);
  return (
    <div className="toast" onPointerEnter={() => hold(true)} onPointerLeave={() => hold(false)} onFocus={() => hold(true)}>
      <div>
        <ReplyBody reply={reply} />
      </div>
      <IconButton icon={X} label={t("close")} onClick={onClose} />
    </div>
  );
}
