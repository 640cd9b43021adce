// A number is a door: to the step that works it, to a heading, or to a panel that a dialog shows.
(() => {
  const dialog = document.createElement("dialog"),
    close = document.createElement("button");
  let pressed = null;
  close.textContent = "Close";
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (page.link().has("show") && !dialog.open) history.back();
  });
  document.body.append(dialog);

  function show(panel) {
    dialog.replaceChildren(close, panel.firstElementChild.cloneNode(true));
    dialog.setAttribute("aria-label", panel.querySelector(".caption")?.textContent ?? "Working");
    if (!dialog.open) dialog.showModal();
  }

  function follow() {
    const panel = document.getElementById(page.link().get("show"));
    if (panel?.matches(".behind")) show(panel);
    else dialog.close();
  }

  addEventListener("click", (event) => {
    const door = event.target.closest("a.door"),
      target = document.getElementById(door?.hash.slice(1));
    if (!target) return;
    event.preventDefault();
    const player = players.find(({ root }) => root.closest(".walk") === target.closest(".walk"));
    const step = player?.stepThatWorks(target.id.replace(/.*?at-/, "")) ?? -1,
      behind = step < 0 && target.matches(".behind");
    if (dialog.open) page.remember({ show: "" });
    else {
      pressed = door;
      player?.remember();
      page.remember({}, "pushState");
    }
    if (behind) {
      page.remember({ show: target.id });
      return show(target);
    }
    dialog.close();
    if (step >= 0) return player.visit(step);
    player?.present.set(false);
    page.reveal(target);
    target.parentElement.tabIndex = -1;
    target.parentElement.focus();
    target.scrollIntoView();
  });
  addEventListener("popstate", () => {
    follow();
    pressed?.focus({ preventScroll: true });
  });
  follow();
})();
