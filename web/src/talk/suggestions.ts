import type { Command } from "../api/types";

/** While the name is being typed: those that begin so, then those that hold it in their name or summary. */
export function suggestions(commands: readonly Command[], text: string): Command[] {
  if (!/^\/[^\n]{0,40}$/.test(text)) return [];
  const typed = text.slice(1).toLowerCase();
  const begun = commands.filter((one) => one.name.startsWith(typed));
  begun.sort((a, b) => Number(b.name === typed) - Number(a.name === typed));
  if (typed.includes(" ")) return begun;
  const holds = (one: Command) => `${one.name} ${typed.length > 2 ? one.summary.toLowerCase() : ""}`.includes(typed);
  return [...begun, ...commands.filter((one) => !begun.includes(one) && holds(one))];
}

/** The command whose arguments are being typed. */
export function called(commands: readonly Command[], text: string): Command | undefined {
  const typed = text.slice(0, 80).toLowerCase();
  return commands.filter((one) => typed.startsWith(`/${one.name} `)).sort((a, b) => b.name.length - a.name.length)[0];
}
