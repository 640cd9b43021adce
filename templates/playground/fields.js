// The form's fields, as one object of texts.
const one = (selector) => document.querySelector(selector),
  every = (selector) => [...document.querySelectorAll(selector)];
const fill = (text, fields = {}) => text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
const form = one("form"),
  settings = JSON.parse(one("#settings").textContent);
const LONGEST_LINK = 100000;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const copyOf = (template) => one(template).content.firstElementChild.cloneNode(true);

// A frame that is put back into the page loads afresh, which is no step for Back.
function reload(iframe, html, script) {
  const home = iframe.parentElement;
  iframe.remove();
  iframe.srcdoc = `${html}<script>${script}<\/script>`;
  home.append(iframe);
}

// Gives whether the clipboard took the text. If not, the text can be copied from the box.
async function copied(box, text) {
  Object.assign(box, { value: text, hidden: false }).select();
  return navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
}

const fields = (() => {
  const controls = [...form.elements].filter((control) => control.name);
  let calledFor = [], // the rare fields that Python says the data calls for
    named = [], // the fields that its message names
    lastHadFile = false;
  const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
  const isOffered = (select) =>
    ["positive", "asked"].includes(select.name) || "columns" in select.dataset;

  // Of the tab on view. Fields that its view hides are kept too, and Python passes them over.
  function values() {
    const found = {},
      kind = form.elements.kind.value;
    const belongs = (control) =>
      control.closest("[data-kinds]")?.dataset.kinds.split(" ").includes(kind) ?? true;
    for (const control of controls.filter(
      (each) => belongs(each) && each.value && (!isTicked(each) || each.checked),
    )) {
      found[control.name] = found[control.name]
        ? `${found[control.name]},${control.value}`
        : control.value;
    }
    return found;
  }

  // A choice that Python does not offer just now stays chosen, since the data may be half typed.
  function offer(select, choices, chosen = select.value) {
    const own = select.name === "asked" ? [] : [select.options[0]];
    const stray = chosen && !choices.some(([value]) => value === chosen) ? [[chosen, chosen]] : [];
    const options = [
      ...own,
      ...[...choices, ...stray].map(([value, text]) => new Option(text, value)),
    ];
    const spelt = (list) => JSON.stringify([...list].map((option) => [option.value, option.text]));
    if (spelt(options) !== spelt(select.options)) select.replaceChildren(...options);
    select.value = chosen;
  }

  const fillIn = (given) =>
    set({ ...Object.fromEntries(controls.map(({ name }) => [name, ""])), ...given });

  // Only the fields that are named change.
  function set(given) {
    for (const control of controls.filter(({ name }) => name in given)) {
      const whole = `${given[control.name] ?? ""}`,
        value = "nth" in control.dataset ? (whole.split(",")[control.dataset.nth] ?? "") : whole;
      if (isTicked(control)) control.checked = value.split(",").includes(control.value);
      else if (control.options && isOffered(control)) offer(control, [], value);
      else control.value = value;
      if (control.selectedIndex < 0 && !isOffered(control)) control.selectedIndex = 0;
    }
    for (const box of every(".boxes details input"))
      if (box.value) box.closest("details").open = true;
  }

  const hasValue = (field) =>
    [...field.querySelectorAll("[name]")].some((each) =>
      isTicked(each) ? each.checked : each.value,
    );

  function arrange(hasFile = lastHadFile) {
    lastHadFile = hasFile;
    const kind = form.elements.kind.value,
      chosen = form.elements.view.value,
      second = { matrix: "second_matrix", facts: "second_counts" }[kind],
      summary = form.elements[second]?.value.trim() ? "compare" : "trace";
    const view = { rows: chosen, table: chosen, ranking: "sweep" }[kind] ?? summary;
    for (const field of every("[data-kinds]"))
      field.hidden =
        !field.dataset.kinds.split(" ").includes(kind) ||
        field.dataset.views?.includes(view) === false;
    for (const field of every("[data-key]")) {
      const { key, rare } = field.dataset,
        isWanted =
          hasValue(field) ||
          named.includes(key) ||
          (key === "ticked" && !!form.elements.metrics.value),
        isInUse = field.contains(document.activeElement);
      field.classList.toggle("wanted", isWanted);
      field.hidden ||= rare !== undefined && !(isWanted || isInUse || calledFor.includes(key));
    }
    form.classList.toggle("writing", kind === "code");
    one(".table").hidden ||= hasFile;
    one("option[value=compare]").hidden = kind !== "table";
    ticks.draw();
  }

  // Data that is half typed calls for less, so a field stays until there is an answer again.
  form.addEventListener("replied", ({ detail: reply }) => {
    if (!reply) return;
    calledFor = [...(reply.called_for ?? []), ...(reply.error ? calledFor : [])];
    named = reply.named ?? [];
    arrange();
  });
  for (const button of every(".fold > button"))
    button.addEventListener("click", () =>
      button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false"),
    );

  function complain(text, name) {
    for (const problem of every(".problem")) problem.textContent = "";
    for (const control of controls) control.removeAttribute("aria-invalid");
    if (!text) return;
    const own = document.getElementById(`field-${name}-error`),
      beside = own && !own.closest("[hidden], .four") ? own : one("#data-error");
    beside.textContent = text;
    if (own?.closest("details")) own.closest("details").open = true;
    document.getElementById(`field-${name}`)?.setAttribute("aria-invalid", true);
  }

  return { values, offer, set, fillIn, arrange, complain };
})();
