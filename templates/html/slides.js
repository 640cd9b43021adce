// Presents a whole lesson. Nothing is moved or copied: a slide is some of the page's own elements,
// with all others hidden, so What if and the quiz stay live.
//
// The lesson is a list of pieces, such as a heading, a paragraph or a player. A slide is
// { title, parts, piece }: its heading, the elements that it shows, and the number of the piece
// that it starts in. A slide may have beats: a player's steps, or a question and then its answer.
(() => {
  const html = document.documentElement;
  const main = document.querySelector(".lesson");
  const bar = document.querySelector(".slide-bar");
  const start = document.querySelector("[data-slides=start]");

  const LEFT_OUT = [
    "nav, noscript, .tools, .whole, .sources, .behind, .on-paper",
    ".trial .heading, .trial .reading:is(.what-if ~ *)",
  ].join();
  const TITLE = ".lesson > :is(h1, h2, h3)";
  const WRAPPER = ".embed, .reading, .mcq, .trial"; // its children are the pieces
  const ALONE = ".player, .asked, .what-if, .quiz, details"; // it has a slide to itself
  const DIVISIBLE =
    "ul, ol, blockquote, .scroll:has(> table:not(.matrix)), table, tbody, .panel, section";

  const pieces = piecesOf(main);
  let slides = [];
  let at = 0;
  let beat = 0;
  let isPresenting = false;

  function piecesOf(parent) {
    return [...parent.children]
      .filter((child) => !child.matches(LEFT_OUT))
      .flatMap((child) => (child.matches(WRAPPER) ? piecesOf(child) : [child]));
  }

  function playerOf(slide) {
    return players.find((player) => player.root === slide.parts[0]);
  }

  function lastBeat(slide) {
    const player = playerOf(slide);
    if (player) return player.last;
    const hasAnAnswer = slide.parts[0]?.matches(".asked, details");
    return hasAnAnswer ? 1 : 0;
  }

  // Laying out one slide

  // The size of its text, as a multiple of the least size.
  function scaleOf({ parts }) {
    if (parts.at(-1)?.matches(".what-if, .quiz")) return 1.05;
    if (parts[0]?.matches(".asked")) return 1.25;
    return 1.45;
  }

  function markAsHere(element) {
    element.classList.add("here");
    let holder = element;
    while (holder !== main) {
      holder = holder.parentElement;
      holder.classList.add("holds");
    }
  }

  function layOut(slide) {
    for (const marked of document.querySelectorAll(".here, .holds")) {
      marked.classList.remove("here", "holds");
    }
    if (slide.title) markAsHere(slide.title);
    for (const part of slide.parts) markAsHere(part);
    html.style.fontSize = `${leastSize() * scaleOf(slide)}px`;
    makeLegible(main);
  }

  function fits(slide) {
    layOut(slide);
    return main.scrollHeight <= main.clientHeight;
  }

  // Dividing the lesson into slides

  // Whether the part may go on this slide, if there is room.
  function mayJoin(slide, part) {
    if (slide.parts.length === 0) return true;
    const saysWhatToTry = slide.parts.every((each) => each.matches(".trial > p"));
    if (saysWhatToTry && part.matches(".what-if")) return true;
    return !part.matches(ALONE) && !slide.parts.at(-1).matches(ALONE);
  }

  // A slide takes parts until it is full. A list or table that is too long for one is taken apart.
  function add(part, piece) {
    const last = slides.at(-1);
    const joins = last !== undefined && mayJoin(last, part);
    const ownSlide = { title: last?.title, parts: [part], piece };
    if (joins && (part.matches(ALONE) || fits({ ...last, parts: [...last.parts, part] }))) {
      last.parts.push(part);
    } else if (part.matches(DIVISIBLE) && !fits(ownSlide)) {
      for (const child of part.querySelectorAll(":scope > :not(thead)")) add(child, piece);
    } else if (joins && last.parts.length === 0) {
      last.parts.push(part); // it is too long for any slide, so it scrolls under its title
    } else {
      slides.push(ownSlide);
    }
  }

  // An item keeps its number when those before it are hidden.
  function numberTheLists() {
    for (const list of main.querySelectorAll("ol")) {
      for (const [nth, item] of [...list.children].entries()) item.value = list.start + nth;
    }
  }

  function divide() {
    slides = [];
    for (const [piece, element] of pieces.entries()) {
      if (element.matches(TITLE)) slides.push({ title: element, parts: [], piece });
      else add(element, piece);
    }
  }

  // The address, as PIECE.NTH.BEAT. It names a piece, so it holds in a window of another size.

  function slidesStartingIn(piece) {
    return slides.filter((slide) => slide.piece === piece);
  }

  function writeAddress() {
    const slide = slides[at];
    const nth = slidesStartingIn(slide.piece).indexOf(slide);
    page.remember({ slide: [slide.piece + 1, nth, beat].join("."), step: "", player: "" });
  }

  function readAddress(address) {
    const numbers = address.split(".").map((text) => Math.max(0, parseInt(text, 10) || 0));
    const [pieceFromOne, nth = 0, wantedBeat = 0] = numbers;
    const piece = Math.max(0, pieceFromOne - 1);
    const nearest = slides.findLast((slide) => slide.piece <= piece) ?? slides[0];
    const candidates = slidesStartingIn(nearest.piece);
    return { number: slides.indexOf(candidates[nth] ?? candidates.at(-1)), wantedBeat };
  }

  // Presenting

  function stopPlayers(except) {
    for (const player of players) if (player !== except) player.present.set(false);
  }

  function showAnswer(part, isShown) {
    if (part?.matches("details")) part.open = isShown;
    questions.get(part)?.reveal(isShown);
  }

  function show(number, wantedBeat) {
    const slide = slides[number];
    const player = playerOf(slide);
    at = number;
    beat = Math.min(wantedBeat, lastBeat(slide));
    stopPlayers(player);
    showAnswer(slide.parts[0], beat > 0);
    slide.parts.at(-1)?.querySelector(".unfold[aria-expanded=false]")?.click();
    if (!player?.present.on) layOut(slide);
    if (player) {
      player.present.set(true);
      player.show(beat);
    } else if (!document.activeElement.closest(".here, .slide-bar")) {
      main.focus({ preventScroll: true });
    }
    main.scrollTop = 0;
    bar.querySelector("output").textContent = `${at + 1} / ${slides.length}`;
    writeAddress();
  }

  // `by` is 1 or -1. It scrolls if it can, or else goes to the next beat, or else the next slide.
  function turn(by) {
    const slide = slides[at];
    const player = playerOf(slide);
    const nextBeat = (player?.at ?? beat) + by;
    if (scrolledOn(player?.root.querySelector(".stage") ?? main, by)) return;
    if (nextBeat >= 0 && nextBeat <= lastBeat(slide)) show(at, nextBeat);
    else if (slides[at + by]) show(at + by, by > 0 ? 0 : lastBeat(slides[at + by]));
  }

  function open(address) {
    isPresenting = true;
    stopPlayers();
    html.classList.add("slides");
    bar.hidden = false;
    numberTheLists();
    divide();
    const { number, wantedBeat } = readAddress(address);
    show(number, wantedBeat);
  }

  function begin() {
    open("");
    html.requestFullscreen?.().catch(() => {}); // where it is refused, slides fill the window
  }

  function leave() {
    if (!isPresenting) return;
    isPresenting = false;
    stopPlayers();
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

  // Events

  const actions = { start: begin, leave, previous: () => turn(-1), next: () => turn(1) };

  function onClick({ target }) {
    const button = target.closest("[data-slides]");
    if (button) actions[button.dataset.slides]();
  }

  function onKey(event) {
    const isAShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (!isPresenting || isAShortcut || event.target.closest("dialog")) return;
    const name = presentingKey(event);
    if (!name) return;
    event.preventDefault();
    event.stopPropagation();
    actions[name]();
  }

  function followAddress() {
    if (page.link().has("slide")) open(page.link().get("slide"));
  }

  // What if and the quiz write new text, which may be too small. A player sizes its own.
  function onNewContent() {
    if (isPresenting && !playerOf(slides[at])) makeLegible(main);
  }

  addEventListener("click", onClick);
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("hashchange", followAddress);
  addEventListener("beforeprint", leave);
  addEventListener("resize", () => {
    if (isPresenting && innerWidth >= 700) followAddress();
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) leave();
  });
  new MutationObserver(onNewContent).observe(main, { childList: true, subtree: true });

  main.tabIndex = -1;
  if (start) {
    start.hidden = false;
    followAddress();
  }
})();
