import { LogOut, SunMoon, User, Users } from "lucide-react";
import type { ReactNode } from "react";
import type { News } from "../api/types";
import { CommandButton } from "../parts/CommandButton";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../state/context";
import { useAction } from "../state/useAction";
import { useTexts } from "../texts";
import { switchTheme } from "./theme";

export function Header({ news, children }: { news: News; children: ReactNode }) {
  const { t, language, dateAndTime } = useTexts();
  const store = useStore();
  const [, act] = useAction();
  const other = language === "ru" ? "en" : "ru";
  const Who = news.private ? User : Users;
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" width={26} height={26} />
        Chancery
      </h1>
      {children}
      <span className="who" title={t("signed-in-until", { time: dateAndTime(news.expires) })}>
        <Who aria-hidden />
        <span>{news.private ? news.name : t("in-group", { name: news.name })}</span>
      </span>
      <CommandButton className="quiet" text={`/lang ${other}`}>
        <span lang={other}>{t("other-language")}</span>
      </CommandButton>
      <IconButton icon={SunMoon} label={t("theme")} onClick={switchTheme} />
      <IconButton icon={LogOut} label={t("sign-out")} onClick={() => act(() => store.signOut())} />
    </header>
  );
}
