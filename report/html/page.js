
"use strict";
// The page reads in full without this script, which adds search, filters, paging and excerpts.
const PAGE = 200;
const form = document.querySelector("form");
const more = document.getElementById("more");
const groups = Array.from(document.querySelectorAll(".entry-group"), (element) => ({
  element,
  rows: Array.from(element.querySelectorAll(".path")),
}));
let limit = PAGE;

const texts = new Map();
function textOf(row, group) {
  if (!texts.has(row)) {
    const parts = [group.element.firstElementChild, ...row.querySelectorAll(":scope > div > *, footer > a")];
    texts.set(row, [...parts.map((part) => part.textContent), row.querySelector(".what a")?.title].join(" ").toLowerCase());
  }
  return texts.get(row);
}

// Rows that do not match are hidden. Those past the limit are held back on the screen, and still print.
function filter() {
  const { words, ...facets } = Object.fromEntries(new FormData(form));
  const wanted = words.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = Object.entries(facets).filter(([, value]) => value);
  let total = 0;
  let matches = 0;
  for (const group of groups) {
    const before = matches;
    for (const row of group.rows) {
      const match = chosen.every(([name, value]) => row.dataset[name] === value) &&
        wanted.every((word) => textOf(row, group).includes(word));
      total++;
      if (match) matches++;
      row.toggleAttribute("hidden", !match);
      row.classList.toggle("later", matches > limit);
    }
    group.element.toggleAttribute("hidden", matches === before);
    group.element.classList.toggle("later", before >= limit);
  }
  document.getElementById("shown").textContent = wanted.length || chosen.length
    ? `Filtered: ${matches} of ${total} write paths match.`
    : "Money and messages come first.";
  more.hidden = matches <= limit;
  more.textContent = `Show more (${matches - limit} left)`;
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

let evidence;
function excerpt(file, line) {
  const found = evidence.Excerpts.find((e) => e.file === file && e.first_line <= line && line < e.first_line + e.lines.length);
  if (!found) return "";
  const first = Math.max(found.first_line, line - 2);
  const lines = found.lines.slice(first - found.first_line, line + 3 - found.first_line);
  return make("pre", {}, ...lines.map((code, i) =>
    make(first + i === line ? "mark" : "span", {}, `${String(first + i).padStart(5)}   ${code}`)));
}

function trail(id) {
  evidence ??= JSON.parse(document.getElementById("evidence").textContent);
  return make("ol", { className: "trail" }, ...evidence.Trails[id].map((note) => {
    const [, file, line] = note.pos.match(/^(.*):(\d+):\d+$/s);
    const href = `${evidence.SourceURL}${file.split("/").map(encodeURIComponent).join("/")}#L${line}`;
    const link = make("a", { className: "pos", href }, `${file}:${line}`);
    return make("li", {}, make("div", {}, make("p", { className: "said" }, note.text), link), excerpt(file, Number(line)));
  }));
}

function toggleCode(button) {
  const row = button.closest(".path");
  const open = row.querySelector(".trail");
  if (open) open.remove();
  else row.append(trail(row.id.slice("p-".length)));
  button.setAttribute("aria-expanded", !open);
  button.textContent = open ? "Show the code" : "Hide the code";
}

// A link to a path leads to it even where a filter or the limit hides it.
function reveal(hash) {
  const id = hash.slice(1);
  const row = document.getElementById(id);
  if (!row?.matches(".path")) return;
  if (row.matches("[hidden], .later")) {
    form.reset();
    form.elements.words.value = id.slice("p-".length);
    filter();
  }
  row.scrollIntoView();
}

function refilter() {
  limit = PAGE;
  filter();
}

form.addEventListener("input", refilter);
form.addEventListener("reset", () => setTimeout(refilter));
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => {
  const next = document.querySelector(".path.later:not([hidden])");
  limit += PAGE;
  filter();
  next.querySelector("a").focus();
});
document.addEventListener("click", (event) => {
  if (event.target.matches(".path button")) toggleCode(event.target);
  else if (event.target.matches('a[href^="#p-"]')) reveal(event.target.hash);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input")) {
    event.preventDefault();
    form.elements.words.focus();
  }
});
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("pageshow", filter); // going back restores the form's values

form.hidden = false;
filter();
document.documentElement.classList.add("scripted");
reveal(location.hash);
