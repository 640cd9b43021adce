// Marks a typed answer against values that Python worked out. The rules are those of
// tracer/practice/answers.py, in whole numbers so that nothing is rounded.
const markAnswer = (() => {
  function decimal(text) {
    const [, sign, whole = "", part = "", percent] = /^([+-]?)(\d{0,40})(?:[.,](\d{0,40}))?(%?)$/.exec(text) ?? [];
    if (!(whole + part)) return null;
    const places = part.length + 2 * percent.length;
    return { value: [BigInt(sign + whole + part), 10n ** BigInt(places)], places };
  }

  function parse(typed, count) {
    let text = typed.trim().toLowerCase().replace(/\s*([/%])\s*/g, "$1").replaceAll("\u2212", "-").replace(/\*$/, "");
    if (["undefined", "nan", "0/0"].includes(text)) return { value: null };
    if (count && /^[1-9]\d{0,2}(,\d{3})+$/.test(text)) text = text.replaceAll(",", "");
    const parts = text.split("/").map(decimal);
    if (parts.length === 1) return parts[0];
    if (parts.length > 2 || parts.includes(null) || text.includes("%") || !parts[1].value[0]) return null;
    const [[a, b], [c, d]] = parts.map((part) => part.value);
    return { value: [a * d, b * c] };
  }

  // The gap as [top, bottom], or null if it is more than half a unit of the last place typed.
  function distance({ value, places }, target) {
    if (!value || !target) return value === target ? [0n, 1n] : null;
    const size = (n) => (n < 0n ? -n : n), [c, d] = target.map(BigInt);
    const top = size(value[0] * d - c * value[1]), bottom = size(value[1] * d);
    return (places === undefined ? !top : top * 2n * 10n ** BigInt(places) <= bottom) ? [top, bottom] : null;
  }

  function isRight(answer, key) {
    const gap = distance(answer, key.right);
    return !answer.value ? !key.defined : !!gap && (!gap[0] || (key.defined && answer.places >= 2));
  }

  function nearMiss({ value, places }, key) {
    if (key.count || !key.defined || !value || places === undefined) return "";
    const [top, bottom] = value, [c, d] = key.right.map(BigInt);
    if (places === 1 && distance({ value, places }, key.right)) return "coarse";
    if (top * top > bottom * bottom && isRight({ value: [top, bottom * 100n], places: places + 2 }, key)) return "percent";
    return places >= 2 && top === (c * bottom) / d ? "rounding" : "";
  }

  return (typed, key) => {
    const answer = parse(typed, key.count);
    if (!answer) return null;
    if (isRight(answer, key)) return { right: true, causes: [], notes: answer.value && !key.defined ? ["convention"] : [] };
    const causes = key.wrongs
      .map((wrong, at) => ({ at, id: wrong.id, gap: distance(answer, wrong.value) }))
      .filter((cause) => cause.gap)
      .sort((x, y) => Number(x.gap[0] * y.gap[1] - y.gap[0] * x.gap[1]))
      .filter((cause, place, all) => all.findIndex((other) => other.id === cause.id) === place);
    const loose = causes[0]?.gap[0] && answer.places < 2 && "loose";
    const notes = [nearMiss(answer, key) || (!causes.length && "none"), causes.length > 1 ? "several" : loose];
    return { right: false, causes: causes.map((cause) => cause.at), notes: notes.filter(Boolean) };
  };
})();
