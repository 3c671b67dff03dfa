/** Form fields for a move's arguments, drawn from its JSON Schema. */

import { el } from "./dom.js";

/** @typedef {{node: HTMLElement, read: () => any}} Field `read` gives undefined when left empty. */

const choicesOf = (schema) => schema?.oneOf ?? schema?.enum?.map((v) => ({ const: v, title: v }));
const YES_NO = [
  { const: true, title: "yes" },
  { const: false, title: "no" },
];

/** @param {any} declared @param {boolean} required @returns {Field} */
export function field(declared, required) {
  const schema = { ...declared.anyOf?.find(({ type }) => type !== "null"), ...declared };
  const hint = schema.description && el("small", {}, schema.description);
  const labelled = (input) => el("label", {}, schema.title, input, hint);

  if (choicesOf(schema.items)) return checklist(schema, hint);
  if (schema.type === "boolean" && schema.default === false) {
    const input = el("input", { type: "checkbox" });
    const node = el("label", {}, input, ` ${schema.title}`, hint);
    return { node, read: () => input.checked || undefined };
  }
  const choices = schema.type === "boolean" ? YES_NO : choicesOf(schema);
  if (choices) {
    const usual = schema.default ? `(${schema.default})` : "(default)";
    const options = choices.map(({ title }, value) => el("option", { value }, title));
    const select = el("select", {}, !required && el("option", { value: "" }, usual), ...options);
    return { node: labelled(select), read: () => choices[select.value]?.const };
  }

  const example = schema.examples?.[0] ?? schema.default ?? "";
  const placeholder = typeof example === "string" ? example : JSON.stringify(example);
  const input = el("input", { required, placeholder, autocomplete: "off" });
  if (schema.type === "integer") input.type = "number";
  const parse = schema.type === "string" ? String : jsonOrText;
  return { node: labelled(input), read: () => (input.value ? parse(input.value) : undefined) };
}

function checklist(schema, hint) {
  const choices = choicesOf(schema.items);
  const boxes = choices.map(() => el("input", { type: "checkbox" }));
  const labels = choices.map(({ title }, index) => el("label", {}, boxes[index], ` ${title}`));
  function read() {
    const ticked = choices.filter((_, index) => boxes[index].checked);
    return ticked.length ? ticked.map((choice) => choice.const) : undefined;
  }
  return { node: el("fieldset", {}, el("legend", {}, schema.title), hint, ...labels), read };
}

function jsonOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The faces of real dice, folded away until they are wanted. `expect` names the first of them. */
export function realDice() {
  const faces = el("input", { placeholder: "17, 4", pattern: "[\\d\\s,]*", autocomplete: "off" });
  const rest = el("input", { type: "checkbox" });
  const hint = el("small");
  const node = el(
    "details",
    { className: "extras" },
    el("summary", {}, "Real dice"),
    el("label", {}, "Faces, in the order rolled", faces, hint),
    el("label", {}, rest, " Let the server roll the rest"),
  );
  function read() {
    const typed = faces.value.match(/\d+/g)?.map(Number);
    return typed && { faces: typed, roll_rest: rest.checked };
  }
  function expect(first) {
    hint.textContent = first ? `First ${first.count}d${first.sides}: ${first.purpose}` : "";
  }
  return { node, read, expect };
}
