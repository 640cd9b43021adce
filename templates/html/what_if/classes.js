// Several classes: a matrix to edit, each class against the rest, and the averages.
function classes(
  { data, words, every, known, showValue, showCounts, onType, readCounts, anyCount },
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
      lines: [
        ...tables.map((table) => data.metrics.map((metric) => measure(metric, known(table)))),
        ...data.averages.map(({ vote }) => data.metrics.map((metric) => average(metric, vote))),
      ],
    };
  }
  const before = report(start.counts).lines;

  function draw({ counts: grid }, edited, typing) {
    const { present, lines } = report(grid),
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
    const typed = grid
      .map((each, at) => ((at && (at % size ? "," : ";")) || "") + amount(each))
      .join("");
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
