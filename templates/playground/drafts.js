// The code that is not in the editor. Whatever leaves the editor is put in the hidden field
// `drafts`, which has a list for each exercise, with the latest last. So no typed code is lost.
// Each function takes the fields of My code, and gives them as they should now be.
const drafts = (() => {
  const starters = new Map(settings.starters);
  const listed = (given) => JSON.parse(given.drafts || "{}");
  const of = (given) => listed(given)[given.exercise] ?? [];
  const withList = (given, exercise, list) => ({
    ...given,
    drafts: JSON.stringify({ ...listed(given), [exercise]: list }),
  });

  function added(given, exercise, source) {
    if (!source?.trim() || source === starters.get(exercise)) return given;
    const others = of({ ...given, exercise }).filter((each) => each !== source);
    return withList(given, exercise, [...others, source]);
  }

  // Code from a link is only looked at, until it is edited.
  const putAway = (given) => ({
    ...(given.linked ? given : added(given, given.exercise, given.source)),
    source: "",
    linked: "",
  });

  function opened(given, exercise) {
    const emptied = { ...putAway(given), kind: "code", exercise },
      list = of(emptied);
    const source = list.pop() ?? starters.get(exercise);
    return { ...withList(emptied, exercise, list), source };
  }

  const replaced = (given, source) => ({ ...putAway(given), source });

  // The code in the editor goes to the far end, so that each draft comes round in turn.
  function earlier(given) {
    const { exercise, source: left } = given,
      list = of(given),
      source = list.pop();
    const [kept] = given.linked ? [] : of(added({ exercise }, exercise, left));
    const rest = list.filter((each) => each !== kept);
    return { ...withList(given, exercise, kept ? [kept, ...rest] : rest), source, linked: "" };
  }

  // A link may name a metric in place of an exercise. The code is then one's own.
  function linked(given, { exercise = settings.starters[0][0], source, ...link }) {
    const own = { function: link.function, computes: link.computes ?? exercise },
      chosen = starters.has(exercise) ? exercise : settings.own;
    const shown = { ...opened(given, chosen), ...(chosen === settings.own && own) };
    if (!source || source === shown.source) return shown;
    return { ...replaced(shown, source), linked: "on" };
  }

  // With the code that another window, or a later visit, has stored.
  function joined(given, other) {
    let whole = given;
    for (const [exercise, list] of Object.entries(listed(putAway(other))))
      for (const source of list)
        if (source !== given.source && !of({ ...whole, exercise }).includes(source))
          whole = added(whole, exercise, source);
    return whole;
  }

  return { of, opened, replaced, earlier, linked, joined };
})();
