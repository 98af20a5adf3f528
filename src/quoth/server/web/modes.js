// The four ways to ask. Each fetches its result, and shows it in the page's current language.

import { post } from "./api.js";
import { el } from "./dom.js";
import { percent, t } from "./i18n.js";
import { abstention, gauge, label, quotation, quotations, typeAndValue } from "./parts.js";

const LONG_ANSWER = 60; // characters, past which an answer is set in smaller type

const head = (key, confidence) => el("header", label(key), confidence);
const answerText = (text) => el(text.length > LONG_ANSWER ? "h3.answer.long" : "h3.answer", { dir: "auto" }, text);

export const ask = {
  fetch: ({ question, effort }) => post("ask", { question, effort }),
  show({ answer, reason, candidates, closest, read_as: readAs }) {
    const mended = readAs && el("p.note", t("readAs", readAs));
    if (answer) {
      const top = [head("answer", gauge(answer.confidence)), answerText(answer.text), typeAndValue(answer)];
      const card = el("article.card", top, quotations(answer.evidence));
      return [mended, card, candidateList("otherCandidates", candidates.slice(1))];
    }
    const nearest = closest && [label("closest"), quotation(closest, { highlight: false })];
    const card = el("article.card", abstention(reason), nearest);
    return [mended, card, candidateList("rejectedCandidates", candidates)];
  },
};

function candidateList(key, candidates) {
  const rows = candidates.map(({ text, confidence, evidence }) =>
    el("details.row", el("summary", el("span.text", text), gauge(confidence)), quotations(evidence)),
  );
  return rows.length && el("section.candidates", label(key), rows);
}

export const check = {
  fetch: ({ question, effort, answer }) => post("validate", { question, answer, effort }),
  show: ({ verdict, confidence, reason, evidence, correction }) => [
    el(
      "article.card",
      head("verdict", gauge(confidence, "support")),
      el(`h3.verdict.${verdict}`, t(verdict)),
      el("p.note.reason", { lang: "en" }, reason),
      correction && [label("correction"), answerText(correction.text), typeAndValue(correction)],
      quotations(correction?.evidence ?? evidence),
    ),
  ],
};

export const choose = {
  async fetch({ question, effort, options }) {
    return { options, ...(await post("choose", { question, options, effort })) };
  },
  show({ options, option, confidences, evidence }) {
    const rows = options.map((text, n) =>
      el("li", { ariaCurrent: n === option }, el("span.text", text), gauge(confidences[n])),
    );
    const top = option === null ? el("h3.abstention", t("noAnswer")) : [label("answer"), answerText(options[option])];
    return [el("article.card", top, el("ol.options", rows), quotations(evidence))];
  },
};

export const compare = {
  async fetch({ question, effort, systems }) {
    const columns = [];
    // In turn, so that one click never fills a small queue.
    for (const system of systems) {
      const result = await post("ask", { question, effort, system });
      const evidence = result.answer?.evidence[0] ?? result.closest;
      const annotations = evidence && (await post("annotate", { text: evidence.quote, language: result.language }));
      columns.push({ ...result, system, evidence, annotations });
    }
    return columns;
  },
  show: (columns) => [el("div.columns", columns.map(column))],
};

function column({ system, answer, reason, candidates, evidence, annotations }) {
  const others = candidates.slice(answer ? 1 : 0).map(({ text, confidence }) => {
    return el("li", el("span.text", { title: text }, text), el("span.share", percent(confidence)));
  });
  return el(
    "article.card",
    el("div.system", el("strong", t(system)), el("span", t(`${system}Method`))),
    el("div", answer ? [answerText(answer.text), gauge(answer.confidence), typeAndValue(answer)] : abstention(reason)),
    el("div", evidence && quotation(evidence, { highlight: Boolean(answer), annotations })),
    el("div", others.length && [label(answer ? "otherCandidates" : "rejectedCandidates"), el("ol.others", others)]),
  );
}
