// Exact arithmetic on fractions, each [top, bottom] in BigInt. A bottom of 0 is x/0, and spreads.
const exact = (() => {
  const size = (n) => (n < 0n ? -n : n);
  const common = (a, b) => {
    while (b) [a, b] = [b, a % b];
    return size(a);
  };
  function ratio(top, bottom) {
    const factor = (common(top, bottom) || 1n) * (bottom < 0n ? -1n : 1n);
    return [top / factor, bottom / factor];
  }
  function root(square) {
    if (square < 0n) throw new RangeError("a negative square");
    let guess = 1n << BigInt(2 * square.toString(16).length);
    while (guess * guess > square) guess = (guess + square / guess) / 2n;
    return guess;
  }
  // Works a formula that Python exported. A symbol with no value is 0/0.
  function evaluate([operator, ...operands], values) {
    if (operator === "symbol") return values[operands[0]] ?? [0n, 0n];
    if (operator === "number") return `${operands[0]}/1`.split("/", 2).map(BigInt);
    const found = operands.map((operand) => evaluate(operand, values));
    return found.length > 1 ? found.reduce(exact[operator]) : exact[operator](found[0]);
  }
  return {
    size,
    evaluate,
    "+": ([a, b], [c, d]) => ratio(a * d + c * b, b * d),
    "-": ([a, b], [c, d]) => ratio(a * d - c * b, b * d),
    x: ([a, b], [c, d]) => ratio(a * c, b * d),
    "/": ([a, b], [c, d]) => (d ? ratio(a * d, b * c) : [0n, 0n]),
    squared: ([a, b]) => ratio(a * a, b * b),
    sqrt: (square) => {
      const [a, b] = ratio(...square);
      return ratio(root(a * b * 10n ** 80n), b * 10n ** 40n);
    },
    // The value in units of its last place, rounded half up.
    units: ([a, b], places) =>
      ((2n * size(a) * 10n ** BigInt(places) + b) / (2n * b)) * (a < 0n ? -1n : 1n),
  };
})();
