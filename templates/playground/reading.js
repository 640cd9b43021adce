// What Python read, beside the input. Each button sets the fields that read the data another way.
(() => {
  const root = one(".reading"),
    list = root.querySelector("ul");
  let pressed = -1; // the line whose button has the focus, which its successor then takes

  // Until Python replies, the lines are about data that has changed.
  function outdate() {
    root.classList.add("old");
  }

  function lineOf({ text, buttons }, at) {
    const item = make("li", {}, make("span", {}, text));
    for (const { text, fields: changes } of buttons) {
      const button = make("button", { type: "button" }, text);
      button.onclick = () => {
        if (root.matches(".old")) return;
        pressed = at;
        outdate();
        for (const name of Object.keys(changes)) answers.overruled(name);
        problem.change(changes);
      };
      item.append(button);
    }
    return item;
  }

  function draw(lines) {
    const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
    if (focused >= 0 || document.activeElement !== document.body) pressed = focused;
    list.replaceChildren(...lines.map(lineOf));
    root.classList.remove("old");
    list.children[pressed]?.querySelector("button")?.focus({ preventScroll: true });
    if (lines.length) pressed = -1;
  }

  root.hidden = false;
  form.addEventListener("input", outdate, { capture: true });
  form.addEventListener("replied", ({ detail }) => {
    if (!detail) return outdate();
    if (!detail.choices?.length) root.querySelector(".doubt").replaceChildren();
    draw(detail.read ?? []);
  });
})();
