import { FluentBundle, FluentResource } from "@fluent/bundle";
import { createContext, use } from "react";
import en from "../../adapters/web/en.ftl?raw";
import ru from "../../adapters/web/ru.ftl?raw";

export interface Texts {
  language: "en" | "ru";
  /** The text `web-page-NAME` of the bot's own Fluent files. */
  t(name: string, values?: Record<string, string | number>): string;
  /** The time if it is today, and else the date. */
  when(moment: string): string;
  dateAndTime(moment: string): string;
}

function load(language: Texts["language"], source: string): Texts {
  const bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(source));
  const locale = navigator.languages.find((one) => one.startsWith(language)) ?? language;
  const format = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options);
  const time = format({ timeStyle: "short" });
  const day = format({ day: "numeric", month: "short" });
  const date = format({ dateStyle: "medium" });
  const both = format({ dateStyle: "medium", timeStyle: "short" });
  return {
    language,
    t: (name, values) => bundle.formatPattern(bundle.getMessage(`web-page-${name}`)?.value ?? name, values, []),
    when(moment) {
      const [then, now] = [new Date(moment), new Date()];
      if (then.toDateString() === now.toDateString()) return time.format(then);
      return (then.getFullYear() === now.getFullYear() ? day : date).format(then);
    },
    dateAndTime: (moment) => both.format(new Date(moment)),
  };
}

const ALL = { en: load("en", en), ru: load("ru", ru) };

export const textsIn = (language: string) => (language.startsWith("ru") ? ALL.ru : ALL.en);
export const TextsContext = createContext(ALL.en);
export const useTexts = () => use(TextsContext);
