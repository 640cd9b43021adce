// The tab My code. Its state is in the form's fields, which the playground keeps like any others.
const myCode = (() => {
  const starters = new Map(settings.starters),
    ladder = [...starters.keys()],
    tab = one(".coding"),
    report = one(".report"),
    sheet = one(".report iframe"),
    status = one(".running [role=status]"),
    said = status.dataset;
  const arrival = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const button = (name) => one(`[data-code=${name}]`);
  const say = (text = "", more = {}) => {
    status.textContent = fill(text, more);
  };
  let inEditor = "", // the exercise that the editor's code belongs to
    latest = null, // Python's reply, and the code that it is about
    isRunning = false;

  const toRun = ({ exercise, source, function: name, computes }) => ({
    exercise,
    source,
    ...(exercise === settings.own && { function: name, computes }),
  });
  const isOutdated = () => !!latest && latest.about !== JSON.stringify(toRun(fields.values()));
  const hasPassedForLesson = () =>
    !!latest?.passed && !isOutdated() && arrival.exercise === inEditor;
  const following = () => ladder[ladder.indexOf(inEditor) + 1];
  const helpOnView = () => one(`.help [data-exercise="${inEditor}"]`);

  function draw() {
    const given = fields.values();
    if (given.exercise !== inEditor) {
      runs.stop();
      latest = null;
      say();
    }
    inEditor = given.exercise;
    for (const part of every("[data-exercise]")) part.hidden = part.dataset.exercise !== inEditor;
    editor.draw();
    one(".linked").hidden = !given.linked;
    button("earlier").hidden = !versions(inEditor).some(({ id }) => id !== problem.id());
    button("afresh").hidden = given.source === starters.get(inEditor);
    button("run").setAttribute("aria-disabled", isRunning);
    button("stop").setAttribute("aria-disabled", !isRunning);
    drawReport();
    if (document.readyState !== "loading") runs.warm();
  }

  function drawReport() {
    const isOld = isOutdated();
    const hasLesson = settings.lessons.includes(arrival.lesson),
      isSetByLesson = hasLesson && arrival.exercise === inEditor; // the course has the next one
    one(".unrun").hidden = !!latest;
    one(".outdated").hidden = !isOld;
    if (isOld && [said.passed, said.wrong, said.refused].includes(status.textContent)) say();
    report.classList.toggle("old", isOld || isRunning);
    button("back").hidden = !latest || latest.passed;
    button("lesson").hidden = !hasLesson;
    button("lesson").classList.toggle("primary", hasPassedForLesson());
    sheet.hidden = !latest?.page;
    one(".refusal").textContent = latest?.error ?? "";
    const next = latest?.passed && !isOld && inEditor !== settings.own && following();
    button("next").hidden = !next || isSetByLesson;
    if (next) button("next").textContent = fill(button("next").dataset.text, { name: next });
    if (next === settings.own) button("next").textContent = button("next").dataset.last;
  }

  // The code had the run of its worker, so its report goes in a frame that can reach nothing.
  function show(reply, given) {
    latest = { ...reply, about: JSON.stringify(toRun(given)) };
    if (reply.page) {
      sheet.style.height = "";
      reload(sheet, reply.page, one("#fitting").textContent);
    }
    const verdict = reply.passed ? said.passed : said.wrong;
    say(reply.error ? said.refused : verdict);
  }

  // On a narrow screen the report is under the editor.
  function reveal() {
    report.scrollTo(0, 0);
    if (report.getBoundingClientRect().top < innerHeight / 2) return;
    report.focus({ preventScroll: true });
    report.scrollIntoView();
  }

  async function run() {
    if (isRunning) return;
    const given = fields.values(),
      before = latest;
    isRunning = true;
    say(said.starting);
    draw();
    try {
      const reply = await runs.run(toRun(given), () => {
        if (status.textContent !== said.running) say(said.running);
      });
      if (reply) show(reply, given);
      else if (given.exercise === inEditor) say(said.stopped);
    } catch (why) {
      say(said.failed, { why });
    }
    isRunning = false;
    if (form.elements.kind.value !== "code") return;
    draw();
    if (latest && latest !== before && !isOutdated()) reveal(); // never while they type
  }

  const versions = (exercise) =>
    kept
      .all()
      .filter(({ given }) => given.kind === "code" && (!exercise || given.exercise === exercise));
  const starter = (exercise) => ({
    given: { kind: "code", exercise, source: starters.get(exercise) },
  });

  // The latest code for what a link names, or else the link's own code, which is only looked at.
  // A link may name a metric in place of an exercise. The code is then one's own.
  function opened({ exercise: named, source, ...link } = {}) {
    if (!named && !source) return versions()[0] ?? starter(ladder[0]);
    const wanted = named ?? ladder[0],
      exercise = starters.has(wanted) ? wanted : settings.own;
    const found = versions(exercise)[0] ?? starter(exercise);
    const computes = link.computes ?? (wanted === exercise ? undefined : wanted),
      own = exercise === settings.own &&
        (computes || link.function || source) && { function: link.function, computes };
    if (source && source !== found.given.source)
      return { given: { kind: "code", exercise, source, linked: "on", ...own } };
    return { ...found, given: { ...found.given, ...own } };
  }

  function take(source) {
    const { given } = form.elements.kind.value === "code" ? { given: fields.values() } : opened();
    problem.begin({ given: { ...given, source, linked: "" } });
  }

  // Each version comes round in turn.
  function earlier() {
    const all = versions(inEditor),
      at = all.findIndex(({ id }) => id === problem.id());
    problem.reopen(all[(at + 1) % all.length]);
  }

  function hint() {
    const [next, ...later] = helpOnView().querySelectorAll("li[hidden]");
    next.hidden = false;
    next.focus();
    helpOnView().querySelector("[data-code=hint]").hidden = !later.length;
  }

  async function copyLink() {
    const given = Object.entries({ kind: "code", ...toRun(fields.values()) });
    const link = `${new URLSearchParams(given.filter(([, value]) => value))}`;
    if (link.length > LONGEST_LINK) return say(said.unlinked);
    const isCopied = await copied(one(".address"), `${location.href.split("#")[0]}#${link}`);
    say(isCopied ? said.copied : said.uncopied);
  }

  const actions = {
    run,
    hint,
    stop: runs.stop,
    link: copyLink,
    back: () => {
      button("run").focus();
      one(".editor").scrollIntoView({ block: "end" });
    },
    lesson() {
      const id = `exercise-${arrival.exercise}`,
        news = hasPassedForLesson() ? `?passed=${id}` : "";
      location.assign(`${encodeURIComponent(arrival.lesson)}.html${news}#${id}`);
    },
    afresh: () => problem.look(starter(inEditor)),
    earlier,
    next: () => {
      problem.reopen(opened({ exercise: following() }));
      form.elements.exercise.focus();
    },
  };

  tab.addEventListener("input", ({ target }) => {
    one(".address").hidden = true;
    if (!isRunning) say();
    if (target.name === "source") fields.set({ linked: "" });
  });
  form.addEventListener("click", ({ target }) => actions[target.dataset.code]?.());
  addEventListener("keydown", (event) => {
    if (form.elements.kind.value !== "code") return;
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== sheet.contentWindow) return;
    const lessons = settings.lessons.map((stem) => `${stem}.html`);
    if (lessons.includes(data.lesson)) location.assign(encodeURIComponent(data.lesson));
    if (data.height) sheet.style.height = `${+data.height}px`;
  });

  return { draw, opened, starter, take };
})();
