// List the documents, and add or remove them where the server allows it.

import { get, remove, upload } from "./api.js";
import { byId, el, failure, fileName } from "./dom.js";
import { t } from "./i18n.js";
import { openDocument } from "./viewer.js";

export const documents = {
  fetch: async ({ writable, onChange }) => ({ listing: await get("documents"), writable, onChange }),
  show({ listing, ...how }) {
    if (!listing.documents.length) return [el("p.note", t("empty_collection"))];
    return [el("ul.card.library", rows(listing, how))];
  },
};

function rows({ documents, next }, how) {
  const more = el("li", el("button.quiet", { type: "button", onclick: showMore }, t("showMore")));
  async function showMore() {
    const found = await get("documents", { after: next }).then(
      (listing) => rows(listing, how),
      (error) => [el("li", failure(error))],
    );
    more.replaceWith(...found);
    found[0]?.querySelector("button")?.focus();
  }
  return [...documents.map((listed) => row(listed, how)), ...(next === null ? [] : [more])];
}

function row({ id, title, date }, { writable, onChange }) {
  const name = title || fileName(id);
  const open = () => openDocument({ doc: id, title });
  const discard = () => confirm(t("confirmRemoval", name)) && remove(id).then(onChange, (e) => item.append(failure(e)));
  const item = el(
    "li",
    el("button.source", { type: "button", title: id, onclick: open }, el("cite", name), el("span", fileName(id))),
    date && el("time", date),
    writable && el("button.quiet", { onclick: discard, ariaLabel: `${t("remove")} ${name}` }, t("remove")),
  );
  return item;
}

/** Files may be dropped anywhere on the page. `onStart` and `onChange` come before and after each batch. */
export function acceptFiles(onStart, onChange) {
  async function add(files) {
    onStart();
    byId("uploads").replaceChildren();
    for (const file of files) await addFile(file);
    onChange();
  }
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const light = (isOver) => byId("drop").classList.toggle("over", isOver);
  byId("files").onchange = ({ target }) => add([...target.files]).then(() => (target.value = ""));
  document.ondragleave = () => light(false);
  document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(true);
  };
  document.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(false);
    add([...event.dataTransfer.files]);
  };
}

async function addFile(file) {
  const outcome = el("span", t("adding"));
  byId("uploads").append(el("li", el("strong", file.name), outcome));
  try {
    const { replaced } = await upload(file);
    outcome.textContent = t(replaced.length ? "replaced" : "added");
  } catch (error) {
    outcome.replaceWith(failure(error));
  }
}
