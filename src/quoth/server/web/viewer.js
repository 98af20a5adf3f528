// A document, opened at a citation. It is fetched a stretch at a time, so its size does not matter.

import { get } from "./api.js";
import { byId, el, failure, fileName, marked } from "./dom.js";
import { t } from "./i18n.js";

const STRETCH = 20_000; // characters

export async function openDocument({ doc, title, page, start = 0, end = 0 }) {
  const mark = { start, end };
  const sheet = el("div.sheet");
  byId("viewer-title").textContent = title || fileName(doc);
  byId("viewer-place").textContent = [page && t("page", page), doc].filter(Boolean).join(" · ");
  byId("viewer-text").replaceChildren(sheet);
  byId("viewer").showModal();

  const read = (from, to) => get("excerpt", { id: doc, start: Math.max(from, 0), end: to });

  /** The excerpt, with a button on each of the open `sides` that has more to show. */
  function stretch(excerpt, sides, pageAbove) {
    const breaks = excerpt.pages
      .filter(({ page }) => page !== pageAbove)
      .map(({ page, start }) => ({ at: start, node: el("span.page", t("page", page)) }));
    const earlier = async () => stretch(await read(excerpt.start - STRETCH, excerpt.start), { above: true });
    const later = async () =>
      stretch(await read(excerpt.end, excerpt.end + STRETCH), { below: true }, excerpt.pages.at(-1)?.page);
    return [
      sides.above && excerpt.start > 0 && moreButton("showEarlier", earlier),
      el("div.text", { dir: "auto" }, marked(excerpt.text, excerpt.start, mark, breaks)),
      sides.below && excerpt.has_more && moreButton("showMore", later),
    ].filter(Boolean);
  }

  try {
    sheet.append(...stretch(await read(start - STRETCH, end + STRETCH), { above: true, below: true }));
    sheet.querySelector("mark")?.scrollIntoView({ block: "center" });
  } catch (error) {
    sheet.append(failure(error));
  }
}

/** A button that gives way to what `load` returns, leaving the text in view where it was. */
function moreButton(key, load) {
  const button = el("button.quiet", { type: "button" }, t(key));
  button.onclick = async () => {
    button.disabled = true;
    const nodes = await load().catch((error) => [failure(error)]);
    const anchor = button.previousElementSibling ?? button.nextElementSibling;
    const top = anchor.getBoundingClientRect().top;
    button.replaceWith(...nodes);
    byId("viewer-text").scrollBy(0, anchor.getBoundingClientRect().top - top);
    byId("viewer-text").focus();
  };
  return button;
}
