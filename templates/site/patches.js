// Lays patches of detail over the overview of a large map: those in sight, once it is close enough to read.
(() => {
  "use strict";
  const LEGIBLE = 40; // px across a hex
  const SLICE = 8; // ms of work between two frames
  const BATCH = 40; // copies of shapes in one step
  const PASSES = 6; // frames among which the painting of a patch's markers is shared
  const viewport = document.querySelector(".viewport");
  const drawing = viewport.querySelector(".drawing");
  const { folder, boxes } = JSON.parse(viewport.dataset.patches);
  const addGroup = (parent) => parent.appendChild(document.createElementNS(drawing.namespaceURI, "g"));
  const [below, above] = [addGroup(drawing), addGroup(drawing)];
  const shown = new Map(); // by name, the groups that hold a patch or will when it has loaded

  // Most of a patch's cost is in the shapes that it defines. Outside the canvas, they repaint nothing as they come.
  const store = document.body.appendChild(document.createElementNS(drawing.namespaceURI, "svg"));
  store.setAttribute("aria-hidden", true);
  store.style = "position: absolute; width: 0; height: 0";
  const defs = store.appendChild(document.createElementNS(drawing.namespaceURI, "defs"));

  // A little in each frame, and nothing while the map moves: a whole patch at once would freeze a slow phone.
  const work = new Map(); // by a patch's groups, the steps that are left to lay it or clear it away
  let moving = false;
  let due;
  function laySome() {
    due = undefined;
    const until = performance.now() + SLICE;
    for (const [patch, steps] of moving ? [] : work) {
      let step;
      do step = steps.next();
      while (!step.done && !step.value && performance.now() < until);
      if (step.done) work.delete(patch);
      return laySoon();
    }
  }
  const laySoon = () => (due ??= requestAnimationFrame(() => setTimeout(laySome)));
  viewport.addEventListener("moved", () => (moving = true));

  window.hexkitPatch = (name, svg) => {
    if (shown.has(name)) work.set(shown.get(name), laying(shown.get(name), svg));
    laySoon();
  };

  // It yields true before a step that needs a frame to itself.
  function* laying({ shapes, ground, lettering }, svg) {
    const [head, defined = "", body = ""] = svg.split(/<\/?defs>/);
    shapes.replaceChildren();
    let batch = "";
    for (const shape of [...defined.split(/(?=<\w+[^<>]* id=")/), null]) {
      batch += shape ?? "";
      if (shape !== null && batch.split("<use").length < BATCH) continue;
      addGroup(shapes).innerHTML = batch;
      store.getBBox(); // so that they are styled now, and count towards the slice
      batch = "";
      yield false;
    }
    yield true;
    // A browser paints what is all but clear, and keeps that work for when it shows.
    ground.style.opacity = lettering.style.opacity = 0.002;
    ground.innerHTML = head + body;
    const stamps = Array.from(ground.querySelectorAll("[marker-mid]"));
    for (const stamp of stamps) stamp.style.display = "none";
    // A region's name may run past its patch's edge, so it lies over them all, in a copy of its parent group.
    const names = ground.querySelector(".map-numbers ~ .map-regions");
    lettering.replaceChildren();
    if (names) lettering.appendChild(names.parentNode.cloneNode()).append(names);
    viewport.dispatchEvent(new CustomEvent("patched", { detail: [ground, lettering] }));
    for (let pass = 0; pass < PASSES; pass++) {
      yield true;
      for (let at = pass; at < stamps.length; at += PASSES) stamps[at].style.display = "";
    }
    yield true;
    ground.style.opacity = lettering.style.opacity = "";
  }

  function* clearing({ shapes }) {
    while (shapes.lastChild) yield shapes.lastChild.remove();
    shapes.remove();
  }

  viewport.addEventListener("rested", ({ detail: { from, to, hexWidth } }) => {
    moving = false;
    laySoon();
    for (const [name, [x, y, width, height]] of Object.entries(boxes)) {
      const wanted = hexWidth >= LEGIBLE && x < to.x && x + width > from.x && y < to.y && y + height > from.y;
      if (wanted && !shown.has(name)) {
        shown.set(name, { shapes: addGroup(defs), ground: addGroup(below), lettering: addGroup(above) });
        const script = Object.assign(document.createElement("script"), { src: `${folder}/${name}.js` });
        script.onload = script.remove;
        document.head.append(script);
      } else if (!wanted && shown.has(name)) {
        const patch = shown.get(name);
        patch.ground.remove();
        patch.lettering.remove();
        work.set(patch, clearing(patch));
        shown.delete(name);
      }
    }
  });
})();
