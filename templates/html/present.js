// Presenting: one player fills the screen. Its stage is measured in rem, so the root's font size
// scales it. Steps that are laid out alike share a size, so that nothing jumps between them.
const leastSize = () => Math.min(innerHeight / 45, Math.max(16, innerWidth / 80)); // 16 px at 1280x720
const isWide = () => innerWidth >= 700; // a phone keeps its one column, and scrolls
const spillsSideways = (box) => box.scrollWidth > box.clientWidth + 1;

// Raises small print to the least size. With a size of 0, it only undoes that.
function makeLegible(root, least = isWide() ? leastSize() : 0) {
  for (const each of root.querySelectorAll("[style*=font-size]")) each.style.fontSize = "";
  const small = [...root.querySelectorAll(":not(svg *)")].filter(
    (each) => each.getClientRects().length && parseFloat(getComputedStyle(each).fontSize) < least,
  );
  for (const each of small) each.style.fontSize = `${least}px`;
}

// What does not fit is scrolled through before the next step.
function scrolledOn(box, by) {
  const before = box.scrollTop;
  if (
    (by > 0 ? box.scrollHeight - box.clientHeight - before : before) >
    parseFloat(getComputedStyle(box).paddingBottom) + 1
  )
    box.scrollTop += by * box.clientHeight * 0.8;
  return box.scrollTop !== before;
}

// A clicker's keys always turn. The others do so unless a control needs them.
function presentingKey({ key, target, shiftKey }) {
  const free = !target.closest(
    key === " " ? "input, button, summary" : "input:not(.controls *), select",
  );
  const others = {
    ArrowUp: "previous",
    ArrowLeft: "previous",
    ArrowDown: "next",
    ArrowRight: "next",
    " ": shiftKey ? "previous" : "next",
  };
  return { PageUp: "previous", PageDown: "next", Escape: "leave", ...(free && others) }[key];
}

function presenter(root, sampleSteps, redraw) {
  const html = document.documentElement,
    stage = root.querySelector(".stage"),
    button = root.querySelector("[data-go=present]");
  const sizes = new Map();
  let on = false,
    scrolled = 0;

  const layout = () => [...stage.children].map((panel) => panel.className).join();

  function fitsAt(size) {
    html.style.fontSize = `${size}px`;
    makeLegible(root);
    return fits();
  }

  function fits() {
    return (
      stage.scrollHeight <= stage.clientHeight &&
      ![stage, ...stage.querySelectorAll(".panel, .scroll")].some(spillsSideways)
    );
  }

  const isFitted = () => on && isWide();

  // Shrinks the size that this step shares with others, as far as suits them all.
  function measure() {
    const floor = leastSize() * 1.1;
    let size = sizes.get(layout()) ?? Math.min(innerHeight / 26, root.offsetWidth / 46);
    while (size > floor && !fitsAt(size)) size = Math.max(floor, size * 0.93);
    sizes.set(layout(), size);
    return size;
  }

  function restore() {
    stage.style.zoom = "";
    for (const each of stage.querySelectorAll(".panel, .caption")) each.hidden = false;
  }

  const hasSmallPrint = (panel) =>
    [...panel.querySelectorAll(".plot text")].some((text) => {
      const { a, b } = text.getScreenCTM();
      const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      return text.checkVisibility() && size < leastSize();
    });

  // The main picture, the panel next to it and the working always stay.
  function dropSparePanels() {
    const spare = stage.querySelectorAll(".main + * ~ :is(.extra, :has(.plot, .matrix, pre))");
    for (const panel of [...spare].reverse()) panel.hidden = !fits() || hasSmallPrint(panel);
  }

  // A main picture that is too small to read takes the room of its caption.
  function dropCaption() {
    const caption = stage.querySelector(".main > .caption");
    if (caption) caption.hidden = hasSmallPrint(caption.parentElement);
  }

  // A crowded step then gives up its spacing, then its spare panels, and as a last resort shrinks.
  function fit() {
    if (!isFitted()) return;
    restore();
    const shared = sizes.get(layout()) ?? measure();
    const fitsAtSomeSize = () => [shared, shared * 0.9, leastSize() * 0.8].some(fitsAt);
    const isCrowded = !fitsAtSomeSize();
    dropSparePanels();
    if (isCrowded) fitsAtSomeSize();
    dropCaption();
    for (let zoom = 0.93; !fits() && zoom > 0.4; zoom *= 0.93) stage.style.zoom = zoom;
    stage.scrollTop = 0;
  }

  function measureAll() {
    sizes.clear();
    restore();
    html.style.fontSize = "";
    if (isFitted()) sampleSteps(measure, 20);
    else makeLegible(root, 0);
    redraw();
  }

  function set(wanted) {
    if (wanted === on) return;
    on = wanted;
    if (on) scrolled = scrollY;
    html.classList.toggle("presenting", on && !html.matches(".slides"));
    root.classList.toggle("presented", on);
    button.setAttribute("aria-pressed", on);
    // Where full screen is refused, as on an iPhone, the player still fills the window.
    if (!html.matches(".slides"))
      (on ? html.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
    measureAll();
    (on ? root : button).focus({ preventScroll: true });
    if (!on) scrollTo(0, scrolled);
  }

  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) set(false);
  });
  addEventListener("beforeprint", () => set(false));
  addEventListener("resize", () => {
    if (on) measureAll();
  });
  return {
    set,
    fit,
    get on() {
      return on;
    },
  };
}
