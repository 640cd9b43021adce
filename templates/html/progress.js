// What a student has done in a lesson, and the mark that a finished one gets on the front page.
//
// A lesson's tasks are its questions and its exercises. Without either, they are its quizzes. Without
// those too, the one task is to reach its end. Each has a key of its own, so that two tabs never
// write over each other's work.
const progress = (() => {
  const VERSION = 2; // in version 1 there was only the mark, which stands without any answers
  const standing = document.querySelector(".standing"),
    status = standing?.querySelector("[role=status]"),
    one = (selector) => standing.querySelector(selector);
  const tasks = [],
    passed = [], // how to keep each exercise that has just passed
    unsaved = new Map(); // what storage refused lasts until the page is left
  const isPresenting = () => document.documentElement.matches(".slides");

  function read(key) {
    try {
      return unsaved.has(key) ? unsaved.get(key) : JSON.parse(localStorage.getItem(key));
    } catch {
      return null; // it is damaged, or storage is refused
    }
  }

  // A value of null takes the key out.
  function write(key, value) {
    try {
      if (value) localStorage.setItem(key, JSON.stringify(value));
      else localStorage.removeItem(key);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  }

  // `draw` is given what is kept, or null. `erase` forgets whatever the task keeps for itself.
  function add(sort, id, { draw = () => {}, erase = () => {}, counts = true } = {}) {
    const twins = tasks.filter((other) => other.id === id).length,
      key = shelfOf(`${sort} answer ${id} ${twins}`);
    const kept = () => (read(key)?.version === VERSION ? read(key) : null);
    function keep(answer) {
      if (isPresenting()) return; // a lecture is no student's work
      write(key, { version: VERSION, ...answer });
      settle();
    }
    tasks.push({ sort, id, key, kept, keep, draw, erase, counts });
    return tasks.at(-1);
  }

  const counted = () => tasks.filter((task) => task.counts),
    isDone = (task) => task.kept()?.done;

  function whatIsLeft(words) {
    const { sort } = counted().find((task) => !isDone(task)),
      asked = tasks.filter((task) => task.sort === "question");
    return (words[sort] ?? "")
      .replace("{right}", asked.filter(isDone).length)
      .replace("{asked}", asked.length);
  }

  // The mark follows the answers, so it goes if the teacher has added or changed a question.
  function settle() {
    if (!standing || isPresenting()) return;
    const mark = shelfOf("lesson"),
      words = status.dataset;
    if (read(mark)?.version !== 1)
      write(mark, counted().every(isDone) ? { version: VERSION } : null);
    let text = read(mark) ? words.finished : whatIsLeft(words);
    if ([...unsaved.values()].some(Boolean)) text += ` ${words.unsaved}`;
    if (status.textContent !== text) status.textContent = text; // so it is announced once
    const hasWork = read(mark) || tasks.some((task) => task.kept());
    offer(hasWork && tasks[0].sort !== "end" && "restart");
  }

  function offer(...names) {
    for (const button of standing.querySelectorAll("button"))
      button.hidden = !names.includes(button.dataset.lesson);
  }

  function redraw(which = tasks) {
    if (isPresenting()) return;
    for (const task of which) task.draw(task.kept());
    settle();
  }

  const actions = {
    restart() {
      status.textContent = status.dataset.erase;
      offer("erase", "keep");
      one("[data-lesson=keep]").focus();
    },
    keep() {
      settle();
      one("[data-lesson=restart]").focus();
    },
    erase() {
      for (const task of tasks) {
        write(task.key, null);
        task.erase();
      }
      // Earlier releases may have marked it under each form of its address.
      while (read(shelfOf("lesson"))) write(shelfOf("lesson"), null);
      redraw();
      document.querySelector(".lesson").focus();
    },
  };

  // The playground says in the address that the code has passed, since it may not share our storage.
  // No page can see code pass at the command line, so a learner can also say so themselves.
  function addExercise(exercise) {
    exercise.append(document.getElementById("passed").content.cloneNode(true));
    const box = exercise.querySelector(".passed input");
    const { keep } = add("exercise", exercise.id, {
      draw: (kept) => Object.assign(box, { checked: !!kept?.done }),
    });
    box.addEventListener("change", () => keep({ done: box.checked }));
    if (new URLSearchParams(location.search).get("passed") !== exercise.id) return;
    history.replaceState(null, "", location.pathname + location.hash);
    passed.push(keep);
  }

  function addEnd() {
    const { keep } = add("end", "");
    new IntersectionObserver((seen) => {
      if (seen.some((each) => each.isIntersecting)) keep({ done: true });
    }).observe(standing);
  }

  function markFinished() {
    for (const link of document.querySelectorAll(".contents li > a:first-child")) {
      link.querySelector(".finished")?.remove();
      if (read(shelfOf("lesson", link)))
        link.append(document.getElementById("finished").content.cloneNode(true));
    }
  }

  // It is called once the questions have been added.
  function start() {
    if (standing) document.querySelectorAll(".exercise").forEach(addExercise);
    const counts = !tasks.length;
    for (const quiz of quizzes.values()) {
      const task = add("quiz", quiz.id, { erase: quiz.erase, counts });
      quiz.onAnswer = (isThrough) => task.keep({ done: isThrough || isDone(task) });
    }
    if (standing) {
      standing.hidden = !tasks.length && !document.querySelector(".home");
      if (!tasks.length) addEnd();
      standing.addEventListener("click", ({ target, detail }) => {
        if (detail < 2) actions[target.dataset.lesson]?.(); // a double click must not erase
      });
    }
    for (const keep of passed) keep({ done: true });
    redraw();
  }

  addEventListener("storage", ({ key }) => {
    const changed = tasks.filter((task) => !key || task.key === key);
    if (changed.length) redraw(changed);
    markFinished();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) redraw();
    markFinished();
  });
  return { add, start, redraw };
})();
