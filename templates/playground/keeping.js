// What the browser keeps. Each problem is an entry with a key of its own, so that no browser tab
// can write over what another has. An entry has its fields (`given`), the address of its page,
// any `file` and `name`, the `time` of its last edit, and a `stamp` that each edit renews.
const kept = (() => {
  const VERSION = 3,
    shelf = `tracer playground ${location.pathname}`,
    prefix = `${shelf} problem `;
  const refused = new Map(); // what storage would not take lasts as long as the page

  function stored(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null; // storage is refused, or the text is damaged
    }
  }

  function storedIds() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return keys.map((key) => key.slice(prefix.length));
    } catch {
      return [];
    }
  }

  // Gives whether the browser did as it was asked.
  function attempt(action) {
    try {
      action();
      return true;
    } catch {
      return false;
    }
  }

  function read(id) {
    const entry = refused.get(id) ?? stored(prefix + id);
    return entry?.given ? entry : null;
  }

  function write(entry) {
    const text = JSON.stringify({ ...entry, version: VERSION }),
      isKept = attempt(() => localStorage.setItem(prefix + entry.id, text));
    if (isKept) refused.delete(entry.id);
    else refused.set(entry.id, { ...entry });
    return isKept;
  }

  function remove(id) {
    refused.delete(id);
    attempt(() => localStorage.removeItem(prefix + id));
  }

  const all = () =>
    [...new Set([...storedIds(), ...refused.keys()])]
      .map(read)
      .filter(Boolean)
      .sort((a, b) => b.time - a.time);
  const isRefused = (id) => refused.has(id);
  const token = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

  return { VERSION, shelf, stored, attempt, read, write, remove, all, isRefused, token };
})();
