// A paste lands in its box as usual. Python is asked what it is, and may then move it to its place.
(() => {
  const note = one(".moved"),
    [sentence, undo] = note.children;
  const BOXES = ["labels", "predictions", "scores", "table"];
  const typed = () => JSON.stringify(every(".data [name]").map(({ value }) => value));
  const onView = () => `${problem.id()} ${form.elements.kind.value} ${typed()}`;
  let shownFor = ""; // the data that the note is about

  function tell(text, putBack = null) {
    sentence.textContent = text;
    Object.assign(undo, { hidden: !putBack, onclick: putBack });
    note.hidden = !text;
    shownFor = onView();
  }

  // The paste is taken back first, and so the problem that it landed in loses nothing.
  function move({ fields: placed, moved }, box, before, takeBack) {
    const { kind, ...pasted } = fields.values();
    takeBack();
    if (kind !== placed.kind) problem.change({ kind: placed.kind });
    answers.dataChanged(true);
    problem.change({ ...placed, view: before.view ?? "" });
    problems.focusOnData();
    tell(moved, () => {
      takeBack();
      answers.dataChanged(true);
      problem.change({ [box]: pasted[box] ?? before[box] ?? "" });
      tell("");
    });
  }

  one(".data").addEventListener("paste", async ({ target, clipboardData }) => {
    const box = target.matches(".grid td input") ? "matrix" : target.name,
      text = clipboardData.getData("text"),
      before = fields.values();
    if (![...BOXES, "matrix"].includes(box) || !text.trim() || text.length > settings.limit) return;
    const rest =
      target.value.slice(0, target.selectionStart) + target.value.slice(target.selectionEnd);
    const { view, classes, matrix_rows } = before;
    const paste = { text, box, is_alone: !rest.trim(), form: { view, classes, matrix_rows } };
    const takeBack = problem.mark();
    const asked = replies.ask({ request: { paste } }).catch(() => ({}));
    await new Promise((landed) => setTimeout(landed));
    const landed = onView();
    if (!one("progress").hidden) tell(one(".reading").dataset.pasting);
    const reply = await asked;
    // Whatever was typed since then stays where it is, and so does the paste.
    if (onView() !== landed) return;
    if (reply.fields) move(reply, box, before, takeBack);
    else tell("");
  });
  for (const type of ["input", "replied"])
    form.addEventListener(type, () =>
      setTimeout(() => {
        if (!note.hidden && onView() !== shownFor) tell("");
      }),
    );
})();
