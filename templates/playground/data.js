// The fields that are a problem's data, as against its options.
const data = (() => {
  const names = [...new Set(every(".data [name], #source").map((control) => control.name))],
    starters = new Map(settings.starters);
  const LONGEST_TITLE = 60;
  const filled = (given) => names.filter((name) => given[name]?.trim());

  function isIn({ given, file }) {
    if (given.kind === "code" && given.source === starters.get(given.exercise)) return false;
    return !!file || filled(given).length > 0;
  }

  // The grid writes JSON when a cell, such as 9,405, is not a plain count.
  const plain = (text) =>
    text.startsWith('[["')
      ? text.slice(3, -3).replaceAll('"],["', "\n").replaceAll('","', " ")
      : text;

  // A matrix that has only grown still has each of its counts, in order.
  function hasEveryCount(matrix = "", old) {
    const counts = (text) => plain(text).match(/[^\s?]+/g) ?? [],
      left = counts(old);
    for (const count of counts(matrix)) if (count === left[0]) left.shift();
    return !left.length;
  }

  // The fields whose text is nowhere in the new ones. Text that has only moved is not lost.
  function lost(old, given) {
    const isLost = (name) =>
      name === "matrix"
        ? !hasEveryCount(given.matrix, old.matrix)
        : !names.some((other) => given[other] === old[name]);
    return filled(old).filter((name) => name !== "classes" && isLost(name));
  }

  function excerpt(given) {
    if (given.kind === "code")
      return (
        (given.exercise === settings.own && given.source?.match(/def (\w+)/)?.[1]) || given.exercise
      );
    const part = (name) => {
      const label = one(`.four [for="field-${name}"]`)?.textContent ?? "";
      const text = (name === "matrix" ? plain(given[name]) : given[name])
        .trim()
        .slice(0, LONGEST_TITLE);
      return `${label} ${text.replace(/\s*\n\s*/g, " / ")}`.trim();
    };
    const own = filled(given).filter((name, _, all) => name !== "classes" || all.length === 1);
    return own.map(part).join(given.kind === "facts" ? ", " : " | ");
  }

  const title = ({ name, file, given }) =>
    name || file?.name || excerpt(given).slice(0, LONGEST_TITLE);

  return { names, isIn, lost, title };
})();
