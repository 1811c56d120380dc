// Pairs the extension, and shows how it is doing.

const say = (name, ...values) => chrome.i18n.getMessage(name, values.map(String));
const byId = (id) => document.getElementById(id);
const ANSWER_MS = 500; // a frozen tab gives none
let listed = "";

async function callTabs() {
  const asked = (await chrome.tabs.query({})).map(async ({ id }) => {
    const late = new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
    return { id, ...(await Promise.race([chrome.tabs.sendMessage(id, { kind: "state" }).catch(() => {}), late])) };
  });
  return (await Promise.all(asked)).filter((tab) => tab.state && tab.state !== "other");
}

function tabLine(tab) {
  const line = document.createElement("li");
  line.textContent = say(tab.state, tab.title ?? "");
  if (tab.state === "unchosen") {
    const button = line.appendChild(document.createElement("button"));
    button.textContent = say("choose");
    button.onclick = () => chrome.tabs.sendMessage(tab.id, { kind: "choose" }).then(show);
  }
  return line;
}

async function show() {
  const { pairing, status, waiting = {}, sentAt, lost } = await chrome.storage.local.get();
  const isActive = pairing && status !== "over";
  const isExpired = isActive && Date.parse(pairing.expires) < Date.now();
  const count = Object.keys(waiting).length;
  const details = isActive && [
    say("sendsTo", new URL(pairing.url).host),
    /^http:\/\/(?!localhost[:/]|127\.|\[::1\])/.test(pairing.url) && say("unencrypted"),
    say("validUntil", new Date(pairing.expires).toLocaleString(say("language"))),
    sentAt && say("lastSent", new Date(sentAt).toLocaleTimeString(say("language"))),
    count && say("waiting", count),
    lost && say("lost", lost),
  ];
  byId("status").textContent = pairing ? say(isExpired ? "refused" : status, pairing.title) : say("unpaired");
  byId("details").textContent = (details || []).filter(Boolean).join("\n");
  byId("unpair").hidden = !pairing;
  const found = isActive ? await callTabs() : [];
  const tabs = isActive && !found.length ? [{ state: "noTab" }] : found;
  // Redrawing an unchanged list could swallow a click.
  if (listed !== (listed = JSON.stringify(tabs))) byId("tabs").replaceChildren(...tabs.map(tabLine));
}

async function ask(message) {
  byId("pair").disabled = true;
  const trouble = (await chrome.runtime.sendMessage(message)) ?? "unreachable";
  byId("pair").disabled = false;
  byId("error").textContent = trouble && say(trouble);
  if (!trouble) byId("string").value = "";
  await show();
}

document.documentElement.lang = say("language");
for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
document.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  ask({ kind: "pair", text: byId("string").value });
};
byId("unpair").onclick = () => ask({ kind: "unpair" });
setInterval(show, 1000);
show();
