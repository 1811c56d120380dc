// Holds the secret and posts the captions. The browser may end it at any moment, so its state is in storage.

const BATCH = 80;
const MOST_WAITING = 10_000;
const KEPT_MS = 24 * 3600 * 1000; // captions that could not be sent are not kept for longer
const TIMEOUT_MS = 15_000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;
const BADGES = { reading: "ON", noCaptions: "CC", unchosen: "?", other: "" };
const EMPTY = { pairing: null, waiting: {}, status: "unpaired", sentAt: 0, lost: 0 };

let changing = Promise.resolve();
let isSending = false;
let pause = FIRST_PAUSE_MS;
let retry = null;

const load = () => chrome.storage.local.get(EMPTY);
const keyOf = (caption) => `${caption.stream}/${caption.block}`;

/** One change at a time, each stored before the next begins. */
function change(alter) {
  const changed = changing.then(async () => {
    const state = await load();
    alter(state);
    const kept = Object.values(state.waiting).filter((one) => Date.now() - one.changed < KEPT_MS);
    const waiting = kept.sort((a, b) => a.began - b.began).slice(-MOST_WAITING);
    state.lost += Object.keys(state.waiting).length - waiting.length;
    state.waiting = Object.fromEntries(waiting.map((one) => [keyOf(one), one]));
    await chrome.storage.local.set(state);
    return state;
  });
  changing = changed.catch(() => {}); // the caller hears of it
  return changed;
}

/** The status is 0 if the bot did not answer, as when something else does in its place. */
async function post({ url, secret }, captions) {
  const secondsSince = (time) => Math.max(Date.now() - time, 0) / 1000;
  const aged = captions.map(({ began, changed, ...rest }) => ({
    ...rest,
    age: secondsSince(began),
    idle: secondsSince(changed),
  }));
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" },
      body: JSON.stringify({ captions: aged }),
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const about = await response.json();
    return { status: about.call || about.error ? response.status : 0, about };
  } catch {
    return { status: 0 };
  }
}

/** True if it is worth going on at once. */
async function sendBatch() {
  const { pairing, waiting, status } = await load();
  const batch = Object.values(waiting).sort((a, b) => a.began - b.began).slice(0, BATCH);
  if (!pairing || !batch.length || status === "refused") return false;
  const answer = await post(pairing, batch);
  const outcome = { 200: "paired", 400: "paired", 401: "refused", 410: "over" }[answer.status] ?? "offline";
  await change((state) => {
    if (state.pairing?.secret !== pairing.secret) return;
    state.status = outcome;
    if (outcome === "over") state.waiting = {};
    if (outcome !== "paired") return;
    for (const one of batch) if (state.waiting[keyOf(one)]?.revision === one.revision) delete state.waiting[keyOf(one)];
    if (answer.status === 200) state.sentAt = Date.now();
    else state.lost += batch.length; // it would be refused again, and hold the rest back
  });
  if (outcome !== status) await announce();
  if (outcome === "offline") {
    retry = setTimeout(sendNow, pause);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    return false;
  }
  pause = FIRST_PAUSE_MS;
  return true;
}

async function send() {
  if (isSending || retry) return;
  isSending = true;
  try {
    while (await sendBatch());
  } finally {
    isSending = false;
  }
}

function sendNow() {
  clearTimeout(retry);
  retry = null;
  return send();
}

/** What a page may know. With an expired secret it goes on reading, so that a renewal loses nothing. */
async function pairedCall() {
  const { pairing, status } = await load();
  return pairing && status !== "over" ? { id: pairing.id, service: pairing.service, call: pairing.call } : null;
}

async function announce() {
  const call = await pairedCall();
  // A timer dies with the worker, and an alarm wakes it.
  await (call ? chrome.alarms.create("retry", { periodInMinutes: 0.5 }) : chrome.alarms.clear("retry"));
  const tabs = await chrome.tabs.query({});
  // Most tabs have no listener, and a frozen one never answers.
  for (const tab of tabs) chrome.tabs.sendMessage(tab.id, { kind: "paired", call }).catch(() => {});
}

/** The name of the message that says what is wrong, if anything is. */
async function pair({ text }) {
  const [, url, secret] = text.match(/(https?:\/\/[^\s#<>`]+)#([\w-]{20,})/) ?? [];
  if (!url) return "badString";
  const { status, about } = await post({ url, secret }, []);
  if (status !== 200) return { 401: "refused", 410: "over" }[status] ?? "unreachable";
  const id = `${about.meeting}/${about.call}`;
  await change((state) => {
    if (state.pairing?.id !== id) Object.assign(state, EMPTY);
    Object.assign(state, { pairing: { ...about, id, url, secret }, status: "paired" });
  });
  await announce();
  sendNow();
  return "";
}

const FROM_PAGES = {
  call: pairedCall,
  async captions({ id, captions }) {
    await change((state) => {
      if (state.pairing?.id !== id || state.status === "over") return;
      for (const one of captions) {
        if (!(state.waiting[keyOf(one)]?.revision > one.revision)) state.waiting[keyOf(one)] = one;
      }
    });
    send();
    return true;
  },
  async tab({ state }, sender) {
    const { status } = await load();
    const isTroubled = state === "reading" && status !== "paired";
    await chrome.action.setBadgeText({ tabId: sender.tab.id, text: isTroubled ? "!" : BADGES[state] });
    return true;
  },
};

const FROM_POPUP = {
  pair,
  async unpair() {
    await change((state) => Object.assign(state, EMPTY));
    await announce();
    return "";
  },
};

chrome.runtime.onMessage.addListener((message, sender, answer) => {
  const isOwnPage = sender.url?.startsWith(chrome.runtime.getURL(""));
  const handle = (isOwnPage ? FROM_POPUP : FROM_PAGES)[message.kind];
  handle?.(message, sender).then(answer, () => answer(null));
  return Boolean(handle);
});
chrome.alarms.onAlarm.addListener(async () => {
  if (Object.keys((await load()).waiting).length) await change(() => {}).then(send);
});
chrome.runtime.onStartup.addListener(() => announce().then(send));
// Older browsers do not have this for `local`. The page's own scripts cannot read it in any.
Promise.resolve()
  .then(() => chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }))
  .catch(() => {});
