// Wire the page together: the address's hash picks the mode, and the form feeds it.

import { get } from "./api.js";
import { byId, failure } from "./dom.js";
import { switchLanguage, t, translatePage } from "./i18n.js";
import { documents } from "./library.js";
import { ask, check, choose, compare } from "./modes.js";
import { acceptFiles } from "./uploads.js";

const MODES = { ask, check, choose, compare, documents };
const views = {}; // for each mode, a function that draws its last outcome
const latest = {}; // for each mode, its last request, so that a slow reply never covers a newer one
let info = null;

const currentMode = () => Object.keys(MODES).find((name) => location.hash === `#${name}`) ?? "ask";

function draw() {
  const mode = currentMode();
  translatePage();
  document.body.className = mode;
  byId("heading").textContent = t(`${mode}Heading`);
  byId("lead").textContent = t(`${mode}Lead`);
  byId("submit").textContent = t(mode);
  byId("count").textContent = info ? t("count", info.documents) : "";
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${mode}` ? "page" : null;
  for (const field of document.querySelectorAll(".field[data-mode]")) {
    field.hidden = field.lastElementChild.disabled = field.dataset.mode !== mode;
  }
  byId("query").hidden = mode === "documents";
  byId("upload").hidden = !(mode === "documents" && info?.writable);
  byId("output").replaceChildren(...(views[mode]?.() ?? []).filter(Boolean));
}

async function run(mode) {
  const request = (latest[mode] = Symbol());
  byId("output").ariaBusy = true;
  let view;
  try {
    await refreshInfo();
    const result = await MODES[mode].fetch(inputs());
    view = () => MODES[mode].show(result);
  } catch (error) {
    view = () => [failure(error)];
  }
  if (request !== latest[mode]) return;
  views[mode] = view;
  byId("output").ariaBusy = false;
  draw();
}

async function refreshInfo() {
  info = await get("info");
  if (info.writable) acceptFiles(() => (location.hash = "documents"), listDocuments);
}

const listDocuments = () => run("documents");

function inputs() {
  const lines = byId("options").value.split("\n");
  return {
    ...info,
    question: byId("question").value,
    answer: byId("answer").value,
    options: lines.map((line) => line.trim()).filter(Boolean),
    effort: byId("effort").value,
    onChange: listDocuments,
  };
}

function enterMode() {
  draw();
  if (currentMode() === "documents") listDocuments();
  else byId("question").focus();
}

byId("query").onsubmit = (event) => {
  event.preventDefault();
  run(currentMode());
};
byId("language").onclick = () => {
  switchLanguage();
  draw();
};
byId("viewer").onclick = ({ target }) => target === byId("viewer") && target.close(); // a click on the backdrop
window.onhashchange = enterMode;

enterMode();
refreshInfo().then(draw, (error) => byId("output").replaceChildren(failure(error)));
