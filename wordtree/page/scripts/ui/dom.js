/** Building elements. A string is always text, never markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A function under "onclick" or the like is a listener, and "--name" is a CSS variable. False,
 * null and undefined leave an attribute out.
 * @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && (value ?? null) !== null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
}

/** @param {string} id Of an element in `page.html`. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Scroll as little as shows these parts. If they don't all fit, the last is the one to be seen.
 * @param {(Element | null | undefined)[]} parts
 */
export function reveal(...parts) {
  for (const part of parts) part?.scrollIntoView({ block: "nearest" });
}

/**
 * The content policy lets each of the policies that it names give the address of one script.
 * @param {"worker" | "offline"} policy
 * @param {string} url
 * @returns {string}
 */
export function trustedAddress(policy, url) {
  const rules = { createScriptURL: () => url };
  return (
    Reflect.get(window, "trustedTypes")?.createPolicy(policy, rules).createScriptURL("") ?? url
  );
}

/**
 * Have a screen reader say this.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}
