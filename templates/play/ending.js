// The end of a session: the recap, what the players will newly see, and the next kit.
import { html, useEffect, useRef, useState } from "../workbench/vendor/htm-preact.js";
import { Build } from "../workbench/build.js";
import { ask, attempt, useAnswer } from "../workbench/server.js";

const PAUSE = 700; // ms of no typing, after which a text is saved

// It is saved as it is typed, so closing the page loses none of it.
function Text({ name, label, saved, rows }) {
  const field = useRef();
  const own = useRef({ was: saved }).current;
  async function save() {
    clearTimeout(own.timer);
    const input = field.current;
    if (!input || input.value === (own.sent ?? own.was)) return;
    const text = (own.sent = input.value);
    const merged = await attempt("/play/write", () => ({ key: name, was: own.was, text }));
    own.sent = undefined;
    if (merged === undefined) return;
    own.was = input.value === text ? (input.value = merged) : text;
  }
  // What the file has is shown, unless something has been typed that it has yet to get.
  useEffect(() => {
    if (own.sent !== undefined || field.current.value !== (own.shown ? own.was : "")) return;
    field.current.value = own.was = saved;
    own.shown = true;
  }, [saved]);
  useEffect(() => (addEventListener("pagehide", save), () => removeEventListener("pagehide", save)), []);
  const typed = () => (clearTimeout(own.timer), (own.timer = setTimeout(save, PAUSE)));
  return html`
    <label class="field ${name}"><span class="label">${label}</span>
      <${rows ? "textarea" : "input"} ref=${field} onInput=${typed} onChange=${save} /></label>`;
}

const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);

export function Ending({ session, onBack, onEnded }) {
  const { answer: closing } = useAnswer("/play/closing");
  const { answer: news, error } = useAnswer(closing && "/play/news");
  const [changed, setChanged] = useState({ stamina: {}, supplies: {} });
  const [date, setDate] = useState();
  useEffect(() => void ask("/progress").catch(() => {}), []); // so the workers warm up while the recap is written
  if (!closing) return null;
  const day = date ?? closing.date ?? today();
  async function end(event) {
    event.preventDefault();
    document.activeElement.blur();
    const [stamina, supplies] = ["stamina", "supplies"].map((key) => ({ ...closing[key], ...changed[key] }));
    const asked = { session: session.session, date: day || null, stamina, supplies };
    if ((await attempt("/play/end", asked)) !== undefined) onEnded(session.session);
  }
  const counts = (key, legend) => Object.keys(closing[key]).length > 0 && html`
    <fieldset class="company"><legend class="label">${legend}</legend>
      ${Object.entries({ ...closing[key], ...changed[key] }).map(([name, left]) => html`
        <label>${name} <input type="number" min="0" required value=${left}
          onInput=${({ target }) => target.value && setChanged({ ...changed, [key]: { ...changed[key], [name]: target.valueAsNumber } })} /></label>`)}
    </fieldset>`;
  return html`
    <form class="sheet ending" onSubmit=${end} onKeyDown=${(event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault()}>
      <h2>The end of session ${session.session}</h2>
      <div>
        <${Text} name="players" label="The recap, for the players" saved=${closing.texts.players} rows />
        <${Text} name="gm" label="Your own notes" saved=${closing.texts.gm} rows />
        <div class="pair">
          <${Text} name="title" label="Title" saved=${closing.texts.title} />
          <label class="field"><span class="label">Played on</span><input type="date" value=${day} onChange=${({ target }) => setDate(target.value)} /></label>
        </div>
        ${counts("stamina", "Stamina left")}${counts("supplies", "Supplies left")}
        <p class="buttons"><button class="chief">End it, and build the next kit</button> <button type="button" onClick=${onBack}>Back to the table</button></p>
      </div>
      <div>
        <h3 class="label">The players will newly see</h3>
        ${error && html`<p class="problem error">${error}</p>`}
        <ul class="news">${news?.map((line) => html`<li>${line}</li>`)}</ul>
        ${news?.length === 0 && html`<p class="empty">Nothing.</p>`}
        <h3 class="label">What happened</h3>
        ${closing.story.map((line) => html`<p class="story">${line}</p>`)}
        ${session.warnings.map((message) => html`<p class="problem warning">${message}</p>`)}
      </div>
    </form>`;
}

export const Ended = ({ number, onBack }) => html`
  <div class="sheet ended">
    <h2>Session ${number} is in the book</h2>
    <${Build} now />
    <p><button onClick=${onBack}>Back to the table</button></p>
  </div>`;
