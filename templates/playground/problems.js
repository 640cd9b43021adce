// The list My problems, and the notice about what is kept.
const problems = (() => {
  const root = one(".problems"),
    fold = root.querySelector("details"),
    list = root.querySelector("ul"),
    notice = one(".notice"),
    words = root.dataset;
  const deleted = new Map(); // each can be brought back for as long as the page is open
  const when = new Intl.DateTimeFormat("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const rowOf = (id) => [...list.children].find((row) => row.dataset.id === id);
  const focusOn = (id, action) => rowOf(id)?.querySelector(`[data-list=${action}]`).focus();

  function say(what, more) {
    const text = what ? fill(words[what], more) : "",
      line = notice.querySelector("p");
    if (line.textContent !== text) line.textContent = text;
    notice.classList.toggle("said", !!what);
    notice.querySelector("[data-list=back]").hidden = what !== "replaced";
  }

  // A warning that is already up matters more.
  const sayFirst = (what) => notice.matches(".said") || say(what);

  function row(entry) {
    const { id, given, file, time } = entry,
      item = copyOf(deleted.has(id) ? "#deleted-problem" : "#listed-problem");
    const tab = every("[name=kind]").find((each) => each.value === given.kind)?.parentElement,
      isWhole = !kept.isRefused(id) && (!file || file.text !== undefined);
    const about = [tab?.textContent, when.format(time), !isWhole && words.unkept];
    item.dataset.id = id;
    Object.assign(item.querySelector("bdi"), { textContent: data.title(entry), id: `title-${id}` });
    for (const button of item.querySelectorAll("button:not([data-list=open])"))
      button.setAttribute("aria-describedby", `title-${id}`);
    if (deleted.has(id)) return item;
    item.querySelector("small").textContent = about.filter(Boolean).join(" · ");
    item.querySelector("button").setAttribute("aria-current", id === problem.id());
    return item;
  }

  function draw() {
    const entries = kept.all(),
      focused = list.contains(document.activeElement) ? document.activeElement : null;
    root.querySelector("summary span").textContent = `(${entries.length})`;
    if (!fold.open || focused?.matches("input")) return;
    const id = focused?.closest("li").dataset.id,
      rows = [...entries, ...deleted.values()].sort((a, b) => b.time - a.time);
    list.replaceChildren(...rows.map(row));
    rowOf(id)?.querySelector(`[data-list=${focused.dataset.list}]`)?.focus();
  }

  function rename(entry) {
    const item = rowOf(entry.id),
      box = item.querySelector("input");
    function end(isWanted) {
      box.onblur = null;
      const latest = kept.read(entry.id),
        name = box.value.trim();
      if (isWanted && latest && name !== data.title(latest) && !kept.write({ ...latest, name }))
        say("refused");
      item.classList.remove("renaming");
      item.querySelector("bdi").textContent = data.title(kept.read(entry.id) ?? entry);
    }
    item.classList.add("renaming");
    box.value = data.title(entry);
    box.focus();
    box.select();
    box.onblur = () => end(true);
    box.onkeydown = (event) => {
      if (!["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      end(event.key === "Enter");
      focusOn(entry.id, "rename");
    };
  }

  function close() {
    fold.open = false;
    fold.querySelector("summary").focus();
  }

  const actions = {
    rename,
    open(entry) {
      problem.reopen(entry);
      close();
    },
    delete(entry) {
      deleted.set(entry.id, entry);
      kept.remove(entry.id);
      if (entry.id === problem.id()) problem.arrive(blank(entry.given));
      draw();
      focusOn(entry.id, "undo");
    },
    undo(entry) {
      deleted.delete(entry.id);
      if (!kept.write(entry)) say("refused");
      draw();
      focusOn(entry.id, "open");
    },
  };

  const blank = ({ kind, exercise }) =>
    kind === "code" ? myCode.starter(exercise) : { given: { kind } };

  function focusOnData() {
    every(".data :is(textarea, td input, [type=text][name]), #source")
      .find((each) => each.offsetParent)
      ?.focus({ preventScroll: true });
  }

  list.addEventListener("click", ({ target }) => {
    const action = actions[target.closest("button")?.dataset.list],
      id = target.closest("li")?.dataset.id;
    if (!action) return;
    const entry = deleted.get(id) ?? kept.read(id);
    if (entry) action(entry);
    else draw();
  });
  one("[data-list=new]").addEventListener("click", () => {
    fold.open = false;
    problem.look(blank(problem.given()));
    focusOnData();
  });
  notice.addEventListener("click", ({ target }) => {
    if (target.dataset.list === "back") history.back();
    if (target.dataset.list) say();
  });
  root.addEventListener("input", (event) => event.stopPropagation()); // a title is not a field
  fold.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  fold.addEventListener("toggle", draw);
  addEventListener("storage", draw);

  return { draw, say, sayFirst, focusOnData };
})();
