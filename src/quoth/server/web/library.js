// List the documents, and remove them where the server allows it.

import { get, remove } from "./api.js";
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

function row({ id, title, date, watched }, { writable, onChange }) {
  const name = title || fileName(id);
  const open = () => openDocument({ doc: id, title });
  async function discard() {
    if (!confirm(t("confirmRemoval", name))) return;
    try {
      await remove(id);
      await onChange();
      byId("output").focus(); // the button is gone, and the keyboard must not be sent back to the top
    } catch (error) {
      item.append(failure(error));
    }
  }
  const source = [el("cite", name), title && el("span", fileName(id))];
  const removal = el("button.quiet", { onclick: discard, ariaLabel: `${t("remove")} ${name}` }, t("remove"));
  const item = el(
    "li",
    el("button.source", { type: "button", title: id, onclick: open }, source),
    date && el("time", date),
    writable && !watched && removal,
  );
  return item;
}
