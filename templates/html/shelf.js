// Where a page's progress is kept. A host may serve one page as /a.html, /a or /a/, and may put
// its name in small letters. So a key ends with the page's path in one plain form.
const shelfOf = (() => {
  function plain(path) {
    const text = path.replace(/(%[0-9a-f]{2})+/gi, (codes) => {
      try {
        return decodeURIComponent(codes);
      } catch {
        return codes; // it is not UTF-8
      }
    });
    return encodeURI(
      text
        .normalize()
        .toLowerCase()
        .replace(/(\/index\.html|\/|\.html)+$/, ""),
    );
  }

  // What an earlier release kept has the path as the browser gave it, and stays under that key.
  return (name, { pathname } = location) => {
    const start = `tracer ${name} `,
      path = plain(pathname);
    const isIt = (key) => key.startsWith(start) && plain(key.slice(start.length)) === path;
    try {
      return Object.keys(localStorage).find(isIt) ?? start + path;
    } catch {
      return start + path; // storage is refused
    }
  };
})();
