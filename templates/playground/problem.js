// The problem on view. It is an entry, or else something that is only looked at until its data is
// edited: an example, a link or an empty form. Each one that comes on view is a step for Back.
const problem = (() => {
  const LONGEST_FILE = 500000;
  const files = new Map(); // of this visit, by their `key`, since storage takes only small ones
  const here = () => location.href.split("#")[0];
  let open = { given: {} },
    view = "", // the same in each step of the history that shows this problem
    inherited = {}, // the fields that it began with, which are safe somewhere else
    worked = ""; // the entry that was last chosen or edited

  function file() {
    if (!open.file) return null;
    const { name, text, key } = open.file;
    if (!files.has(key) && text !== undefined) files.set(key, new File([text], name));
    return files.get(key) ?? null;
  }

  // The history has the whole of whatever storage does not have.
  function remember(how = "replaceState", address = location.href) {
    const { id, given } = open,
      state = { version: kept.VERSION, view, id, kind: given.kind, place: frame.place() };
    const whole = !id || kept.isRefused(id) ? open : null;
    if (!kept.attempt(() => history[how]({ ...state, whole }, "", address)))
      kept.attempt(() => history[how]({ ...state, id: null }, "", address));
  }

  function warn() {
    const name = open.file?.name;
    if (open.file && !file()) problems.say("missing", { name });
    else if (kept.isRefused(open.id)) problems.say("refused");
    else if (open.file && open.file.text === undefined) problems.say("large", { name });
  }

  function draw(next, token = kept.token()) {
    [open, view, inherited] = [{ ...next }, token, next.id ? {} : next.given];
    fields.fillIn({ code: fields.values().code, ...open.given });
    grid.read();
    open.given = fields.values();
    frame.openAt(open.address ?? "");
    problems.say();
    warn();
    problems.draw();
    replies.redraw();
  }

  // An empty form is not worth a step of its own.
  function look(next) {
    const isStep = !next.id || next.id !== open.id;
    const how = isStep && data.isIn(open) ? "pushState" : "replaceState";
    draw(next);
    remember(how, here());
  }

  function reopen(entry) {
    worked = entry.id;
    look(entry);
  }

  // On arriving by a link, a reload, Back or Forward, when the history already has its step.
  function arrive(next, token) {
    worked = next.id;
    draw(next, token);
    remember();
  }

  function restore({ view: token, id, kind, whole, place }) {
    if (token === view) return frame.goTo(place);
    if (whole?.id && !kept.isRefused(id)) {
      const isCurrent = (kept.read(id)?.time ?? 0) <= whole.time;
      if (isCurrent) kept.write(whole);
    }
    const found = id ? kept.read(id) : whole;
    arrive(found ?? { given: { kind } }, token);
    if (!found) problems.say("gone");
  }

  function store() {
    const stored = open.id && kept.read(open.id),
      isOvertaken = !!stored && stored.stamp !== open.stamp,
      isOurs = !!stored && !isOvertaken;
    if (!data.isIn(open)) {
      if (isOurs) kept.remove(open.id);
      open.id = null;
      return;
    }
    if (!isOurs) worked = open.id = kept.token();
    Object.assign(open, { stamp: kept.token(), time: Date.now() });
    open.name = isOurs ? stored.name : "";
    kept.write(open);
    if (isOvertaken) problems.say("forked");
  }

  function keep({ isOwn = !!open.id, how } = {}) {
    Object.assign(open, { given: fields.values(), address: frame.place().address });
    if (isOwn) store();
    warn();
    remember(how, here());
    problems.draw();
  }

  // `replaced` names the fields whose text has gone as a whole. It stays in the entry that had it.
  function edited({ isData = false, replaced = [], keepsWhatIf = false } = {}) {
    const isLoss = replaced.some((name) => open.given[name] !== inherited[name]),
      isNew = isData && !!open.id && (isLoss || open.id !== worked);
    if (isNew) [open, view, inherited] = [{ file: open.file }, kept.token(), open.given];
    if (isData) {
      form.elements.example.value = "";
      problems.say();
    }
    if (!keepsWhatIf) frame.forgetEdits();
    keep({ isOwn: isData || !!open.id, how: isNew ? "pushState" : "replaceState" });
    replies.redraw();
    return isNew;
  }

  // Data that has come whole is a new entry at once.
  function begin(next) {
    look(next);
    inherited = {};
    keep({ isOwn: true });
  }

  const sameView = (given) => ({ view: fields.values().view, ...given });

  // Sets these fields, and the tab if `kind` is among them, as an edit by the student.
  function change(values) {
    const { kind, ...others } = values;
    if (kind && kind !== open.given.kind) {
      const latest = kept.all().find(({ given, file }) => given.kind === kind && !file);
      look((Object.keys(others).length && latest) || { given: sameView({ kind }) });
    }
    const isData = data.names.some((name) => name in values);
    fields.set(values);
    grid.read();
    edited({ isData, replaced: data.lost(open.given, fields.values()) });
  }

  // Gives a function that takes back a later edit, and so leaves no entry behind.
  function mark() {
    const was = { open: { ...open }, view, inherited, worked },
      entries = kept.all();
    return () => {
      const stored = open.id && kept.read(open.id),
        old = entries.find(({ id }) => id === open.id);
      if (stored && stored.stamp === open.stamp) {
        if (old) kept.write({ ...old, name: stored.name });
        else kept.remove(open.id);
      }
      draw(was.open, was.view);
      ({ inherited, worked } = was);
      remember();
    };
  }

  async function takeFile(chosen) {
    const text = chosen.size < LONGEST_FILE ? await chosen.text() : null,
      taken = { name: chosen.name, key: kept.token() };
    if (text !== null && !text.includes("\ufffd")) taken.text = text;
    files.set(taken.key, chosen);
    const isAwaited = open.file?.name === chosen.name && !file();
    begin(
      isAwaited ? { ...open, file: taken } : { given: sameView({ kind: "table" }), file: taken },
    );
  }

  // Stepping through the page is no edit, so it never makes a copy in another browser tab.
  function moved(isEdit) {
    if (isEdit) return keep();
    open.address = frame.place().address;
    const stored = open.id && kept.read(open.id);
    if (stored && stored.stamp === open.stamp) kept.write({ ...stored, address: open.address });
    remember();
  }

  function pressed() {
    remember();
    remember("pushState");
  }

  return {
    look,
    reopen,
    arrive,
    restore,
    begin,
    edited,
    change,
    mark,
    takeFile,
    moved,
    pressed,
    file,
    fileKey: () => file() && open.file.key,
    id: () => open.id,
    given: () => open.given,
  };
})();
