// All that is known of the two services' pages. None of it is documented, so look here when captions stop.

const wordsOf = (node) => (node?.textContent ?? "").replace(/\s+/g, " ").trim();

const SERVICES = {
  meet: {
    lists: () => {
      const regions = [...document.querySelectorAll('div[role="region"][tabindex="0"]')];
      // The call's chat and its list of people are regions too, and must never be read.
      return regions.filter(
        (one) => one.querySelector(".ygicle") || /caption|субтитр/i.test(one.getAttribute("aria-label") ?? ""),
      );
    },
    // A block is a head with a picture and a name, and then the words. Class names change more often than that.
    rows: (list) =>
      [...list.children].flatMap((node) => {
        const text = node.querySelector(".ygicle") ?? node.lastElementChild;
        const head = text?.previousElementSibling;
        if (!head || text.closest("button") || text.querySelector("button")) return [];
        return [{ node, speaker: wordsOf(head.querySelector("span") ?? head), text: wordsOf(text) }];
      }),
    callInAddress: () => location.pathname.match(/\/([a-z]{3}-[a-z]{4}-[a-z]{3})\/?$/i)?.[1].toLowerCase(),
    isInCall: () => true,
    mayBeChosen: false,
  },
  teams: {
    lists: () => [...document.querySelectorAll('[data-tid="closed-caption-v2-virtual-list-content"]')],
    rows: (list) =>
      [...list.querySelectorAll('[data-tid="closed-caption-text"]')].map((node) => {
        let row = node.parentElement;
        while (row !== list && !row.querySelector('[data-tid="author"]')) row = row.parentElement;
        const author = row === list ? null : row.querySelector('[data-tid="author"]');
        return { node, speaker: wordsOf(author), text: wordsOf(node) };
      }),
    callInAddress: () => {
      const address = location.href.replace(/%(25)?(3a|40|2f)/gi, (_, __, code) => decodeURIComponent(`%${code}`));
      const found = address.match(/\/meetup-join\/(19:[\w=+.-]+@thread\.\w+)|\/meet\/(\d{6,20})\b/);
      return found?.[1] ?? found?.[2];
    },
    isInCall: () =>
      Boolean(document.querySelector('#hangup-button, [data-tid="hangup-main-btn"]')) ||
      SERVICES.teams.lists().length > 0,
    // Its address seldom names the call, so the person says which tab it is.
    mayBeChosen: true,
  },
};
