// Search, folding all answers and copying. Everything else in the manual works without this file.
"use strict";

const MAX_RESULTS = 50;
const one = (selector) => document.querySelector(selector);
const sidebar = one("#sidebar");
const search = one("#search");
const results = one("#results");
document.documentElement.classList.add("scripted");

// Chinese has no spaces between words, so a search is for substrings.
const fold = (text) => text.normalize("NFKC").toLowerCase();
let index;

function loadIndex() {
  // A script, because a page opened from a folder may not fetch a file.
  index ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: "search.js" });
    script.onload = () =>
      resolve(
        window.manualIndex.map(([href, name, part, status, text]) => ({ href, name, part, status, text, key: fold(`${name} ${text}`) })),
      );
    document.head.append(script);
  });
  return index;
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function result(entry, word) {
  const at = entry.text.toLowerCase().indexOf(word);
  const end = at + word.length;
  const excerpt =
    at < 0
      ? [entry.text.slice(0, 70)]
      : [entry.text.slice(Math.max(0, at - 24), at), element("mark", entry.text.slice(at, end)), entry.text.slice(end, end + 46)];
  const link = element("a", element("b", entry.name || "§"), " ", ...excerpt, element("small", entry.part));
  const [page, anchor] = entry.href.split("#");
  link.href = document.getElementById(anchor) ? `#${anchor}` : `${page}#${anchor}`;
  return element("li", link);
}

async function showResults() {
  if (!search.value.trim()) return results.replaceChildren();
  const entries = await loadIndex();
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const status = one(".filter :checked")?.value;
  const found = entries.filter((entry) => (!status || entry.status === status) && words.every((word) => entry.key.includes(word)));
  found.sort((a, b) => words.includes(fold(b.name)) - words.includes(fold(a.name)));
  const items = words.length ? found.slice(0, MAX_RESULTS).map((entry) => result(entry, words[0])) : [];
  results.replaceChildren(...items);
  if (!found.length) results.append(element("li", results.dataset.none));
  if (items.length && found.length > items.length) results.append(element("li", `${items.length} / ${found.length}`));
}

search.hidden = false;
search.addEventListener("input", showResults);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) results.querySelector("a")?.click();
});
one(".filter")?.addEventListener("change", showResults);
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!sidebar.checkVisibility()) sidebar.showPopover();
  search.focus();
});

const foldButton = one("#fold");
if (foldButton) {
  let open = true;
  foldButton.hidden = false;
  foldButton.addEventListener("click", () => {
    open = !open;
    for (const answer of document.querySelectorAll("details.answer")) answer.open = open;
    [foldButton.textContent, foldButton.dataset.other] = [foldButton.dataset.other, foldButton.textContent];
  });
}

document.addEventListener("click", async ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (target.closest("#sidebar a") && sidebar.matches(":popover-open")) sidebar.hidePopover();
  // A link to something that the filter hides lifts the filter.
  if (link && document.getElementById(link.hash.slice(1))?.closest("article, section")?.checkVisibility() === false) {
    one(".filter [value='']").checked = true;
  }
  if (target.matches(".copy")) {
    const source = target.previousElementSibling;
    getSelection().selectAllChildren(source);
    await navigator.clipboard.writeText(source.textContent);
    target.textContent = target.dataset.done;
  }
});

// The sidebar follows the reader.
let current;
const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      current?.removeAttribute("aria-current");
      current = sidebar.querySelector(`.outline a[href="#${target.id}"]`);
      current?.setAttribute("aria-current", "location");
    }
  },
  { rootMargin: "-10% 0px -89% 0px" },
);
for (const article of document.querySelectorAll("article")) watcher.observe(article);
