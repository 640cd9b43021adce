// Works a metric from the definition that Python exported, as tracer/measure/results.py does.
// Numbers are written as tracer/measure/rounding.py writes them.
const figures = (() => {
  const { size, evaluate } = exact;
  const isZero = ([top, bottom]) => !top || !bottom;
  const equal = ([a, b], [c, d]) => a * d === c * b;
  const below = ([a, b], [c, d]) => a * d < c * b;
  const sum = (values) => values.reduce(exact["+"], [0n, 1n]);

  // 18, 2.5, 1e3 or 7/3; null for anything else.
  function read(text, signed = false) {
    const [, sign, whole, part = "", power = 0, bottom = 1] =
      /^(-?)(\d{0,220})(?:\.(\d{0,220}))?(?:e\+?(\d\d?))?(?:\/([1-9]\d{0,220}))?$/i.exec(text) ??
      [];
    if (!(whole || part) || (sign && !signed)) return null;
    return exact["/"](
      [BigInt(sign + whole + part) * 10n ** BigInt(power), 10n ** BigInt(part.length)],
      [BigInt(bottom), 1n],
    );
  }

  function fixed(value, places) {
    const units = exact.units(value, places),
      digits = String(size(units)).padStart(places + 1, "0");
    return `${units < 0n ? "-" : ""}${digits.slice(0, -places)}.${digits.slice(-places)}`;
  }

  function decimal(value) {
    for (let places = 3; ; places++) {
      const rounded = [exact.units(value, places), 10n ** BigInt(places)];
      if (equal(rounded, value) || (rounded[0] && size(rounded[0]) !== rounded[1]))
        return fixed(value, places);
    }
  }

  function amount(value) {
    const [top, bottom] = value;
    const terminates = !(10n ** 8n % bottom);
    let places = terminates ? 8 : 6;
    while (!terminates && size(top) * 10n ** BigInt(places) < 10n ** 5n * bottom) places++;
    return fixed(value, places).replace(/\.?0+$/, "");
  }

  const count = (value) =>
    amount(value).replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));

  function quotient([, top, bottom], values) {
    const rooted = bottom[0] === "sqrt";
    const worked = (formula) => amount(evaluate(formula, values));
    return rooted ? `${worked(top)}/√${worked(bottom[1])}` : `${worked(top)}/${worked(bottom)}`;
  }

  // `value` is as reported, and null where there is no number. `outcome` says how a guard ended.
  function measure(metric, known) {
    const parts = metric.parts.map((part) => measure(part, known));
    if (metric.reads.some((cell) => !known[cell]))
      return { parts, value: null, lacks: true, empty: [] };
    const values = {
      ...known,
      ...Object.fromEntries(metric.parts.map((part) => [part.key, evaluate(part.formula, known)])),
    };
    const empty = metric.populations.flatMap((population, at) =>
      isZero(evaluate(population, values)) ? [at] : [],
    );
    const fallback = empty.length === 1 && metric.fallbacks[empty[0]];
    const found = {
      parts,
      empty,
      guarded: empty.length > 0,
      amount: metric.amount,
      quotient: metric.quotient ? quotient(metric.formula, values) : "",
    };
    if (!empty.length || fallback)
      return {
        ...found,
        defined: true,
        value: evaluate(fallback || metric.formula, values),
        outcome: fallback && "fallback",
      };
    const [top, bottom] = metric.formula.slice(1).map((side) => evaluate(side, values));
    const infinite = metric.unbounded && !isZero(top) && !!bottom[1] && !bottom[0];
    return {
      ...found,
      value: metric.fill && read(metric.fill),
      infinite,
      outcome: infinite ? "infinite" : "convention",
    };
  }

  // A part with no number leaves with its vote, and votes that add up to 0 are equal instead.
  function mean(parts, votes) {
    const kept = parts.flatMap((part, at) => (part.value ? [[part.value, votes[at]]] : []));
    if (!kept.length) return { value: null, guarded: true };
    const total = sum(kept.map(([, vote]) => vote));
    const equalVotes = parts.map(() => [1n, 1n]);
    if (isZero(total)) return { ...mean(parts, equalVotes), guarded: true };
    const value = exact["/"](sum(kept.map(([each, vote]) => exact.x(each, vote))), total);
    return { value, defined: true, guarded: parts.some((part) => part.guarded) };
  }

  function shown(result, words) {
    if (result.lacks) return words.unknown;
    if (!result.value) return result.infinite ? words.infinite : words.nan;
    if (!result.defined) return `${amount(result.value)}*`;
    return result.amount
      ? count(result.value)
      : decimal(result.value) + (result.guarded ? "*" : "");
  }

  const float = (value) => Number(exact.units(value, 6)) / 1e6;

  return { read, amount, count, float, isZero, equal, below, sum, evaluate, measure, mean, shown };
})();
