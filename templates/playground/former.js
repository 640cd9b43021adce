// What earlier releases kept becomes entries. Version 1 had one form, in the history's state.
// Version 2 had, for each tab, what was `shown`, `typed` and typed `earlier`, and one file.
const former = (() => {
  // Version 1 had a tab each for counts and rates. Links may still name them.
  function today({ rates, ...given }) {
    const kind = ["counts", "rates"].includes(given.kind) ? "facts" : given.kind,
      known = every("[name=kind]").some((tab) => tab.value === kind);
    return {
      ...given,
      ...(rates && { given: rates.replace(/\s*\n\s*/g, ", ") }),
      kind: known ? kind : "rows",
    };
  }

  // The id comes from the content, so what was kept in two places becomes one entry.
  function idOf(content) {
    let hash = 0;
    for (const letter of JSON.stringify(content))
      hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
    return `former${hash}`;
  }

  function inCode({ drafts, ...given }) {
    const lists = Object.entries(JSON.parse(drafts || "{}"));
    const earlier = lists.flatMap(([exercise, sources]) =>
      sources.map((source) => ({ given: { kind: "code", exercise, source } })),
    );
    return [...earlier, { given, isBorrowed: !!given.linked }];
  }

  // Oldest first, so the last is what the tab had on view.
  function inTab(kind, { shown, typed, earlier, isLink }, { file, hasFile }) {
    if (kind === "code") return shown ? inCode(shown) : [];
    const found = [earlier, typed].filter(Boolean).map((given) => ({ given }));
    if (kind === "table" && (file || hasFile))
      found.push({ given: { ...typed, kind, table: "" }, file: file ?? { name: "" } });
    if (shown && (shown.example || isLink)) found.push({ given: shown, isBorrowed: true });
    return found;
  }

  // Gives what was on view, and whether every entry was kept.
  function takeIn(state) {
    const tabs = Object.entries(state.tabs).sort(
      ([a], [b]) => (a === state.kind) - (b === state.kind),
    );
    const found = tabs.flatMap(([kind, tab]) => inTab(kind, tab, state));
    const own = found.filter((each) => !each.isBorrowed && data.isIn(each));
    for (const [at, each] of own.entries()) {
      const id = idOf([each.given, each.file]);
      if (each.file) each.file = { ...each.file, key: id };
      Object.assign(each, { id, stamp: id, time: Date.now() - own.length + at });
      if (!kept.read(id)) kept.write(each);
    }
    return { onView: found.at(-1), isKept: !own.some(({ id }) => kept.isRefused(id)) };
  }

  function onView() {
    const [stored, state] = [kept.stored(kept.shelf), history.state];
    const shelved = stored?.version === 2 && stored.tabs ? takeIn(stored) : null;
    if (shelved?.isKept) localStorage.removeItem(kept.shelf);
    if (state?.version === 2 && state.tabs) return takeIn(state).onView;
    if (!state?.given || state.version) return shelved?.onView;
    const given = today(state.given),
      tab = { shown: given, typed: given.example ? null : given };
    return takeIn({ kind: given.kind, tabs: { [given.kind]: tab } }).onView;
  }

  return { today, onView };
})();
