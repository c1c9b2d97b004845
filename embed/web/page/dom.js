// Small helpers for building and finding elements.

/** The classes that colour what belongs to the first and to the second player. */
export const SIDES = ["first", "second"];

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

/**
 * @param {string} className
 * @param {Record<string, number>} [variables] CSS custom properties, without their dashes.
 * @param {string} [text]
 */
export function make(className, variables = {}, text = "") {
  const element = document.createElement("div");
  element.className = className;
  element.textContent = text;
  setVariables(element, variables);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} variables
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/**
 * Leaves text that is already right alone, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives an element these children, unless it has their like, and says whether it did. The element
 * itself is the only record of what it shows, so none can fall out of step.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} children
 */
export function fill(element, children) {
  const isSame =
    element.children.length === children.length &&
    children.every((child, index) => child.isEqualNode(element.children.item(index)));
  if (!isSame) element.replaceChildren(...children);
  return !isSame;
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * A button that is truly disabled would drop the keyboard's focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  find(id, HTMLElement).ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} id
 * @param {() => void} action It is not run while the button is disabled.
 */
export function onPress(id, action) {
  const button = find(id, HTMLElement);
  button.onclick = () => button.ariaDisabled === "true" || action();
}
