// Add the files that are picked, or dropped anywhere on the page.

import { upload } from "./api.js";
import { byId, el, failure } from "./dom.js";
import { t } from "./i18n.js";

const AT_ONCE = 3; // keeps the server's cores busy, and leaves the browser connections for questions

/** `onStart` and `onEnd` come before and after each batch. */
export function acceptFiles(onStart, onEnd) {
  async function add(files) {
    onStart();
    byId("uploads").replaceChildren();
    const waiting = files.values();
    async function takeTurns() {
      for (const file of waiting) await addFile(file);
    }
    await Promise.all(Array.from({ length: AT_ONCE }, takeTurns));
    onEnd();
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
    await checkReadable(file);
    const { replaced, pages_without_text: blank } = await upload(file);
    outcome.textContent = t(replaced.length ? "replaced" : "added");
    if (blank.length) outcome.after(el("span.warning", t("blankPages", blank)));
  } catch (error) {
    outcome.replaceWith(failure(error));
  }
}

/** A dropped folder passes for a file, and sending it fails just as if the server were down. */
async function checkReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(t("notAFile"));
  }
}
