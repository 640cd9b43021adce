// What the players and What if share: the page's address, dragging, and a frame round the page.
const page = {
  link: () => new URLSearchParams(location.hash.slice(1)),

  // Sets these keys of the address, and keeps the others. An empty value takes its key out.
  remember(values, how = "replaceState") {
    const link = new URLSearchParams([...page.link()].filter(([, value]) => value));
    for (const [key, value] of Object.entries(values)) {
      if (value) link.set(key, value);
      else link.delete(key);
    }
    try {
      history[how]({}, "", link.size ? `#${link}` : location.href.split("#")[0]);
    } catch {
      /* a frame has no history */
    }
  },

  reveal(element) {
    const foldRound = (inner) => inner.parentElement?.closest("details");
    for (let fold = foldRound(element); fold; fold = foldRound(fold)) fold.open = true;
  },

  // Calls `move` with a figure and the pointer's place across it, from 0 to 1. A finger may be
  // scrolling, so it counts only once it has gone sideways, or has lifted where it landed.
  onDrag(root, selector, move, hold = () => {}) {
    let drag = null;
    function follow(event) {
      const box = drag.figure.querySelector(".axes").getBoundingClientRect();
      if (box.width) move(drag.figure, (event.clientX - box.left) / box.width);
    }
    function end() {
      drag = null;
      hold(false);
    }
    root.addEventListener("pointerdown", (event) => {
      const figure = event.target.closest(selector);
      if (!figure || event.button) return;
      drag = { figure, x: event.clientX, y: event.clientY, sure: event.pointerType !== "touch" };
      hold(true);
      if (drag.sure) follow(event);
    });
    addEventListener("pointermove", (event) => {
      if (!drag) return;
      drag.sure ||=
        Math.abs(event.clientX - drag.x) > Math.max(8, Math.abs(event.clientY - drag.y));
      if (drag.sure) follow(event);
    });
    addEventListener("pointerup", (event) => {
      if (!drag) return;
      if (Math.abs(event.clientY - drag.y) < 8) follow(event);
      end();
    });
    addEventListener("pointercancel", end);
  },
};

// What is only there to be printed or read without scripts is folded away.
const fold = (open) =>
  document.querySelectorAll("[data-fold]").forEach((each) => {
    each.open = open;
  });
addEventListener("beforeprint", () => fold(true));
addEventListener("afterprint", () => fold(false));
matchMedia("print").addEventListener("change", ({ matches }) => fold(matches));
fold(false);
document.documentElement.classList.toggle("framed", parent !== window);
