// The playground. It sends the fields to Python, and shows the answer, and then the page.
const problem = (() => {
  const { examples, first, limit } = settings,
    { state } = kept;
  const status = one(".bar p"),
    progress = one("progress"),
    said = status.dataset;
  const LONGEST_LINK = 100000,
    LONGEST_FILE = 500000;
  const say = (text, more) => {
    status.textContent = fill(text, more);
  };
  const tab = () => (state.tabs[state.kind] ??= {});
  let ask = null,
    waiting = false,
    busy = false,
    isAnswering = false,
    command = "",
    paged = "";
  let file = state.file && new File([state.file.text], state.file.name);
  const dropped = () =>
    state.kind === "table" && !form.elements.example.value && !tab().isLink ? file : null;

  async function request(format) {
    const { code, ...given } = fields.values(),
      chosen = dropped();
    if (Object.values(given).join("").length > limit) return { error: said.large };
    const request = {
      form: { ...given, simple: code ? "" : "on" },
      format,
      file: chosen?.name.replace(/^[.-]+/, "").slice(-80),
    };
    return ask({ request, file: await chosen?.arrayBuffer() });
  }

  function show(reply) {
    if (reply.classes)
      fields.offer(
        form.elements.positive,
        reply.classes.map((name) => [name, name]),
        reply.answer &&
          reply.classes.length &&
          !reply.classes.includes(form.elements.positive.value)
          ? ""
          : undefined,
      );
    if (reply.columns)
      for (const select of every("[data-columns]")) fields.offer(select, reply.columns);
    if (reply.askable?.length) fields.offer(form.elements.asked, reply.askable, reply.asked);
    if (reply.grid && state.kind === "matrix") grid.take(reply.grid);
    if (reply.answer && state.kind === "matrix") grid.tag(reply.positive);
    for (const box of every(".four input")) {
      box.placeholder = reply.found?.[box.name] ?? "";
      box.style.setProperty("--length", (box.value || box.placeholder).length || 1);
    }
    const isAsked = !!reply.choices?.length;
    fields.complain(!reply.unfinished && !isAsked && reply.error, reply.field);
    form.classList.toggle("asking", isAsked);
    form.classList.toggle("stale", !!reply.error);
    say(isAsked ? said.asking : reply.error ? said.stale : said.ready);
    // Python has escaped the user's text.
    if (reply.answer) one(".shown").innerHTML = reply.answer;
    else if (isAsked) one(".answer").replaceChildren(answers.question(reply, choose));
    else
      one(".answer").replaceChildren(
        Object.assign(document.createElement("p"), {
          textContent: reply.unfinished ? reply.error : said.unanswered,
        }),
      );
    if (isAsked && isAnswering) one(".question").focus();
    isAnswering = false;
    one("#answer-error").textContent = reply.unmarked ?? "";
    one(".verdict").innerHTML = reply.verdict ?? "";
    command = reply.command ?? "";
    tell(reply);
  }

  const tell = (detail) => form.dispatchEvent(new CustomEvent("replied", { detail }));

  // Sets these fields, and the tab if `kind` is among them, as an edit by the student.
  function change(values) {
    state.kind = values.kind ?? state.kind;
    fields.set(values);
    grid.read();
    edited(every(".data [name]").some(({ name }) => name in values));
    keep();
  }

  // While Python is busy, only the latest change waits its turn. The answer never waits for a page.
  async function redraw() {
    fields.arrange(!!dropped());
    answers.draw();
    if (state.kind === "code") return myCode.draw();
    for (const button of every(".question button")) button.disabled = true; // until Python replies
    one(".dropped").hidden = !dropped();
    one(".dropped bdi").textContent = file?.name ?? "";
    one("[value=earlier]").hidden = !tab().earlier;
    waiting = true;
    if (busy || !ask) return;
    busy = true;
    try {
      while (waiting) {
        waiting = false;
        const slow = setTimeout(() => {
          if (progress.hidden) say(said.working);
        }, 600);
        const { asked, answer, ...shown } = fields.values(),
          about = JSON.stringify([shown, file?.name, file?.lastModified]);
        const reply = await request().finally(() => clearTimeout(slow));
        if (waiting) continue;
        show(reply);
        if (reply.error || about === paged) continue;
        const page = await ask({ request: { format: "html" } });
        if (page.error) fields.complain(page.error);
        else frame.show(page.text);
        paged = about;
      }
    } catch (why) {
      say(said.failed, { why });
    }
    progress.hidden = true;
    busy = false;
  }

  // An example or a link is only looked at. What was typed in its tab waits behind it.
  function look(given, { address = "", isLink = false } = {}) {
    const { code } = fields.values();
    state.kind = given.kind;
    Object.assign(tab(), { shown: given, isLink });
    fields.fillIn({ code, ...given });
    grid.read();
    frame.openAt(address);
    paged = "";
    tell(null);
    redraw();
  }

  function edited(isData) {
    const wasBorrowed = form.elements.example.value || tab().isLink;
    if (isData && wasBorrowed) {
      Object.assign(tab(), { earlier: tab().typed ?? tab().earlier, isLink: false });
      form.elements.example.value = "";
    }
    tab().shown = fields.values();
    if (isData || !wasBorrowed) tab().typed = tab().shown;
    frame.forgetEdits();
    redraw();
  }

  function choose(choice) {
    answers.give(choice);
    reread();
    every("[data-undo]").at(-1).focus({ preventScroll: true });
  }

  function reread() {
    isAnswering = true;
    grid.read();
    edited(false);
    keep();
  }

  // Whether more changed than one key changes.
  function isReplaced({ name, value }) {
    if (!name || name === "matrix") return !!name;
    const old = tab().shown?.[name] ?? "",
      [short, long] = [old, value].sort((a, b) => a.length - b.length);
    let at = 0;
    while (at < short.length && short[at] === long[at]) at += 1;
    return !short || long.slice(at + 1) !== short.slice(at);
  }

  function answered() {
    Object.assign(tab().shown, { answer: "" }, fields.values());
    redraw();
  }

  function keep() {
    one(".copy").hidden = true;
    kept.save(location.href.split("#")[0]);
  }

  // Columns were chosen for the table that has now gone.
  function asTable(given, chosen = null) {
    state.kind = "table";
    if (tab().typed?.table && given.table) tab().earlier = tab().typed;
    [file, state.file, state.hasFile] = [chosen, null, !!chosen];
    tab().typed = { kind: "table", table: tab().typed?.table, ...given };
    look(tab().typed);
    keep();
  }

  async function receive(chosen) {
    one("[type=file]").value = "";
    if (!chosen) return;
    if (/\.py$/i.test(chosen.name) && chosen.size < LONGEST_FILE) {
      const source = await chosen.text();
      look(myCode.opened());
      return myCode.take(source);
    }
    if (chosen.size > limit || /\.(xlsx?|ods|parquet)$/i.test(chosen.name))
      return fields.complain(chosen.size > limit ? said.large : said.workbook);
    asTable({}, chosen);
    const text = chosen.size < LONGEST_FILE && (await chosen.text());
    if (text && !text.includes("\ufffd") && file === chosen)
      state.file = { name: chosen.name, text };
    keep();
  }

  async function save(format, name, type) {
    const reply = await request(format);
    if (reply.error) return fields.complain(reply.error, reply.field);
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(new Blob([reply.text], { type })),
      download: name,
    }).click();
  }

  async function copy(text) {
    say((await copied(one(".copy"), text)) ? said.copied : said.uncopied);
  }

  function copyLink() {
    const given = { ...fields.values(), place: frame.address() },
      typed = every(".data [name]").map((control) => control.name);
    const link = new URLSearchParams(
      Object.entries(given).filter(
        ([name, value]) => value && !(given.example && typed.includes(name)),
      ),
    );
    if (dropped() || `${link}`.length > LONGEST_LINK) return say(said.unlinked);
    copy(`${location.href.split("#")[0]}#${link}`);
  }

  // A link gives values to the form's own fields, and can do nothing else.
  function follow() {
    const { place: address, ...link } = Object.fromEntries(
      new URLSearchParams(location.hash.slice(1)),
    );
    if (link.kind === "code" || "exercise" in link) return look(myCode.opened(link));
    if ("rates" in link || every(".data [name]").some((control) => control.name in link))
      return look(kept.today({ ...link, example: "" }), { address, isLink: true });
    const example = Object.hasOwn(examples, link.example) ? link.example : first;
    look(kept.today({ ...examples[example], ...link, example }), { address });
  }

  function chooseExample(name) {
    if (name === "earlier") Object.assign(tab(), { typed: tab().earlier, earlier: tab().typed });
    look(examples[name] ?? tab().typed ?? { kind: state.kind });
  }

  const actions = {
    html: () => save("html", "walkthrough.html", "text/html"),
    markdown: () => save("markdown", "walkthrough.md", "text/markdown"),
    link: copyLink,
    command: () => command && copy(command),
    forget: () => asTable({}),
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return receive(target.files[0]);
    if (target.name === "positive") form.elements.average.value = "";
    if (target.name === "example") chooseExample(target.value);
    else if (target.name === "kind" && target.value === "code") look(myCode.opened());
    else if (target.name === "kind")
      look(
        state.tabs[target.value]?.typed ??
          state.tabs[target.value]?.shown ?? { kind: target.value },
      );
    else if (target.closest("fieldset")) answered();
    else {
      if (target.closest(".data")) answers.dataChanged(isReplaced(target));
      else answers.overruled(target.name);
      edited(!!target.closest(".data"));
    }
    keep();
  });
  // Someone who presses a tab wants to type in it, and over an example.
  one(".kinds").addEventListener("click", ({ detail }) => {
    if (detail)
      setTimeout(() =>
        every(".data :is(textarea, td input, [type=text][name])")
          .find((each) => each.offsetParent)
          ?.focus({ preventScroll: true }),
      );
  });
  one(".data").addEventListener("focusin", ({ target }) => {
    if (
      target.value &&
      Object.values(examples).some(
        (example) =>
          example[target.name] === target.value &&
          (form.elements.example.value || target.matches("textarea")),
      )
    )
      target.select();
  });
  addEventListener("click", (event) => {
    const door = event.target.closest("a.door"),
      { undo } = event.target.dataset ?? {};
    if (undo) {
      answers.undoFrom(+undo);
      return reread();
    }
    if (door) event.preventDefault();
    if (door) frame.press(door.hash);
    else if (ask) actions[event.target.closest("[data-do]")?.dataset.do]?.();
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    receive(event.dataTransfer.files[0]);
  });
  addEventListener("message", ({ source, data }) => {
    if (source === one("iframe").contentWindow && data.dropped instanceof File)
      receive(data.dropped);
  });
  addEventListener("hashchange", () => {
    if (location.hash) follow();
  });
  addEventListener("DOMContentLoaded", () => {
    let python; // My code does not need it, so it starts when it is first asked
    function onStep(step) {
      progress.value += 1;
      say(said.starting, { step });
    }
    ask = (message) => {
      python ??= startPython(onStep);
      return python(message);
    };
    redraw();
  });
  if (state.hasFile && !file) {
    // it was too large to keep, and what was chosen for it goes too
    const typed = { kind: "table", table: state.tabs.table?.typed?.table };
    Object.assign(state, {
      hasFile: false,
      tabs: { ...state.tabs, table: { ...state.tabs.table, typed, shown: typed } },
    });
  }
  if (state.tabs[state.kind]?.shown && (kept.isOld || !location.hash)) look(tab().shown, tab());
  else follow();
  if (form.elements.example.value !== first)
    one(".answer").replaceChildren(
      Object.assign(document.createElement("p"), { textContent: said.soon }),
    );
  return { ask: (message) => ask(message), change };
})();
