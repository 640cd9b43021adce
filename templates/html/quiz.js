// Runs a quiz by the rules of Session in tracer/practice/quiz.py.
for (const root of document.querySelectorAll(".quiz")) {
  const one = (selector) => root.querySelector(selector);
  const deck = JSON.parse(one("script").textContent);
  const cases = root.querySelectorAll("template[data-case]"), cards = root.querySelectorAll("template[data-card]");
  const form = one("form"), input = one("input"), question = one(".question"), feedback = one(".feedback");
  let queue, results, faded, at, tries, shownCase;

  const parts = (name) => [...cards[at].content.querySelectorAll(`[data-part=${name}]`)].map((part) => part.cloneNode(true));
  const line = (text, className = "") => Object.assign(document.createElement("p"), { textContent: text, className });
  const offer = (...names) => root.querySelectorAll("[data-do]").forEach((button) => { button.hidden = !names.includes(button.dataset.do); });

  function restart() {
    queue = [...Array(deck.asked).keys()];
    results = [];
    faded = 0;
    shownCase = null;
    next();
  }

  function next() {
    if (!queue.length) return finish();
    at = queue.shift();
    tries = 0;
    const card = deck.cards[at], number = results.length + 1;
    const fresh = card.case !== shownCase;
    if (fresh) one(".case").replaceChildren(cases[card.case].content.cloneNode(true));
    one(".progress").textContent = `Question ${number} of ${number + queue.length}${at >= deck.asked ? ", a second look" : ""}${fresh && number > 1 ? ", on other data" : ""}`;
    shownCase = card.case;
    question.replaceChildren(...parts("question"));
    [...question.querySelectorAll(".steps li")].reverse().slice(0, faded).forEach((step) => step.remove());
    form.hidden = "options" in card;
    input.value = "";
    input.placeholder = card.count ? "a whole number" : "such as 5/8 or 0.63";
    feedback.replaceChildren();
    offer("skip", "finish");
  }

  function record(right) {
    const { kind } = deck.cards[at];
    const missed = results.filter((result) => result.kind === kind && !result.right).length;
    results.push({ kind, right });
    if (cards[at].content.querySelector(".steps")) faded = right ? faded + 1 : Math.max(0, faded - 1);
    if (right || missed >= deck.returns) return;
    const spares = deck.spares[kind] ?? [at];
    queue.splice(2, 0, spares[Math.floor((missed * spares.length) / deck.returns)]);
  }

  function reveal() {
    feedback.append(...parts("solution"));
    form.hidden = true;
    question.querySelectorAll("[data-option]").forEach((button, place) => {
      button.disabled = true;
      button.classList.toggle("right", deck.cards[at].options[place]);
    });
    offer("next", "finish");
    one("[data-do=next]").focus();
  }

  function answer(verdict, typed) {
    if (!verdict) return feedback.replaceChildren(line(deck.cards[at].unreadable));
    if (!tries++) record(verdict.right);
    const causes = parts("cause"), again = tries < deck.tries;
    feedback.replaceChildren(
      line(`${verdict.right ? "Right" : "Not right"}${typed ? `: ${typed}` : "."}`, `verdict ${verdict.right ? "yes" : "no"}`),
      ...verdict.notes.map((note) => line(deck.notes[note])),
      ...verdict.causes.slice(0, deck.causes).map((place) => causes[place]),
      ...(verdict.right ? [] : [line(again ? "Try again." : "Here is the answer.", "verdict")]));
    if (verdict.right || !again) reveal();
    else input.select();
  }

  function finish() {
    const review = [...new Set(results.filter((result) => !result.right).map((result) => result.kind))];
    const right = results.filter((result) => result.right).length;
    one(".progress").textContent = "Summary";
    one(".case").replaceChildren();
    question.replaceChildren();
    form.hidden = true;
    feedback.replaceChildren(...(results.length
      ? [line(`Right at the first try: ${right} of ${results.length}.`, "prompt"), line(review.length ? `To review: ${review.join("; ")}.` : "Nothing to review.")]
      : [line("No question was answered.")]));
    offer("restart");
  }

  function skip() {
    if (!tries++) record(false);
    feedback.replaceChildren();
    reveal();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(markAnswer(input.value, deck.cards[at]), input.value.trim());
  });
  root.addEventListener("click", (event) => {
    const { option, do: action } = event.target.closest("button")?.dataset ?? {};
    if (option) {
      const right = deck.cards[at].options[option];
      event.target.closest("button").classList.toggle("wrong", !right);
      answer({ right, causes: right ? [] : [+option], notes: [] });
    } else if (action) {
      const before = shownCase;
      ({ next, skip, finish, restart })[action]();
      if (action !== "skip") question.focus({ preventScroll: shownCase !== before });
      if (shownCase !== before && root.getBoundingClientRect().top < 0) root.scrollIntoView(); // new data must be seen
    }
  });
  root.hidden = false;
  restart();
}
