// A text field for Python. It indents and numbers its lines, and the browser's own undo still works.
const editor = (() => {
  const field = form.elements.source,
    numbers = one(".editor .numbers");
  const WIDTH = 4,
    FEWEST_LINES = 8;
  let isLeaving = false,
    isWriting = false;

  const step = () => (/^\t/m.test(field.value) ? "\t" : " ".repeat(WIDTH));
  const lineStart = (at) => field.value.slice(0, at).lastIndexOf("\n") + 1;
  const beforeCaret = () =>
    field.value.slice(lineStart(field.selectionStart), field.selectionStart);
  const isCaret = () => field.selectionStart === field.selectionEnd;

  // Only execCommand makes an edit that can be undone.
  function write(text, from = field.selectionStart, to = field.selectionEnd) {
    field.focus({ preventScroll: true });
    field.setSelectionRange(from, to);
    isWriting = true;
    document.execCommand(text ? "insertText" : "delete", false, text);
    isWriting = false;
  }

  // Changes each line that the selection touches, and leaves the same text selected.
  function shift(change) {
    const { selectionStart: start, selectionEnd: end, value } = field;
    const from = lineStart(start),
      to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const old = value.slice(from, to).split("\n"),
      lines = old.map(change),
      text = lines.join("\n");
    const growth = text.length - (to - from);
    if (!growth) return field.focus({ preventScroll: true });
    write(text, from, to);
    const first = start === from && start < end ? from : start + lines[0].length - old[0].length;
    field.setSelectionRange(Math.max(from, first), Math.max(from, end + growth));
  }

  const indent = () => shift((line) => (line || isCaret() ? step() + line : line));
  const outdent = () => shift((line) => line.replace(/^(\t| {1,4})/, ""));

  function newLine() {
    const line = beforeCaret(),
      opensBlock = /^[^#]*:\s*(#.*)?$/.test(line);
    write(`\n${line.match(/^[ \t]*/)[0]}${opensBlock ? step() : ""}`);
  }

  function draw() {
    const lines = field.value.split("\n").length;
    numbers.textContent = Array.from({ length: lines }, (_, at) => at + 1).join("\n");
    field.rows = Math.max(lines + 1, FEWEST_LINES);
  }

  field.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !(isLeaving || event.ctrlKey || event.altKey || event.metaKey)) {
      event.preventDefault();
      if (event.shiftKey) outdent();
      else indent();
    }
    if (event.key !== "Shift") isLeaving = event.key === "Escape";
  });
  // A phone's keyboard does not name its keys, but it does say what it is about to do.
  field.addEventListener("beforeinput", (event) => {
    if (isWriting || !event.cancelable) return;
    const isInIndent = isCaret() && /^( {4})+$/.test(beforeCaret());
    const instead = { insertLineBreak: newLine, deleteContentBackward: isInIndent && outdent }[
      event.inputType
    ];
    if (!instead) return;
    event.preventDefault();
    instead();
  });
  for (const [name, action] of Object.entries({ indent, outdent })) {
    const button = one(`[data-edit=${name}]`);
    button.addEventListener("mousedown", (event) => event.preventDefault()); // the keyboard stays up
    button.addEventListener("click", action);
  }

  return { draw };
})();
