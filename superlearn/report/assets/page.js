// One page: its row, and what opens under it.
const pages = JSON.parse(byId("page-data").textContent);
const byTopic = new Map(pages.map((page) => [page.topic, page]));
const CODE_OR_LINK = /(`[^`\n]+`|\[\[[^[\]\n]+\]\])/;
const PAGE_HASH = "#page=";
const AGAINST = ["contradiction", "stale"];

function pageLink(topic) {
  if (!byTopic.has(topic)) return topic;
  return Object.assign(element("a", "", topic), { href: PAGE_HASH + encodeURIComponent(topic) });
}

function prose(text = "") {
  return text.split(CODE_OR_LINK).map((part, position) => {
    if (position % 2 === 0) return part;
    if (part[0] === "`") return element("code", "", part.slice(1, -1));
    return byTopic.has(part.slice(2, -2)) ? pageLink(part.slice(2, -2)) : part;
  });
}

function linksTo({ topic }) {
  const texts = (page) => [page.action, page.trigger, page.why, page.facts].join("\n");
  const others = pages.filter((page) => page.topic !== topic && texts(page).includes(`[[${topic}]]`));
  return others.flatMap((page) => [", ", pageLink(page.topic)]).slice(1);
}

function facts(page) {
  const rows = [
    ["When", page.trigger && prose(page.trigger)],
    ["Why", page.why && prose(page.why)],
    ["Replaces", page.supersedes && [pageLink(page.supersedes)]],
    ["Replaced by", page.superseded_by && [pageLink(page.superseded_by)]],
    ["Linked from", linksTo(page)],
    ["Tags", page.tags && [page.tags.join(", ")]],
    ...page.facts.map(([name, text]) => [name, prose(text)]),
  ].filter(([, content]) => content?.length);
  return element("dl", "", rows.flatMap(([name, content]) => [element("dt", "", name), element("dd", "", content)]));
}

function evidence(page) {
  if (!page.evidence) return element("p", "quiet", "The page lists none.");
  const lines = page.evidence.map(([date, kind, quote]) =>
    element(
      "li",
      AGAINST.includes(kind) ? "against" : "",
      element("span", "when", [date, kind].filter(Boolean).join(" · ")),
      quote && element("q", "", quote),
    ),
  );
  const earlier = page.earlier && element("li", "", element("span", "when", `${number(page.earlier)} earlier`));
  return element("ol", "evidence", earlier, lines);
}

function summary(page) {
  const badge = (text, tone = "") => element("span", `badge ${tone}`, text);
  const count = (key, tone) => page[key] && element("span", tone, `${number(page[key])} ${key}`);
  return element(
    "summary",
    "",
    element("span", "action", prose(page.action)),
    element("span", `trust ${page.band}`, `${page.band} ${page.confidence ?? 0}`),
    element(
      "span",
      "about",
      element("span", "topic", page.topic),
      element("span", "", page.seen),
      page.guarded && badge("guard", "good"),
      page.shelf !== "project" && badge(page.shelf),
      page.state !== "in use" && badge(page.state, page.state === "deprecated" ? "" : "warn"),
    ),
    element("span", "use", count("caught", "good"), count("repeated", "warn"), count("overridden", "warn"), count("shown")),
  );
}

function pageRow(page) {
  const row = element("details", page.state === "deprecated" ? "page deprecated" : "page", summary(page));
  const fill = () => {
    const history = element("div", "", element("h3", "", "Evidence"), evidence(page), page.commands.map(commandButton));
    row.append(element("div", "inside", facts(page), history));
  };
  row.addEventListener("toggle", fill, { once: true });
  return row;
}
