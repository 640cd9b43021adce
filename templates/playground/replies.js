// Sends the fields to Python, and shows the answer, and then the page. Each is seen only while
// the fields that it was made from are on view.
const replies = (() => {
  const status = one(".bar p"),
    progress = one("progress"),
    said = status.dataset;
  const say = (text, more) => {
    status.textContent = fill(text, more);
  };
  const tell = (detail) => form.dispatchEvent(new CustomEvent("replied", { detail }));
  let ask = null,
    waiting = false,
    busy = false,
    isAnswering = false,
    command = "",
    answered = {}; // what the answer on view is about

  // The answer and the page rest on `data`. The verdict rests on the student's own answer too.
  function about() {
    const { asked, answer, ...given } = fields.values(),
      data = JSON.stringify([given, problem.fileKey()]);
    return { data, verdict: JSON.stringify([data, asked, answer]) };
  }

  function veil() {
    const now = about();
    form.classList.toggle("unanswered", now.data !== answered.data);
    form.classList.toggle("unmarked", now.verdict !== answered.verdict);
    form.classList.toggle("unpaged", !frame.isAbout(now.data));
  }

  async function request(format) {
    const { code, ...given } = fields.values(),
      chosen = problem.file();
    if (Object.values(given).join("").length > settings.limit) return { error: said.large };
    const request = {
      form: { ...given, simple: code ? "" : "on" },
      format,
      file: chosen?.name.replace(/^[.-]+/, "").slice(-80),
    };
    return ask({ request, file: await chosen?.arrayBuffer() });
  }

  // An answer that was given without the chosen class clears that choice.
  function offerClasses({ classes, answer }) {
    const { positive } = form.elements,
      isGone = answer && classes.length && !classes.includes(positive.value),
      choices = classes.map((name) => [name, name]);
    fields.offer(positive, choices, isGone ? "" : positive.value);
  }

  function show(reply) {
    if (reply.classes) offerClasses(reply);
    if (reply.columns)
      for (const select of every("[data-columns]")) fields.offer(select, reply.columns);
    if (reply.askable?.length) fields.offer(form.elements.asked, reply.askable, reply.asked);
    if (reply.grid && form.elements.kind.value === "matrix") grid.take(reply.grid);
    if (reply.answer && form.elements.kind.value === "matrix") grid.tag(reply.positive);
    for (const box of every(".four input")) {
      box.placeholder = reply.found?.[box.name] ?? "";
      box.style.setProperty("--length", (box.value || box.placeholder).length || 1);
    }
    const isAsked = !!reply.choices?.length;
    fields.complain(!reply.unfinished && !isAsked && reply.error, reply.field);
    form.classList.toggle("asking", isAsked);
    if (isAsked) say(said.asking);
    else say(reply.error ? said.stale : said.ready);
    const instead = reply.unfinished ? reply.error : said.unanswered;
    // Python has escaped the user's text.
    if (reply.answer) one(".shown").innerHTML = reply.answer;
    else if (isAsked) one(".answer").replaceChildren(answers.question(reply, choose));
    else one(".answer").replaceChildren(make("p", {}, instead));
    if (isAsked && isAnswering) one(".question").focus();
    isAnswering = false;
    one("#answer-error").textContent = reply.unmarked ?? "";
    one(".verdict").innerHTML = reply.verdict ?? "";
    command = reply.command ?? "";
    tell(reply);
  }

  // A question has been answered, so the next one takes the focus.
  function choose(choice) {
    answers.give(choice);
    reread();
    every("[data-undo]").at(-1).focus({ preventScroll: true });
  }

  function reread() {
    isAnswering = true;
    grid.read();
    problem.edited();
  }

  async function answerAndPage() {
    const asked = fields.values(),
      slow = setTimeout(() => {
        if (progress.hidden) one(".shown").dataset.wait = status.textContent = said.working;
      }, 600);
    const reply = await request().finally(() => clearTimeout(slow));
    if (waiting || asked.kind !== form.elements.kind.value) return;
    delete one(".shown").dataset.wait;
    show(reply);
    if (waiting) return; // a listener has changed the fields
    answered = about(); // the reply may have filled a field
    veil();
    const { data } = answered;
    if (reply.error || frame.isAbout(data)) return;
    const page = await ask({ request: { format: "html" } });
    if (data !== about().data) return;
    if (page.error) fields.complain(page.error);
    else frame.show(page.text, data);
    veil();
  }

  // While Python is busy, only the latest change waits its turn.
  async function redraw() {
    const file = problem.file();
    fields.arrange(!!file);
    answers.draw();
    one(".copy").hidden = true;
    one(".dropped").hidden = !file;
    one(".dropped bdi").textContent = file?.name ?? "";
    veil();
    if (about().data !== answered.data) {
      command = "";
      tell(null);
    }
    waiting = form.elements.kind.value !== "code";
    if (!waiting) return myCode.draw();
    for (const button of every(".question button")) button.disabled = true; // until Python replies
    if (busy || !ask) return;
    busy = true;
    try {
      while (waiting) {
        waiting = false;
        await answerAndPage();
      }
    } catch (why) {
      say(said.failed, { why });
      one(".shown").dataset.wait = status.textContent;
    }
    progress.hidden = true;
    busy = false;
  }

  // The file comes with the first example's answer and page, so they need not wait for Python.
  function showFirstExample() {
    fields.fillIn(settings.examples[settings.first]);
    fields.arrange(false);
    answered = about();
    frame.show(one(".result iframe").dataset.preview, answered.data);
    delete one(".result iframe").dataset.preview;
    one(".shown").dataset.wait = said.soon;
  }

  addEventListener("DOMContentLoaded", () => {
    let python; // My code does not need it, so it starts when it is first asked
    function onStep(step) {
      progress.value += 1;
      say(said.starting, { step });
    }
    ask = (message) => {
      python ??= startPython(onStep);
      return python(message);
    };
    redraw();
  });

  return {
    said,
    say,
    request,
    redraw,
    reread,
    showFirstExample,
    ask: (message) => ask(message),
    isReady: () => !!ask,
    command: () => command,
  };
})();
