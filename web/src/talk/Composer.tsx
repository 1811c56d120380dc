import { ArrowUp, CircleStop, Paperclip, X } from "lucide-react";
import { type KeyboardEvent, use, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Command } from "../api/types";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../state/context";
import { draft, useDraft } from "../state/draft";
import { FailureContext, useAction } from "../state/useAction";
import { useRead } from "../state/useRead";
import { useTexts } from "../texts";
import { called, suggestions } from "./suggestions";

const LARGEST_FILE = 20 * 2 ** 20;
const LONGEST_TEXT = 200_000;

interface Props {
  document: number | undefined;
  mayStop: boolean;
  onSent(): void;
}

export function Composer({ document, mayStop, onSent }: Props) {
  const { t, language } = useTexts();
  const store = useStore();
  const fail = use(FailureContext);
  const [busy, act] = useAction();
  const { text, offered } = useDraft();
  const [file, setFile] = useState<File>();
  const [moved, setMoved] = useState<number>(); // the suggestion that the arrow keys have reached
  const [dismissed, setDismissed] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);

  // Read anew at each slash, so a command that was just added is there.
  const commands = useRead<Command[]>("commands", text.startsWith("/") ? {} : null, language) ?? [];
  const options = dismissed ? [] : suggestions(commands, text);
  const active = Math.min(moved ?? 0, options.length - 1);
  const usage = options.length ? undefined : called(commands, text);

  useLayoutEffect(() => {
    box.current!.style.height = "auto";
    box.current!.style.height = `${box.current!.scrollHeight}px`;
  }, [text]);
  useEffect(() => {
    if (!offered) return;
    box.current!.focus();
    box.current!.setSelectionRange(text.length, text.length);
    draft.set(text);
  }, [offered]);

  function type(text: string) {
    draft.set(text);
    setMoved(undefined);
    setDismissed(false);
  }

  function attach(file: File | undefined) {
    if (file && file.size > LARGEST_FILE) return fail("file-too-large");
    setFile(file);
    if (file) draft.offer(text || (/^(image|audio)\//.test(file.type) ? "" : "/import "));
  }

  async function send() {
    if (!text.trim() && !file) return;
    if (text.length > LONGEST_TEXT) return fail("text-too-long");
    onSent();
    if (!(await act(() => store.say({ text: text.trim(), file, document })))) return;
    const now = draft.get(); // more may have been typed meanwhile
    type(now.startsWith(text) ? now.slice(text.length) : now);
    setFile(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const option = options[active];
    const isWhole = moved === undefined && commands.some((one) => `/${one.name}` === text.trim().toLowerCase());
    if (event.nativeEvent.isComposing || shiftKey) return;
    if (option && (key === "ArrowDown" || key === "ArrowUp")) {
      setMoved((active + (key === "ArrowDown" ? 1 : options.length - 1)) % options.length);
    } else if (option && (key === "Tab" || (key === "Enter" && !isWhole))) type(`/${option.name} `);
    else if (option && key === "Escape") setDismissed(true);
    else if (key === "Enter" && !matchMedia("(pointer: coarse)").matches) void send();
    else return;
    event.preventDefault();
  }

  return (
    <div className="composer">
      {options.length > 0 && <Suggestions options={options} active={active} onPick={(one) => type(`/${one.name} `)} />}
      {usage && (
        <p className="usage">
          <Described command={usage} />
        </p>
      )}
      {file && (
        <p className="attached">
          <Paperclip aria-hidden />
          {file.name}
          <IconButton icon={X} label={t("remove-file")} onClick={() => attach(undefined)} />
        </p>
      )}
      <div className="field">
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            attach(target.files?.[0]);
            target.value = "";
          }}
        />
        <IconButton icon={Paperclip} label={t("attach")} onClick={() => picker.current!.click()} />
        <textarea
          ref={box}
          rows={1}
          value={text}
          placeholder={t("write")}
          aria-label={t("write")}
          aria-autocomplete="list"
          aria-controls={options.length ? "suggestions" : undefined}
          aria-activedescendant={options.length ? `suggestion-${active}` : undefined}
          onChange={(event) => type(event.target.value)}
          onKeyDown={onKeyDown}
          onBlur={() => setDismissed(true)}
          onFocus={() => setDismissed(false)}
        />
        {mayStop && <IconButton icon={CircleStop} label={t("stop")} onClick={() => act(() => store.say({ text: "/stop" }))} />}
        <IconButton icon={ArrowUp} className="send" label={t("send")} disabled={busy || !(text.trim() || file)} onClick={send} />
      </div>
    </div>
  );
}

function Suggestions({ options, active, onPick }: { options: Command[]; active: number; onPick(one: Command): void }) {
  const { t } = useTexts();
  useEffect(() => {
    document.getElementById(`suggestion-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active, options.length]);
  return (
    <ul id="suggestions" role="listbox" aria-label={t("commands")} onMouseDown={(event) => event.preventDefault()}>
      {options.map((one, place) => (
        <li key={one.name} id={`suggestion-${place}`} role="option" aria-selected={place === active} onClick={() => onPick(one)}>
          <Described command={one} />
        </li>
      ))}
    </ul>
  );
}

function Described({ command }: { command: Command }) {
  return (
    <>
      <code>
        <b>/{command.name}</b> {command.arguments}
      </code>
      <span className="muted">{command.summary}</span>
    </>
  );
}
