// A number is a door: to the step that works it, to a heading, or to a panel that a dialog shows.
(() => {
  const dialog = document.createElement("dialog");
  const close = document.createElement("button");
  let pressed = null;
  let justPressed = false;
  // Whether a press added this entry to the history. A link to an open panel adds none.
  let canGoBack = false;

  close.textContent = "Close";
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && !isInside(dialog, event)) dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open || !page.link().has("show")) return;
    if (canGoBack) history.back();
    else page.remember({ show: "" });
  });
  document.body.append(dialog);

  function isInside(element, { clientX, clientY }) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
  }

  function show(panel) {
    dialog.replaceChildren(close, panel.firstElementChild.cloneNode(true));
    dialog.setAttribute("aria-label", panel.querySelector(".caption")?.textContent ?? "Working");
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  }

  function follow() {
    const panel = document.getElementById(page.link().get("show"));
    if (panel?.matches(".behind")) show(panel);
    else dialog.close();
  }

  // Not off the screen, scrolled out of its table, or under the player's controls.
  function isSeen(element) {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const x = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x, y)));
  }

  // On a small screen, a step's own value can lie below its picture.
  function bringIntoView(root, number) {
    const has = (element) => element.textContent.includes(number);
    const results = [...root.querySelectorAll(".working strong")].filter(has);
    const others = [...root.querySelectorAll(".title, .lead, .stage :is(td, p, dd)")].filter(has);
    if ([...results, ...others].some(isSeen)) return;
    (results[0] ?? others[0])?.scrollIntoView({ block: "center", inline: "nearest" });
  }

  function goToHeading(target) {
    page.reveal(target);
    target.parentElement.tabIndex = -1;
    target.parentElement.focus();
    target.scrollIntoView();
  }

  function open(door, target) {
    const player = players.find(({ root }) => root.closest(".walk") === target.closest(".walk"));
    const step = player?.stepThatWorks(target.id.replace(/.*?at-/, "")) ?? -1;
    if (dialog.open) page.remember({ show: "" });
    else {
      pressed = door;
      player?.remember();
      page.remember({}, "pushState");
      canGoBack = true;
    }
    if (step >= 0) {
      dialog.close();
      player.visit(step);
      bringIntoView(player.root, door.textContent);
    } else if (target.matches(".behind")) {
      page.remember({ show: target.id });
      show(target);
      bringIntoView(dialog, door.textContent);
    } else {
      dialog.close();
      player?.present.set(false);
      goToHeading(target);
    }
  }

  // The second click of a double click would land on whatever the first one opened.
  function dropSecondClick(event) {
    if (event.detail < 2) justPressed = false;
    if (!justPressed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener("mousedown", dropSecondClick, true);
  addEventListener("click", dropSecondClick, true);

  addEventListener("click", (event) => {
    const door = event.target.closest("a.door");
    const target = document.getElementById(door?.hash.slice(1));
    if (!target) return;
    event.preventDefault();
    justPressed = true;
    open(door, target);
  });
  addEventListener("popstate", () => {
    canGoBack = false;
    follow();
    pressed?.focus({ preventScroll: true });
  });
  follow();
})();
