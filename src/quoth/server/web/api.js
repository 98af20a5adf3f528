// Talk to the server: send the token, ask for it when it is needed, and wait when the server is busy.

import { byId } from "./dom.js";
import { t } from "./i18n.js";

const BUSY_RETRIES = 3;
let signingIn = null;

export const get = (path, query) => request("GET", path, query);
export const remove = (id) => request("DELETE", "document", { id });
export const upload = (file) => request("POST", "files", { name: file.name }, file, "application/octet-stream");
export const post = (path, body) => request("POST", path, {}, JSON.stringify(body));

async function request(method, path, query, body, type = "application/json") {
  for (let retries = BUSY_RETRIES; ; ) {
    const token = sessionStorage.getItem("token");
    const headers = { "Content-Type": type, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method, headers, body }).catch(() => {
      throw new Error(t("unreachable"));
    });
    if (response.ok) return response.status === 204 ? null : response.json();
    if (response.status === 401) {
      await (signingIn ??= signIn(Boolean(token)).finally(() => (signingIn = null)));
    } else if (response.status === 503 && retries-- > 0) {
      await new Promise((resolve) => setTimeout(resolve, 1000 * response.headers.get("Retry-After")));
    } else {
      const problem = await response.json().catch(() => ({}));
      throw new Error(problem.detail ?? `HTTP ${response.status}`);
    }
  }
}

/** The token lasts as long as the tab. Not being a cookie, it goes with no other site's request. */
async function signIn(wasRefused) {
  const dialog = byId("sign-in");
  byId("sign-in-note").textContent = t(wasRefused ? "tokenWrong" : "tokenHelp");
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  const token = byId("token").validity.valid && byId("token").value.trim();
  byId("token").value = "";
  if (!token) throw new Error(t("tokenNeeded"));
  sessionStorage.setItem("token", token);
}
