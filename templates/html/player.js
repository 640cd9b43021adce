// The step player. It shows and hides what Python wrote, and does no arithmetic on metrics.
(() => {
  const players = [...document.querySelectorAll(".player")].map(setUp);
  let active = null; // the player last touched

  function setUp(root, number) {
    const one = (selector) => root.querySelector(selector);
    const every = (selector) => [...root.querySelectorAll(selector)];
    const frames = every("template[data-panels]"), panels = every("template[data-panel]");
    const status = one(".status"), stage = one(".stage"), range = one("input");
    const last = frames.length - 1;
    let at = 0, timer = null, onStage = new Map();

    function draw(step) {
      status.replaceChildren(frames[step].content.cloneNode(true));
      // A panel that has not changed keeps its element, and so its focus and any drag.
      const wanted = new Map(frames[step].dataset.panels.split(" ").filter(Boolean).map(
        (id) => [id, onStage.get(id) ?? panels[id].content.firstElementChild.cloneNode(true)]));
      for (const [id, panel] of onStage) if (!wanted.has(id)) panel.remove();
      [...wanted.values()].forEach((panel, place) => {
        if (stage.children[place] !== panel) stage.insertBefore(panel, stage.children[place] ?? null);
      });
      onStage = wanted;
      for (const mark of stage.querySelectorAll("[data-since], [data-until]")) {
        const { since = 0, until = Infinity } = mark.dataset, moment = +(frames[step].dataset.moment ?? Infinity);
        mark.classList.toggle("off", moment < since || moment > until);
      }
    }

    function show(step) {
      at = Math.max(0, Math.min(last, step));
      draw(at);
      range.value = at + 1;
      range.setAttribute("aria-valuetext", one(".counter").textContent);
      every(".phases li").forEach((phase, place) => {
        if (place === +frames[at].dataset.phase) phase.setAttribute("aria-current", "step");
        else phase.removeAttribute("aria-current");
      });
      for (const [name, end] of Object.entries({ first: 0, previous: 0, next: last, last }))
        one(`[data-go=${name}]`).setAttribute("aria-disabled", at === end);
    }

    function go(step) {
      show(step);
      try {
        history.replaceState(null, "", `#step=${at + 1}${number ? `&player=${number + 1}` : ""}`);
      } catch { /* a notebook's frame has no history */ }
    }

    function play(on) {
      clearInterval(timer);
      timer = on ? setInterval(() => { go(at + 1); if (at === last) play(false); }, 2500) : null;
      one("[data-go=play]").textContent = on ? "Pause" : "Play";
      status.setAttribute("aria-live", on ? "off" : "polite");
      if (on && at === last) go(0);
    }

    function move(name) {
      if (name === "play") return play(!timer);
      const errors = frames.flatMap((frame, step) => ("error" in frame.dataset ? [step] : []));
      const error = errors.find((step) => step > at) ?? errors[0] ?? at;
      play(false);
      go({ first: 0, previous: at - 1, next: at + 1, last, error }[name]);
    }

    // Reserve the room that most steps need, so that the stage and controls stay put.
    function settle() {
      status.style.minHeight = stage.style.minHeight = "";
      if (root.offsetWidth < 700) return show(at);
      const stride = Math.ceil(frames.length / 60), heights = [[], []];
      for (let step = 0; step <= last; step += stride) {
        draw(step);
        [status, stage].forEach((part, place) => heights[place].push(part.offsetHeight));
      }
      const [leads, stages] = heights.map((each) => each.sort((a, b) => a - b));
      status.style.minHeight = `${leads.at(-1)}px`;
      stage.style.minHeight = `${stages[Math.floor((stages.length - 1) * 0.8)]}px`;
      show(at);
    }

    function drag(event) {
      const figure = event.target.closest("[data-stops]");
      if (!figure || !event.buttons) return;
      if (event.type === "pointerdown") figure.setPointerCapture(event.pointerId);
      const box = figure.querySelector("svg").getBoundingClientRect();
      const distance = ([x]) => Math.abs(box.left + x * box.width - event.clientX);
      const [, moment] = JSON.parse(figure.dataset.stops).reduce((a, b) => (distance(b) < distance(a) ? b : a));
      const step = frames.findIndex((frame) => frame.dataset.moment === String(moment));
      play(false);
      if (step >= 0 && step !== at) go(step);
    }

    const player = { root, show, move, settle };
    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-go]");
      if (button) move(button.dataset.go);
    });
    range.addEventListener("input", () => { play(false); go(range.value - 1); });
    for (const type of ["pointerdown", "pointermove"]) stage.addEventListener(type, drag);
    for (const type of ["pointerdown", "focusin"]) root.addEventListener(type, () => { active = player; });
    root.hidden = false;
    settle();
    return player;
  }

  function inView(player) {
    const box = player.root.getBoundingClientRect();
    return Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  }

  addEventListener("keydown", (event) => {
    const target = event.target;
    const scrolls = target.matches(".scroll") && target.scrollWidth > target.clientWidth;
    if (event.altKey || event.ctrlKey || event.metaKey || scrolls || !players.length) return;
    if (target.matches("input:not([type=range]), textarea, select")) return;
    const focused = players.find((player) => player.root.contains(target));
    const nearest = players.reduce((a, b) => (inView(b) > inView(a) ? b : a));
    const player = focused ?? (active && inView(active) > 0 ? active : nearest);
    // Home and End scroll the page once the player is out of sight. A letter needs its focus.
    const name = {
      ArrowLeft: "previous",
      ArrowRight: "next",
      ...(inView(player) > 0 && { Home: "first", End: "last" }),
      ...(focused && { e: "error", E: "error" }),
    }[event.key];
    if (!name) return;
    event.preventDefault();
    player.move(name);
    if (!focused) player.root.focus({ preventScroll: true });
  });

  function follow() {
    const link = new URLSearchParams(location.hash.slice(1));
    const player = players[(link.get("player") ?? 1) - 1], step = parseInt(link.get("step"));
    if (!player || Number.isNaN(step)) return;
    player.show(step - 1);
    active = player;
    if (inView(player) < 200) player.root.scrollIntoView();
  }

  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) players.forEach((player) => player.settle());
    width = innerWidth;
  });
  addEventListener("hashchange", follow);
  // A lesson's full working is folded away only where a player stands in for it.
  const fold = (open) => document.querySelectorAll("details.whole").forEach((each) => { each.open = open; });
  addEventListener("beforeprint", () => fold(true));
  addEventListener("afterprint", () => fold(false));
  fold(false);
  follow();
})();
