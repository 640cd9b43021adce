// The confusion matrix as a grid. It reads and writes the hidden fields `matrix` and `classes`.
const grid = (() => {
  const root = one(".grid"),
    table = one(".grid table"),
    words = root.dataset,
    { matrix, classes, matrix_rows: turned } = form.elements;
  const USUAL = ["positive", "negative"],
    BLANK = "?",
    MOST = settings.classes;
  let names = USUAL,
    rows = [
      ["", ""],
      ["", ""],
    ];

  const removed = []; // the classes that can be put back, the latest last

  const isTurned = () => turned.value === "predicted";
  const axes = () =>
    isTurned() ? [words.predicted, words.actual] : [words.actual, words.predicted];
  const lettered = (size) =>
    [...Array(size).keys()].map((at) => (at < 26 ? String.fromCharCode(65 + at) : `${at + 1}`));

  function namesIn(text) {
    try {
      return JSON.parse(text).map(String);
    } catch {
      return text
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
    }
  }

  const isCount = (cell) => /^(\d*\.?\d+)?$/.test(cell);

  // The cells that `write` wrote. Any other text is for Python to read.
  function square(text) {
    const cells = text.startsWith('[["') ? asTyped(text) : asCounts(text);
    const fits =
      cells.length > 1 && cells.length <= MOST && cells.every((row) => row.length === cells.length);
    return fits ? cells : null;
  }

  function asTyped(text) {
    try {
      return JSON.parse(text).map((row) => row.map(String));
    } catch {
      return [];
    }
  }

  function asCounts(text) {
    const lines = text
      .replace(/\]\s*,?\s*\[/g, "\n")
      .replace(/[[\]]/g, "")
      .trim()
      .split(/\s*[\n;]\s*/);
    const cells = lines.map((line) =>
      (line.match(/[^\s,]+/g) ?? []).map((cell) => (cell === BLANK ? "" : cell)),
    );
    return cells.flat().every(isCount) ? cells : [];
  }

  // A cell such as 9,405 is kept as it was typed, and Python says what it means.
  function write() {
    const counts = rows.map((row) => row.map((cell) => cell || BLANK).join(" ")).join("\n");
    const text = rows.flat().every(isCount) ? counts : JSON.stringify(rows);
    matrix.value = rows.flat().some(Boolean) ? text : "";
    classes.value = JSON.stringify(names.map((name, at) => name.trim() || `${at + 1}`));
  }

  function label() {
    const [down, across] = axes();
    every(".grid [data-axis]").forEach((heading, at) => {
      heading.textContent = [across, down][at];
    });
    every(".grid [scope=col]").forEach((heading, at) => {
      heading.textContent = names[at];
    });
    for (const input of every(".grid td input")) {
      const { row, column } = input.dataset;
      input.setAttribute(
        "aria-label",
        fill(words.cell, { down, across, row: names[row], column: names[column] }),
      );
    }
  }

  function draw() {
    const axis = (properties) => make("th", { ...properties, ariaHidden: "true" });
    const [top, side] = [axis({ colSpan: names.length }), axis({ rowSpan: names.length })];
    top.dataset.axis = side.dataset.axis = "";
    const body = rows.map((row, at) => {
      const name = make("input", {
        type: "text",
        value: names[at],
        ariaLabel: fill(words.name, { number: at + 1 }),
        tabIndex: 0,
      });
      name.dataset.name = at;
      const cells = row.map((value, column) => {
        const input = make("input", { type: "text", inputMode: "decimal", value });
        Object.assign(input.dataset, { row: at, column });
        return make("td", {}, make("b"), input);
      });
      return make("tr", {}, ...(at ? [] : [side]), make("th", { scope: "row" }, name), ...cells);
    });
    const corner = () => make("td", { colSpan: 2 });
    table.replaceChildren(
      make("tr", {}, corner(), top),
      make("tr", {}, corner(), ...names.map(() => make("th", { scope: "col" }))),
      ...body,
    );
    one("[data-grid=shrink]").hidden = names.length < 3;
    one("[data-grid=restore]").hidden = !removed.length;
    one("[data-grid=turn]").hidden = names.length > 2;
    label();
    tag(names[0]);
  }

  function tag(positive) {
    const place = Math.max(0, names.indexOf(positive));
    for (const input of every(".grid td input")) {
      const sides = [+input.dataset.row === place, +input.dataset.column === place],
        [actual, said] = isTurned() ? sides.reverse() : sides;
      const name = `${actual === said ? "T" : "F"}${said ? "P" : "N"}`,
        cell = names.length > 2 || positive === "" ? "" : name;
      input.previousSibling.textContent = cell;
      input.parentElement.className = cell.toLowerCase();
    }
  }

  function read() {
    const cells = square(matrix.value),
      given = namesIn(classes.value),
      size = cells?.length ?? Math.max(2, Math.min(given.length, MOST));
    const onView = JSON.stringify([names, rows]);
    rows = cells ?? lettered(size).map(() => Array(size).fill(""));
    const unnamed = size === 2 ? USUAL : [...rows.keys()].map(String);
    names = given.length === size ? given : unnamed;
    // Drawing the same cells again would take the caret from someone who is typing.
    if (table.rows.length && JSON.stringify([names, rows]) === onView) return label();
    removed.length = 0;
    draw();
  }

  // What Python found in text that the grid could not read by itself.
  function take(found) {
    if (square(matrix.value)) return;
    ({ names, rows } = found);
    turned.value = found.matrix_rows;
    write();
    draw();
  }

  function edited() {
    write();
    draw();
    matrix.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const changes = {
    grow() {
      if (names.length >= MOST) return;
      removed.length = 0;
      names =
        `${names}` === `${USUAL}`
          ? lettered(3)
          : [...names, lettered(MOST + 1).find((name) => !names.includes(name))];
      rows = [...rows.map((row) => [...row, ""]), Array(names.length).fill("")];
    },
    shrink() {
      removed.push({ name: names.at(-1), last: rows.at(-1), ends: rows.map((row) => row.at(-1)) });
      [names, rows] = [names.slice(0, -1), rows.slice(0, -1).map((row) => row.slice(0, -1))];
    },
    restore() {
      const { name, last, ends } = removed.pop();
      [names, rows] = [
        [...names, name],
        [...rows.map((row, at) => [...row, ends[at]]), last],
      ];
    },
    turn() {
      names = [...names].reverse();
    },
  };

  root.addEventListener("input", ({ target }) => {
    if ("name" in target.dataset) names = names.with(+target.dataset.name, target.value);
    else rows[target.dataset.row][target.dataset.column] = target.value;
    write();
    label();
  });
  root.addEventListener("click", ({ target }) => {
    if (!target.dataset.grid) return;
    changes[target.dataset.grid]();
    edited();
    if (target.hidden) one(".grid [data-grid]:not([hidden], [data-grid=grow])").focus();
  });
  // Tab and Enter go from count to count. Shift and Tab also reach the names.
  root.addEventListener("keydown", (event) => {
    const cells = every(".grid td input"),
      next = cells[cells.indexOf(event.target) + 1];
    const goesOn = ["Tab", "Enter"].includes(event.key) && !event.shiftKey;
    if (!(goesOn && next && "row" in event.target.dataset)) return;
    event.preventDefault();
    next.select();
    next.focus();
  });
  turned.addEventListener("input", label);
  return { read, take, tag };
})();
