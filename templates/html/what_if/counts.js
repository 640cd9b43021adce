// One positive class: counts to type, rows to flip, two sliders and the experiments.
function counts(
  {
    data,
    words,
    one,
    every,
    known,
    showMetrics,
    showCounts,
    onType,
    slider,
    cellFields,
    asCounts,
    readCounts,
    anyCount,
  },
  update,
) {
  const start = {
    counts: data.counts.map((each) => each && read(each)),
    rows: data.rows.map((row) => row.cell),
    swapped: false,
    beta: data.beta && read(data.beta),
    slid: null,
  };
  const weights = data.rows.map((row) => read(row.weight)),
    fields = cellFields(),
    cards = every(".rows > div");
  const tokens = data.rows.map((_, at) =>
    Object.assign(document.createElement("i"), { textContent: at }),
  );
  // The ends of the slope, which Python draws at a height of 0.5.
  const drawnAt = Array.from(one(".means .slope")?.points ?? [], ({ x, y }) => ({ x, y }));
  const beyondRows = (state) =>
    state.counts.map(
      (total, cell) =>
        total && exact["-"](total, sum(weights.filter((_, at) => state.rows[at] === cell))),
    );
  const truths = ([tp, fp, fn, tn]) => tn && [exact["+"](tp, fn), exact["+"](fp, tn)];

  onType(fields, (at, value, field) =>
    update((state) => ({ counts: state.counts.with(at, value) }), field),
  );
  const showBeta = slider("beta", (value) => update(({ slid }) => ({ beta: read(value), slid })));

  // Each true class keeps its shares. The total is one at which all four counts are whole.
  const showPrevalence = slider("prevalence", (place) =>
    update(({ counts: now }) => {
      const shares = now.map((each, cell) => exact["/"](each, truths(now)[cell & BITS.label]));
      const percent = data.percents[place],
        ill = exact["/"](read(percent), [100n, 1n]);
      const common = shares[0][1] * exact["/"]([shares[1][1], 1n], [shares[0][1], 1n])[0];
      const total = [common * 10n ** BigInt(2 + (percent.split(".")[1] ?? "").length), 1n];
      const sizes = [exact.x(total, ill), exact.x(total, exact["-"]([1n, 1n], ill))];
      return {
        counts: shares.map((share, cell) => exact.x(share, sizes[cell & BITS.label])),
        slid: +place,
      };
    }),
  );

  for (const button of every("[data-experiment]"))
    button.addEventListener("click", () =>
      update((state) => {
        const { moves, adds, swaps } = data.experiments[button.dataset.experiment];
        if (!state.counts.every(Boolean)) return {};
        return {
          counts: data.cells.map((cell) =>
            sum([
              [BigInt(adds[cell] ?? 0), 1n],
              ...state.counts.filter((_, from) => moves[from] === cell),
            ]),
          ),
          rows: state.rows.map((cell) => data.cells.indexOf(moves[cell])),
          swapped: state.swapped !== swaps,
        };
      }),
    );

  function flipped(state, at, what) {
    const from = state.rows[at];
    const to = from ^ BITS[what];
    const left = state.counts.with(from, exact["-"](state.counts[from], weights[at]));
    return {
      counts: left.with(to, exact["+"](left[to], weights[at])),
      rows: state.rows.with(at, to),
    };
  }

  for (const [at, card] of cards.entries()) {
    for (const button of every("button", card)) {
      const flip = () => update((state) => flipped(state, at, button.dataset.flip));
      button.addEventListener("click", flip);
    }
  }

  // 0 for the class that was positive at the start, and 1 for the other.
  const side = (state, cell, what) => (Boolean(cell & BITS[what]) === state.swapped ? 0 : 1);

  function showRows(state, held) {
    const before = tokens.map((token) => token.isConnected && token.getBoundingClientRect());
    every("[data-cell]").forEach((element) => {
      const cell = data.cells.indexOf(element.dataset.cell),
        extra = beyondRows(state)[cell];
      const more = Object.assign(document.createElement("small"), {
        textContent: isZero(extra) ? "" : fill(words.more, { count: count(extra) }),
      });
      one(".tokens", element).replaceChildren(
        ...(held ? [...tokens.filter((_, at) => state.rows[at] === cell), more] : []),
      );
    });
    if (held && !matchMedia("(prefers-reduced-motion: reduce)").matches)
      tokens.forEach((token, at) => {
        const { x, y } = token.getBoundingClientRect();
        if (before[at]?.width)
          token.animate(
            { translate: [`${before[at].x - x}px ${before[at].y - y}px`, "0 0"] },
            { duration: 450, easing: "ease-in-out" },
          );
      });
    cards.forEach((card, at) => {
      card.className = data.cells[state.rows[at]].toLowerCase();
      for (const button of every("button", card)) {
        const what = button.dataset.flip,
          now = side(state, state.rows[at], what),
          name = data.names[now];
        one("bdi", button).textContent = name;
        button.setAttribute("aria-label", fill(words[what], { at, name }));
        button.classList.toggle("flipped", now !== side(start, start.rows[at], what));
        button.disabled = !held;
      }
    });
  }

  // Each bar takes its metric's height, and each score stands where the slope is as high as it.
  function showMeans(now) {
    const picture = one(".means .marks");
    const marked = (term, part) => one(`.${data.terms[term]}.${part}`, picture);
    const [edge, floor] = [drawnAt[0].x, one(".means .axes").height.baseVal.value];
    const heights = Object.fromEntries(
      data.metrics.map((metric) => {
        const { value, guarded } = measure(metric, now);
        return [
          metric.key,
          value && !guarded ? floor - 2 * (floor - drawnAt[0].y) * float(value) : null,
        ];
      }),
    );
    const [left, right] = [heights.precision, heights.recall];
    const sloped = left !== null && right !== null;
    const across = (y) =>
      edge + (drawnAt[1].x - edge) * (left === right ? 0.5 : (y - left) / (right - left));
    const move = (mark, shows, y) => {
      mark.style.display = shows ? "" : "none";
      if (shows && mark.cx) {
        mark.setAttribute("cx", across(y));
        mark.setAttribute("cy", y);
      }
    };
    const slope = one(".slope", picture);
    move(slope, sloped);
    move(one(".mean", picture), sloped, (left + right) / 2);
    for (const [end, key] of ["precision", "recall"].entries()) {
      const bar = marked(key, "bar");
      move(bar, heights[key] !== null);
      for (const top of [bar.points[1], bar.points[2], slope.points[end]])
        top.y = heights[key] ?? floor;
    }
    for (const key in data.terms) {
      const pole = marked(key, "pole"),
        y = heights[key],
        shows = sloped && y !== null;
      if (!pole) continue;
      move(marked(key, "score"), shows, y);
      move(pole, shows);
      if (shows) pole.setAttribute("points", `${across(y)},${floor} ${across(y)},${y}`);
    }
  }

  function command(state, justRows) {
    const { lists, positive, flags, keepsBeta } = data.command;
    const list = (what) =>
      `--${what}s ${state.rows.map((cell) => lists[side(state, cell, what)]).join(",")}`;
    const input =
      lists && justRows
        ? [list("label"), list("prediction"), `--positive ${lists[+state.swapped]}`]
        : [asCounts(state.counts), positive[+state.swapped]];
    const beta =
      state.beta && (keepsBeta || !equal(state.beta, start.beta))
        ? [`--beta ${amount(state.beta)}`]
        : [];
    return anyCount(state.counts) && [...input, ...flags, ...beta];
  }

  function draw(state, edited, typing) {
    const sizes = truths(state.counts),
      slides = !!sizes && !sizes.some(isZero);
    const held =
      cards.length > 0 && state.slid === null && beyondRows(state).every(([top]) => top >= 0n);
    showCounts(fields, start.counts, state.counts, typing);
    every("[data-side]").forEach((wording) => {
      wording.hidden = +wording.dataset.side !== +state.swapped;
    });
    for (const button of every("[data-experiment]")) button.setAttribute("aria-disabled", !sizes);
    if (cards.length) showRows(state, held);
    if (state.beta) showBeta(float(state.beta), amount(state.beta));
    const percent = slides ? 100 * float(exact["/"](sizes[0], sum(sizes))) : 0;
    const nearest = data.percents.findLastIndex((stop) => +stop <= percent + 1e-9);
    showPrevalence(
      state.slid ?? Math.max(0, nearest),
      slides ? `${+percent.toFixed(percent < 1 || percent > 99 ? 4 : 1)}%` : "",
      !slides,
    );
    const scale = !slides
      ? words.oneSided
      : state.slid !== null && fill(words.scaled, { total: count(sum(sizes)) });
    const notes = [scale, cards.length && !held && words.rowsGone].filter(Boolean);
    one(".aside").textContent = notes.join(" ") || one(".aside").dataset.idle;
    if (drawnAt.length) showMeans(known(state.counts, { beta: state.beta }));
    const said = showMetrics(
      known(start.counts, { beta: start.beta }),
      known(state.counts, { beta: state.beta }),
      edited,
    );
    return {
      said,
      command: data.command && command(state, held && beyondRows(state).every(isZero)),
    };
  }

  return {
    start,
    draw,
    fresh: { slid: null },
    save: (state) => ({
      counts: state.counts.map(spell).join("_"),
      rows: state.rows.join(""),
      swapped: state.swapped ? "1" : "",
      beta: spell(state.beta),
    }),
    load: (link) => ({
      counts: readCounts(link.counts, start.counts),
      rows: new RegExp(`^[0-3]{${start.rows.length}}$`).test(link.rows)
        ? [...link.rows].map(Number)
        : start.rows,
      swapped: !!link.swapped,
      beta: start.beta && (read(link.beta ?? "") ?? start.beta),
    }),
  };
}
