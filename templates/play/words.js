// A button for each word of the log, a form for those that take something, and a line for typing.
import { html, useEffect, useRef, useState } from "../workbench/vendor/htm-preact.js";
import { tell, useAnswer } from "../workbench/server.js";
import { sentence } from "../workbench/shell.js";
import { move, plain } from "./session.js";

const FIRST = ["camp", "search", "rest"]; // the commonest, which are set apart
const MOST_BUTTONS = 24;
const LABELS = { small: "number", place: "hex or landmark" };
const kindOf = (slot) => slot.replace(/[?+]$/, "");
const isNeeded = (slot) => !slot.endsWith("?");

function WordForm({ word, hex, onDone }) {
  const { name, meaning, example, takes } = word;
  const { answer: choices = [] } = useAnswer("/play/choices", { word: name });
  const [values, setValues] = useState(takes.map(() => ""));
  const form = useRef();
  const set = (index, value) => setValues((old) => old.map((each, at) => (at === index ? value : each)));
  const hexSlot = takes.findIndex((slot) => /^(hex|place)/.test(slot));
  useEffect(() => form.current.querySelector("input").focus(), []);
  useEffect(() => void (hex && hexSlot >= 0 && set(hexSlot, hex)), [hex]);
  // Several names are of use only where they make one thing, as a group does.
  const isList = (slot) => slot === "small+" || slot === "member+";

  async function say(filled) {
    const parts = filled.flatMap((value, at) => (isList(takes[at]) ? value.split(takes[at] === "small+" ? /[\s,]+/ : ",") : [value]));
    if (await move("say", { word: name, arguments: parts.map((each) => each.trim()).filter(Boolean) })) onDone();
  }
  function pick(index, value) {
    const filled = values.map((each, at) => (at !== index ? each : isList(takes[at]) ? `${each}${value}, ` : value));
    const next = takes.findIndex((slot, at) => isNeeded(slot) && !filled[at]);
    if (next < 0 && !isList(takes[index])) return say(filled);
    setValues(filled);
    form.current.querySelectorAll("input")[next < 0 ? index : next].focus();
  }
  function offered(index) {
    const typed = isList(takes[index]) ? "" : values[index].toLowerCase();
    const all = (choices[index] ?? []).filter(([each]) => each.toLowerCase().includes(typed) && !values[index].includes(`${each}, `));
    return all.slice(0, MOST_BUTTONS);
  }
  return html`
    <form class="word-form" ref=${form} aria-label=${sentence(name)} onSubmit=${(event) => (event.preventDefault(), say(values))}>
      <p><b>${sentence(name)}</b> <i>${meaning}</i> <code>${example}</code></p>
      <button type="button" class="quiet close" aria-label="Cancel" onClick=${onDone}>×</button>
      ${takes.map((slot, index) => html`
        <div class="slot">
          <label><span class="label">${LABELS[kindOf(slot)] ?? kindOf(slot)}</span>
            <input value=${values[index]} required=${isNeeded(slot)} autocomplete="off" onInput=${({ target }) => set(index, target.value)}
              placeholder=${index === hexSlot ? "Tap the map, or type it" : isNeeded(slot) ? "" : "Optional"} /></label>
          <p class="buttons">${offered(index).map(([each, atHand]) => html`
            <button type="button" class="small ${atHand ? "" : "far"}" onClick=${() => pick(index, each)}>${plain(each)}</button>`)}</p>
        </div>`)}
      <button class="chief">Log it</button>
    </form>`;
}

export function Words({ session, word, hex, onWord }) {
  const { words, checks } = session;
  const [line, opener] = [useRef(), useRef()];
  useEffect(() => {
    const keyed = (event) => event.key === "/" && !event.target.matches("input, textarea") && (event.preventDefault(), line.current.focus());
    addEventListener("keydown", keyed);
    return () => removeEventListener("keydown", keyed);
  }, []);
  useEffect(() => void (word || (document.activeElement === document.body && opener.current?.focus())), [word]);
  function pressed(event, each) {
    opener.current = event.target;
    const asks = each.takes.some(isNeeded);
    onWord(asks && word?.name !== each.name ? each : undefined);
    if (!asks) move("say", { word: each.name });
  }
  async function typed(event) {
    event.preventDefault();
    const words = line.current.value;
    line.current.value = "";
    if (!words.trim()) return;
    const session = await move("type", { words });
    line.current.value ||= session ? session.unlogged : words;
    if (session?.unlogged) tell("The party is lost, so the rest of the line has not been logged.");
  }
  const button = (each) => html`
    <button title=${sentence(each.meaning)} class=${each.takes.some(isNeeded) ? "asks" : ""} onClick=${(event) => pressed(event, each)}
      aria-expanded=${each.takes.some(isNeeded) ? String(word?.name === each.name) : undefined}>${sentence(each.name)}</button>`;
  const others = words.filter(({ name }) => !FIRST.includes(name)).sort((one, other) => one.name.localeCompare(other.name));
  return html`
    <section class="words" aria-label="Words">
      <div class="commonest">
        ${FIRST.flatMap((name) => words.filter((each) => each.name === name)).map(button)}
        ${checks.map(([name, label]) => html`<button onClick=${() => move("mark", { kind: "check", subject: name })}>${label}</button>`)}
        <form onSubmit=${typed}>
          <input ref=${line} aria-label="Words for the log" autocomplete="off" spellcheck="false"
            placeholder='Type words, such as: found "Owl Barrow" camp  (press /)' />
        </form>
      </div>
      <div class="others">${others.map(button)}</div>
      ${word && html`<${WordForm} key=${word.name} word=${word} hex=${hex} onDone=${() => onWord()} />`}
    </section>`;
}
