// The frame of a writing page: its masthead, undo and redo, and its notices.
import { html, render, useEffect } from "./vendor/htm-preact.js";
import { KIT, attempt, followFiles, shared, tell, update, useShared, written } from "./server.js";

export function start(Page) {
  render(html`<${Page} />`, document.body);
  followFiles();
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
// The attribute that puts in HTML which hexkit has written.
export const raw = (text) => ({ dangerouslySetInnerHTML: { __html: text } });

async function reverse(which) {
  document.activeElement?.matches("input, textarea") && document.activeElement.blur();
  await written();
  const label = shared.history[which];
  if (label && (await attempt(`/${which}`)) !== undefined) tell(`${which === "undo" ? "Undone" : "Redone"}: ${label}`);
}

// In a field, the keys are left to the field's own undo.
function shortcuts(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("textarea, input:not([type=radio], [type=checkbox])")) return;
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  reverse(key === "y" || event.shiftKey ? "redo" : "undo");
}

// `name` is "Edit" or "Play". `menu` holds the page's own links; false leaves out all else too.
export function Shell({ title, name, menu, children }) {
  const { history, saving, notice, stopped } = useShared();
  useEffect(() => void (document.title = `${name} · ${title}`), [title]);
  useEffect(() => {
    const hold = (event) => shared.saving > 1 && event.preventDefault();
    addEventListener("keydown", shortcuts);
    addEventListener("beforeunload", hold);
  }, []);
  useEffect(() => {
    const timer = notice && !notice.bad && setTimeout(() => update({ notice: null }), 5000);
    return () => clearTimeout(timer);
  }, [notice]);
  const reverser = (which, word) => html`
    <button class="quiet ${which}" aria-disabled=${String(!history[which])} title=${history[which] && `${word}: ${history[which]}`}
      onClick=${() => reverse(which)}>${word}</button>`;
  const other = name === "Edit" ? "Play" : "Edit";
  return html`
    <header class="masthead">
      <h1 class="home"><span>${title}</span> <small>${name}</small></h1>
      <nav class="menu" aria-label=${name}>${menu}</nav>
      <div class="history" hidden=${menu === false}>
        <span class="note saved">${saving ? "Saving" : history.undo ? "Saved" : ""}</span>
        ${reverser("undo", "Undo")}${reverser("redo", "Redo")}
      </div>
      <nav class="menu elsewhere" aria-label="Elsewhere" hidden=${menu === false}>
        <a href="/${other.toLowerCase()}/">${other}</a>
        <a href="${KIT}gm/" target="_blank">GM’s site</a>
        <a href="${KIT}players/" target="_blank">Players’ site</a>
      </nav>
    </header>
    <main id="main">${children}</main>
    <div class="notices" role="status">
      ${stopped && html`<p class="bad">hexkit serve has stopped. Run it again, then <a href="${KIT}${name.toLowerCase()}/">open this page afresh</a>.</p>`}
      ${notice && html`<p class=${notice.bad ? "bad" : ""}>${sentence(notice.text)}
        <button class="quiet" aria-label="Dismiss" onClick=${() => update({ notice: null })}>×</button></p>`}
    </div>`;
}
