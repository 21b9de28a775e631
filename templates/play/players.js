// The players' window: their map as they explore. It has no token, and asks only for what they know.
import { html, render, useState } from "../workbench/vendor/htm-preact.js";
import { hexOf } from "../workbench/grid.js";
import { HexMap } from "../workbench/map.js";
import { shared, update } from "../workbench/server.js";
import { raw } from "../workbench/shell.js";

function Window() {
  const [view, setView] = useState({});
  const { campaign, day, about_the_day = [], at, lost, terrain, regions = [], text, places = [], audience = "" } = view;
  if (campaign) document.title = campaign;
  const focus = at ? hexOf(at) : undefined;
  const overlay = (grid) => focus && html`<g class="token ${lost ? "lost" : ""}"><path class="ring" d=${grid.outline([focus])} /></g>`;
  return html`
    <main class="players-window">
      <${HexMap} path="/play/players/view" asked=${{ audience }} focus=${focus} follow=${4} overlay=${overlay} onDrawn=${setView} />
      <aside tabindex="0" aria-label="Where you are" aria-live="polite">
        <h1>${campaign}</h1>
        <p class="when"><b>${day}</b> ${about_the_day.join(" · ")}</p>
        ${at && html`
          <p class="kicker">${lost ? "You are lost. You were last sure of" : regions.join(" · ")}</p>
          <h2><span class="number">${at}</span> ${terrain}</h2>
          <div ...${raw(text)} />
          ${places.map(([name, about]) => html`<h3>${name}</h3><div ...${raw(about)} />`)}`}
      </aside>
    </main>`;
}

async function follow() {
  for (let version = "none"; ; ) {
    const reply = await fetch(`/play/players/wait?${version}`).catch(() => {});
    if (!reply?.ok) {
      await new Promise((done) => setTimeout(done, 2000));
      continue;
    }
    const latest = await reply.text();
    if (latest !== version) update({ revision: shared.revision + 1 });
    version = latest;
  }
}

render(html`<${Window} />`, document.body);
follow();
