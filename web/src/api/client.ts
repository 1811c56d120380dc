import { session } from "./session";

/** The server's own refusal, as opposed to a failure to reach it. */
export class Refused extends Error {
  constructor(readonly status: number) {
    super(`HTTP ${status}`);
  }
}

export const isRefusal = (error: unknown, status?: number) =>
  error instanceof Refused && (status ? error.status === status : error.status < 500);

export const pause = (seconds: number) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

export type Query = Record<string, string | number>;

async function call(name: string, init: RequestInit): Promise<Response> {
  const headers = { ...init.headers, "X-Chancery-Session": session.token };
  const response = await fetch(`api/${name}`, { ...init, headers });
  if (!response.ok) throw new Refused(response.status);
  return response;
}

export async function get<T>(name: string, query: Query = {}, signal?: AbortSignal): Promise<T> {
  const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
  return (await call(`${name}?${new URLSearchParams(pairs)}`, { signal })).json();
}

export async function post<T>(name: string, fields: object = {}, file?: File): Promise<T> {
  const json = JSON.stringify(fields);
  if (!file) {
    return (await call(name, { method: "POST", body: json, headers: { "Content-Type": "application/json" } })).json();
  }
  const form = new FormData();
  form.append("said", json);
  form.append("file", file, "file");
  return (await call(name, { method: "POST", body: form })).json();
}

export const fileOf = async (reply: number) => (await call(`file?number=${reply}`, {})).blob();

export async function download(reply: number, name: string) {
  const content = await fileOf(reply);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
