// Presenting: one player fills the screen. Its stage is measured in rem, so the root's font size
// scales it. Steps that are laid out alike share a size, so that nothing jumps between them.
function presenter(root, sampleSteps, redraw) {
  const html = document.documentElement, stage = root.querySelector(".stage"), button = root.querySelector("[data-go=present]");
  const sizes = new Map();
  let on = false, scrolled = 0;

  const layout = () => [...stage.children].map((panel) => panel.className).join();
  const spills = (box) => box.scrollWidth > box.clientWidth + 1;

  function fitsAt(size) {
    html.style.fontSize = `${size}px`;
    return stage.scrollHeight <= stage.clientHeight && ![stage, ...stage.querySelectorAll(".panel, .scroll")].some(spills);
  }

  function fit() {
    if (!on || innerWidth < 700) return; // a phone keeps its column, and scrolls
    let size = sizes.get(layout()) ?? Math.min(innerHeight / 26, innerWidth / 46);
    while (!fitsAt(size) && size > 6) size *= 0.96;
    sizes.set(layout(), Math.max(size, Math.min(innerHeight / 41, innerWidth / 73))); // a crowded step shrinks alone
  }

  function measureAll() {
    sizes.clear();
    html.style.fontSize = "";
    if (on) sampleSteps(fit);
    redraw();
  }

  function set(wanted) {
    if (wanted === on) return;
    on = wanted;
    if (on) scrolled = scrollY;
    html.classList.toggle("presenting", on);
    root.classList.toggle("presented", on);
    button.setAttribute("aria-pressed", on);
    // Where full screen is refused, as on an iPhone, the player still fills the window.
    if (on) html.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    measureAll();
    (on ? root : button).focus({ preventScroll: true });
    if (!on) scrollTo(0, scrolled);
  }

  document.addEventListener("fullscreenchange", () => { if (!document.fullscreenElement) set(false); });
  addEventListener("resize", () => { if (on) measureAll(); });
  return { set, fit, get on() { return on; } };
}
