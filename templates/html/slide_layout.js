// Lays out one slide: its words in the page's own flow, and its picture in the room that is left.
// Nothing is moved or copied. All other elements are hidden, so What if and the quiz stay live.
const slideLayout = (() => {
  const html = document.documentElement;
  const main = document.querySelector(".lesson");
  const SHRINK = 0.95;
  const TINY = 0.1; // a scale at which to give up
  // Words that would be smaller than these scales go on to another slide.
  const LEAST = { alone: 1.45, beside: 1, formula: 0.7 };
  // The scales from which each shrinks until it fits.
  const MOST = { words: 1.55, crampedWords: 1.25, drawing: 1, table: 1.8 };

  const spillsWithin = (root) => [root, ...root.querySelectorAll(".scroll")].some(spillsSideways);
  const everyVisible = (selector) =>
    [...main.querySelectorAll(selector)].filter((each) => each.getClientRects().length);

  function clear() {
    for (const marked of document.querySelectorAll(".here, .holds")) {
      marked.classList.remove("here", "holds", "slide-words", "slide-picture");
    }
    for (const formula of main.querySelectorAll("math")) formula.style.zoom = "";
  }

  function markAsHere(element) {
    element.classList.add("here");
    let holder = element;
    while (holder !== main) {
      holder = holder.parentElement;
      holder.classList.add("holds");
    }
  }

  // The share of the screen's width that is for words.
  function columnOf({ words, picture }) {
    if (!picture || words.length === 0) return 1;
    if (picture.matches(".what-if")) return 0.35;
    if (!picture.matches(".player")) return 0.48;
    return words.some(({ element }) => element.querySelector("math, table")) ? 0.33 : 0.26;
  }

  function arrange(slide) {
    const { title, words, picture } = slide;
    const column = columnOf(slide);
    clear();
    if (title) markAsHere(title);
    for (const { element, whole } of words) {
      markAsHere(element);
      whole.classList.add("slide-words");
    }
    if (picture) markAsHere(picture);
    picture?.classList.add("slide-picture");
    html.style.setProperty("--least", `${leastSize()}px`);
    html.style.setProperty("--column", `${column * 100}vw`);
    html.classList.toggle("two-columns", column < 1);
    if (!picture?.matches(".presented")) html.style.fontSize = `${leastSize()}px`;
    const top = title && column === 1 ? title.getBoundingClientRect().bottom : 0;
    html.style.setProperty("--picture-top", `${top}px`);
  }

  // Returns the scale of the formula that had to shrink most.
  function fitFormulas() {
    const scales = everyVisible(".slide-words math").map((formula) => {
      formula.style.zoom = "";
      const room = formula.closest(".scroll, p, li, .slide-words").getBoundingClientRect().width;
      const boxes = [...formula.children].map((part) => part.getBoundingClientRect());
      const width = Math.max(...boxes.map((b) => b.right)) - Math.min(...boxes.map((b) => b.left));
      const scale = width > room ? (0.96 * room) / width : 1;
      if (scale < 1) formula.style.zoom = scale;
      return scale;
    });
    return Math.min(1, ...scales);
  }

  function wordsFitAt(scale) {
    html.style.setProperty("--words-scale", scale);
    const wholes = [...main.querySelectorAll(".slide-words")];
    for (const whole of wholes) makeLegible(whole, leastSize() / Math.max(1, scale));
    fitFormulas();
    return main.scrollHeight <= main.clientHeight && !wholes.some(spillsWithin);
  }

  function shrinkToFit(from, fitsAt) {
    let scale = from;
    while (!fitsAt(scale) && scale > TINY) scale *= SHRINK;
  }

  function fitWords(slide) {
    const isCramped = columnOf(slide) < 0.4 || slide.stepped?.matches(".quiz");
    shrinkToFit(isCramped ? MOST.crampedWords : MOST.words, wordsFitAt);
  }

  // A drawing grows by itself, and a table has to be enlarged. A player fits its own steps.
  function fitPicture({ picture }) {
    if (!picture || picture.matches(".player")) return;
    const bar = document.querySelector(".slide-bar").getBoundingClientRect();
    const room = bar.top - parseFloat(html.style.getPropertyValue("--picture-top"));
    const isDrawn = picture.matches(".what-if, :has(img, svg[role=img])");
    makeLegible(picture);
    shrinkToFit(isDrawn ? MOST.drawing : MOST.table, (scale) => {
      html.style.setProperty("--picture-scale", scale);
      return picture.scrollHeight * scale <= room * 0.97 && !spillsWithin(picture);
    });
  }

  // Whether the slide's words fit at a size that is easy to read.
  function hasRoom(slide) {
    arrange(slide);
    if (!slide.picture) return wordsFitAt(LEAST.alone);
    return wordsFitAt(LEAST.beside) && fitFormulas() >= LEAST.formula;
  }

  function isLegible(slide) {
    arrange(slide);
    return wordsFitAt(1);
  }

  return { arrange, clear, fitWords, fitPicture, hasRoom, isLegible };
})();
