// Marks a typed answer against values that Python worked out. The rules are those of
// tracer/practice/answers.py, in whole numbers so that nothing is rounded.
const markAnswer = (() => {
  const power = (places) => 10n ** BigInt(places);
  const size = (n) => (n < 0n ? -n : n);

  function decimal(text, thousands) {
    if (thousands && /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) text = text.replaceAll(",", "");
    const [, sign, whole = "", part = "", percent] = /^([+-]?)(\d{0,40})(?:[.,](\d{0,40}))?(%?)$/.exec(text) ?? [];
    if (!(whole + part)) return null;
    const places = part.length + 2 * percent.length;
    const top = BigInt(sign + whole + part);
    return { value: [top, power(places)], places: !places && (top === 0n || top === 1n) ? undefined : places };
  }

  // Arithmetic as a walkthrough prints it. Nothing may follow a division.
  function worked(text) {
    const tokens = text.match(/[\d.,]+|sqrt|\^2|\S/g) ?? [];
    const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
    function sum() {
      let value = product();
      for (let sign; (sign = take("+", "-"));) value = exact[sign](value, product());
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
      const open = take("("), value = open ? sum() : decimal(tokens.shift(), true).value;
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

  function parse(typed, count) {
    const signs = { "\u2212": "-", "\u00d7": "x", "\u00f7": "/", "*": "x", "\u00b2": "^2", "\u221a": "sqrt" };
    const text = [...typed.trim().toLowerCase().replace(/\*$/, "")].map((each) => signs[each] ?? each).join("").replace(/\s+%/g, "%");
    if (["undefined", "nan"].includes(text)) return { value: null };
    if (["infinite", "infinity", "inf", "\u221e"].includes(text)) return { value: null, infinite: true };
    return text.length > 400 || (count && text.includes("%")) ? null : decimal(text, count) ?? worked(text);
  }

  // The gap as [top, bottom], or null if it is more than half a unit of the last place typed.
  function distance({ value, places, infinite }, target) {
    if (!value || !target) return value === target && !infinite ? [0n, 1n] : null;
    const [c, d] = target.map(BigInt);
    const top = size(value[0] * d - c * value[1]), bottom = size(value[1] * d);
    return (places === undefined ? !top : top * 2n * power(places) <= bottom) ? [top, bottom] : null;
  }

  function isRight(answer, key) {
    if (answer.infinite) return key.infinite;
    const gap = distance(answer, key.right);
    return !answer.value ? !key.defined : !!gap && (!gap[0] || (key.defined && answer.places >= 2));
  }

  function nearMiss({ value, places }, key) {
    if (key.count || !key.defined || !value || places === undefined) return "";
    const [top, bottom] = value, [c, d] = key.right.map(BigInt);
    if (places === 1 && top === exact.units([c, d], 1)) return "coarse";
    if (top * top > bottom * bottom && isRight({ value: [top, bottom * 100n], places: places + 2 }, key)) return "percent";
    return places >= 2 && top === (c * bottom) / d ? "rounding" : "";
  }

  return (typed, key) => {
    const answer = parse(typed, key.count);
    if (!answer) return null;
    if (isRight(answer, key)) return { right: true, causes: [], notes: answer.value && !key.defined ? ["convention"] : [] };
    const slip = nearMiss(answer, key), coarse = answer.places < 2, isRare = (cause) => cause.kind === "rare";
    const causes = key.wrongs
      .map((wrong, at) => ({ at, ...wrong, gap: distance(answer, wrong.value) }))
      .filter((cause) => cause.gap && !(coarse && cause.kind === "rounding"))
      .sort((x, y) => Number(x.gap[0] * y.gap[1] - y.gap[0] * x.gap[1]))
      .filter((cause, place, all) => !isRare(cause) || (!place && !slip && all.every(isRare)))
      .filter((cause, place, all) => all.findIndex((other) => other.id === cause.id) === place);
    const loose = causes[0]?.gap[0] && coarse && "loose";
    const notes = [slip || (!causes.length && "none"), causes.length > 1 && "several", loose];
    return { right: false, causes: causes.map((cause) => cause.at), notes: notes.filter(Boolean) };
  };
})();
