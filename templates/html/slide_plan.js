// Divides a lesson into slides, and gives each an address.
//
// The lesson is a list of pieces, such as a heading, a paragraph or a player. A slide has a `title`,
// `words`, and perhaps one `picture`. What is `stepped` takes several presses, which are its beats:
// a player, a question, a fold or a quiz. Each of the words is { element, whole }, where the whole
// is the piece that the element is, or is a part of.
const slidePlan = (() => {
  const main = document.querySelector(".lesson");

  const LEFT_OUT = [
    "nav, noscript, .tools, .whole, .sources, .behind, .on-paper",
    ".trial .heading, .trial .reading:is(.what-if ~ *)",
  ].join();
  const TITLE = ".lesson > :is(h1, h2, h3)";
  const WRAPPER = ".embed:not(.still, .exercise), .reading, .mcq, .trial, .illustrated"; // of pieces
  const SMALL_HEADING = "h3, h4, h5, h6";
  const ASKS = ".asked, .quiz, details";
  const DIVISIBLE =
    "ul, ol, blockquote, .scroll:has(> table:not(.matrix)), table, tbody, .panel, section";

  const piecesOf = (parent) =>
    [...parent.children]
      .filter((child) => !child.matches(LEFT_OUT))
      .flatMap((child) => (child.matches(WRAPPER) ? piecesOf(child) : [child]));
  const pieces = piecesOf(main);
  const asWords = (elements) => elements.map((element) => ({ element, whole: element }));
  const shownBy = ({ words, picture }) =>
    [...words.map(({ element }) => element), picture].filter(Boolean);

  // An image that opens its paragraph is a picture. One within a sentence is part of the words.
  function isImage(piece) {
    const first = [...piece.childNodes].find((node) => node.tagName || node.data.trim());
    return piece.matches("p") && !!first?.matches?.("img, a:has(img)");
  }

  // Code stands beside its words too, if it has several lines and they fit half a slide.
  function isListing(piece) {
    if (!piece.matches(".lesson > pre")) return false;
    const lines = piece.textContent.trim().split("\n");
    return lines.length > 3 && lines.every((line) => line.length <= 48);
  }

  function isPicture(piece) {
    if (isListing(piece) || isImage(piece)) return true;
    if (piece.matches(".player, .what-if, .still, [data-figure]")) return true;
    return piece.matches(".reading > :not(details):has([data-figure])");
  }

  const isWords = (piece) => !piece.matches(`${TITLE}, ${ASKS}`) && !isPicture(piece);
  const standsBeside = (piece) => isWide() && isPicture(piece) && !piece.matches(".player");
  // A question may hold words and a picture of its own, with which the reader tries it out.
  const isTrialOf = (slide, piece) =>
    slide?.stepped?.matches(".asked") && slide.stepped.parentElement.contains(piece);

  // A passage is a paragraph with the small heading before it, and the formulas and lists after it.
  function passagesOf(run) {
    const passages = [];
    for (const piece of run) {
      const previous = passages.at(-1)?.at(-1);
      const opens = piece.matches(`p, ${SMALL_HEADING}`);
      if (!previous || (opens && !previous.matches(SMALL_HEADING))) passages.push([piece]);
      else passages.at(-1).push(piece);
    }
    return passages;
  }

  // The slides that a section's pictures and questions need, and the passages in between.
  function outline(section) {
    const subjects = [];
    let run = [];
    for (const piece of section) {
      const last = subjects.at(-1);
      const isItsTrial = isTrialOf(last, piece);
      if (isItsTrial && isWords(piece)) last.words.push(...asWords([piece]));
      else if (isItsTrial && standsBeside(piece) && !last.picture) last.picture = piece;
      else if (isWords(piece)) run.push(piece);
      else {
        subjects.push({ ...slideFor(piece), before: passagesOf(run) });
        run = [];
      }
    }
    return { subjects, rest: passagesOf(run) };
  }

  function slideFor(piece) {
    if (piece.matches(ASKS)) return { words: asWords([piece]), stepped: piece };
    return { words: [], picture: piece, stepped: piece.matches(".player") ? piece : undefined };
  }

  // Returns whether it added the passage.
  function addIfRoom(slide, passage) {
    if (slide.picture && !isWide()) return false;
    const words = [...slide.words, ...asWords(passage)];
    if (!slideLayout.hasRoom({ ...slide, words })) return false;
    slide.words = words;
    return true;
  }

  // Words with no picture fill one slide after another. A long list or table is taken apart.
  function wordsAlone(title, passages) {
    const slides = [];
    function add(element, whole) {
      const part = { element, whole };
      const last = slides.at(-1);
      const own = { title, words: [part] };
      if (last && slideLayout.hasRoom({ title, words: [...last.words, part] })) {
        last.words.push(part);
      } else if (element.matches(DIVISIBLE) && !slideLayout.isLegible(own)) {
        for (const child of element.querySelectorAll(":scope > :not(thead)")) add(child, whole);
      } else slides.push(own);
    }
    for (const passage of passages) {
      if (slides.length && addIfRoom(slides.at(-1), passage)) continue;
      const own = { title, words: [] };
      if (addIfRoom(own, passage)) slides.push(own);
      else for (const piece of passage) add(piece, piece);
    }
    return slides;
  }

  // Between two pictures, the last passage introduces the second, unless it is the first's caption.
  function giveFollowing(slide, passages, next) {
    if (!slide?.picture || slide.stepped?.matches(".asked")) return;
    const needsACaption = isImage(slide.picture) || slide.words.length === 0;
    const isItsCaption = needsACaption && passages.length === 1;
    const kept = next?.picture && !isItsCaption ? 1 : 0;
    while (passages.length > kept && addIfRoom(slide, passages[0])) passages.shift();
  }

  function givePreceding(slide, passages) {
    while (passages.length && addIfRoom(slide, passages.at(-1))) passages.pop();
  }

  // The words round a block belong with its player, and not with the What if that is folded under it.
  const isAnExtra = ({ picture }) => picture?.matches(".player ~ .what-if");

  // A block's own heading never makes a slide. It joins the block's first, if there is room.
  function placeHeading(heading, slides) {
    const isOfItsBlock = (element) => heading.parentElement.contains(element);
    const first = slides.find((slide) => shownBy(slide).some(isOfItsBlock));
    if (!first) return;
    first.heading = heading;
    const isWorthAColumn = first.words.length > 0 || heading.querySelector(".story");
    if (isWorthAColumn) addIfRoom(first, [heading]);
  }

  function slidesOf(title, section) {
    const { subjects, rest } = outline(section.filter((piece) => !piece.matches(".heading")));
    const slides = [];
    let previous;
    for (const { before, ...subject } of subjects) {
      const slide = { title, ...subject };
      giveFollowing(previous, before, slide);
      givePreceding(slide, before);
      slides.push(...wordsAlone(title, before), slide);
      if (!isAnExtra(slide)) previous = slide;
    }
    giveFollowing(previous, rest);
    slides.push(...wordsAlone(title, rest));
    for (const piece of section) if (piece.matches(".heading")) placeHeading(piece, slides);
    if (title && slides.length === 0) slides.push({ title, words: [] });
    if (title) slides[0].opens = title;
    return slides;
  }

  function divide() {
    // An item keeps its number when those before it are hidden.
    for (const list of main.querySelectorAll("ol")) {
      for (const [nth, item] of [...list.children].entries()) item.value = list.start + nth;
    }
    const sections = [{ section: [] }];
    for (const piece of pieces) {
      if (piece.matches(TITLE)) sections.push({ title: piece, section: [] });
      else sections.at(-1).section.push(piece);
    }
    return sections.flatMap(({ title, section }) => slidesOf(title, section));
  }

  // The address, as PIECE.NTH.BEAT. It names a piece, so it holds in a window of another size.
  // Users keep these. A still picture shares the number of the piece before it, so that a link
  // outlives the adding of pictures to its lesson.

  const numbers = new Map();
  let count = 0;
  for (const piece of pieces) {
    if (!piece.matches(".still")) count += 1;
    numbers.set(piece, Math.max(1, count));
  }

  // The piece that a slide is numbered by. A still picture has no number of its own, so it is last.
  function anchorOf({ stepped, opens, words, picture }) {
    if (stepped) return stepped;
    if (picture && !picture.matches(".still")) return picture;
    return opens ?? words[0]?.whole ?? picture;
  }

  function slidesAt(slides, number) {
    const hasNumber = (piece) => numbers.get(piece) === number;
    const piecesOn = (slide) => [slide.opens, slide.heading, ...shownBy(slide)];
    const ownsNumber = (piece) => hasNumber(piece) && !piece.matches(".still");
    return slides.filter((slide) => hasNumber(anchorOf(slide)) || piecesOn(slide).some(ownsNumber));
  }

  function addressOf(slides, slide, beat) {
    const number = numbers.get(anchorOf(slide));
    return [number, slidesAt(slides, number).indexOf(slide), beat].join(".");
  }

  function find(slides, address) {
    const read = address.split(".").map((text) => Math.max(0, parseInt(text, 10) || 0));
    const [wanted, nth = 0, beat = 0] = read;
    for (let number = Math.min(wanted, count); number > 0; number -= 1) {
      const found = slidesAt(slides, number);
      if (found.length) return { at: slides.indexOf(found[nth] ?? found.at(-1)), beat };
    }
    return { at: 0, beat };
  }

  return { divide, addressOf, find, anchorOf };
})();
