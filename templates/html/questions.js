// A teacher's questions, and the mark that a finished lesson gets on the course's front page.
const questions = (() => {
  const FINISHED = JSON.stringify({ version: 1 }),
    shelf = (address) => `tracer lesson ${address.pathname}`;
  const all = new Map([...document.querySelectorAll(".asked")].map((root) => [root, setUp(root)]));
  let reachedEnd = false;

  function setUp(root) {
    const options = [...root.querySelectorAll(".option")],
      status = root.querySelector(".marking [role=status]");
    const isChosen = (option) => option.querySelector("input").checked,
      isRight = (option) => "right" in option.dataset;

    function explain(which, verdict) {
      for (const option of options) option.querySelector(".why").hidden = !which.includes(option);
      status.textContent = status.dataset[verdict] ?? "";
      if (document.documentElement.matches(".slides")) return; // a lecture is no student's work
      if (["right", "answer"].includes(verdict)) root.classList.add("done");
      finish();
    }

    function check() {
      const chosen = options.filter(isChosen),
        isWhole = options.filter(isRight).every(isChosen);
      explain(
        chosen,
        !chosen.length ? "none" : !chosen.every(isRight) ? "wrong" : isWhole ? "right" : "some",
      );
    }

    const reveal = (on) => (on ? explain(options, "answer") : explain([]));
    root.querySelector("[data-ask=check]").addEventListener("click", check);
    root.querySelector("[data-ask=show]").addEventListener("click", () => reveal(true));
    root.addEventListener("change", () => reveal(false));
    root.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.matches(".option input")) check();
    });
    root.querySelector(".marking").hidden = false;

    function present(isAnswered) {
      if (!isAnswered) for (const input of root.querySelectorAll("input")) input.checked = false;
      reveal(isAnswered);
    }
    return { present };
  }

  // A lesson is finished once every question is done. One with no questions is finished at its end.
  function finish() {
    try {
      if (all.size ? !document.querySelector(".asked:not(.done)") : reachedEnd)
        localStorage.setItem(shelf(location), FINISHED);
    } catch {
      /* storage is refused */
    }
  }

  function markFinished() {
    for (const link of document.querySelectorAll(".contents li > a:first-child")) {
      try {
        if (localStorage.getItem(shelf(link)) && !link.querySelector(".finished"))
          link.append(document.getElementById("finished").content.cloneNode(true));
      } catch {
        /* storage is refused */
      }
    }
  }

  const end = document.querySelector(".turn");
  if (end)
    new IntersectionObserver(([{ isIntersecting }]) => {
      reachedEnd ||= isIntersecting;
      finish();
    }).observe(end);
  addEventListener("pageshow", markFinished);
  return all;
})();
