// Presents a whole lesson, one press at a time. A press shows the next beat, or the next slide.
(() => {
  const html = document.documentElement;
  const main = document.querySelector(".lesson");
  const bar = document.querySelector(".slide-bar");
  const start = document.querySelector("[data-slides=start]");
  const openAtFirst = new Set(main.querySelectorAll("details[open]"));

  let slides = [];
  let at = 0;
  let beat = 0;
  let isPresenting = false;

  const playerOf = (slide) => players.find((player) => player.root === slide.stepped);

  function lastBeat(slide) {
    if (!slide.stepped) return 0;
    const manySteps = playerOf(slide) ?? quizzes.get(slide.stepped);
    return manySteps?.last ?? 1; // a question or a fold takes one press to open
  }

  function stopPlayers(except) {
    for (const player of players) if (player !== except) player.present.set(false);
  }

  function showBeat({ stepped }, wanted) {
    if (stepped?.matches("details")) stepped.open = wanted > 0;
    questions.get(stepped)?.present(wanted > 0);
    quizzes.get(stepped)?.present(wanted);
  }

  function unfoldWhatIf(root, isOpen) {
    for (const button of root.querySelectorAll(`.unfold[aria-expanded=${!isOpen}]`)) button.click();
  }

  function closeAnswers() {
    for (const fold of main.querySelectorAll("details")) fold.open &&= openAtFirst.has(fold);
    for (const question of questions.values()) question.present(false);
    for (const quiz of quizzes.values()) quiz.stopPresenting();
    unfoldWhatIf(main, false);
  }

  function fit() {
    const slide = slides[at];
    slideLayout.arrange(slide);
    slideLayout.fitWords(slide);
    slideLayout.fitPicture(slide);
    ignoreOwnChanges();
  }

  function show(number, wantedBeat) {
    const slide = slides[number];
    const player = playerOf(slide);
    at = number;
    beat = Math.min(wantedBeat, lastBeat(slide));
    stopPlayers(player);
    if (slide.picture) unfoldWhatIf(slide.picture, true);
    if (player) {
      slideLayout.arrange(slide);
      player.present.set(true);
      player.show(beat);
    } else if (!document.activeElement.closest(".slide-bar")) {
      main.focus({ preventScroll: true });
    }
    // A question is sized for its answer, so that nothing jumps when the answer comes.
    showBeat(slide, quizzes.has(slide.stepped) ? beat : 1);
    fit();
    showBeat(slide, beat);
    ignoreOwnChanges();
    bar.querySelector("output").textContent = `${at + 1} / ${slides.length}`;
  }

  function go(number, wantedBeat) {
    show(number, wantedBeat);
    const slide = slidePlan.addressOf(slides, slides[at], beat);
    page.remember({ slide, step: "", player: "" });
  }

  // `by` is 1 or -1.
  function turn(by) {
    const nextBeat = (playerOf(slides[at])?.at ?? beat) + by;
    if (nextBeat >= 0 && nextBeat <= lastBeat(slides[at])) go(at, nextBeat);
    else if (slides[at + by]) go(at + by, by > 0 ? 0 : lastBeat(slides[at + by]));
  }

  function presentFrom(address) {
    isPresenting = true;
    html.classList.add("slides");
    stopPlayers();
    bar.hidden = false;
    // Each question, fold and quiz is measured with an answer showing.
    for (const stepped of main.querySelectorAll(".asked, .quiz, details:not(.whole, .player *)")) {
      showBeat({ stepped }, 1);
    }
    slides = slidePlan.divide();
    closeAnswers();
    const found = slidePlan.find(slides, address);
    go(found.at, found.beat);
  }

  function begin() {
    presentFrom("");
    html.requestFullscreen?.().catch(() => {}); // where it is refused, slides fill the window
  }

  function leave() {
    if (!isPresenting) return;
    isPresenting = false;
    stopPlayers();
    closeAnswers();
    slideLayout.clear();
    html.classList.remove("slides", "two-columns");
    html.style.fontSize = "";
    bar.hidden = true;
    progress.redraw();
    makeLegible(main, 0);
    for (const player of players) player.settle();
    if (document.fullscreenElement) document.exitFullscreen();
    page.remember({ slide: "" });
    start.focus({ preventScroll: true });
    slidePlan.anchorOf(slides[at]).scrollIntoView();
  }

  function printedBeats(slide) {
    if (playerOf(slide)) return slidePrint.stepsOf(slide.stepped);
    return Array(lastBeat(slide) + 1).keys();
  }

  function eachPage(copy) {
    const place = [at, beat];
    for (const [number, slide] of slides.entries()) {
      for (const printed of printedBeats(slide)) {
        show(number, printed);
        copy();
      }
    }
    show(...place);
  }

  // Events

  const actions = {
    start: begin,
    leave,
    previous: () => turn(-1),
    next: () => turn(1),
    print: () => print(),
  };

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
    if (page.link().has("slide")) presentFrom(page.link().get("slide"));
  }

  // What if and the quiz write new text, and a fold opens. A player fits its own steps.
  const changes = new MutationObserver(() => {
    if (isPresenting && !playerOf(slides[at])) fit();
  });
  changes.observe(main, { childList: true, subtree: true, attributeFilter: ["open"] });
  const ignoreOwnChanges = () => changes.takeRecords();

  addEventListener("click", onClick);
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("hashchange", followAddress);
  addEventListener("beforeprint", () => {
    if (isPresenting) slidePrint.prepare(eachPage);
  });
  addEventListener("resize", () => {
    if (isPresenting && isWide()) followAddress();
  });
  // An image has no size until it has loaded.
  addEventListener("load", () => {
    if (isPresenting && main.querySelector("img")) followAddress();
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) leave();
  });

  main.tabIndex = -1;
  if (start) {
    start.hidden = false;
    followAddress();
  }
})();
