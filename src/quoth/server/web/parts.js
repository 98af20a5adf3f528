// The pieces that results are made of.

import { el, fileName, marked } from "./dom.js";
import { number, percent, t, typeName } from "./i18n.js";
import { openDocument } from "./viewer.js";

export const label = (key) => el("p.label", t(key));

export function gauge(confidence, key = "confidence") {
  const bar = el("span.bar", el("span"));
  bar.firstChild.style.width = `${100 * confidence}%`;
  return el("span.gauge", el("span.caption", t(key)), bar, el("span.share", percent(confidence)));
}

function valueText(value) {
  if (value === null || typeof value === "string") return value ?? "";
  const amounts = [value.number, value.low, value.high].filter((amount) => amount != null);
  const range = amounts.map((amount) => (typeof amount === "number" ? number(amount) : amount)).join(" – ");
  return `${range} ${value.unit ?? ""}`.trim();
}

export function typeAndValue({ type, value }) {
  return type && el("p.chips", el("span.chip", typeName(type)), value && el("span.chip.value", valueText(value)));
}

/** The evidence's sentences and a way to their place. `annotations` count from the start of the quotation. */
export function quotation(evidence, { highlight = true, annotations = [] } = {}) {
  const { doc, title, page, section, quote, quote_start: origin } = evidence;
  const tags = annotations.map(({ end, type, value }) => ({
    at: origin + end,
    node: el("span.tag", { title: valueText(value) }, typeName(type)),
  }));
  const place = [title && fileName(doc), section, page && t("page", page)].filter(Boolean).join(" · ");
  return el(
    "figure.quotation",
    el("blockquote", { dir: "auto" }, marked(quote, origin, highlight && evidence, tags)),
    el(
      "figcaption",
      el("span.source", { title: doc }, el("cite", title || fileName(doc)), el("span", place)),
      el("button.link", { type: "button", onclick: () => openDocument(evidence) }, t("open")),
    ),
  );
}

/** The best evidence, with the rest folded away. */
export function quotations([best, ...others]) {
  const rest = others.map((evidence) => quotation(evidence));
  return [
    best && quotation(best),
    rest.length && el("details.more", el("summary", t("moreSources", rest.length)), rest),
  ];
}

export function abstention(reason) {
  const heading = ["yes_no", "arithmetic"].includes(reason) ? "cannotQuote" : "noAnswer";
  return [el("h3.abstention", t(heading)), el("p.note", t(reason))];
}
