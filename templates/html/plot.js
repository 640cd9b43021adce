// Pictures: which marks show and how they get there, and the terms that glow together.
const plots = (() => {
  const TIMING = { duration: 300, easing: "ease-out" };
  const areaOf = (mark) => mark.closest("svg").querySelector(".axes");

  // Moves a mark to these points, which run from 0 to 1 with y upwards.
  function put(mark, ...points) {
    const { width, height } = areaOf(mark);
    const spots = points.map(([x, y]) => [x * width.baseVal.value, (1 - y) * height.baseVal.value]);
    const [across, down] = mark.matches("circle") ? ["cx", "cy"] : ["x", "y"];
    if (mark.points) return mark.setAttribute("points", spots.join(" "));
    mark.setAttribute(across, spots[0][0]);
    mark.setAttribute(down, spots[0][1]);
  }

  function showMoment(root, moment) {
    for (const mark of root.querySelectorAll("[data-since], [data-until]")) {
      const { since = 0, until = Infinity } = mark.dataset;
      mark.classList.toggle("off", moment < since || moment > until);
    }
  }

  // From the old box to the new. Only an area changes its size on the way.
  function glide(mark, from) {
    const to = mark.getBBox();
    const scale = (side) => (mark.matches("polygon") && to[side] ? from[side] / to[side] : 1);
    const [wide, high] = [scale("width"), scale("height")];
    const x = from.x + from.width / 2 - wide * (to.x + to.width / 2),
      y = from.y + from.height / 2 - high * (to.y + to.height / 2);
    mark.animate({ translate: [`${x}px ${y}px`, "0 0"], scale: [`${wide} ${high}`, "1"] }, TIMING);
  }

  function arrive(mark) {
    if (!mark.matches("polyline") || mark.closest("[stroke-dasharray]"))
      return mark.animate([{ opacity: 0, offset: 0 }], TIMING);
    const length = mark.getTotalLength();
    mark.animate({ strokeDasharray: [`0 ${length + 9}`, `${length} 9`] }, TIMING);
  }

  // Call this before a change, and what it returns after. An animation sets no attribute, so
  // however it ends, the picture is the one that Python drew.
  function watch(root) {
    const showing = (selector) => [...root.querySelectorAll(`.marks ${selector}:not(.off)`)];
    const nameOf = (mark) => `${mark.closest("figure").dataset.figure} ${mark.dataset.glide}`;
    for (const marks of root.querySelectorAll(".marks"))
      for (const animation of marks.getAnimations({ subtree: true })) animation.cancel();
    const boxes = new Map(showing("[data-glide]").map((mark) => [nameOf(mark), mark.getBBox()]));
    const hidden = new Set(root.querySelectorAll(".marks .off"));
    return () => {
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      for (const mark of showing(":is([data-glide], [data-since])")) {
        if (boxes.has(nameOf(mark))) glide(mark, boxes.get(nameOf(mark)));
        else if (hidden.has(mark) && !mark.dataset.until) arrive(mark);
      }
    };
  }

  const CELLS = ["tp", "fp", "fn", "tn"];
  const TERM = `[data-term], .${CELLS.join(", .")}`;
  const termsOf = (part) =>
    part.dataset.term?.split(" ") ?? CELLS.filter((cell) => part.classList.contains(cell));

  // A step, a dialog or a What if. In running text, the blocks from one heading to the next.
  function scopeOf(part) {
    const whole = part.closest(".player, .what-if, dialog"),
      block = part.closest(":is(article, section, main, .reading) > *");
    if (whole || !block) return [whole ?? part];
    let scope = [];
    for (const each of block.parentElement.children) {
      if (each.matches("h1, h2, h3, h4, h5")) {
        if (scope.includes(block)) break;
        scope = [];
      }
      scope.push(each);
    }
    return scope;
  }

  let glowing = [];
  function light(target) {
    for (const part of glowing) part.classList.remove("glow");
    const source = target?.closest?.(TERM);
    const [term] = source ? termsOf(source) : [];
    const parts = term ? scopeOf(source).flatMap((each) => [...each.querySelectorAll(TERM)]) : [];
    glowing = parts.filter((part) => termsOf(part).includes(term));
    if (glowing.length < 2) return;
    for (const part of glowing) part.classList.add("glow");
  }
  for (const type of ["pointerover", "focusin"])
    addEventListener(type, (event) => light(event.target));
  addEventListener("focusout", () => light(null));
  addEventListener("click", (event) => light(event.target));

  // The keyboard reaches a step's first few terms, once each. A cell's door stands for its term.
  function offerTerms(root) {
    const firsts = new Map();
    for (const part of root.querySelectorAll("span[data-term]")) {
      part.removeAttribute("tabindex");
      if (firsts.size < 4 && !firsts.has(part.dataset.term)) firsts.set(part.dataset.term, part);
    }
    for (const part of firsts.values()) part.tabIndex = 0;
    light(null);
  }

  return { put, showMoment, watch, offerTerms };
})();
