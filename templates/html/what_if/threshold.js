// A sweep: the threshold stops at each score, where Python has the counts ready.
function threshold(
  { data, one, every, known, showMetrics, showCounts, slider, cellFields, asCounts },
  update,
) {
  const countsAt = (stop) => data.stops[stop].slice(2).map((each) => read(each));
  const showThreshold = slider("threshold", (stop) => update(() => ({ stop: +stop })));
  page.onDrag(one(".bench"), ".scores", (_, x) => {
    const distances = data.stops.map((stop) => Math.abs(stop[1] - x));
    update(() => ({ stop: distances.indexOf(Math.min(...distances)) }));
  });

  function draw({ stop }, edited) {
    const [text, x] = data.stops[stop],
      before = countsAt(data.start),
      now = countsAt(stop);
    showThreshold(stop, text);
    showCounts(cellFields(), before, now);
    const lines = every(".scores polyline.moving");
    for (const [at, [low, high]] of data.lanes.entries()) plots.put(lines[at], [x, low], [x, high]);
    plots.put(one(".scores circle.moving"), [x, 0]);
    for (const [name, axes] of Object.entries(data.axes))
      for (const dot of every(`.${name} .moving`)) {
        const [across, up] = axes.map((axis) => evaluate(axis, known(now))),
          placed = across[1] && up[1];
        dot.classList.toggle("off", !placed);
        if (placed) plots.put(dot, [float(across), float(up)]);
      }
    return {
      said: showMetrics(known(before), known(now), edited),
      command: data.command && [asCounts(now), ...data.command.flags],
    };
  }

  return {
    start: { stop: data.start },
    draw,
    save: ({ stop }) => ({ stop: `${stop}` }),
    load: ({ stop }) => ({
      stop: /^\d+$/.test(stop) && +stop < data.stops.length ? +stop : data.start,
    }),
  };
}
