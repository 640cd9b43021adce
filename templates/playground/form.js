// The form. It gathers the fields as text, and shows what Python replies.
(() => {
  const one = (selector) => document.querySelector(selector), every = (selector) => [...document.querySelectorAll(selector)];
  const { examples, first, limit } = JSON.parse(one("#settings").textContent);
  const form = one("form"), frame = one("iframe"), status = one(".bar p"), progress = one("progress"), said = status.dataset;
  const controls = [...form.elements].filter((control) => control.name);
  const LONGEST_LINK = 100000, LONGEST_KEPT = 500000;
  let ask = null, file = null, waiting = false, busy = false, command = "", setAside = null, place = { step: 1, steps: 0 };

  const say = (text, fields = {}) => { status.textContent = text.replace(/\{(\w+)\}/g, (_, name) => fields[name]); };
  const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
  const applies = (control) => !control.closest("[data-kinds][hidden]");

  function values() {
    const found = {};
    for (const control of controls.filter((each) => applies(each) && each.value && (!isTicked(each) || each.checked))) {
      found[control.name] = found[control.name] ? `${found[control.name]},${control.value}` : control.value;
    }
    return found;
  }

  function offerClasses(classes, chosen) {
    const select = form.elements.positive;
    select.replaceChildren(select.options[0], ...[...new Set([...classes, chosen])].filter(Boolean).map((name) => new Option(name, name)));
    select.value = chosen;
  }

  // The data of another kind of input keeps its sample, for when that kind is chosen.
  function fillIn(given) {
    form.reset();
    offerClasses([], given.positive ?? "");
    for (const control of controls) {
      const value = given[control.name] ?? "", kinds = control.closest(".data [data-kinds]")?.dataset.kinds;
      if (control.type === "radio") control.checked ||= control.value === value;
      else if (isTicked(control)) control.checked = value.split(",").includes(control.value);
      else if (control.options) control.value = [...control.options].find((option) => option.value === value)?.value ?? control.options[0].value;
      else if (value || kinds === given.kind) control.value = value;
    }
    take(null);
  }

  function arrange() {
    const kind = form.elements.kind.value, view = { rows: form.elements.view.value, table: form.elements.view.value, ranking: "sweep" }[kind] ?? "trace";
    for (const field of every("[data-kinds]")) field.hidden = !field.dataset.kinds.split(" ").includes(kind) || field.dataset.views?.includes(view) === false;
    one(".table").hidden ||= !!file;
  }

  function complain(text, name) {
    for (const problem of every(".problem")) problem.textContent = "";
    for (const control of controls) control.removeAttribute("aria-invalid");
    one(".result").classList.toggle("stale", !!text);
    if (!text) return;
    const beside = document.getElementById(`field-${name}-error`) ?? one("#data-error");
    beside.textContent = text;
    if (beside.closest("details")) beside.closest("details").open = true;
    document.getElementById(`field-${name}`)?.setAttribute("aria-invalid", true);
    say(said.stale);
  }

  async function request(format) {
    const given = values(), dropped = given.kind === "table" ? file : null;
    if (Object.values(given).join("").length > limit) return { error: said.large };
    return ask({ request: { form: given, format, file: dropped?.name.replace(/^[.-]+/, "").slice(-80) }, file: await dropped?.arrayBuffer() });
  }

  function show(reply) {
    if (reply.classes) offerClasses(reply.classes, reply.positive ?? form.elements.positive.value);
    say(said.ready);
    complain(reply.error, reply.field);
    one("#answer-error").textContent = reply.unmarked ?? "";
    one(".verdict").innerHTML = reply.verdict ?? ""; // Python has escaped the user's text
    if (document.activeElement === form.elements.answer) one("fieldset").scrollIntoView({ block: "nearest" });
    command = reply.command ?? "";
    if (reply.text && reply.text !== frame.srcdoc) frame.srcdoc = reply.text;
  }

  // In this tab's history, so that Back or a reload finds the form as it was left.
  function remember() {
    const given = values();
    if (!given.example) setAside = given;
    try {
      history.replaceState(Object.values(given).join("").length < LONGEST_KEPT ? { given } : null, "");
    } catch { /* Safari takes only so many a minute */ }
  }

  // While Python is busy, only the latest change waits its turn.
  async function redraw() {
    arrange();
    remember();
    waiting = true;
    if (busy || !ask) return;
    busy = true;
    try {
      while (waiting) {
        waiting = false;
        const slow = setTimeout(() => { if (progress.hidden) say(said.working); }, 400);
        const reply = await request("html").finally(() => clearTimeout(slow));
        if (!waiting) show(reply);
      }
    } catch (why) {
      say(said.failed, { why });
    }
    progress.hidden = true;
    busy = false;
  }

  function take(chosen) {
    file = chosen;
    one(".dropped").hidden = !file;
    one(".dropped bdi").textContent = file?.name ?? "";
    one("[type=file]").value = "";
  }

  // Columns were chosen for the data that has now gone.
  function asTable() {
    Object.assign(form.elements.kind, { value: "table" });
    for (const name of ["example", "model", "by"]) form.elements[name].value = "";
    form.elements.view.value = "trace";
  }

  function receive(chosen) {
    if (!chosen) return;
    if (chosen.size > limit || /\.(xlsx?|ods|parquet)$/i.test(chosen.name)) return complain(chosen.size > limit ? said.large : said.workbook);
    take(chosen);
    asTable();
    redraw();
  }

  async function save(format, name, type) {
    const reply = await request(format);
    if (reply.error) return complain(reply.error, reply.field);
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([reply.text], { type })), download: name }).click();
  }

  async function copy(text) {
    const box = Object.assign(one(".copy"), { value: text, hidden: false });
    box.select();
    say(await navigator.clipboard?.writeText(text).then(() => said.copied, () => null) ?? said.uncopied);
  }

  function copyLink() {
    const given = values(), typed = every(".data [name]").map((control) => control.name);
    const link = new URLSearchParams(Object.entries(given).filter(([name]) => !(given.example && typed.includes(name))));
    if ((file && given.kind === "table") || `${link}`.length > LONGEST_LINK) return say(said.unlinked);
    copy(`${location.href.split("#")[0]}#${link}`);
  }

  // A link gives values to the form's own fields, and can do nothing else.
  function follow() {
    const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    const own = every(".data [name]").some((control) => control.name in link);
    const example = Object.hasOwn(examples, link.example) ? link.example : first;
    fillIn(history.state?.given ?? (own ? { kind: "rows", ...link, example: "" } : { ...examples[example], ...link, example }));
    redraw();
  }

  const actions = {
    html: () => save("html", "walkthrough.html", "text/html"),
    markdown: () => save("markdown", "walkthrough.md", "text/markdown"),
    link: copyLink,
    command: () => command && copy(command),
    forget: () => { take(null); redraw(); },
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return receive(target.files[0]);
    if (target.name === "example" && (target.value || setAside)) {
      fillIn(examples[target.value] ?? setAside);
      place = { step: 1, steps: 0 };
    }
    if (target.closest(".data, .kinds")) form.elements.example.value = "";
    if (target.name === "kind") {
      offerClasses([], "");
      form.elements.threshold.value = "";
    }
    if (target.name === "positive") form.elements.average.value = "";
    if (target.closest(".labels, .predictions") && target.value.trim().split("\n").every((line) => line.includes("\t")) && target.value.trim().includes("\n")) {
      [form.elements.table.value, target.value] = [target.value, ""];
      take(null);
      asTable();
      arrange();
      form.elements.table.focus();
    }
    one(".copy").hidden = true;
    redraw();
  });
  addEventListener("click", ({ target }) => { if (ask) actions[target.closest("[data-do]")?.dataset.do]?.(); });
  addEventListener("dragover", (event) => { if (event.dataTransfer.types.includes("Files")) event.preventDefault(); });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    receive(event.dataTransfer.files[0]);
  });

  // The step is kept by its number. The last stays the last, however many there now are.
  frame.addEventListener("load", () => frame.contentWindow.postMessage({ openAt: place.step > 1 && place.step === place.steps ? 1e9 : place.step }, "*"));
  addEventListener("message", ({ source, data }) => { if (source === frame.contentWindow && data.step) place = data; });
  addEventListener("hashchange", follow);
  addEventListener("DOMContentLoaded", () => {
    ask = startPython((step) => {
      progress.value += 1;
      say(said.starting, { step });
    });
    redraw();
  });
  follow();
})();
