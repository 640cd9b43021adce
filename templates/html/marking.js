// Marks a typed answer against values that Python worked out. The rules are those of
// tracer/practice/answers.py, in whole numbers so that nothing is rounded.
const markAnswer = (() => {
  const CELLS = ["TP", "FP", "FN", "TN"];
  const power = (places) => 10n ** BigInt(places);
  const { size, evaluate } = exact;

  function decimal(text, thousands) {
    if (thousands && /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text))
      text = text.replaceAll(",", "");
    const [, sign, whole = "", part = "", percent] =
      /^([+-]?)(\d{0,40})(?:[.,](\d{0,40}))?(%?)$/.exec(text) ?? [];
    if (!(whole + part)) return null;
    const places = part.length + 2 * percent.length;
    const top = BigInt(sign + whole + part);
    return {
      value: [top, power(places)],
      places: !places && (top === 0n || top === 1n) ? undefined : places,
    };
  }

  // Arithmetic as a walkthrough prints it. Nothing may follow a division.
  function worked(text) {
    const tokens = text.match(/[\d.,]+|sqrt|\^2|\S/g) ?? [];
    const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
    function sum() {
      let value = product();
      while (["+", "-"].includes(tokens[0])) {
        const sign = tokens.shift();
        value = exact[sign](value, product());
      }
      return value;
    }
    function product() {
      let value = factor();
      while (take("x")) value = exact.x(value, factor());
      return take("/") ? exact["/"](value, factor()) : value;
    }
    function factor() {
      const sign = take("+", "-");
      if (sign) return exact[sign]([0n, 1n], factor());
      if (take("sqrt")) return exact.sqrt(factor());
      const open = take("("),
        value = open ? sum() : decimal(tokens.shift(), true).value;
      if (open && !take(")")) throw new SyntaxError(text);
      return take("^2") ? exact.squared(value) : value;
    }
    try {
      const value = sum();
      if (tokens.length || (value[0] && !value[1])) return null;
      return { value: value[1] ? value : null };
    } catch {
      return null; // it is not arithmetic
    }
  }

  function one(part, count) {
    let text = part.trim().replace(/(?:np\.float\d+|tensor)\(([^,()]+)(?:,.*)?\)/, "$1");
    const [, digits, exponent] = /^(-?\d(?:[.,]\d+)?)e([+-]\d\d)$/.exec(text) ?? [];
    if (digits)
      text = Number(`${digits.replace(",", ".")}e${exponent}`).toFixed(
        Math.max(0, Math.min(100, (digits.split(/[.,]/)[1] ?? "").length - exponent)),
      );
    if (["undefined", "nan"].includes(text)) return { value: null };
    if (["infinite", "infinity", "inf", "\u221e"].includes(text))
      return { value: null, infinite: true };
    return count && text.includes("%") ? null : (decimal(text, count) ?? worked(text));
  }

  // Of 1/3 = 0.33 the last part counts, unless it is only the rounding of an exact part.
  function parse(typed, count) {
    const signs = {
      "\u2212": "-",
      "\u00d7": "x",
      "\u00f7": "/",
      "*": "x",
      "\u00b2": "^2",
      "\u221a": "sqrt",
      "\u2248": "=",
    };
    const text = [...typed.trim().toLowerCase().replace(/\*$/, "")]
      .map((each) => signs[each] ?? each)
      .join("")
      .replace(/\s+%/g, "%")
      .replace(/^(\d+\/\d+) *\((.+)\)$/, "$1=$2");
    if (text.length > 400) return null;
    const parts = text.split("=").map((part) => one(part, count));
    const [last, ...earlier] = parts.reverse();
    if (!last) return null;
    const standsForIt = (each) => each && each.places === undefined && distance(last, each.value);
    return earlier.find(standsForIt) ?? last;
  }

  // The gap as [top, bottom], or null if it is more than half a unit of the last place typed.
  function distance({ value, places, infinite }, target) {
    if (!value || !target) return value === target && !infinite ? [0n, 1n] : null;
    const [c, d] = target.map(BigInt);
    const top = size(value[0] * d - c * value[1]),
      bottom = size(value[1] * d);
    const pasted = places >= 7 && top * size(d) * 2n ** 21n <= size(c) * bottom;
    return pasted || (places === undefined ? !top : top * 2n * power(places) <= bottom)
      ? [top, bottom]
      : null;
  }

  const padded = (answer) => (answer.places === 1 ? { ...answer, places: 2 } : answer);
  const asAPercentage = ({ value, places }) =>
    value &&
    places !== undefined &&
    size(value[0]) > value[1] && { value: [value[0], value[1] * 100n], places: places + 2 };
  const isCutFrom = ({ value, places }, right) =>
    places > 0 && !!right && value[0] === (BigInt(right[0]) * value[1]) / BigInt(right[1]);

  function isRight(answer, key) {
    if (answer.infinite) return key.infinite;
    const gap = distance(padded(answer), key.right);
    return !answer.value ? !key.defined : !!gap && (!gap[0] || (key.defined && answer.places > 0));
  }

  function nearMiss(answer, key) {
    if (key.count || !key.defined || !answer.value) return "";
    if (answer.places === 1 && answer.value[0] === exact.units(key.right.map(BigInt), 1))
      return "coarse";
    const signed = asAPercentage(answer);
    if (signed && isRight(signed, key)) return "percent";
    return answer.places !== 1 && isCutFrom(answer, key.right) ? "rounding" : "";
  }

  // The student's earlier answers on the same data, each as [key, typed], by their symbols.
  function ownValues(earlier) {
    return earlier.flatMap(([key, typed]) => {
      const answer = parse(typed, key.count),
        share = !key.count && (!key.right || Math.abs(key.right[0] / key.right[1]) <= 1);
      const { value } = (share && answer && asAPercentage(answer)) || answer || {};
      return value && value[0] >= 0n
        ? [{ symbol: key.symbol, value, right: isRight(answer, key) }]
        : [];
    });
  }

  // Whether the route gives the answer, with these of the student's values for the true ones.
  function gives(answer, key, route, own) {
    const known = Object.fromEntries([
      ...Object.entries(route.true).map(([symbol, each]) => [symbol, each.map(BigInt)]),
      ...own.map((each) => [each.symbol, each.value]),
    ]);
    if (!own.length || !route.symbols.every((symbol) => symbol in known)) return false;
    const value = evaluate(route.formula, known),
      [top, bottom] = value;
    if (CELLS.includes(key.symbol)) return top * bottom >= 0n && !!distance(answer, value);
    if (bottom) return isRight(answer, { right: value, defined: true });
    return isRight(answer, { right: route.guarded, defined: false, infinite: !!top });
  }

  // Worked from wrong answers it follows, and from right ones as they were rounded it is right.
  function follows(answer, key, route, earlier) {
    const all = ownValues(earlier);
    const isZero = (cell) => all.some((own) => own.symbol === cell && !own.value[0]);
    if (CELLS.every(isZero)) return false;
    const used = all.filter((own) => route.symbols.includes(own.symbol)),
      slips = used.filter((own) => !own.right);
    const restsOnAConvention = !slips.length && used.some((own) => !(own.symbol in route.true));
    if (restsOnAConvention) return false;
    if (![used, slips].some((own) => gives(answer, key, route, own))) return false;
    return slips.length ? "follows" : "right";
  }

  // Python lists the wrong answers in rank order. Only the first rank that fits is named.
  function causesOf(answer, key) {
    const fits = key.wrongs
      .map((wrong, at) => ({ at, ...wrong, gap: distance(answer, wrong.value) }))
      .filter((cause) => cause.gap)
      .sort((x, y) =>
        x.rank === y.rank ? Number(x.gap[0] * y.gap[1] - y.gap[0] * x.gap[1]) : x.at - y.at,
      );
    const isCloseFraction =
      answer.places === undefined && fits.some((cause) => cause.rank === "close");
    return fits
      .filter((cause) => cause.rank !== "rounding" || !(answer.places === 1 || isCloseFraction))
      .filter((cause, place, [first]) =>
        first.rank === "rare" ? !place : cause.rank === first.rank,
      )
      .filter((cause, place, all) => all.findIndex((other) => other.id === cause.id) === place)
      .map((cause) => cause.at);
  }

  return (typed, key, earlier = []) => {
    const answer = parse(typed, key.count);
    if (!answer) return null;
    if (isRight(answer, key))
      return { right: true, causes: [], notes: answer.value && !key.defined ? ["convention"] : [] };
    const standsFor = (right) =>
      key.count ? distance(answer, right) : isRight(answer, { right, defined: true });
    if (key.alsoRight.some(standsFor)) return { right: true, causes: [], notes: ["rounded"] };
    const ways = key.routes.map((route) => follows(answer, key, route, earlier));
    if (ways.includes("right")) return { right: true, causes: [], notes: [] };
    const slip = ways.includes("follows") ? "follows" : nearMiss(answer, key);
    if (slip) return { right: false, causes: [], notes: [slip] };
    const signed = !key.count && asAPercentage(answer);
    let causes = causesOf(padded(answer), key);
    if (!causes.length && signed) causes = causesOf(signed, key);
    const loose = !causes.length && answer.places === 1 && !isCutFrom(answer, key.right);
    if (loose) causes = causesOf(answer, key);
    const notes = [
      !causes.length && "none",
      causes.length > 1 && "several",
      loose && causes.length && "loose",
    ];
    return { right: false, causes, notes: notes.filter(Boolean) };
  };
})();
