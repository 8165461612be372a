/** The scripts' own words, in the page's language. */

/** @type {{words: Record<string, string[]>, forms: string}} */
const { words, forms } = JSON.parse(document.querySelector("#words")?.textContent ?? '{"words": {}}');

/** Give this to `Intl`. The browser's own variety of the page's language has the right dates. */
export const LOCALE =
  navigator.languages.find((each) => each.split("-")[0] === document.documentElement.lang) ??
  document.documentElement.lang;

/** @type {(text: string, fields: Record<string, unknown>) => string} */
const fill = (text, fields) => text.replace(/{(\w+)}/g, (_, name) => String(fields[name]));

/**
 * Translate a literal, and fill in its `{fields}`.
 * @type {(text: string, fields?: Record<string, unknown>) => string}
 */
export const tr = (text, fields = {}) => fill(words[text]?.[0] ?? text, fields);

/**
 * Do the same, in the form that goes with the field `{n}`.
 * @type {(one: string, many: string, n: number, fields?: Record<string, unknown>) => string}
 */
export const trN = (one, many, n, fields = {}) =>
  fill(words[one]?.[Number(forms[n < 200 ? n : 100 + (n % 100)])] ?? (n === 1 ? one : many), { n, ...fields });
