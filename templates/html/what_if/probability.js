// Calibration: one row takes another score, whose penalties Python has ready. null is infinite.
function probability({ data, words, one, every, showValue, slider }, update) {
  const showScore = slider("probability", (stop) => update(() => ({ stop: +stop })));
  one("select").addEventListener("input", ({ target }) =>
    update(() => ({ row: target.selectedIndex, stop: null })),
  );

  function result({ others, weight }, { adds }, at) {
    if (others[at] === null || (weight && adds[at] === null))
      return { value: null, defined: false, infinite: true };
    return {
      value: read(((others[at] + weight * adds[at]) / data.total).toFixed(13)),
      defined: true,
    };
  }

  function draw({ row: place, stop }) {
    const row = data.rows[place],
      cost = stop === null ? row.own : data.costs[row.side][stop];
    one("select").selectedIndex = place;
    showScore(
      stop ?? data.stops.findIndex((each) => +each >= +row.score),
      data.stops[stop] ?? row.score,
    );
    every("circle.moving").forEach((dot, at) => {
      plots.put(dot, [cost.x, cost.y[at]]);
    });
    const said = every(".value").map((element, at) => {
      showValue(element, result(row, row.own, at), result(row, cost, at), stop !== null);
      return fill(words.summary, {
        name: data.names[at],
        value: one("strong", element).textContent,
      });
    });
    // The log loss is the last that is named, and the clipped log loss follows it.
    const guard = one(".guard"),
      clipped = data.names.length;
    guard.hidden = !result(row, cost, clipped - 1).infinite;
    one(".clipped").textContent = shown(result(row, cost, clipped), words);
    if (!guard.hidden) said.push(guard.textContent);
    return { said };
  }

  return {
    start: { row: data.costliest, stop: null },
    draw,
    save: ({ row, stop }) => ({ row: `${row}`, score: data.stops[stop] ?? "" }),
    load: ({ row, score }) => ({
      row: /^\d+$/.test(row) && data.rows[row] ? +row : data.costliest,
      stop: data.stops.includes(score) ? data.stops.indexOf(score) : null,
    }),
  };
}
