// Searches as the reader types. The text arrives a shard at a time, so that typing never waits for the index.
(() => {
  "use strict";
  const SHOWN = 40;
  const EXCERPT = 170;
  const SLICE = 8; // ms of indexing between chances to type
  const INDEXED = 30; // shards’ worth of text in one index, which a slow phone can search between two frames
  const TYPING = 160; // ms; a search waits for a pause this long
  const MOST_LIKE = 30; // longer words that one typed word may stand for
  const IDEOGRAPH = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]";
  const LETTERS = `(?:(?!${IDEOGRAPH})[\\p{L}\\p{M}\\p{N}])+`;
  const APOSTROPHE = /['’‘`´ʼʻ]/g;
  const WORD = new RegExp(`${IDEOGRAPH}|${LETTERS}(?:${APOSTROPHE.source}${LETTERS})*`, "gu");

  const form = document.querySelector(".search");
  const input = form.elements.q;
  const status = document.querySelector("[role=status]");
  const list = document.querySelector(".results");
  const shards = JSON.parse(form.dataset.shards);
  const documents = [];
  let loaded = 0;
  const pause = () => new Promise((resume) => setTimeout(resume));

  // Case, accents and apostrophes do not count. The listed letters are those that Unicode does not take apart.
  const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ß: "ss", þ: "th", ς: "σ" };
  const fold = (word) =>
    word
      .replace(APOSTROPHE, "")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036fłøđðħıæœßþς]/g, (mark) => PLAIN[mark] ?? "");
  // Wren’s is found by wrens and by wren, and 0408 by 408.
  const formsOf = new Map();
  function forms(word) {
    if (!formsOf.has(word)) {
      const spellings = [word, ...word.split(APOSTROPHE), word.replace(/^0+(?=\d{3})/, "")];
      formsOf.set(word, Array.from(new Set(spellings.map(fold))).filter(Boolean));
    }
    return formsOf.get(word);
  }
  const vocabulary = new Set();
  const options = {
    fields: ["title", "kind", "text"],
    tokenize: (text) => text.match(WORD) ?? [],
    processTerm: (word) => forms(word).map((form) => (vocabulary.add(form), form)),
    searchOptions: { boost: { title: 8, kind: 0.5 }, tokenize: (term) => [term], processTerm: (term) => term },
  };
  // Documents are dealt to them in turn, so that a word weighs about the same in each.
  const indexes = Array.from({ length: Math.ceil(shards.length / INDEXED) }, () => new MiniSearch(options));

  // The word, what begins with it, and near spellings; then, counting for less, its stem and what holds it.
  function ways(word) {
    const term = fold(word);
    const isNumber = /\d/.test(term); // 0304 is not a misspelling of 0305
    const itself = { queries: [term], prefix: term.length > 1, fuzzy: term.length > 4 && !isNumber && 0.2 };
    if (isNumber || term.length < 3) return itself;
    const holders = Array.from(vocabulary).filter((each) => each.indexOf(term) > 0);
    const stems = [term.replace(/(?<=...)(ing|ed|s)$/, ""), fold(word.split(APOSTROPHE)[0])];
    const like = [...stems.filter((stem) => stem !== term && stem.length > 2), ...holders.slice(0, MOST_LIKE)];
    return { combineWith: "OR", queries: [itself, { queries: like, boostTerm: () => 0.4 }] };
  }

  // How many match, and the best of them.
  async function search(query) {
    // 04.08 and 4,8 are hex numbers too.
    const numbered = query.replace(/\b(\d{1,3})[.,](\d{1,3})\b/g, (_, ...pair) =>
      pair.slice(0, 2).map((part) => part.padStart(Math.max(2, pair[0].length, pair[1].length), 0)).join(""),
    );
    const words = numbered.match(WORD) ?? [];
    const wanted = { combineWith: "AND", queries: words.map(ways) };
    const best = [];
    let count = 0;
    for (const index of words.length ? indexes : []) {
      const found = index.search(wanted);
      count += found.length;
      best.push(...found.slice(0, SHOWN));
      if (indexes.length > 1) await pause();
    }
    return { count, best: best.sort((one, other) => other.score - one.score).slice(0, SHOWN) };
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Whole words from about the first match, with the matches marked.
  function excerpt(text, terms) {
    const words = Array.from(text.matchAll(WORD));
    const matches = words.filter((word) => forms(word[0]).some((form) => terms.includes(form)));
    const first = text.length > EXCERPT ? (matches[0]?.index ?? 0) : 0;
    let at = first > 50 ? words.find((word) => word.index >= first - 50).index : 0;
    const end = words.find((word) => word.index > at + EXCERPT)?.index ?? text.length;
    const parts = [at ? "…" : ""];
    for (const match of matches.filter((word) => word.index < end)) {
      parts.push(text.slice(at, match.index), element("mark", {}, match[0]));
      at = match.index + match[0].length;
    }
    return [...parts, text.slice(at, end).trimEnd(), end < text.length ? "…" : ""];
  }

  function result({ id, terms }) {
    const { href, title, kind, text, onMap } = documents[id];
    const heading = [element("a", { href }, title), " ", element("span", { className: "label" }, kind)];
    const mapLink = onMap ? element("a", { href: onMap, className: "on-the-map", ariaLabel: `On the map: ${title}` }, "On the map") : "";
    return element("li", {}, element("div", {}, ...heading), mapLink, text ? element("p", {}, ...excerpt(text, terms)) : "");
  }

  async function show() {
    const [query, isWhole] = [input.value.trim(), loaded === shards.length];
    const { count, best } = await search(query);
    if (query !== input.value.trim()) return;
    const counted = `${count || "No"} ${count === 1 ? "result" : "results"}`;
    const more = !isWhole ? " so far…" : count > SHOWN ? `; the best ${SHOWN} are shown` : "";
    status.textContent = query ? counted + more : "";
    // Results that are still arriving must not take the focus from a link.
    const focused = list.querySelector(":focus")?.href;
    list.replaceChildren(...best.map(result));
    Array.from(list.querySelectorAll("a")).find((link) => link.href === focused)?.focus();
  }

  let waiting;
  function showSoon(delay) {
    waiting ??= setTimeout(() => {
      waiting = undefined;
      show();
    }, delay);
  }

  function loadNext() {
    if (loaded === shards.length) return show();
    document.head.append(element("script", { src: encodeURI(shards[loaded]), onerror: shardDone }));
  }

  function shardDone() {
    loaded += 1;
    showSoon(400);
    loadNext();
  }

  window.hexkitShard = async (rows) => {
    let since = performance.now();
    for (const [href, title, kind, text, onMap] of rows) {
      documents.push({ id: documents.length, href, title, kind, text, onMap });
      indexes[documents.length % indexes.length].add(documents.at(-1));
      if (performance.now() - since < SLICE) continue;
      await pause();
      since = performance.now();
    }
    shardDone();
  };

  input.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = undefined;
    showSoon(TYPING);
  });
  // The address keeps the words, for Back and for bookmarks.
  const keep = () => history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  list.addEventListener("click", keep);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    keep();
    await show();
    list.querySelector("a")?.focus();
  });
  form.hidden = false;
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  loadNext();
})();
