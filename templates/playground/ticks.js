// The metrics' boxes. Until one is pressed, they show the metrics that Python's answer has.
const ticks = (() => {
  const { ticked, metrics, beta, costs } = form.elements,
    root = one(".several"),
    boxes = every(".several [type=checkbox]");
  let usual = settings.ticks; // those of the first example, until there is an answer

  function draw() {
    const chosen = ticked.value || metrics.value,
      keys = chosen ? chosen.split(",") : usual;
    for (const box of boxes) box.checked = keys.includes("all") || keys.includes(box.value);
  }

  function choose(keys) {
    [ticked.value, metrics.value] = [keys, ""];
    ticked.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const box of boxes)
    box.addEventListener("input", (event) => {
      event.stopPropagation();
      choose(`${boxes.filter((each) => each.checked).map((each) => each.value)}`);
    });
  root.addEventListener("click", ({ target }) => {
    if (target.matches("button")) choose(target.value);
  });
  // A link shows only the metrics that it names. A beta that is then typed still adds F-beta.
  for (const setting of [beta, costs])
    setting.addEventListener("input", () => {
      [ticked.value, metrics.value] = [ticked.value || metrics.value, ""];
    });
  form.addEventListener("replied", ({ detail: reply }) => {
    usual = reply?.ticks ?? usual;
    draw();
  });
  return { draw };
})();
