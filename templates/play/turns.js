// The session so far, newest first: each line of the log, with the checks that fell due.
import { html, useEffect, useRef, useState } from "../workbench/vendor/htm-preact.js";
import { attempt } from "../workbench/server.js";
import { raw, sentence } from "../workbench/shell.js";
import { openBeside } from "./entry.js";
import { move } from "./session.js";

const Offer = ({ words }) => html`<button class="small typed" onClick=${() => move("type", { words })}>${words}</button>`;

function Overrule({ turn, reading, onDone }) {
  const { key, title, box, die, faces, outcomes } = reading;
  const form = useRef();
  useEffect(() => form.current.querySelector("input, button").focus(), [key]);
  const rule = async (value) => (await move("overrule", { line: turn.line, text: turn.text, key, value })) && onDone();
  function rolled(event) {
    event.preventDefault();
    rule(event.target.elements.roll.valueAsNumber);
  }
  return html`
    <form class="overrule" ref=${form} aria-label="Overrule ${title}" onSubmit=${rolled} onKeyDown=${({ key }) => key === "Escape" && onDone()}>
      <p class="note"><b>${title}</b> · ${box}</p>
      ${die && html`<p><label>Your own ${die} <input name="roll" type="number" required min=${faces[0]} max=${faces[1]} /></label> <button class="small">Use it</button></p>`}
      <p class="buttons">${outcomes.map((each) => html`<button type="button" class="small" onClick=${() => rule(each)}>${sentence(each)}</button>`)}</p>
    </form>`;
}

function Card({ source, text, stats, facts, loot }) {
  return html`
    <div class="card" onClick=${openBeside}>
      <p class="met" ...${raw(text)} />
      ${stats && html`<p class="note">${stats}</p>`}
      <dl>
        ${facts.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
        ${loot && html`<div><dt>Loot</dt><dd ...${raw(loot)} /></div>`}
      </dl>
      <p class="note source">${source}</p>
    </div>`;
}

function Turn({ turn, isLast, onWord }) {
  const [open, setOpen] = useState();
  const { told, text, readings } = turn;
  const opened = readings.find(({ key }) => key && key === open);
  const toggles = ({ key }) => ({ "aria-expanded": String(open === key), onClick: () => setOpen(open === key ? undefined : key) });
  const quiet = readings.filter(({ hit }) => !hit);
  const form = (reading) => reading === opened && html`<${Overrule} turn=${turn} reading=${opened} onDone=${() => setOpen()} />`;
  return html`
    <li class="turn-taken">
      <div class="deed">
        <p title=${text}>${told || readings[0]?.title || text}</p>
        ${isLast && html`<button class="quiet" onClick=${() => move("take-back", { line: turn.line, text })}>Take back</button>`}
      </div>
      ${readings.filter(({ hit }) => hit).map((reading) => html`
        <div class="reading ${reading.is_weather ? "weather" : ""}">
          <p class="result">
            <span><span class="label">${reading.title}${reading.roll && ` · ${reading.roll}`}${reading.overruled && " · overruled"}</span>
              ${!(reading.card && reading.text === reading.check) && html`<b>${reading.text}</b>`}</span>
            ${reading.key && html`<button class="quiet" ...${toggles(reading)}>Overrule</button>`}
            ${reading.is_weather && isLast && html`<button class="quiet" onClick=${() => onWord("weather")}>Overrule</button>`}
          </p>
          ${reading.card && html`<${Card} ...${reading.card} />`}
          ${reading.offers.length > 0 && html`<p class="buttons">${reading.offers.map((words) => html`<${Offer} words=${words} />`)}</p>`}
          ${form(reading)}
        </div>`)}
      ${[...new Set(quiet.map(({ check }) => check))].map((check) => html`
        <p class="quiet-checks"><span class="label">${check}: nothing</span>
          ${quiet.filter((each) => each.check === check).map((each) => html`
            <button class=${each.overruled ? "overruled" : ""} title="Overrule it, or roll your own die" aria-label="${each.title}: ${each.roll || "blank"}"
              ...${toggles(each)}>${each.title.slice(check.length + 2)}${(each.roll || each.title === check) && html`<b>${each.roll || "–"}</b>`}</button>`)}
        </p>`)}
      ${quiet.map(form)}
    </li>`;
}

export function Turns({ session, onWord }) {
  const { turns, warnings, due, previous, has_begun, file } = session;
  const top = useRef();
  useEffect(() => void (top.current.parentNode.scrollTop = 0), [turns.length]);
  const newest = [...turns].reverse();
  return html`
    <div ref=${top}>
      ${warnings.map((message) => html`<p class="problem warning">${sentence(message)}</p>`)}
      ${due.map(({ title, what, late, words }) => html`
        <div class="reading due">
          <p class="result"><span><span class="label">${late ? `${late} overdue` : "Due today"}</span><b>${title}: ${what}</b></span></p>
          <p class="buttons"><${Offer} words=${words} /></p>
        </div>`)}
      <ol class="turns" aria-live="polite">
        ${newest.map((turn, index) => html`
          ${turn.day !== (newest[index - 1] ?? session).day && html`<li class="label day" key="day ${turn.line}">${turn.day}</li>`}
          <${Turn} key=${turn.line} turn=${turn} isLast=${!index} onWord=${onWord} />`)}
      </ol>
      ${!turns.length && html`
        <p class="empty">Tap a neighbour to go there, or a far hex for the way to it. The checks that fall due show here.</p>
        <p class="note">Each move is saved at once, in ${file}.</p>`}
      ${previous && !has_begun && html`<p><button class="small" onClick=${() => attempt("/play/reopen")}>Go on with session ${previous} instead</button></p>`}
    </div>`;
}
