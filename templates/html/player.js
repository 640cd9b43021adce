// The step player. It shows and hides what Python wrote, and does no arithmetic on metrics.
const players = (() => {
  const players = [...document.querySelectorAll(".player")].map(setUp);

  function setUp(root, number) {
    const one = (selector) => root.querySelector(selector);
    const every = (selector) => [...root.querySelectorAll(selector)];
    const frames = every("template[data-panels]"),
      panels = every("template[data-panel]");
    const status = one(".status"),
      stage = one(".stage"),
      range = one("input"),
      controls = one(".controls");
    const last = frames.length - 1;
    let at = 0,
      timer = null,
      onStage = new Map(),
      reserved = 0,
      tallest = 0;
    const present = presenter(root, sampleSteps, settle);
    const isNarrow = () => root.offsetWidth < 700;

    function draw(step) {
      status.replaceChildren(frames[step].content.cloneNode(true));
      // A panel that has not changed keeps its element, and so its focus and any drag.
      const wanted = new Map(
        frames[step].dataset.panels
          .split(" ")
          .filter(Boolean)
          .map((id) => [
            id,
            onStage.get(id) ?? panels[id].content.firstElementChild.cloneNode(true),
          ]),
      );
      for (const [id, panel] of onStage) if (!wanted.has(id)) panel.remove();
      [...wanted.values()].forEach((panel, place) => {
        if (stage.children[place] !== panel)
          stage.insertBefore(panel, stage.children[place] ?? null);
      });
      onStage = wanted;
      for (const mark of stage.querySelectorAll("[data-since], [data-until]")) {
        const { since = 0, until = Infinity } = mark.dataset,
          moment = +(frames[step].dataset.moment ?? Infinity);
        mark.classList.toggle("off", moment < since || moment > until);
      }
    }

    function show(step) {
      at = Math.max(0, Math.min(last, step));
      draw(at);
      present.fit();
      range.value = at + 1;
      range.setAttribute("aria-valuetext", one(".counter").textContent);
      every(".phases li").forEach((phase, place) => {
        if (place === +frames[at].dataset.phase) phase.setAttribute("aria-current", "step");
        else phase.removeAttribute("aria-current");
      });
      for (const [name, end] of Object.entries({ first: 0, previous: 0, next: last, last }))
        one(`[data-go=${name}]`).setAttribute("aria-disabled", at === end);
    }

    // The controls stay under the finger, so a short step is padded. A phone goes back to the title.
    function go(step) {
      const before = controls.getBoundingClientRect().top,
        past = status.getBoundingClientRect().top < 0;
      stopOthers();
      show(step);
      if (isNarrow() && past && !status.matches(".held")) root.scrollIntoView();
      if (!present.on) {
        stage.style.minHeight = `${Math.max(reserved, before - stage.getBoundingClientRect().top)}px`;
      }
      remember();
      report();
    }

    function stopOthers() {
      for (const other of players) if (other.root !== root) other.play(false);
    }
    const remember = () => page.remember({ step: at + 1, player: number && number + 1 });
    const stepThatWorks = (key) =>
      frames.findIndex((frame) => frame.dataset.works?.split(" ").includes(key));

    // The answer above can push the foot of the stage under the controls, which stay where they are.
    function uncover() {
      const below = root.getBoundingClientRect().bottom - innerHeight,
        above = root.getBoundingClientRect().top;
      if (parent === window && !isNarrow() && below > 0 && above > 0)
        scrollBy(0, Math.min(below, above));
    }

    function visit(step) {
      play(false);
      go(step);
      root.focus({ preventScroll: true });
      if (
        root.getBoundingClientRect().bottom > innerHeight ||
        status.getBoundingClientRect().top < 0
      )
        root.scrollIntoView();
    }

    // A notebook or the playground sizes its frame by this, and keeps the step.
    function report() {
      const top = root.getBoundingClientRect().top + scrollY;
      if (parent !== window)
        parent.postMessage(
          {
            step: at + 1,
            steps: last + 1,
            height: Math.ceil(top + Math.max(tallest, root.offsetHeight)) + 24,
          },
          "*",
        );
    }

    function play(on) {
      clearInterval(timer);
      timer = on
        ? setInterval(() => {
            go(at + 1);
            if (at === last) play(false);
          }, 2500)
        : null;
      one("[data-go=play]").textContent = on ? "Pause" : "Play";
      status.setAttribute("aria-live", on ? "off" : "polite");
      if (on) stopOthers();
      if (on && at === last) go(0);
    }

    function move(name) {
      if (name === "play") return play(!timer);
      if (name === "present" || name === "leave")
        return present.set(name === "present" && !present.on);
      const errors = frames.flatMap((frame, step) => ("error" in frame.dataset ? [step] : []));
      const error = errors.find((step) => step > at) ?? errors[0] ?? at;
      play(false);
      go({ first: 0, previous: at - 1, next: at + 1, last, error }[name]);
      uncover();
    }

    function sampleSteps(measure, most = 60) {
      for (let step = 0; step <= last; step += Math.ceil(frames.length / most)) {
        draw(step);
        measure();
      }
    }

    // Reserve the room that most steps need, so that the stage and controls stay put.
    function settle() {
      status.style.minHeight = stage.style.minHeight = "";
      reserved = 0;
      if (!present.on && root.offsetWidth && (!isNarrow() || parent !== window)) {
        const leads = [],
          stages = [];
        sampleSteps(() => {
          leads.push(status.offsetHeight);
          stages.push(stage.offsetHeight);
        });
        stages.sort((a, b) => a - b);
        if (!isNarrow()) {
          status.style.minHeight = `${Math.max(...leads)}px`;
          reserved = stages[Math.floor((stages.length - 1) * 0.8)];
          stage.style.minHeight = `${reserved}px`;
        }
        tallest = root.offsetHeight - stage.offsetHeight + stages.at(-1);
      }
      show(at);
    }

    function dragTo(figure, x) {
      const [, moment] = JSON.parse(figure.dataset.stops).reduce((a, b) =>
        Math.abs(b[0] - x) < Math.abs(a[0] - x) ? b : a,
      );
      const step = frames.findIndex((frame) => frame.dataset.moment === String(moment));
      play(false);
      if (step >= 0 && step !== at) go(step);
    }

    root.addEventListener("click", (event) => {
      const button = event.target.closest("[data-go]");
      if (button) move(button.dataset.go);
    });
    range.addEventListener("input", () => {
      play(false);
      go(range.value - 1);
    });
    // The words above keep their height during a drag, so that the strip stays under the finger.
    page.onDrag(stage, "[data-stops]", dragTo, (held) => {
      status.style.height = held ? `${status.getBoundingClientRect().height}px` : "";
      status.classList.toggle("held", held);
    });
    root.closest("details")?.addEventListener("toggle", settle);
    root.hidden = false;
    settle();
    return {
      root,
      show,
      move,
      play,
      settle,
      report,
      present,
      remember,
      stepThatWorks,
      visit,
      uncover,
      last,
      get at() {
        return at;
      },
    };
  }

  function inView({ root }) {
    const box = root.getBoundingClientRect();
    return root.closest("details:not([open])")
      ? 0
      : Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  }

  // The arrows scroll a wide table only for someone who reached it by keyboard.
  let clicked = null;
  addEventListener("pointerdown", (event) => {
    clicked = event.target.closest(".scroll");
  });
  function keepsItsKeys(target) {
    if (target.matches(".scroll"))
      return target !== clicked && target.scrollWidth > target.clientWidth;
    return !!target.closest(
      ".quiz, .what-if, .asked, dialog, textarea, select, input:not([type=range])",
    );
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    const seen = players.filter((player) => inView(player) > 0);
    if (event.altKey || event.ctrlKey || event.metaKey || !seen.length) return;
    const nearest = seen.reduce((a, b) => (inView(b) > inView(a) ? b : a));
    const focused = seen.find(
      (player) =>
        player.root.contains(event.target) && inView(player) >= Math.min(200, inView(nearest)),
    );
    const player = focused ?? nearest;
    if (keepsItsKeys(event.target) && (!player.present.on || event.target.closest("dialog")))
      return;
    // In a lesson, Home and End scroll unless a player has the focus. A letter always needs it.
    const name =
      {
        ArrowLeft: "previous",
        ArrowRight: "next",
        ...((focused || !player.root.closest(".lesson")) && { Home: "first", End: "last" }),
        ...(focused && { e: "error", E: "error" }),
      }[event.key] ??
      (player.present.on && presentingKey(event));
    if (!name) return;
    event.preventDefault();
    if (
      player.present.on &&
      scrolledOn(player.root.querySelector(".stage"), { next: 1, previous: -1 }[name] ?? 0)
    )
      return;
    player.move(name);
    if (!player.root.contains(document.activeElement)) player.root.focus({ preventScroll: true });
  });

  // Back and Forward put the page where it was, so only a new address scrolls.
  function follow(event) {
    const link = page.link(),
      player = players[(link.get("player") ?? 1) - 1],
      step = parseInt(link.get("step"), 10);
    if (!player || Number.isNaN(step)) return;
    page.reveal(player.root);
    player.show(step - 1);
    if (inView(player) < 200 && !(event && history.state)) player.root.scrollIntoView();
    else if (!event && step > 1) player.uncover();
  }

  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth)
      for (const player of players) {
        player.settle();
        player.report();
      }
    width = innerWidth;
  });
  addEventListener("hashchange", follow);
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || !Number.isInteger(data?.openAt)) return;
    players[0]?.show(data.openAt - 1);
    players[0]?.report();
  });

  follow();
  return players;
})();
