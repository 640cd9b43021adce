// What the browser keeps: for each tab, what was typed, what is on view, and what was typed before.
const kept = (() => {
  const VERSION = 2,
    LONGEST = 1500000,
    shelf = `tracer playground ${location.pathname}`;

  // Version 1 had one form, with a tab each for counts and rates, and no version number.
  function today({ rates, ...given }) {
    const kind = settings.formerly[given.kind] ?? given.kind,
      known = every("[name=kind]").some((tab) => tab.value === kind);
    return {
      ...given,
      ...(rates && { given: rates.replace(/\s*\n\s*/g, ", ") }),
      kind: known ? kind : "rows",
    };
  }

  function stored() {
    try {
      return JSON.parse(localStorage.getItem(shelf));
    } catch {
      return null; // storage is refused
    }
  }

  const old = history.state?.given && today(history.state.given);
  const found = [history.state, stored()].find((each) => each?.version === VERSION && each.tabs);
  const state = found ?? { version: VERSION, kind: "", tabs: {}, file: null };
  if (old)
    Object.assign(state, {
      kind: old.kind,
      tabs: { ...state.tabs, [old.kind]: { shown: old, typed: old.example ? null : old } },
    });

  function save(address = location.href) {
    const text = JSON.stringify(state),
      fits = text.length < LONGEST;
    try {
      history.replaceState(fits ? state : null, "", address);
    } catch {
      /* Safari takes only so many a minute */
    }
    try {
      if (fits) localStorage.setItem(shelf, text);
    } catch {
      /* the playground works without it */
    }
  }

  return { state, save, stored, today, isOld: !!old };
})();
