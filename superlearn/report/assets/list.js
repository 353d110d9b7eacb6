// Search, filters and keys. Only the rows on show are built, so the number of pages hardly matters.
const FIRST_ROWS = 25;
const MORE_ROWS = 100;
const MOST_CHOICES = 200;
const form = byId("filters");
const rows = byId("rows");
let found = [];
let isPinned = false; // a linked page is shown first, whatever the filters say

// People leave out accents on Latin and Greek letters. In other scripts a mark makes another letter.
const ACCENTS = /(?<=[\p{Script=Latin}\p{Script=Greek}])\p{M}+/gu;
const fold = (text) => text.normalize("NFKD").replace(ACCENTS, "").normalize("NFC").toLowerCase();
const filters = () => Object.fromEntries(new FormData(form));

function searchText(page) {
  const code = (text) => text.match(/`[^`]+`/g); // of a check, the names and not our words around them
  const own = page.facts.filter(([name]) => name !== "File" && name !== "Guard");
  const facts = own.map(([name, text]) => (name === "Check" ? code(text) : text));
  const quotes = page.evidence?.map(([, , quote]) => quote);
  return (page.folded ??= fold([page.topic, page.action, page.trigger, page.why, page.tags, facts, quotes].join(" ")));
}

function isIn(state, page, isSearch) {
  if (state === "current") return isSearch || page.state !== "deprecated";
  return state === "guarded" ? page.guarded : !state || page.state === state;
}

function matching() {
  const { words, state, order, ...fields } = filters();
  const terms = fold(words).split(/\s+/).filter(Boolean);
  const wanted = Object.entries(fields).filter(([, value]) => value);
  const descending = (a, b, key) => ((b[key] ?? 0) > (a[key] ?? 0)) - ((b[key] ?? 0) < (a[key] ?? 0));
  const isRetired = (page) => page.state === "deprecated";
  return pages
    .filter((page) => isIn(state, page, terms.length > 0) && wanted.every(([key, value]) => [page[key]].flat().includes(value)))
    .filter((page) => terms.every((term) => searchText(page).includes(term)))
    .sort((a, b) => descending(a, b, order) || descending(a, b, "caught") || descending(a, b, "seen"))
    .sort((a, b) => isRetired(a) - isRetired(b));
}

function addRows(count) {
  const start = rows.children.length;
  rows.append(...found.slice(start, start + count).map(pageRow));
  const left = found.length - rows.children.length;
  Object.assign(byId("more"), { hidden: !left, textContent: `Show more (${number(left)} left)` });
  return rows.children[start];
}

function show(chosen = matching()) {
  found = chosen;
  isPinned = false;
  rows.replaceChildren();
  addRows(FIRST_ROWS);
  byId("found").textContent = `${number(found.length)} of ${number(pages.length)}`;
  byId("no-match").hidden = found.length > 0;
}

// Each entry of the history holds its own filters, so going back and reloading keep them.
function showAndRemember() {
  history.replaceState(filters(), "");
  show();
}

function arrive() {
  const kept = history.state ?? filters();
  const differs = JSON.stringify(kept) !== JSON.stringify(filters());
  for (const [name, value] of Object.entries(kept)) form.elements[name].value = value;
  history.replaceState(kept, "");
  if (differs || isPinned || !rows.children.length) show();
  openLinkedPage();
}

function showAll() {
  form.reset();
  form.elements.state.value = "";
  showAndRemember();
}

function openLinkedPage() {
  const topic = new URLSearchParams(location.hash.slice(1)).get("page");
  const page = byTopic.get(topic);
  if (!page) return;
  if (!rows.children[found.indexOf(page)]) {
    show([page, ...matching().filter((other) => other !== page)]);
    isPinned = true;
  }
  const row = rows.children[found.indexOf(page)];
  row.open = true;
  row.firstChild.focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
}

function addChoices(key) {
  const counts = new Map();
  for (const value of pages.flatMap((page) => page[key] ?? [])) counts.set(value, (counts.get(value) ?? 0) + 1);
  const commonest = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, MOST_CHOICES);
  form.elements[key].append(...commonest.sort().map((value) => new Option(value, value)));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const search = form.elements.words;
  const row = event.target.matches(".page > summary") && event.target.parentElement;
  let next;
  if (event.key === "/" && event.target !== search) next = search;
  else if (event.target === search && ["ArrowDown", "Enter"].includes(event.key)) next = rows.firstChild?.firstChild ?? search;
  else if (row && event.key === "ArrowDown") next = (row.nextSibling ?? addRows(MORE_ROWS))?.firstChild;
  else if (row && event.key === "ArrowUp") next = row.previousSibling?.firstChild ?? search;
  else if (event.target === search && event.key === "Escape") {
    search.value = "";
    showAndRemember();
  }
  if (next) event.preventDefault();
  next?.focus();
}

if (form) {
  ["shelf", "type", "tags"].forEach(addChoices);
  form.addEventListener("input", showAndRemember);
  byId("show-all").addEventListener("click", showAll);
  byId("more").addEventListener("click", () => addRows(MORE_ROWS).firstChild.focus());
  document.addEventListener("keydown", onKey);
  // A link to the page that the address already names moves nowhere in the history.
  document.addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && openLinkedPage());
  addEventListener("popstate", arrive);
  arrive();
}
