// Presents a whole lesson. Nothing is moved or copied: a slide is some of the page's own elements,
// with all others hidden, so What if and the quiz stay live. A slide may have beats: a player's
// steps, or a question and then its answer.
(() => {
  const html = document.documentElement,
    main = document.querySelector(".lesson"),
    bar = document.querySelector(".slide-bar");
  const start = document.querySelector("[data-slides=start]");
  const LEFT_OUT =
    "nav, noscript, .tools, .whole, .sources, .behind, .on-paper, .trial .heading, .trial .reading:is(.what-if ~ *)";
  const WRAPPER = ".embed, .reading, .mcq, .trial",
    ALONE = ".player, .asked, .what-if, .quiz, details";
  const DIVISIBLE =
    "ul, ol, blockquote, .scroll:has(> table:not(.matrix)), table, tbody, .panel, section";
  let slides = [],
    at = 0,
    beat = 0,
    on = false;

  const piecesOf = (parent) =>
    [...parent.children]
      .filter((each) => !each.matches(LEFT_OUT))
      .flatMap((each) => (each.matches(WRAPPER) ? piecesOf(each) : [each]));
  const pieces = piecesOf(main),
    isTitle = (piece) => piece.matches(".lesson > :is(h1, h2, h3)");
  const playerOf = ({ parts }) => players.find(({ root }) => root === parts[0]);
  const isTrial = ({ parts }, next) =>
    next.matches(".what-if") && parts.every((part) => part.matches(".trial > p")); // what to try, and where
  const lastBeat = (slide) =>
    playerOf(slide)?.last ?? (slide.parts[0]?.matches(".asked, details") ? 1 : 0);

  function put({ title, parts }) {
    for (const each of document.querySelectorAll(".here, .holds"))
      each.classList.remove("here", "holds");
    for (const part of [title, ...parts].filter(Boolean)) {
      part.classList.add("here");
      for (let holder = part; holder !== main; )
        (holder = holder.parentElement).classList.add("holds");
    }
    html.style.fontSize = `${leastSize() * (parts.at(-1)?.matches(".what-if, .quiz") ? 1.05 : parts[0]?.matches(".asked") ? 1.25 : 1.45)}px`;
    makeLegible(main);
  }

  function fits(slide) {
    put(slide);
    return main.scrollHeight <= main.clientHeight;
  }

  // A slide takes pieces until it is full. A list or table that is too long for one is taken apart.
  function divide() {
    slides = [];
    function place(part, title, piece) {
      const open = slides.at(-1),
        isShared =
          open?.title === title &&
          (!open.parts.length ||
            isTrial(open, part) ||
            ![part, open.parts.at(-1)].some((each) => each.matches(ALONE)));
      const joined = isShared && { ...open, parts: [...open.parts, part] },
        alone = { title, parts: [part], piece };
      if (joined && (part.matches(ALONE) || fits(joined))) open.parts.push(part);
      else if (part.matches(DIVISIBLE) && !fits(alone))
        for (const child of part.querySelectorAll(":scope > :not(thead)"))
          place(child, title, piece);
      else if (isShared && !open.parts.length) open.parts.push(part);
      else slides.push(alone);
    }
    pieces.forEach((piece, number) => {
      if (isTitle(piece)) slides.push({ title: piece, parts: [], piece: number });
      else place(piece, slides.at(-1)?.title, number);
    });
  }

  function show(number, wanted) {
    at = number;
    const slide = slides[at],
      [first] = slide.parts,
      player = playerOf(slide);
    beat = Math.min(wanted, lastBeat(slide));
    for (const other of players) if (other !== player) other.present.set(false);
    if (first?.matches("details")) first.open = beat > 0;
    questions.get(first)?.reveal(beat > 0);
    slide.parts.at(-1)?.querySelector(".unfold[aria-expanded=false]")?.click();
    if (!player?.present.on) put(slide);
    player?.present.set(true);
    player?.show(beat);
    main.scrollTop = 0;
    if (!player && !document.activeElement.closest(".here, .slide-bar"))
      main.focus({ preventScroll: true });
    bar.querySelector("output").textContent = `${at + 1} / ${slides.length}`;
    const part = at - slides.findIndex(({ piece }) => piece === slide.piece);
    page.remember({ slide: [slide.piece + 1, part, beat].join("."), step: "", player: "" });
  }

  function turn(by) {
    const player = playerOf(slides[at]),
      next = (player?.at ?? beat) + by;
    if (scrolledOn(player?.root.querySelector(".stage") ?? main, by)) return;
    if (next >= 0 && next <= lastBeat(slides[at])) show(at, next);
    else if (slides[at + by]) show(at + by, by > 0 ? 0 : Infinity);
  }

  // The address names a piece of the page, so it holds in a window of another size.
  function open(place) {
    const [piece, part, wanted] = [0, 1, 2].map((nth) =>
      Math.max(0, parseInt(place.split(".")[nth]) || 0),
    );
    on = true;
    for (const player of players) player.present.set(false);
    html.classList.add("slides");
    bar.hidden = false;
    for (const list of main.querySelectorAll("ol"))
      [...list.children].forEach((item, nth) => {
        item.value = list.start + nth;
      });
    divide();
    const found = slides.filter(
      (slide) => slide.piece === slides.findLast((each) => each.piece < Math.max(1, piece))?.piece,
    );
    show(Math.max(0, slides.indexOf(found[part] ?? found.at(-1))), wanted);
  }

  function leave() {
    if (!on) return;
    on = false;
    for (const player of players) player.present.set(false);
    html.classList.remove("slides");
    html.style.fontSize = "";
    bar.hidden = true;
    makeLegible(main, 0);
    for (const player of players) player.settle();
    if (document.fullscreenElement) document.exitFullscreen();
    page.remember({ slide: "" });
    start.focus({ preventScroll: true });
    pieces[slides[at].piece].scrollIntoView();
  }

  function begin() {
    open("");
    html.requestFullscreen?.().catch(() => {});
  }

  const actions = { start: begin, leave, previous: () => turn(-1), next: () => turn(1) };
  addEventListener("click", ({ target }) =>
    actions[target.closest("[data-slides]")?.dataset.slides]?.(),
  );
  addEventListener(
    "keydown",
    (event) => {
      if (!on || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("dialog"))
        return;
      const name = presentingKey(event);
      if (!name) return;
      event.preventDefault();
      event.stopPropagation();
      actions[name]();
    },
    true,
  );
  const follow = () => {
    if (page.link().has("slide")) open(page.link().get("slide"));
  };
  new MutationObserver(() => {
    if (on && !playerOf(slides[at])) makeLegible(main);
  }).observe(main, { childList: true, subtree: true });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) leave();
  });
  addEventListener("beforeprint", leave);
  addEventListener("resize", () => {
    if (on && innerWidth >= 700) follow();
  });
  addEventListener("hashchange", follow);
  main.tabIndex = -1;
  if (start) start.hidden = false;
  if (start) follow();
})();
