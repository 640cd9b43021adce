// Runs each What if. Its kind has a state, which is drawn after each change and kept in the address.
document.querySelectorAll(".what-if").forEach((root, number) => {
  const kit = tools(root),
    { one } = kit,
    region = one("section"),
    suffix = number ? number + 1 : "";
  const kind = kinds[root.dataset.kind](kit, update),
    original = kind.save(kind.start);
  let state = kind.start;
  const changes = () =>
    Object.entries(kind.save(state)).map(([key, text]) => [
      key + suffix,
      text === original[key] ? "" : text,
    ]);
  const isEdited = () => changes().some(([, text]) => text);

  function draw(typing) {
    const { said, command } = kind.draw(state, isEdited(), typing);
    one(".spoken").textContent = isEdited() ? said.join(", ") : "";
    if (!one(".command")) return;
    one(".command").hidden = !command;
    one(".command code").textContent = command ? ["tracer trace", ...command].join(" ") : "";
  }

  function update(change, typing) {
    state = { ...state, ...kind.fresh, ...change(state) };
    draw(typing);
    page.remember(Object.fromEntries(changes()));
  }

  function unfold(open) {
    region.hidden = !open;
    one(".unfold")?.setAttribute("aria-expanded", open);
  }

  function follow() {
    const link = page.link();
    state = {
      ...kind.start,
      ...kind.load(
        Object.fromEntries(Object.keys(original).map((key) => [key, link.get(key + suffix)])),
      ),
    };
    draw();
    if (!isEdited()) return;
    page.reveal(root);
    unfold(true);
    if (!link.has("step") && !history.state) root.scrollIntoView();
  }

  if (number) region.setAttribute("aria-label", `${region.getAttribute("aria-label")} ${suffix}`);
  one("[data-reset]").addEventListener("click", () => update(() => kind.start));
  one(".unfold")?.addEventListener("click", () => unfold(region.hidden));
  addEventListener("hashchange", () => {
    if (!document.getElementById(location.hash.slice(1))) follow();
  });
  root.hidden = false;
  follow();
});
