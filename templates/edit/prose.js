// A box for Markdown, which completes [[links]] and can show the text as its reader will see it.
import { html, useLayoutEffect, useRef, useState } from "../workbench/vendor/htm-preact.js";
import { useAnswer } from "../workbench/server.js";
import { raw } from "../workbench/shell.js";
import { sectionOf, useContents } from "./contents.js";

const MOST = 8;
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function completions(contents, typed) {
  const all = contents.linked.map((kind) => sectionOf(contents, kind)).filter(Boolean)
    .flatMap(({ noun, things }) => things.map(([name, hex]) => ({ name, hex, note: hex || noun })));
  const place = ({ name, hex }) => plain(`${name} ${hex}`).indexOf(plain(typed));
  return all.filter((each) => place(each) >= 0).sort((one, other) => Boolean(place(one)) - Boolean(place(other))).slice(0, MOST)
    .map((each) => {
      const isShared = each.hex && all.some((other) => other !== each && other.hex && other.name === each.name);
      return { ...each, link: isShared ? `${each.hex} ${each.name}|${each.name}` : each.name };
    });
}

// For a browser that cannot size a box to its text.
export const rowsFor = (text) => text.split("\n").reduce((rows, line) => rows + 1 + Math.floor(line.length / 45), 0);

export function LinkedText({ saving, ...attributes }) {
  const contents = useContents();
  const box = useRef();
  const caret = useRef();
  const [open, setOpen] = useState(); // {from, to, options, at}
  useLayoutEffect(() => {
    if (caret.current) box.current.setSelectionRange(caret.current, caret.current);
    caret.current = undefined;
  });

  function look({ target }) {
    const typed = target.value.slice(0, target.selectionStart).match(/\[\[([^\[\]|\n]*)$/)?.[1];
    const options = typed === undefined ? [] : completions(contents, typed);
    setOpen(options.length ? { from: target.selectionStart - typed.length, to: target.selectionStart, options, at: 0 } : undefined);
  }
  function choose({ link }) {
    const { value } = box.current;
    caret.current = open.from + link.length + 2;
    saving.type(`${value.slice(0, open.from)}${link}]]${value.slice(open.to).replace(/^[^\[\]\n]*\]\]/, "")}`);
    setOpen();
  }
  function keyed(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!open) return;
    if (step) setOpen({ ...open, at: (open.at + step + open.options.length) % open.options.length });
    else if (event.key === "Enter" || event.key === "Tab") choose(open.options[open.at]);
    else if (event.key === "Escape") setOpen();
    else return;
    event.preventDefault();
  }
  const { id } = attributes;
  return html`
    <div class="linked">
      <textarea ...${attributes} ...${saving.control} ref=${box} rows=${rowsFor(saving.text)} aria-autocomplete="list"
        aria-controls=${open && `${id}-options`} aria-activedescendant=${open && `${id}-${open.at}`}
        onInput=${(event) => (saving.control.onInput(event), look(event))} onKeyDown=${keyed}
        onBlur=${() => (setOpen(), saving.control.onBlur())} />
      ${open && html`
        <ul role="listbox" id="${id}-options" aria-label="Links">
          ${open.options.map((option, at) => html`
            <li role="option" id="${id}-${at}" aria-selected=${String(at === open.at)}
              onMouseDown=${(event) => (event.preventDefault(), choose(option))}>${option.name} <small>${option.note}</small></li>`)}
        </ul>`}
    </div>`;
}

// The last answer stays until the next comes, so that it does not blink as one types.
function useLast(path, asked) {
  const last = useRef();
  return (last.current = useAnswer(path, asked).answer ?? last.current);
}

export function ProsePreview({ file, field, text }) {
  const markup = useLast("/edit/prose", { file, text, key: field.key });
  return html`<div class="preview" role="note" aria-label="Preview" onClick=${(event) => event.preventDefault()}
    ...${raw(markup ?? "")} />`;
}

export function TablePreview({ file, field, text }) {
  const tables = useLast("/edit/table", { file, text, key: field.key }) ?? [];
  return tables.map(({ name, dice, rows }) => html`
    <table class="odds">
      <thead><tr><th>${dice}</th><th>${name}</th><th class="figure">Chance</th></tr></thead>
      <tbody>${rows.map(([roll, row, chance]) => html`<tr><td class="number">${roll}</td><td>${row}</td><td class="figure">${chance}</td></tr>`)}</tbody>
    </table>`);
}
