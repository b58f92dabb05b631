/** Small parts that several views share. */

import { capitals, numberText } from "../game/words.js";
import { fill, h } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

const FIRST_WORDS = 23;

/**
 * @param {Child | Child[]} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * @param {"good" | "warning" | "bad" | "plain"} tone
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function notice(tone, title, ...children) {
  const heading = h("p", { class: "notice-title" }, title);
  return h("div", { class: `notice ${tone}` }, heading, ...children);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, h("h2", {}, title), ...children);
}

/** @param {(Child | Child[])[]} children */
export function hint(...children) {
  return h("p", { class: "hint" }, ...children);
}

/** @param {(Child | Child[])[]} children */
export function paragraph(...children) {
  return h("p", {}, ...children);
}

/** @param {(Child | Child[])[]} children One below the other. */
export function stack(...children) {
  return h("div", { class: "stack" }, ...children);
}

/** @param {Record<string, string | number | false>} figures By their labels. False leaves one out. */
export function figureList(figures) {
  const items = Object.entries(figures).map(([label, value]) => {
    const text = typeof value === "number" ? numberText(value) : value;
    return text && h("div", {}, h("dt", {}, label), h("dd", {}, text));
  });
  return h("dl", { class: "figures" }, items);
}

/**
 * A field for a word, which a phone must not correct.
 * @param {string} label
 * @param {Attributes} attributes
 */
export function wordField(label, attributes = {}) {
  return h("input", {
    type: "text",
    class: "field",
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    maxlength: 40,
    ...attributes,
  });
}

/**
 * A field and its button, side by side.
 * @param {() => void} submit
 * @param {(Child | Child[])[]} children
 */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "inline", onsubmit }, ...children);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} onChange
 */
export function checkbox(label, checked, onChange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", { class: "choice" }, input, label);
}

/**
 * A button that asks for files.
 * @param {string} label
 * @param {(files: File[]) => void} take
 * @param {{primary?: boolean, multiple?: boolean}} options
 */
export function fileButton(label, take, { primary = false, multiple = false } = {}) {
  const input = h("input", { type: "file", class: "unseen", multiple });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = ""; // So that the same file can be chosen again.
  });
  return h("label", { class: primary ? "button primary" : "button" }, label, input);
}

/**
 * Words side by side. Of many, the rest appear on request.
 * @param {string[]} words
 * @param {(word: string) => void} [choose] Makes each word a button.
 * @param {(word: string) => Child | Child[]} label
 */
export function wordList(words, choose, label = capitals) {
  const list = h("ul", { class: "words" });
  const item = (/** @type {string} */ word) => {
    const control = choose && button(label(word), () => choose(word), { class: "word" });
    return control ? h("li", {}, control) : h("li", { class: "word" }, label(word));
  };
  const showAll = () => {
    fill(list, words.map(item));
    list.children[FIRST_WORDS].querySelector("button")?.focus();
  };
  fill(list, words.slice(0, FIRST_WORDS).map(item));
  if (words.length > FIRST_WORDS) {
    const more = numberText(words.length - FIRST_WORDS);
    const attributes = { class: "word more", "aria-label": `${more} more` };
    list.append(h("li", {}, button(`+${more}`, showAll, attributes)));
  }
  return list;
}
