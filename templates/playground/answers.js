// A question about the data, with a button for each reading, and the list of the answers given.
// An answer is the fields that it set. The hidden field `answered` has them as they were before.
const answers = (() => {
  const store = form.elements.answered,
    list = one(".answers ul");
  const GRID = ["matrix", "classes", "matrix_rows"]; // an answer redraws a matrix that was pasted

  function listed() {
    try {
      return JSON.parse(store.value).filter((each) => each.record && each.fields && each.before);
    } catch {
      return []; // there are none, or a link is damaged
    }
  }

  function keep(entries, changes = {}) {
    fields.set({ ...changes, answered: entries.length ? JSON.stringify(entries) : "" });
  }

  function give({ record, fields: changes }) {
    const now = fields.values(),
      names = [...Object.keys(changes), ...(now.kind === "matrix" ? GRID : [])];
    const before = Object.fromEntries(names.map((name) => [name, now[name] ?? ""]));
    keep([...listed(), { record, fields: changes, before }], changes);
  }

  // A later answer may rest on an earlier one, so it is undone too. What was typed as data stays.
  function undoFrom(place, { keepsData = false } = {}) {
    const entries = listed(),
      undone = entries.slice(place).reverse(),
      before = Object.assign({}, ...undone.map((each) => each.before));
    if (keepsData) for (const name of ["matrix", "classes"]) delete before[name];
    keep(entries.slice(0, Math.max(place, 0)), before);
  }

  // One keystroke leaves the same data, with the same columns. But nothing stays assumed of it.
  function dataChanged(isReplaced) {
    const assumed = listed().findIndex((each) => "assume" in each.fields);
    if (isReplaced || assumed >= 0) undoFrom(isReplaced ? 0 : assumed, { keepsData: true });
    fields.set({ assume: "" });
  }

  // A field that is set by hand is no longer the answer's.
  function overruled(name) {
    keep(listed().filter((each) => !(name in each.fields)));
  }

  function draw() {
    list.replaceChildren(
      ...listed().map(({ record }, place) => {
        const item = copyOf("#answer-given"),
          [text, button] = item.children;
        Object.assign(text, { textContent: record, id: `answer-${place}` });
        button.setAttribute("aria-describedby", text.id);
        button.dataset.undo = place;
        return item;
      }),
    );
    list.parentElement.hidden = !list.children.length;
  }

  // The question goes beside the input. What it gives stands in place of the answer meanwhile.
  function question({ error, choices }, chosen) {
    const panel = copyOf("#question");
    panel.querySelector("p").textContent = error;
    const button = (choice) =>
      make("button", { type: "button", onclick: () => chosen(choice) }, choice.text);
    panel.querySelector("div").append(...choices.map(button));
    one(".doubt").replaceChildren(panel);
    return make("p", {}, one(".reading").dataset.waits);
  }

  return { give, undoFrom, dataChanged, overruled, draw, question };
})();
