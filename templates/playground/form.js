// What each thing that the student does to the form means.
(() => {
  const { examples, first, limit } = settings,
    { said, say } = replies;
  const LONGEST_CODE = 500000;
  let overwritten = null; // the field whose whole text the present edit replaces

  const latest = (kind) => kept.all().find(({ given }) => given.kind === kind);

  // Whether more changed than one key changes.
  function isReplaced({ name, value }) {
    if (!name || name === "matrix") return !!name;
    const old = problem.given()[name] ?? "",
      [short, long] = [old, value].sort((a, b) => a.length - b.length);
    let at = 0;
    while (at < short.length && short[at] === long[at]) at += 1;
    return !short || long.slice(at + 1) !== short.slice(at);
  }

  // The facts of an example would contradict the student's own.
  function clearOtherFacts(target) {
    const isAnew = target === overwritten || !problem.given()[target.name];
    if (!isAnew || !form.elements.example.value || !target.closest(".boxes")) return;
    fields.fillIn({ kind: "facts", code: fields.values().code, [target.name]: target.value });
  }

  function dataEdited(target) {
    clearOtherFacts(target);
    if (!target.closest(".coding")) answers.dataChanged(isReplaced(target));
    if (target.name === "matrix") {
      const replaced = data.lost(problem.given(), fields.values());
      if (problem.edited({ isData: true, replaced }) && replaced.length)
        problems.sayFirst("replaced");
      return;
    }
    const isWhole =
      target === overwritten && target.matches("textarea, [name=ranking], [name=given]");
    problem.edited({ isData: true, replaced: isWhole ? [target.name] : [] });
  }

  function chooseTab(kind) {
    if (kind === "code") problem.reopen(myCode.opened());
    else problem.look(latest(kind) ?? { given: { kind } });
  }

  function chooseExample(name) {
    const { kind } = problem.given();
    if (name) problem.look({ given: examples[name] });
    else problem.reopen(latest(kind) ?? { given: { kind } });
  }

  async function receive(chosen) {
    one("[type=file]").value = "";
    if (!chosen) return;
    if (/\.py$/i.test(chosen.name) && chosen.size < LONGEST_CODE)
      return myCode.take(await chosen.text());
    if (chosen.size > limit || /\.(xlsx?|ods|parquet)$/i.test(chosen.name))
      return fields.complain(chosen.size > limit ? said.large : said.workbook);
    problem.takeFile(chosen);
  }

  async function save(format, name, type) {
    const reply = await replies.request(format);
    if (reply.error) return fields.complain(reply.error, reply.field);
    const href = URL.createObjectURL(new Blob([reply.text], { type }));
    make("a", { href, download: name }).click();
  }

  async function copy(text) {
    say((await copied(one(".copy"), text)) ? said.copied : said.uncopied);
  }

  function copyLink() {
    const given = { ...fields.values(), place: frame.place().address },
      typed = every(".data [name]").map((control) => control.name);
    const link = new URLSearchParams(
      Object.entries(given).filter(
        ([name, value]) => value && !(given.example && typed.includes(name)),
      ),
    );
    if (problem.file() || `${link}`.length > LONGEST_LINK) return say(said.unlinked);
    copy(`${location.href.split("#")[0]}#${link}`);
  }

  // A link gives values to the form's own fields, and can do nothing else.
  function linked() {
    const { place: address, ...link } = Object.fromEntries(
      new URLSearchParams(location.hash.slice(1)),
    );
    if (link.kind === "code" || "exercise" in link) return myCode.opened(link);
    if ("rates" in link || every(".data [name]").some((control) => control.name in link))
      return { given: former.today({ ...link, example: "" }), address };
    const example = Object.hasOwn(examples, link.example) ? link.example : first;
    return { given: former.today({ ...examples[example], ...link, example }), address };
  }

  function arrive() {
    const isFirstVersion = !!history.state?.given,
      old = former.onView();
    if (history.state?.version === kept.VERSION) problem.restore(history.state);
    else if (location.hash && !isFirstVersion) problem.arrive(linked());
    else problem.arrive(kept.read(old?.id) ?? old ?? kept.all()[0] ?? linked());
  }

  const actions = {
    html: () => save("html", "walkthrough.html", "text/html"),
    markdown: () => save("markdown", "walkthrough.md", "text/markdown"),
    link: copyLink,
    command: () => replies.command() && copy(replies.command()),
    forget: () => problem.look({ given: { kind: "table", view: fields.values().view } }),
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("beforeinput", ({ target }) => {
    const isAll =
      target.value && target.selectionEnd - target.selectionStart === target.value.length;
    overwritten = isAll ? target : null;
  });
  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return receive(target.files[0]);
    if (target.name === "positive") form.elements.average.value = "";
    if (target.name === "example") chooseExample(target.value);
    else if (target.name === "kind") chooseTab(target.value);
    else if (target.name === "exercise") problem.reopen(myCode.opened({ exercise: target.value }));
    else if (target.closest(".data, .editor")) dataEdited(target);
    else if (target.matches("fieldset *, [name=code]")) problem.edited({ keepsWhatIf: true });
    else {
      answers.overruled(target.name);
      problem.edited();
    }
    overwritten = null;
  });
  // Someone who presses a tab wants to type in it, and over an example.
  one(".kinds").addEventListener("click", ({ detail, target }) => {
    if (detail && !target.closest("label:has([value=code])")) setTimeout(problems.focusOnData);
  });
  one(".data").addEventListener("focusin", ({ target }) => {
    const isExample = Object.values(examples).some((each) => each[target.name] === target.value),
      isUntouched = form.elements.example.value || target.matches("textarea");
    if (target.value && isExample && isUntouched) target.select();
  });
  addEventListener("click", (event) => {
    const door = event.target.closest("a.door"),
      { undo } = event.target.dataset ?? {};
    if (undo) {
      answers.undoFrom(+undo);
      return replies.reread();
    }
    if (door) event.preventDefault();
    if (door) frame.press(door.hash);
    else if (replies.isReady()) actions[event.target.closest("[data-do]")?.dataset.do]?.();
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
    if (source === one(".result iframe").contentWindow && data.dropped instanceof File)
      receive(data.dropped);
  });
  addEventListener("popstate", arrive); // which a new link in the address brings too
  replies.showFirstExample();
  arrive();
})();
