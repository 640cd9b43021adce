// Several classes: a matrix to edit, each class against the rest, and the averages.
function classes(
  { data, words, one, every, known, showValue, showCounts, onType, readCounts, anyCount },
  update,
) {
  const start = { counts: data.counts.map((each) => read(each)) },
    fields = every(".square input"),
    size = Math.sqrt(fields.length);
  onType(fields, (at, value, field) =>
    update((state) => ({ counts: state.counts.with(at, value) }), field),
  );

  // Each class against the rest, then each average. A class that has left the data is null.
  function report(grid) {
    const cellOf = (at, code) =>
      (Math.floor(at / size) === code ? 0 : BITS.label) +
      (at % size === code ? 0 : BITS.prediction);
    const tables = data.stays.map((_, code) =>
      data.cells.map((_, cell) => sum(grid.filter((_, at) => cellOf(at, code) === cell))),
    );
    const present = tables.map((table, code) => data.stays[code] || anyCount(table.slice(0, 3)));
    const kept = tables.filter((_, code) => present[code]),
      pooled = data.cells.map((_, cell) => sum(kept.map((table) => table[cell])));
    const average = (metric, vote) =>
      vote
        ? mean(
            kept.map((table) => measure(metric, known(table))),
            kept.map((table) => evaluate(vote, known(table))),
          )
        : measure(metric, known(pooled));
    return {
      present,
      tables,
      lines: [
        ...tables.map((table) => data.metrics.map((metric) => measure(metric, known(table)))),
        ...data.averages.map(({ vote }) => data.metrics.map((metric) => average(metric, vote))),
      ],
    };
  }
  const before = report(start.counts).lines;

  // Each class's bar is as wide as its vote. A class with no value has none.
  function showBars({ kind, vote }, tables, heights, level) {
    const line = one(`.means polyline.${kind}`);
    if (!line) return;
    const floor = one(".means .axes").height.baseVal.value,
      [from, to] = Array.from(line.points, ({ x }) => x),
      top = (value) => floor * (1 - (value ? float(value) : 0));
    const votes = tables.map((table, at) =>
        heights[at] ? float(evaluate(vote, known(table))) : 0,
      ),
      whole = votes.reduce((a, b) => a + b) || 1,
      names = every(`.means text.${kind}`);
    let left = from;
    every(`.means polygon.${kind}`).forEach((bar, at) => {
      const right = left + ((to - from) * votes[at]) / whole,
        y = top(heights[at]),
        name = names[at];
      bar.setAttribute("points", `${left},${floor} ${left},${y} ${right},${y} ${right},${floor}`);
      name.dataset.turn ??= name.getAttribute("transform");
      name.setAttribute(
        "transform",
        `translate(${(left + right) / 2 - from}) ${name.dataset.turn}`,
      );
      name.style.display = right - left < 12 ? "none" : "";
      left = right;
    });
    line.setAttribute("points", `${from},${top(level)} ${to},${top(level)}`);
    line.style.display = level ? "" : "none";
  }

  function draw({ counts: grid }, edited, typing) {
    const { present, tables, lines } = report(grid),
      metric = data.metrics.at(-1);
    showCounts(fields, start.counts, grid, typing);
    every("[data-class], [data-average]").forEach((line, at) => {
      line.hidden = present[at] === false;
      every(".value", line).forEach((cell, place) => {
        const now = lines[at][place];
        showValue(cell, before[at][place], now, edited);
        cell.style.setProperty("--level", now.value ? float(now.value) : 0);
      });
    });
    const heights = lines.map((line, at) => (present[at] === false ? null : line.at(-1).value));
    data.averages.forEach((average, at) => {
      showBars(average, tables, heights, heights[tables.length + at]);
    });
    const rows = Array.from({ length: size }, (_, at) => grid.slice(at * size, (at + 1) * size));
    const typed = rows.map((row) => row.map(amount).join(",")).join(";");
    return {
      said: data.averages.map(({ kind }, at) =>
        fill(words.summary, {
          kind,
          name: metric.name,
          value: shown(lines[present.length + at].at(-1), words),
        }),
      ),
      command: data.command &&
        anyCount(grid) && [`--matrix "${data.command.header}${typed}"`, ...data.command.flags],
    };
  }

  return {
    start,
    draw,
    save: (state) => ({ counts: state.counts.map(spell).join("_") }),
    load: (link) => ({ counts: readCounts(link.counts, start.counts) }),
  };
}
