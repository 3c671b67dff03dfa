/** The preview of monsters, and the forms that keep them or bring them on. */

import { counted, el } from "../dom.js";
import { submitting } from "../overlays.js";
import { errorLine, fold, labelled } from "../parts.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Table } from "../panel.js"
 * @import { Finish } from "./preview.js"
 */

const SHOWN_UNFOLDED = 8;

/** @param {Table} table @param {Json} reading @param {Finish} finish */
export function monsterForms(table, { monsters, material }, finish) {
  const what = monsters.length === 1 ? monsters[0].stats.name : counted(monsters.length, "monster");
  const onsubmit = submitting(async () => {
    await table.play("load_material", { material });
    finish(`Your bestiary has ${what}. Players see none of it.`, "monsters");
  });
  const forms = monsters.map((/** @type {Json} */ each) =>
    spawnForm(table, each, monsters.length === 1),
  );
  const rest = forms.slice(SHOWN_UNFOLDED);
  return [
    el(
      "form",
      { class: "stack", key: "bestiary", onsubmit },
      errorLine(),
      el("button", { class: "primary" }, `Keep ${what} in the bestiary`),
    ),
    forms.slice(0, SHOWN_UNFOLDED),
    rest.length > 0 && fold(counted(rest.length, "other"), rest),
  ];
}

/** The card stays after a spawn, as the next monster of a page may be wanted later.
 * @param {Table} table @param {Json} monster @param {boolean} lone */
function spawnForm(table, { line, stats, summary }, lone) {
  const onsubmit = submitting(async (form) => {
    const count = Number(new FormData(form).get("count")) || undefined;
    await table.play("spawn", { monster: line, count });
    if (lone) table.show("play");
  });
  const count = { name: "count", type: "number", min: 1, max: 50 };
  return el(
    "form",
    { class: "import-monster", "aria-label": stats.name, onsubmit },
    el("p", {}, el("b", {}, stats.name), el("br"), summary),
    labelled("How many", el("input", { ...count, placeholder: stats.appearing ?? "1" })),
    el("button", {}, "Bring on"),
    errorLine(),
  );
}
