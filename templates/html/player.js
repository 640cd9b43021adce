// The step player. It shows and hides what Python wrote, and does no arithmetic on metrics.
const players = (() => {
  const players = [...document.querySelectorAll(".player")].map(setUp);

  function setUp(root, number) {
    const one = (selector) => root.querySelector(selector);
    const every = (selector) => [...root.querySelectorAll(selector)];
    const frames = every("template[data-panels]");
    const status = one(".status"),
      stage = stageOf(root),
      range = one("input");
    const last = frames.length - 1;
    let at = 0,
      timer = null;
    const present = presenter(root, sampleSteps, settle);
    const isNarrow = () => root.offsetWidth < 700;

    function draw(step) {
      status.replaceChildren(frames[step].content.cloneNode(true));
      stage.set(frames[step].dataset.panels.split(" ").filter(Boolean));
      plots.showMoment(stage.element, +(frames[step].dataset.moment ?? Infinity));
    }

    function show(step) {
      const before = at;
      at = Math.max(0, Math.min(last, step));
      const moveMarks = plots.watch(stage.element);
      draw(at);
      plots.offerTerms(root);
      present.fit();
      stage.fit();
      if (Math.abs(at - before) === 1 && !status.matches(".held")) moveMarks();
      if (at === before + 1) stage.sendRowToItsCell();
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
      stopOthers();
      show(step);
      remember();
      report();
    }

    function stopOthers() {
      for (const other of players) if (other.root !== root) other.play(false);
    }
    const remember = () => page.remember({ step: at + 1, player: number && number + 1 });
    const stepThatWorks = (key) =>
      frames.findIndex((frame) => frame.dataset.works?.split(" ").includes(key));

    // Scrolls as little as shows the whole player. Its controls wait at the foot of the screen
    // until then, so they do not move. On a phone that has scrolled past the sentence, the player
    // gives up that much height to keep Next under the finger.
    function uncover() {
      if (present.on) return;
      root.dispatchEvent(new Event("uncover", { bubbles: true }));
      const before = root.getBoundingClientRect();
      if (before.top < -1 && isNarrow()) root.style.maxHeight = `${before.bottom}px`;
      const { top, bottom } = root.getBoundingClientRect();
      scrollBy(0, Math.min(Math.max(bottom - innerHeight, 0), top));
    }

    function visit(step) {
      play(false);
      go(step);
      root.focus({ preventScroll: true });
      root.scrollIntoView({ block: "nearest" });
      uncover();
    }

    // A notebook or the playground sizes its frame by this, and keeps the step.
    function report() {
      const top = root.getBoundingClientRect().top + scrollY;
      if (parent !== window)
        parent.postMessage(
          {
            step: at + 1,
            steps: last + 1,
            height: Math.ceil(top + root.offsetHeight) + 24,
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

    function settle() {
      root.style.maxHeight = "";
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
    page.onDrag(stage.element, "[data-stops]", dragTo, (held) => {
      status.style.height = held ? `${status.getBoundingClientRect().height}px` : "";
      status.classList.toggle("held", held);
    });
    addEventListener("touchmove", () => {
      if (root.style.maxHeight) settle();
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
    if (inView(player) < 200 && !(event && history.state))
      player.root.scrollIntoView({ block: "nearest" });
    else if (!event && step > 1) player.uncover();
  }

  addEventListener("resize", () => {
    for (const player of players) {
      player.settle();
      player.report();
    }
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
