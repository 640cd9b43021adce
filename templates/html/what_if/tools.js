// The parts that every kind of What if is built from. Each formula and sentence is Python's.
const { read, amount, count, float, isZero, equal, below, sum, evaluate, measure, mean, shown } =
  figures;
const fill = (text, fields) => text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
const spell = (value) => (value ?? []).join("/").replace(/\/1$/, "");
const alike = (a, b) => (a && b ? equal(a, b) : a === b);

function tools(root) {
  const data = JSON.parse(root.dataset.settings),
    { words } = data;
  const one = (selector, within = root) => within.querySelector(selector);
  const every = (selector, within = root) => [...within.querySelectorAll(selector)];
  const known = (counts, more) => ({
    ...Object.fromEntries(data.cells.map((cell, at) => [cell, counts[at]])),
    ...more,
  });

  function way(was, now) {
    const same = shown(was, words) === shown(now, words);
    if (!(was.defined && now.defined)) return same ? "same" : "other";
    if (equal(was.value, now.value)) return "same";
    if (same) return "unseen";
    return below(was.value, now.value) ? "up" : "down";
  }

  function showValue(element, was, now, edited) {
    element.dataset.way = edited ? way(was, now) : "";
    one("strong", element).textContent = shown(now, words);
    one(".change", element).textContent = edited
      ? fill(words[element.dataset.way], { was: shown(was, words) })
      : "";
  }

  function showMetrics(before, after, edited) {
    return every(".followed > li").map((item, at) => {
      const metric = data.metrics[at],
        now = measure(metric, after);
      const parts = Object.fromEntries(
        metric.parts.map((part, place) => [part.key, now.parts[place].quotient]),
      );
      for (const slot of every("[data-symbol]", item)) {
        const { symbol } = slot.dataset;
        const part = parts[symbol] ? `(${parts[symbol]})` : "?";
        slot.textContent = after[symbol] ? amount(after[symbol]) : part;
      }
      every(".quotient", item).forEach((slot, place) => {
        const { quotient } = now.parts[place] ?? now;
        slot.textContent = quotient ? `= ${quotient}` : "";
      });
      showValue(one(".value", item), measure(metric, before), now, edited);
      one(".guard", item).hidden = !now.guarded;
      every("[data-guard]", item).forEach((sentence, place) => {
        sentence.hidden = !now.empty.includes(place);
      });
      one(".outcome", item).textContent = words.outcomes[now.outcome] ?? "";
      return fill(words.summary, { name: metric.name, value: shown(now, words) });
    });
  }

  // The field that is being typed in is left as it is.
  function showCounts(fields, before, after, typing) {
    fields.forEach((field, at) => {
      const cell = field.closest("td"),
        moved = !alike(before[at], after[at]),
        note = one(".change", cell);
      if (field !== typing) field.value = after[at] ? amount(after[at]) : "";
      field.removeAttribute("aria-invalid");
      cell.classList.toggle("moved", moved);
      if (note)
        note.textContent = moved
          ? fill(words.other, { was: before[at] ? count(before[at]) : words.unknown })
          : "";
    });
    if (one(".problem")) one(".problem").textContent = "";
  }

  function onType(fields, change) {
    for (const [at, field] of fields.entries()) {
      field.addEventListener("input", () => {
        const value = read(field.value);
        if (value) return change(at, value, field);
        field.setAttribute("aria-invalid", true);
        one(".problem").textContent = words.unreadable;
      });
    }
  }

  function slider(name, change) {
    const label = one(`[data-slider=${name}]`),
      input = label && one("input", label);
    input?.addEventListener("input", () => change(input.value));
    return (value, text, disabled = false) => {
      Object.assign(input, { value, disabled });
      input.setAttribute("aria-valuetext", text);
      one("b", label).textContent = text;
    };
  }

  const cellFields = () => data.cells.map((cell) => one(`[data-cell=${cell}] input`));
  function asCounts(counts) {
    const pairs = data.cells.flatMap((cell, at) =>
      counts[at] ? `${cell.toLowerCase()}=${amount(counts[at])}` : [],
    );
    return `--counts ${pairs.join(",")}`;
  }
  const readCounts = (text, like) => {
    const counts = (text ?? "").split("_").map((each) => read(each));
    return counts.length === like.length && counts.every((each, at) => each || !like[at])
      ? counts
      : like;
  };
  const anyCount = (counts) => counts.some((each) => each && !isZero(each));
  return {
    data,
    words,
    one,
    every,
    known,
    showValue,
    showMetrics,
    showCounts,
    onType,
    slider,
    cellFields,
    asCounts,
    readCounts,
    anyCount,
  };
}

// A cell's place in TP, FP, FN, TN has one bit for its label and one for its prediction.
const BITS = { label: 1, prediction: 2 };
