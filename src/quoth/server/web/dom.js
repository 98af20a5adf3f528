// Build the page from nodes. Strings only ever become text nodes, so a document cannot inject markup.

export const byId = (id) => document.getElementById(id);

/** `el("p.note", {title: "..."}, "text", node)`. Empty children are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  node.append(...children.flat().filter(Boolean));
  return node;
}

/**
 * A text as nodes, with `mark` highlighted and each of `inserts` (`{at, node}`) put in its place.
 * Offsets count code points from `origin`, as Quoth's do. JavaScript's own count UTF-16 units.
 */
export function marked(text, origin, mark, inserts = []) {
  const points = Array.from(text);
  const end = origin + points.length;
  const inner = [mark?.start, mark?.end, ...inserts.map(({ at }) => at)].filter((at) => origin < at && at < end);
  const cuts = [...new Set([origin, ...inner, end])].sort((a, b) => a - b);
  return cuts.flatMap((from, n) => {
    const inserted = inserts.filter(({ at }) => at === from).map(({ node }) => node);
    if (from === end) return inserted;
    const piece = points.slice(from - origin, cuts[n + 1] - origin).join("");
    return [...inserted, mark && mark.start <= from && from < mark.end ? el("mark", piece) : piece];
  });
}

export const fileName = (doc) => doc.split(/[/\\]/).pop() || doc;

export const failure = (error) => el("p.failure", { role: "alert" }, error.message);
