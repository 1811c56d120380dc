// Runs in the call's page. It reads nothing unless this is the paired call, and never sees the secret.

const HAND_OVER_MS = 700;
const LEFT_MS = 5000; // without the call's controls for so long, the call is over

const serviceName = location.hostname === "meet.google.com" ? "meet" : "teams";
const service = SERVICES[serviceName];
const unsent = new Map();
let paired = null; // { id, service, call }
let tracker = null;
let isChosen = false;
let lastInCall = 0;
let handing = null;
let shownState = "";

function state() {
  if (paired?.service !== serviceName) return "other";
  const named = service.callInAddress();
  if (service.isInCall()) lastInCall = Date.now();
  const isInCall = Date.now() - lastInCall < LEFT_MS;
  // Teams has two kinds of link for one call, so only another id of the same kind means another call.
  const isOther = named && named !== paired.call && named.includes(":") === paired.call.includes(":");
  if (!isInCall || isOther) isChosen = false;
  else if (named === paired.call && service.mayBeChosen) isChosen = true; // the address may change later
  if (named === paired.call || isChosen) return service.lists().length ? "reading" : "noCaptions";
  return service.mayBeChosen && isInCall && !isOther ? "unchosen" : "other";
}

function look() {
  if (!chrome.runtime?.id) return observer.disconnect(); // the extension was removed or updated
  const now = state();
  if (now !== shownState) tell({ kind: "tab", state: (shownState = now) });
  if (now !== "reading") return;
  const rows = service.lists().flatMap(service.rows).filter((row) => row.text);
  for (const caption of tracker.look(rows, Date.now())) unsent.set(caption.block, caption);
  if (unsent.size) handing ??= setTimeout(handOver, HAND_OVER_MS);
}

async function handOver() {
  handing = null;
  const captions = [...unsent.values()];
  if (!captions.length || !(await tell({ kind: "captions", id: paired.id, captions }))) return;
  for (const caption of captions) if (unsent.get(caption.block) === caption) unsent.delete(caption.block);
}

/** Null if the service worker could not be reached; the next look tries again. */
const tell = (message) => chrome.runtime.sendMessage(message).catch(() => null);

function follow(call) {
  shownState = ""; // the badge also shows how the posting goes
  if (call?.id !== paired?.id) {
    [paired, tracker, isChosen] = [call, new Tracker(), false];
    unsent.clear();
    observer.disconnect();
    if (paired?.service === serviceName) {
      observer.observe(document.body, { childList: true, characterData: true, subtree: true });
    }
  }
  look();
}

// The rest of the page changes all the time. The timer is enough to notice a list that appears there.
const observer = new MutationObserver((changes) => {
  const lists = service.lists();
  if (changes.some((change) => lists.some((list) => list.contains(change.target)))) look();
});

chrome.runtime.onMessage.addListener((message, _, answer) => {
  if (message.kind === "paired") follow(message.call);
  if (message.kind === "choose") isChosen = state() === "unchosen" || isChosen;
  look();
  answer({ state: shownState, title: document.title });
});
addEventListener("pagehide", handOver);
setInterval(look, 1000);
tell({ kind: "call" }).then(follow);
