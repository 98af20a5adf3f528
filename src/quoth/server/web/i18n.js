// The page's language: the reader's last choice, or else the browser's.

import en from "./en.js";
import fr from "./fr.js";

const WORDS = { en, fr };
const CODES = Object.keys(WORDS);
const wished = [localStorage.getItem("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
let language = wished.find((code) => CODES.includes(code)) ?? CODES[0];

export function t(key, ...values) {
  const words = WORDS[language][key] ?? key;
  return typeof words === "function" ? words(...values) : words;
}

export const typeName = (type) => WORDS[language].types[type] ?? type;
export const number = (value) => value.toLocaleString(language, { maximumFractionDigits: 10 });

/** Never rounded up to certainty. */
export const percent = (share) => Math.min(share, 0.99).toLocaleString(language, { style: "percent" });

const otherLanguage = () => CODES[(CODES.indexOf(language) + 1) % CODES.length];

export function switchLanguage() {
  language = otherLanguage();
  localStorage.setItem("language", language);
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = t(node.dataset.text);
  for (const node of document.querySelectorAll("[data-placeholder]")) node.placeholder = t(node.dataset.placeholder);
  const other = otherLanguage();
  Object.assign(document.getElementById("language"), { lang: other, textContent: WORDS[other].languageName });
}
