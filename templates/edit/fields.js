// Shows the fields that hexkit makes from the schema. It knows the kinds of field, and nothing of a campaign's keys.
import { html, useState } from "../workbench/vendor/htm-preact.js";
import { attempt, tell, write } from "../workbench/server.js";
import { sentence } from "../workbench/shell.js";
import { AskName, a } from "./contents.js";
import { LinkedText, ProsePreview, TablePreview, rowsFor } from "./prose.js";
import { textOf, useSaving } from "./saving.js";

const FOREMOST = ["name", "visibility", "icon", "exits"]; // shown even in a narrow form
const isProse = ({ kind }) => kind === "prose";
const holdsMore = ({ kind }) => ["group", "items", "entries", "names"].includes(kind);
const hasProblems = (field) => field.problems?.length || field.fields?.some(hasProblems);
let ids = 0;

export const ProblemList = ({ problems = [] }) =>
  problems.map(({ severity, message }) => html`<p class="problem ${severity}">${sentence(message)}</p>`);

// `owner` is what the fields belong to, for the label of an undo. A `narrow` form folds its lesser fields away.
export function Fields({ fields, narrow, ...shared }) {
  const show = (some) => some.map((field) => html`<${Field} key=${field.key} field=${field} narrow=${narrow} ...${shared} />`);
  const texts = fields.filter(isProse).sort((one, other) => (other.key === "players") - (one.key === "players"));
  const lists = fields.filter((field) => holdsMore(field) && (!narrow || field.kind === "items"));
  const others = fields.filter((field) => !texts.includes(field) && !lists.includes(field));
  const first = others.filter((field) => !narrow || FOREMOST.includes(field.key));
  const lesser = others.filter((field) => !first.includes(field));
  const stated = lesser.filter(({ value }) => textOf(value)).map(({ label, value }) => `${label.toLowerCase()} ${textOf(value)}`);
  return html`
    ${first.length > 0 && html`<div class="fields">${show(first)}</div>`}
    ${texts.length > 0 && html`<div class="texts">${show(texts)}</div>`}
    ${lesser.length > 0 && html`
      <details class="lesser" ref=${(fold) => fold && lesser.some(hasProblems) && (fold.open = true)}>
        <summary>More <span>${stated.join(" · ")}</span></summary>
        <div class="fields">${show(lesser)}</div>
      </details>`}
    ${show(lists)}`;
}

function Field(props) {
  const Kind = { group: Group, items: Items, entries: Entries, names: Names }[props.field.kind] ?? Value;
  return html`<${Kind} ...${props} />`;
}

function Value({ field, file, owner, bare, isTable }) {
  const saving = useSaving(file, field, owner);
  const [id] = useState(() => `field-${++ids}`);
  const [previewed, setPreviewed] = useState(false);
  const { kind, choices = [], help } = field;
  const problems = [...(field.problems ?? []), ...(saving.error ? [{ severity: "error", message: saving.error }] : [])];
  const usual = kind === "flag" ? { true: "yes", false: "no" }[field.default] : textOf(field.default);
  const attributes = { id, "aria-describedby": `${id}-about`, "aria-invalid": String(problems.some(({ severity }) => severity === "error")) };
  const options = kind === "flag" ? [["true", "yes"], ["false", "no"]] : choices.map((choice) => [String(choice), choice]);
  if (saving.text && !options.some(([value]) => value === saving.text)) options.push([saving.text, saving.text]);

  let control;
  if (kind === "flag" || kind === "choice") {
    control = html`
      <select ...${attributes} ...${saving.control} class=${saving.text ? "" : "unset"}>
        ${!field.required && html`<option value="">${usual ? `(${usual})` : ""}</option>`}
        ${options.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
      </select>`;
  } else if (kind === "prose" || kind === "lines") {
    control = html`<${LinkedText} ...${attributes} saving=${saving} spellcheck=${kind === "prose"} />`;
  } else if (kind === "list") {
    control = html`<textarea ...${attributes} ...${saving.control} rows=${rowsFor(saving.text)} placeholder="One on each line" />`;
  } else {
    control = html`
      <input ...${attributes} ...${saving.control} placeholder=${usual || (field.key === "name" ? help : "")} autocomplete="off" list=${choices.length ? `${id}-names` : undefined} />
      ${choices.length > 0 && html`<datalist id="${id}-names">${choices.map((name) => html`<option value=${name} />`)}</datalist>`}`;
  }
  const widen = () => attempt("/edit/set", { file, path: field.path, value: field.wider, was: field.stored, label: `Edit ${owner}` });
  return html`
    <div class="field ${kind} ${["gm", "players", "name"].includes(field.key) ? `key-${field.key}` : ""}">
      <div class="heading ${bare && kind !== "prose" ? "unseen" : ""}">
        <label class="label" for=${id}>${field.label}</label>
        ${kind === "prose" && html`
          <button class="quiet" aria-pressed=${String(previewed)} aria-label="Preview: ${field.label}" onClick=${() => setPreviewed(!previewed)}>Preview</button>`}
      </div>
      ${control}
      <div id="${id}-about" aria-live="polite">
        <${ProblemList} problems=${problems} />
        ${help && !bare && html`<p class="help">${help}</p>`}
      </div>
      ${field.wider && html`<button class="quiet widen" aria-label="Say more: ${field.label}" onClick=${widen}>Say more</button>`}
      ${saving.clash && html`
        <div class="clash" role="alert">
          <p>Another program has changed this too. The file now has:</p>
          <pre>${textOf(saving.clash.theirs) || "nothing"}</pre>
          ${["prose", "lines", "list"].includes(kind) && html`<button onClick=${() => saving.keep("both")}>Keep both</button>`}
          <button onClick=${() => saving.keep("mine")}>Keep mine</button>
          <button onClick=${() => saving.keep("theirs")}>Keep the file’s</button>
        </div>`}
      ${previewed && html`<${ProsePreview} file=${file} field=${field} text=${saving.text} />`}
    </div>
    ${isTable && html`<div class="table-preview"><${TablePreview} file=${file} field=${field} text=${saving.text} /></div>`}`;
}

const Part = ({ field, children }) => html`
  <fieldset class="part">
    <legend>${field.label}</legend>
    ${field.help && html`<p class="help">${field.help}</p>`}
    <${ProblemList} problems=${field.problems} />
    ${children}
  </fieldset>`;

const Group = ({ field, ...shared }) => html`<${Part} field=${field}><${Fields} fields=${field.fields ?? []} ...${shared} /><//>`;

export function Remove({ file, path, name, onRemoved }) {
  async function remove() {
    if ((await attempt("/edit/remove", { file, path, label: `Remove ${name}` })) !== undefined) onRemoved?.();
  }
  return html`<button class="quiet" aria-label="Remove ${name}" onClick=${remove}>Remove</button>`;
}

function Items({ field, file, owner, narrow }) {
  const noun = field.label.toLowerCase().replace(/s$/, "");
  const items = field.fields ?? [];
  const add = (name) => write("/edit/add", { file, path: field.path, value: { ...field.blank, ...(name && { name }) }, label: `Add ${name || a(noun)}` });
  return html`
    <div class="items">
      <${ProblemList} problems=${field.problems} />
      ${items.map((item) => {
        const { at, name } = item.path.at(-1);
        return html`
          <section class="card" key="${at} of ${items.length}" aria-label=${name || `${noun} ${at + 1} of ${owner}`}>
            <header><p class="kicker">${noun} ${items.length > 1 ? at + 1 : ""}</p><${Remove} file=${file} path=${item.path} name=${name || a(noun)} /></header>
            <${ProblemList} problems=${item.problems} />
            <${Fields} fields=${item.fields} file=${file} owner=${name || owner} narrow=${narrow} />
          </section>`;
      })}
      <${AskName} label="Add ${a(noun)}" onName=${add} />
    </div>`;
}

// Logs name these, so each is renamed as a whole and never retyped in a list.
function Names({ field, file, owner }) {
  const { path, value: names = [], stored: was } = field;
  const set = (value, label) => write("/edit/set", { file, path, value, was, label });
  const quietly = (saving) => saving.catch((error) => tell(error.message, true));
  return html`
    <${Part} field=${field}>
      ${names.map((old) => html`
        <section class="entry" key=${old} aria-label=${old}>
          <header>
            <p class="name">${old}</p>
            <${AskName} label="Rename" verb="Rename" initial=${old}
              onName=${(name) => write("/edit/rename", { file, path: [...path, old], name, label: `Rename ${old}` })} />
            <button class="quiet" aria-label="Remove ${old}" onClick=${() => quietly(set(names.filter((each) => each !== old), `Remove ${old}`))}>Remove</button>
          </header>
        </section>`)}
      <${AskName} label="Add to ${field.label.toLowerCase()}" onName=${(name) => set([...names, name], `Add ${name}`)} />
      ${field.wider && html`<button class="quiet widen" aria-label="Say more: ${field.label}" onClick=${() => quietly(set(field.wider, `Edit ${owner}`))}>Say more</button>`}
    <//>`;
}

function Entries({ field, file, owner }) {
  const entries = field.fields ?? [];
  const add = (name) => write("/edit/add", { file, path: field.path, name, value: field.blank, label: `Add ${name}` });
  return html`
    <${Part} field=${field}>
      ${entries.map((entry) => html`
        <section class="entry ${holdsMore(entry) ? "card" : ""}" key=${entry.key} aria-label=${entry.label}>
          <header>
            <p class="name">${entry.label}</p>
            <${AskName} label="Rename" verb="Rename" initial=${entry.label}
              onName=${(name) => write("/edit/rename", { file, path: entry.path, name, label: `Rename ${entry.label}` })} />
            <${Remove} file=${file} path=${entry.path} name=${entry.label} />
          </header>
          ${entry.kind === "group"
            ? html`<${ProblemList} problems=${entry.problems} /><${Fields} fields=${entry.fields} file=${file} owner=${entry.label} />`
            : html`<${Field} field=${entry} file=${file} owner=${owner} bare />`}
        </section>`)}
      <${AskName} label="Add to ${field.label.toLowerCase()}" onName=${add} />
    <//>`;
}
