// The settings form, and its part of the address.

import { find } from "./dom.js";
import { quoted } from "./text.js";

const form = find("settings", HTMLFormElement);
const NAMES = ["game", "mode", "starts", "level", "time", "memory"];
const LEVELS = Array.from({ length: 10 }, (_, index) => `${index + 1}`);

/** @param {string} name */
const inputsOf = (name) =>
  [...form.elements]
    .filter((input) => input instanceof HTMLInputElement)
    .filter((input) => input.name === name);

/**
 * @param {unknown} target
 * @returns {target is HTMLInputElement}
 */
export const isSetting = (target) => target instanceof HTMLInputElement && target.form === form;

/** @param {string} name */
export const setting = (name) => String(new FormData(form).get(name));

/**
 * @param {string} name
 * @param {string} value
 */
export function choose(name, value) {
  for (const input of inputsOf(name)) {
    if (input.type === "radio") input.checked = input.value === value;
    else input.value = value;
  }
}

export const memoryBytes = () =>
  parseInt(setting("memory")) << (/M/.test(setting("memory")) ? 20 : 10);

export const writeSettings = () => new URLSearchParams(NAMES.map((name) => [name, setting(name)]));

/**
 * Sets the form from an address, and says what was wrong with it. Anything else gets its default.
 * @param {URLSearchParams} fields
 */
export function readSettings(fields) {
  form.reset();
  return NAMES.flatMap((name) => {
    const value = fields.get(name);
    const values = name === "level" ? LEVELS : inputsOf(name).map((input) => input.value);
    if (value === null) return [];
    if (!values.includes(value)) {
      return [`${name} is ${quoted(value)}, and must be one of ${values.join(", ")}`];
    }
    choose(name, value);
    return [];
  });
}
