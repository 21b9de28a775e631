// The map, the tools that draw on it, and beside it the hex that is chosen.
import { html, useRef, useState } from "../workbench/vendor/htm-preact.js";
import { hexOf, number } from "../workbench/grid.js";
import { HexMap } from "../workbench/map.js";
import { attempt, shared, write } from "../workbench/server.js";
import { sentence } from "../workbench/shell.js";
import { AskName, a, addressOf, sectionOf, useContents } from "./contents.js";
import { HexForms, generate } from "./hex.js";

const TOOLS = {
  choose: ["Choose", "c", "Choose a hex to write what is there."],
  brush: ["Brush", "b", "Drag to paint. Paint past the edge to add hexes."],
  fill: ["Fill", "f", "Fills all the joined hexes of one terrain."],
  path: ["Path", "p", "Drag from hex to hex. Draw water from source to mouth."],
  area: ["Region", "r", "Drag to add hexes. Regions may overlap."],
  grow: ["Grow", "g", "Adds a row or a column, which carries on the terrain at the edge."],
};
const PATHS = ["road", "trail", "river", "creek"];
const MOST_STAMPED = 300; // hexes; a larger stroke is plain colour until hexkit has drawn it
const SIDES = ["north", "west", "east", "south"];

const Choice = ({ group, value, now, onChoose, children, ...rest }) => html`
  <label ...${rest}><input class="unseen" type="radio" name=${group} checked=${value === now} onChange=${() => onChoose(value)} />${children}</label>`;

export function Painter({ shown, view, at }) {
  const contents = useContents();
  const [kit, setKit] = useState({ tool: "choose", terrain: "forest", size: 0, path: "road", erase: false });
  const [drawn, setDrawn] = useState();
  const [wet, setWet] = useState([]); // strokes that the drawing does not show yet
  const place = useRef({ map: "main" }).current;
  const maps = sectionOf(contents, "map").things.map(([name]) => name);
  if (view === "hex" && at) Object.assign(place, { hex: at, map: at.includes(":") ? at.split(":")[0] : "main" });
  else if (view === "map" && at) Object.assign(place, { hex: undefined, map: at });
  if (!maps.includes(place.map)) Object.assign(place, { hex: undefined, map: "main" });
  const { map } = place;
  const take = (change) => setKit((kit) => ({ ...kit, ...change }));
  const areas = contents.areas.flatMap((kind) => sectionOf(contents, kind).things.map(([name]) => [kind, name]));
  const area = areas.find((each) => String(each) === String(kit.area)) ?? areas[0];
  const { tool, erase } = kit;
  const grid = useRef();

  // Only to show at once what hexkit is about to fill.
  function joined(start) {
    const painted = wet.filter(({ tool }) => tool === "brush" || tool === "fill");
    const fresh = new Map(painted.flatMap(({ hexes, terrain, erase }) => hexes.map((hex) => [number(hex), erase ? "" : terrain])));
    const terrain = (hex) => (fresh.get(number(hex)) ?? drawn.named[number(hex)]?.split(" · ")[0]) || undefined;
    const found = new Map(terrain(start) && [[number(start), start]]);
    for (const hex of found.values()) {
      for (const next of grid.current.around(hex, 1)) if (terrain(next) === terrain(start)) found.set(number(next), next);
    }
    return [start, ...found.values()];
  }
  const spread = (stroke) => {
    if (tool === "fill") return joined(stroke[0]);
    const hexes = ["brush", "area"].includes(tool) ? stroke.flatMap((hex) => grid.current.around(hex, kit.size)) : stroke;
    const inside = hexes.filter(({ column, row }) => column >= 0 && row >= 0);
    return tool === "path" ? inside : [...new Map(inside.map((hex) => [number(hex), hex])).values()];
  };
  async function draw(stroke) {
    const mark = { ...kit, hexes: spread(stroke) };
    const asked = { map, erase, hexes: mark.hexes.map(({ column, row }) => [column, row]) };
    setWet((marks) => [...marks, mark]);
    const outcome = await (tool === "path" ? attempt("/edit/path", { ...asked, kind: kit.path })
      : tool === "area" ? attempt("/edit/area", { ...asked, kind: area[0], name: area[1] })
      : attempt("/edit/paint", { ...asked, terrain: kit.terrain, fill: tool === "fill" }));
    mark.savedAt = shared.revision;
    if (outcome === undefined) setWet((marks) => marks.filter((each) => each !== mark));
  }
  function dry(answer, revision) {
    setDrawn(answer);
    setWet((marks) => marks.filter(({ savedAt = Infinity }) => savedAt > revision));
  }

  function shape({ tool, hexes, erase, terrain, path }) {
    const { line, outline, centre } = grid.current;
    if (tool === "path") return html`<path class="wet line ${erase ? "erased" : path}" d="${line(hexes)}l0 0" />`;
    if (tool === "area" || erase) return html`<path class="wet ${erase ? "erased" : "area"}" d=${outline(hexes)} />`;
    const at = drawn.swatches.findIndex(({ name }) => name === terrain);
    if (hexes.length > MOST_STAMPED) return html`<path class="wet" fill=${drawn.swatches[at]?.colour} d=${outline(hexes)} />`;
    return hexes.map(centre).map(({ x, y }) => html`<use class="wet" href="#swatch-${at}" x=${x} y=${y} />`);
  }
  function overlay(its, stroke, cursor) {
    grid.current = its;
    return drawn && html`
      <defs>${drawn.swatches.map(({ picture }, at) => html`<image id="swatch-${at}" href=${picture} x="-104" y="-104" width="208" height="208" />`)}</defs>
      ${tool === "area" && html`<path class="area" d=${its.outline(drawn.area.map(([column, row]) => ({ column, row })))} />`}
      ${wet.map((mark) => (mark.shape ??= html`<g>${shape(mark)}</g>`))}
      ${stroke.length > 0 && shape({ ...kit, hexes: spread(stroke) })}
      ${cursor && kit.size > 0 && ["brush", "area"].includes(tool) && html`<path class="hovered" d=${its.outline(spread([cursor]))} />`}
      ${tool === "choose" && place.hex && html`<path class="chosen" d=${its.outline([hexOf(place.hex)])} />`}`;
  }

  function choose(hex, byKeyboard) {
    if (!drawn.named[number(hex)]) return;
    place.byKeyboard = byKeyboard && {};
    take({ tool: "choose" });
    location.hash = addressOf("hex", map === "main" ? number(hex) : `${map}:${number(hex)}`);
  }
  function keyed(event) {
    if (event.key === "Escape" && event.target.closest(".panel") && !event.defaultPrevented) event.currentTarget.querySelector(".viewport").focus();
    if (!event.target.matches(".viewport, [type=radio]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const tool = Object.keys(TOOLS).find((name) => TOOLS[name][1] === event.key);
    if (tool) take({ tool, erase: false });
  }
  // A link to a hex opens its forms, whatever tool was in hand.
  if (place.hex && place.hex !== place.opened && tool !== "choose") take({ tool: "choose" });
  place.opened = place.hex;

  const draws = !["choose", "grow"].includes(tool) && (tool !== "area" || area);
  const hasForms = tool === "choose" && place.hex;
  return html`
    <div class="painter ${shown ? "" : "away"}" onKeyDown=${keyed}>
      <fieldset class="tools" aria-label="Tool">
        ${Object.entries(TOOLS).map(([name, [label, key]]) => html`
          <${Choice} group="tool" class="tool-${name}" title="${label} (${key.toUpperCase()})" value=${name} now=${tool}
            onChoose=${(tool) => take({ tool, erase: false })}>${label}<//>`)}
      </fieldset>
      <section class="plate" aria-label="Map">
        ${maps.length > 1 && html`
          <nav class="tabs" aria-label="Maps">${maps.map((name) => html`
            <a href=${addressOf("map", name)} aria-current=${name === map ? "page" : undefined}>${contents.mapTitles[name] ?? name}</a>`)}</nav>`}
        <${HexMap} path="/edit/map" asked=${{ map, area: tool === "area" ? area : undefined }} margin=${1} whole=${tool === "grow"} overlay=${overlay}
          focus=${place.hex && hexOf(place.hex)} describe=${(hex) => `${number(hex)} ${drawn?.named[number(hex)] ?? "is off the map"}`}
          onChoose=${choose} onStroke=${draws ? draw : undefined} threading=${tool === "path"} onDrawn=${dry} />
      </section>
      <aside class="panel" key=${hasForms ? place.hex : tool} aria-label=${hasForms ? `Hex ${place.hex}` : TOOLS[tool][0]}>
        ${hasForms
          ? shown && html`<${HexForms} hex=${place.hex} map=${map} takesFocus=${place.byKeyboard} />`
          : html`<${Options} kit=${kit} take=${take} drawn=${drawn} map=${map} areas=${areas} area=${area} />`}
      </aside>
    </div>`;
}

function Options({ kit: { tool, erase, ...kit }, take, drawn, map, areas, area }) {
  const contents = useContents();
  const [title, , advice] = TOOLS[tool];
  const paints = tool === "brush" || tool === "fill";
  const choices = (group, label, now, options, onChoose = (value) => take({ [group]: value })) => html`
    <fieldset class="choices ${group}"><legend class="label">${label}</legend>
      <div>${options.map(([value, shown]) => html`<${Choice} group=${group} value=${value} now=${now} onChoose=${onChoose}>${shown}<//>`)}</div>
    </fieldset>`;
  const addArea = (kind) => (name) => write("/edit/new", { kind, name }).then((name) => take({ area: [kind, name], erase: false }));
  return html`
    <header><h2>${tool === "choose" ? drawn?.title : title}</h2></header>
    <p class="about">${advice} ${!["choose", "grow"].includes(tool) && "Hold Shift and drag to move the map."}</p>
    ${tool === "choose" && html`
      <form class="ask-name" onSubmit=${(event) => (event.preventDefault(), (location.hash = addressOf("hex", (map === "main" ? "" : `${map}:`) + event.target.elements[0].value.trim())))}>
        <input aria-label="Hex number" placeholder="Or type its number: 0304" required pattern=" *([0-9]{4}|[0-9]{6}) *" /><button>Open</button>
      </form>
      <p class="aside"><button onClick=${() => generate("stock", {})}>Stock every empty hex</button></p>
      <p class="note aside">This is the world before session 1. What play has changed is in the sessions’ logs.</p>`}
    ${["brush", "area"].includes(tool) && choices("size", "Brush", kit.size, [[0, "1 hex"], [1, "7 hexes"], [2, "19 hexes"]])}
    ${["path", "area"].includes(tool) && choices("erase", "Stroke", erase, [[false, "Draw"], [true, "Rub out"]])}
    ${paints && drawn && choices("terrain", "Terrain", erase ? null : kit.terrain, [
      ...drawn.swatches.map(({ name, picture }) => [name, html`<img src=${picture} alt="" />${name}`]),
      [null, html`<span class="no-hex" />no hex`],
    ], (terrain) => take(terrain ? { terrain, erase: false } : { erase: true }))}
    ${paints && html`<p class="note aside"><a href=${addressOf("book", "terrain")}>Add or change a terrain</a></p>`}
    ${tool === "path" && choices("path", "Kind", kit.path, PATHS.map((kind) => [kind, html`
      <svg viewBox="0 -40 300 80" aria-hidden="true"><path class="line ${kind}" d="M20 10C110-50 190 50 280-10" /></svg>${kind}`]))}
    ${tool === "area" && html`
      ${area && html`<p class="note"><a href=${addressOf("book", ...area)}>Write about ${area[1]}</a></p>`}
      ${contents.areas.map((kind) => sectionOf(contents, kind)).map(({ kind, title, noun, things }) => html`
        ${choices("area", title, String(area), things.map(([name]) => [String([kind, name]), name]),
          (chosen) => take({ area: areas.find((each) => String(each) === chosen) }))}
        <${AskName} label="Add ${a(noun)}" onName=${addArea(kind)} />`)}`}
    ${tool === "grow" && drawn && html`<${Compass} key=${map} map=${map} extent=${drawn.extent} />`}`;
}

function Compass({ map, extent: { first_column: west, last_column: east, first_row: north, last_row: south } }) {
  const [asking, setAsking] = useState();
  const [doubts, setDoubts] = useState();
  const isAtEnd = (side) => ({ north, west })[side] === 0;
  const grow = (side, renumber) => (setAsking(), attempt("/edit/grow", { map, side, renumber }).then((said) => renumber && setDoubts(said)));
  const lines = [!west && "column", !north && "row"].filter(Boolean).join(" and ");
  const moved = number({ column: west ? west : 10, row: north ? north : 10 });
  return html`
    <div class="compass">
      ${SIDES.map((side) => html`
        <button style="grid-area: ${side}" onClick=${() => (isAtEnd(side) ? setAsking(side) : grow(side, false))}>${sentence(side)}</button>`)}
      <p class="number" role="status">${east - west + 1} × ${south - north + 1}</p>
    </div>
    ${asking && html`
      <div class="clash" role="alert">
        <p>No number comes before 00. To make room, each ${lines} can go up by 10, so that ${number({ column: west, row: north })} becomes ${moved}.</p>
        <p>Your key, links and logs are mended to match, and every roll stays the same. What is already printed, and the players’ own notes, will have the old numbers.</p>
        <button onClick=${() => grow(asking, true)}>Renumber and grow ${asking}</button>
        <button onClick=${() => setAsking()}>Leave it</button>
      </div>`}
    ${doubts && html`<p class="problem warning" role="status">${doubts}</p>`}`;
}
