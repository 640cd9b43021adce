// Runs a quiz by the rules of Session in tracer/practice/quiz/session.py, and keeps its progress.
const quizzes = new Map(); // what a lesson and its slides need of each quiz, by its element
document.querySelectorAll(".quiz").forEach((root, place) => {
  const VERSION = 1; // of the stored progress
  const one = (selector) => root.querySelector(selector);
  const deck = JSON.parse(one("script").textContent),
    { words } = deck;
  const cases = root.querySelectorAll("template[data-case]"),
    cards = root.querySelectorAll("template[data-card]");
  const form = one("form"),
    input = one("input"),
    question = one(".question"),
    feedback = one(".feedback"),
    unsaved = one(".unsaved");
  const shelf = shelfOf(`quiz ${deck.id} ${place}`);
  // `tried` has the answers to the card `at`. `done` is true once its solution shows.
  const fresh = () => ({
    version: VERSION,
    queue: [...Array(deck.asked).keys()].slice(1),
    results: [],
    faded: 0,
    at: 0,
    before: null,
    number: 1,
    hidden: 0,
    tried: [],
    done: false,
    summary: false,
  });
  let seen = null,
    state = stored() ?? fresh(),
    arrival = null,
    shownCase = null,
    setAside = null; // the student's own state, while the quiz is on a slide

  const parts = (name) =>
    [...cards[state.at].content.querySelectorAll(`[data-part=${name}]`)].map((part) =>
      part.cloneNode(true),
    );
  const line = (text, className = "") =>
    Object.assign(document.createElement("p"), { textContent: text, className });
  const fill = (text, fields) => text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);
  const offer = (...names) =>
    root.querySelectorAll("[data-do]").forEach((button) => {
      button.hidden = !names.includes(button.dataset.do);
    });

  function wordFor(verdict) {
    if (verdict.right) return words.right;
    return verdict.notes.includes("follows") ? words.follows : words.wrong;
  }

  function stored() {
    try {
      seen = localStorage.getItem(shelf);
      const found = JSON.parse(seen);
      const whole =
        Object.keys(fresh()).every((key) => key in found) &&
        [found.at, ...found.queue].every((at) => deck.cards[at]);
      return whole &&
        found.version === VERSION &&
        found.tried.every(String) &&
        found.results.every(Boolean)
        ? found
        : null;
    } catch {
      return null; // there is none, or storage is refused
    }
  }

  function store() {
    if (setAside) return;
    try {
      const text = JSON.stringify(state);
      localStorage.setItem(shelf, text);
      seen = text;
      unsaved.textContent = "";
    } catch {
      if (!unsaved.textContent) unsaved.textContent = words.unsaved; // so it is announced once
    }
  }

  // Another tab may have gone further. This one then takes its place, and does not overwrite it.
  function caughtUp() {
    if (setAside) return false;
    const before = seen,
      found = stored();
    if (!found || seen === before) return false;
    state = found;
    draw();
    return true;
  }

  function verdictOn(typed) {
    const card = deck.cards[state.at];
    const earlier = Object.entries(state.own ?? {})
      .map(([at, text]) => [deck.cards[at], text])
      .filter(([other]) => other?.case === card.case && other !== card);
    if (!card.options) return markAnswer(typed, card, earlier);
    return { right: card.options[typed], causes: card.options[typed] ? [] : [+typed], notes: [] };
  }

  function drawQuestion() {
    const card = deck.cards[state.at],
      moved = state.before !== null && deck.cards[state.before].case !== card.case;
    const data = card.case ? words.otherData : words.firstData;
    const where = moved && !card.repeats ? data : "";
    if (shownCase !== card.case) {
      one(".case").replaceChildren(cases[card.case].content.cloneNode(true));
      one(".case").scrollTop = 0;
    }
    shownCase = card.case;
    question.replaceChildren(...parts("question"));
    const lastFirst = [...question.querySelectorAll(".steps li")].reverse();
    for (const step of lastFirst.slice(0, state.hidden)) step.remove();
    one(".progress").textContent =
      fill(words.progress, { number: state.number, total: state.number + state.queue.length }) +
      (state.at >= deck.asked ? words.again : "") +
      where;
    input.value = "";
    const amount = card.whole ? words.count : words.amount;
    input.placeholder = card.count ? amount : words.ratio;
  }

  function drawFeedback() {
    const card = deck.cards[state.at],
      typed = state.tried.at(-1),
      verdict = typed && verdictOn(typed),
      causes = parts("cause");
    feedback.replaceChildren();
    if (verdict) {
      const said = `${wordFor(verdict)}${card.options ? "." : `: ${typed}`}`;
      feedback.append(
        line(said, `verdict ${verdict.right ? "yes" : "no"}`),
        ...verdict.notes.map((note) => line(deck.notes[note])),
        ...verdict.causes.slice(0, deck.causes).map((at) => causes[at]),
      );
      if (!verdict.right) feedback.append(line(state.done ? words.answer : words.retry, "verdict"));
    }
    if (state.done) feedback.append(...parts("solution"));
    question.querySelectorAll("[data-option]").forEach((button, at) => {
      button.disabled = state.done;
      button.classList.toggle("right", state.done && card.options[at]);
      button.classList.toggle("wrong", !card.options[at] && state.tried.includes(`${at}`));
    });
    form.hidden = state.done || !!card.options;
    offer(state.done ? "next" : "skip", "finish", state.results.length && "restart");
  }

  function drawSummary() {
    const { results, queue } = state,
      left = queue.length + (results.length < state.number);
    const review = [
      ...new Set(results.filter((result) => !result.right).map((result) => result.kind)),
    ];
    const score = fill(words.score, {
      right: results.filter((result) => result.right).length,
      answered: results.length,
    });
    one(".progress").textContent = words.summary;
    one(".case").replaceChildren();
    shownCase = null;
    question.replaceChildren();
    form.hidden = true;
    feedback.replaceChildren(line(results.length ? score : words.none, "prompt"));
    if (left) feedback.append(line(fill(words.left, { left, total: results.length + left })));
    if (review.length) feedback.append(line(fill(words.review, { kinds: review.join("; ") })));
    else if (!left) feedback.append(line(words.clean));
    offer("restart", left && "resume");
  }

  function draw() {
    if (state.summary) return drawSummary();
    drawQuestion();
    drawFeedback();
  }

  function record(right, skipped = false) {
    const { kind } = deck.cards[state.at];
    const missed = state.results.filter((result) => result.kind === kind && !result.right).length;
    state.results.push({ kind, right, skipped });
    if (cards[state.at].content.querySelector(".steps"))
      state.faded = right ? state.faded + 1 : Math.max(0, state.faded - 1);
    if (right || missed >= deck.returns) return;
    const spares = deck.spares[kind] ?? [state.at];
    state.queue.splice(2, 0, spares[Math.floor((missed * spares.length) / deck.returns)]);
  }

  // Of a part that is taller than the screen, the top is shown. A phone's keyboard takes room too.
  function bringIntoView(part) {
    const { top, bottom } = part.getBoundingClientRect(),
      { offsetTop, height } = visualViewport,
      margin = 16;
    const below = Math.max(0, bottom + margin - offsetTop - height);
    scrollBy(0, Math.min(below, top - margin - offsetTop));
  }

  // The student is at the end, and has tried each kind of question before seeing its answer.
  function isThrough() {
    const tried = state.results.filter((result) => !result.skipped).map((result) => result.kind);
    return !state.queue.length && state.results.every((result) => tried.includes(result.kind));
  }

  function settle(done) {
    state.done = done;
    drawFeedback();
    store();
    quizzes.get(root).onAnswer?.(isThrough());
    if (done)
      feedback.focus({ preventScroll: true }); // a second Enter would skip the solution, if Next had the focus
    else input.select();
    bringIntoView(feedback);
  }

  // The same answer twice, as from a double click, is one try.
  function answer(typed) {
    const verdict = verdictOn(typed);
    if (!verdict) {
      drawFeedback(); // the last diagnosis stays
      feedback.prepend(line(deck.cards[state.at].unreadable, "verdict"));
      return bringIntoView(feedback);
    }
    if (!state.tried.length) record(verdict.right);
    state.tried = [...state.tried.filter((each) => each !== typed), typed];
    if (!deck.cards[state.at].options) state.own = { ...state.own, [state.at]: typed };
    settle(verdict.right || state.tried.length >= deck.tries);
  }

  function skip() {
    if (!state.tried.length) record(false, true);
    settle(true);
  }

  function next() {
    if (!state.queue.length) return { summary: true };
    return {
      at: state.queue.shift(),
      before: state.at,
      number: state.number + 1,
      hidden: state.faded,
      tried: [],
      done: false,
      summary: false,
    };
  }

  function become(change) {
    Object.assign(state, change);
    draw();
    store();
  }

  function turn(change) {
    become(change);
    question.focus({ preventScroll: true });
    const top = root.getBoundingClientRect().top,
      bottom = question.getBoundingClientRect().bottom;
    if (top < 0 || bottom > innerHeight) root.scrollIntoView();
  }

  function confirmErasing() {
    form.hidden = true;
    feedback.replaceChildren(line(words.erase, "prompt"));
    offer("erase", "keep");
    one("[data-do=keep]").focus();
  }

  // On a slide, each question takes two beats: the question, and then its answer.
  function present(beat) {
    const at = Math.floor(beat / 2);
    setAside ??= state;
    state = fresh();
    Object.assign(state, {
      at,
      number: at + 1,
      queue: state.queue.slice(at),
      done: beat % 2 === 1,
    });
    draw();
  }

  function stopPresenting() {
    state = setAside ?? state;
    setAside = null;
    if (!caughtUp()) draw();
  }

  const turns = {
    next,
    erase: () => ({ ...fresh(), own: {} }),
    keep: () => ({}),
    finish: () => ({ summary: true }),
    resume: () => (state.done ? next() : { summary: false }),
  };

  // The second half of a double tap would land on whatever the first half brought.
  const isEcho = (event) =>
    event.detail &&
    arrival &&
    event.timeStamp - arrival.timeStamp < 450 &&
    Math.hypot(event.clientX - arrival.clientX, event.clientY - arrival.clientY) < 24;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!caughtUp()) answer(input.value.trim());
  });
  addEventListener("storage", ({ key }) => {
    if (key === shelf) caughtUp();
  });
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button"),
      { option, do: action } = button?.dataset ?? {};
    if (!button) return;
    if (caughtUp()) return event.preventDefault();
    if (isEcho(event) && (event.detail > 1 || event.pointerType !== "mouse"))
      return event.preventDefault();
    arrival = event;
    if (option) answer(option);
    else if (action === "skip") skip();
    else if (action === "restart") confirmErasing();
    else if (action) turn(turns[action]());
  });
  const erase = () => become(turns.erase());
  quizzes.set(root, { id: deck.id, last: 2 * deck.asked - 1, present, stopPresenting, erase });
  root.hidden = false;
  draw();
});
