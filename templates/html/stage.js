// A player's stage: which panel is the main one, how large its picture is, and a row's journey.
function stageOf(root) {
  const PICTURE = "[data-figure], .spanned";
  const element = root.querySelector(".stage");
  const panels = [...root.querySelectorAll("template[data-panel]")].map(
    (template) => template.content.firstElementChild,
  );
  let onStage = new Map();

  const isPicture = (block) =>
    block.matches(PICTURE) || (block.matches(".scroll") && block.querySelector(PICTURE));
  const picturesIn = (panel) => [...panel.children].filter(isPicture);

  // The main panel keeps its picture. Its other blocks make a panel of their own, beside it.
  function asMain(panel) {
    const pictures = picturesIn(panel).slice(0, panel.matches(".main") ? undefined : 1);
    const staysInMain = (block) =>
      !pictures.length || pictures.includes(block) || block.matches(".caption");
    const rest = document.createElement("div");
    rest.className = "panel";
    rest.append(...[...panel.children].filter((block) => !staysInMain(block)));
    panel.className = "panel main";
    return rest.children.length ? [panel, rest] : [panel];
  }

  // A panel that has not changed keeps its element, and so its focus and any drag.
  function set(ids) {
    const main =
      ids.find((id) => panels[id].matches(".main")) ??
      ids.find((id) => picturesIn(panels[id]).length);
    const copy = (id) => panels[id].cloneNode(true);
    const wanted = new Map();
    const want = (key, make) => wanted.set(key, onStage.get(key) ?? make());
    if (main) want(`main ${main}`, () => asMain(copy(main)));
    for (const id of ids) if (id !== main) want(id, () => [copy(id)]);

    const shown = [...wanted.values()].flat();
    for (const panel of [...element.children]) if (!shown.includes(panel)) panel.remove();
    shown.forEach((panel, place) => {
      panel.classList.toggle("main", Boolean(main) && place === 0);
      if (element.children[place] !== panel)
        element.insertBefore(panel, element.children[place] ?? null);
    });
    onStage = wanted;
    if (!root.querySelector(".status.held")) element.scrollTop = 0; // a drag keeps its place
  }

  // A plot scales by itself. A matrix is set in type, which shrinks until all of it shows.
  function fit() {
    const main = element.querySelector(".main");
    const box = main?.querySelector(".scroll:has(> .matrix)");
    if (!box) return;
    const spills = () => main.scrollHeight > main.clientHeight + 1 || spillsSideways(box);
    for (let scale = 1; scale > 0.4; scale *= 0.92) {
      main.style.setProperty("--scale", scale);
      if (!spills()) break;
    }
  }

  // A copy of the newest dot flies from its row, so that no panel's edge cuts it off.
  function sendRowToItsCell() {
    root.querySelector(".travelling")?.remove();
    const dot = element.querySelector(".tokens .new");
    if (!dot || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const row = element.querySelector("tr[aria-current] td") ?? root.querySelector(".title");
    const [from, to, frame] = [row, dot, root].map((each) => each.getBoundingClientRect());
    const flier = document.createElement("div");
    flier.className = `tokens travelling ${dot.closest("td").className}`;
    flier.ariaHidden = "true";
    flier.style.fontSize = getComputedStyle(dot.parentElement).fontSize;
    flier.append(dot.cloneNode(true));
    root.append(flier);
    const place = ({ left, top }) =>
      `${left - frame.left}px ${Math.min(top, frame.bottom - to.height) - frame.top}px`;
    const timing = { duration: 550, easing: "cubic-bezier(0.5, 0, 0.2, 1)" };
    dot.animate({ opacity: [0, 0] }, timing);
    flier.animate({ translate: [place(from), place(to)] }, timing).onfinish = () => flier.remove();
  }

  return { element, set, fit, sendRowToItsCell };
}
