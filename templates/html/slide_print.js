// Slides on paper. Each is copied into a frame of the window's size, so that it keeps the layout
// that it has on the screen, and each frame is scaled to fill a landscape page.
const slidePrint = (() => {
  const PAGE = { width: 1280, height: 720 };
  const LONG_PHASE = 6; // steps
  const SHARPNESS = 3; // printed pixels for each pixel of an image on the screen
  let deck = null;

  // A long phase repeats one idea, row after row. A few of its steps stand for the others.
  function stepsOf(player) {
    const steps = [...player.querySelectorAll("template[data-panels]")];
    function isPrinted(step) {
      const phase = steps.filter((other) => other.dataset.phase === step.dataset.phase);
      const chosen = [phase[0], phase[Math.floor(phase.length / 2)], ...phase.slice(-2)];
      return phase.length <= LONG_PHASE || chosen.includes(step) || "works" in step.dataset;
    }
    return [...steps.keys()].filter((nth) => isPrinted(steps[nth]));
  }

  // The screen's rules, in light colours and with nothing in motion.
  function screenStyles() {
    const rules = [...document.querySelector("style").sheet.cssRules];
    const texts = rules
      .filter((rule) => !/print|dark/.test(rule.media?.mediaText ?? ""))
      .map((rule) => rule.cssText.replace(/^@media screen/, "@media all"));
    return `${texts.join("\n")} * { animation: none !important; transition: none !important }`;
  }

  function copyOfWhatShows(element) {
    if (!element.matches("html, body, .holds")) return element.cloneNode(true);
    const copy = element.cloneNode(false);
    const shown = element.querySelectorAll(":scope > :is(body, .here, .holds, thead, .slide-bar)");
    copy.append(...[...shown].map(copyOfWhatShows));
    return copy;
  }

  // A copy of an image would load too late for the printer.
  function painted(image) {
    const { width, height, display, margin, background } = getComputedStyle(image);
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: SHARPNESS * image.width, height: SHARPNESS * image.height });
    Object.assign(canvas.style, { width, height, display, margin, background });
    if (image.naturalWidth) {
      canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    }
    return canvas;
  }

  function copyOfSlide(styles) {
    const copy = copyOfWhatShows(document.documentElement);
    copy.classList.add("on-a-sheet");
    const images = document.querySelectorAll(".here img");
    for (const [nth, image] of copy.querySelectorAll(".here img").entries()) {
      image.replaceWith(painted(images[nth]));
    }
    copy.prepend(Object.assign(document.createElement("style"), { textContent: styles }));
    return copy;
  }

  function addPage(styles) {
    const sheet = deck.appendChild(document.createElement("div"));
    const frame = sheet.appendChild(document.createElement("iframe"));
    Object.assign(frame, { width: innerWidth, height: innerHeight });
    frame.style.scale = Math.min(PAGE.width / innerWidth, PAGE.height / innerHeight);
    const copy = copyOfSlide(styles);
    const inner = frame.contentDocument;
    inner.write("<!doctype html>"); // without one, tables take the wrong size of text
    inner.close();
    inner.documentElement.replaceWith(copy);
  }

  // `eachPage` shows each page in turn, and calls its argument to have that page copied.
  function prepare(eachPage) {
    discard();
    const styles = screenStyles();
    deck = Object.assign(document.createElement("div"), { className: "slide-deck" });
    document.body.append(deck);
    eachPage(() => addPage(styles));
  }

  function discard() {
    deck?.remove();
    deck = null;
  }

  addEventListener("afterprint", discard);
  return { prepare, stepsOf };
})();
