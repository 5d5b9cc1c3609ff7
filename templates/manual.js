// Search, folding all answers, copying, and keeping the reader's choices. The rest of the manual works without this file.
"use strict";

const MAX_RESULTS = 50;
const one = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const sidebar = one("#sidebar");
const search = one("#search");
const results = one("#results");
const foldButton = one("#fold");
const target = () => document.getElementById(location.hash.slice(1));
document.documentElement.classList.add("scripted");

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function unfold(node) {
  for (let box = node?.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
}

// The filter and the folding travel in the address: pages opened from a folder may share no storage.

const choices = new URLSearchParams(location.search);
const sought = choices.get("q");
choices.delete("q");
const query = (parameters) => (parameters.size ? `?${parameters}` : "");

function choose(name, value) {
  if (value) choices.set(name, value);
  else choices.delete(name);
  history.replaceState(null, "", location.pathname + query(choices) + location.hash);
}

function carryChoices(link) {
  const [, page, anchor] = link.getAttribute("href").match(/^([\w.-]+\.html)(?:\?[^#]*)?(#.*)?$/) ?? [];
  const parameters = new URLSearchParams(choices);
  if (link.dataset.words) parameters.set("q", link.dataset.words);
  if (page) link.setAttribute("href", page + query(parameters) + (anchor ?? ""));
}
for (const kind of ["click", "auxclick", "contextmenu"]) {
  document.addEventListener(kind, (event) => {
    const link = event.target.closest("a[href]");
    if (link) carryChoices(link);
  });
}

function countHidden() {
  const note = one(".filtering [data-count]");
  const hidden = all("article").filter((article) => !article.checkVisibility()).length;
  if (note) note.textContent = hidden ? `(${note.dataset.count.replace("{}", hidden)})` : "";
}

for (const radio of all(".filter input")) radio.checked = radio.value === (choices.get("show") ?? "");
one(".filter")?.addEventListener("change", ({ target: radio }) => {
  // The filter spares what the last link led to, which is no longer what the reader asks for.
  const status = target()?.closest("article")?.dataset.status;
  if (radio.value && target() && status !== radio.value) location.replace("#main");
  choose("show", radio.value);
  countHidden();
  showResults();
});

function foldAnswers(folded) {
  for (const answer of all("details.answer")) answer.open = !folded;
  [foldButton.textContent, foldButton.dataset.other] = [foldButton.dataset.other, foldButton.textContent];
}

const firstInView = () => all("article").find((article) => article.getBoundingClientRect().bottom > 0);

if (foldButton) {
  foldButton.hidden = false;
  if (choices.has("fold")) foldAnswers(true);
  foldButton.addEventListener("click", () => {
    const place = scrollY ? firstInView() : null;
    choose("fold", choices.has("fold") ? "" : "1");
    foldAnswers(choices.has("fold"));
    place?.scrollIntoView();
  });
}

// A browser restores a distance from the top, which means nothing once answers are folded.

const PLACE = `manual:${location.pathname}`;

addEventListener("pagehide", () => {
  const article = firstInView();
  if (!article) return;
  const open = all("article details").map((box) => box.open);
  try {
    sessionStorage[PLACE] = JSON.stringify({ id: article.id, top: article.getBoundingClientRect().top, open });
    history.scrollRestoration = "manual";
  } catch {
    // Storage is turned off, so the browser does what it can.
  }
});

function savedPlace() {
  try {
    return JSON.parse(sessionStorage[PLACE]);
  } catch {
    return {};
  }
}

function restorePlace() {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return false;
  const { id, top, open } = savedPlace();
  const boxes = all("article details");
  if (open?.length === boxes.length) boxes.forEach((box, at) => (box.open = open[at]));
  const article = document.getElementById(id);
  if (article) scrollBy(0, article.getBoundingClientRect().top - top);
  return Boolean(article);
}

// Search. Chinese has no spaces between words, so it is for substrings.

const fold = (text) => text.normalize("NFKC").toLowerCase().replaceAll("−", "-");
const NAMED = /^(?:exercise|ex\.?|problem|question|习题|练习|问题|题|第)?\s*([a-z]?\.?\d+(?:[.-]\d+)*)\s*题?$/;
const number = (name) => name.replaceAll("-", ".");
let index;

function loadIndex() {
  // A script, because a page opened from a folder may not fetch a file.
  index ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: "search.js" });
    script.onload = () =>
      resolve(window.manualIndex.map(([href, name, part, status, text]) => ({ href, name, part, status, text, key: fold(text) })));
    document.head.append(script);
  });
  return index;
}

// Where a word stands in a text, whose length folding may change.
function* matches(text, word) {
  let key = "";
  const [starts, ends] = [[], []];
  for (const { 0: letter, index: at } of text.matchAll(/[^]/gu)) {
    key += fold(letter);
    while (starts.length < key.length) starts.push(at), ends.push(at + letter.length);
  }
  for (let at = key.indexOf(word); at >= 0; at = key.indexOf(word, at + word.length)) yield [starts[at], ends[at + word.length - 1]];
}

function result(entry, words) {
  const { text } = entry;
  const [at, end] = (words.length && matches(text, words[0]).next().value) || [];
  const excerpt = end
    ? [text.slice(Math.max(0, at - 24), at), element("mark", text.slice(at, end)), text.slice(end, end + 46)]
    : [text.slice(0, 70)];
  const link = element("a", element("b", entry.name || "§"), " ", ...excerpt, element("small", entry.part));
  const anchor = entry.href.split("#")[1];
  link.href = document.getElementById(anchor) ? `#${anchor}` : entry.href;
  link.dataset.words = words.join(" ");
  return element("li", link);
}

async function showResults() {
  if (!search.value.trim()) return results.replaceChildren();
  const entries = await loadIndex();
  const asked = fold(search.value).trim();
  if (!asked) return;
  const words = asked.split(/\s+/);
  const id = asked.match(NAMED)?.[1];
  const exact = entries.filter((entry) => fold(entry.name) === id);
  const named = exact.length || !id ? exact : entries.filter((entry) => number(fold(entry.name)) === number(id));
  const holding = entries.filter((entry) => !named.includes(entry) && words.every((word) => entry.key.includes(word)));
  const status = one(".filter :checked")?.value;
  const shown = holding.filter((entry) => !status || entry.status === status);
  const items = [...named.map((entry) => result(entry, [])), ...shown.slice(0, MAX_RESULTS).map((entry) => result(entry, words))];
  if (shown.length > MAX_RESULTS) items.push(element("li", `${MAX_RESULTS} / ${shown.length}`));
  if (shown.length < holding.length) items.push(element("li", results.dataset.hidden.replace("{}", holding.length - shown.length)));
  results.replaceChildren(...(items.length ? items : [element("li", results.dataset.none)]));
}

// Highlight the words in an exercise, and show the first.
function land(article, words) {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const nodes = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest(".tools, .step, .status, .pointer, sup, summary, dt, .card > header")) continue;
    nodes.push({ node, start: text.length });
    text += node.data;
  }
  const point = (at, isEnd) => {
    const { node, start } = nodes.findLast(({ start }) => start <= at - isEnd);
    return [node, at - start];
  };
  const ranges = words.flatMap((word) =>
    [...matches(text, word)].map(([start, end]) => {
      const range = new Range();
      range.setStart(...point(start, 0));
      range.setEnd(...point(end, 1));
      return range;
    }),
  );
  for (const range of ranges) unfold(range.startContainer.parentElement);
  if (CSS.highlights) CSS.highlights.set("found", new Highlight(...ranges));
  else if (ranges.length) getSelection().removeAllRanges(), getSelection().addRange(ranges[0]);
  if (ranges.length) scrollBy(0, ranges[0].getBoundingClientRect().top - innerHeight / 3);
  else if (words.length) unfold(article.querySelector("details.answer"));
}

search.hidden = false;
search.addEventListener("input", showResults);
search.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  await showResults();
  results.querySelector("a")?.click();
});
results.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  location.hash = link.hash;
  target().scrollIntoView();
  land(target(), link.dataset.words.split(" ").filter(Boolean));
});

document.addEventListener("keydown", (event) => {
  const popup = one(".step:popover-open");
  if (event.key === "Tab" && popup) {
    const stops = all("button, a[href], summary", popup).filter((stop) => stop.checkVisibility());
    const at = stops.indexOf(document.activeElement);
    stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length).focus();
    event.preventDefault();
  } else if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    if (!sidebar.checkVisibility()) sidebar.showPopover();
    search.focus();
  }
});

// A tap outside the open menu closes it, and must not also press what lies beneath.
let isClosing = false;
addEventListener("pointerdown", (event) => (isClosing = sidebar.matches(":popover-open") && !event.target.closest("#sidebar, .bar button")), true);
addEventListener(
  "click",
  (event) => {
    if (isClosing && event.detail) event.preventDefault(), event.stopPropagation();
    isClosing = false;
  },
  true,
);

document.addEventListener("click", async ({ target: pressed }) => {
  const link = pressed.closest("a[href]");
  link?.closest(":popover-open")?.hidePopover();
  if (link?.getAttribute("href").startsWith("#")) unfold(document.getElementById(link.hash.slice(1)));
  if (pressed.matches(".copy")) {
    const source = pressed.previousElementSibling;
    getSelection().selectAllChildren(source);
    await navigator.clipboard.writeText(source.textContent);
    pressed.textContent = pressed.dataset.done;
  }
});

// The sidebar follows the reader.

let current;

function showInSidebar() {
  const link = current ?? sidebar.querySelector("[aria-current]");
  if (!link?.checkVisibility() || results.children.length) return;
  const { top, bottom } = link.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight - 40) sidebar.scrollTop += top - innerHeight / 2;
}

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target: article } of changes.filter((change) => change.isIntersecting)) {
      current?.removeAttribute("aria-current");
      current = sidebar.querySelector(`.outline a[href="#${article.id}"]`);
      current?.setAttribute("aria-current", "location");
    }
    showInSidebar();
  },
  { rootMargin: "-10% 0px -89% 0px" },
);
for (const article of all("article")) watcher.observe(article);
sidebar.addEventListener("toggle", showInSidebar);

// A manual that has grown has more pages, and an old address is forwarded to the one that now holds its exercise.
async function forward() {
  const anchor = location.hash.slice(1);
  const homes = (await loadIndex()).map((entry) => entry.href.split("#"));
  const [page] = homes.find(([, own]) => own === anchor.replace(/-erratum-\d+$/, "") || own.startsWith(`${anchor}-ex-`)) ?? [];
  if (page && !location.pathname.endsWith(`/${page}`)) location.replace(page + location.search + location.hash);
}

function arrive() {
  countHidden();
  if (location.hash && !target()) forward();
}

addEventListener("hashchange", arrive);
addEventListener("pageshow", async ({ persisted }) => {
  await document.fonts.ready;
  if (!persisted && !restorePlace() && target() && (sought || choices.size)) {
    unfold(target());
    target().scrollIntoView();
    if (sought) land(target(), fold(sought).split(/\s+/).filter(Boolean));
  }
  history.scrollRestoration = "auto";
  arrive();
});
