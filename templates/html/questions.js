// A teacher's questions. One is done once the student has checked its right answer.
const questions = (() => {
  // An answer is kept under this, so it follows a question that moves, and not one that changes.
  function checksumOf(root) {
    const words = (part) => [
      part.textContent.trim().split(/\s+/),
      [...part.querySelectorAll("img")].map((image) => image.getAttribute("src")),
      part.parentElement.matches("[data-right]"),
    ];
    const text = JSON.stringify(
      [...root.querySelectorAll(":scope > .prompt, .option > label")].map(words),
    );
    return [...text].reduce((sum, each) => Math.imul(sum ^ each.codePointAt(0), 16777619) >>> 0, 0);
  }

  function setUp(root) {
    const options = [...root.querySelectorAll(".option")],
      status = root.querySelector(".marking [role=status]");
    const boxOf = (option) => option.querySelector("input"),
      isChosen = (option) => boxOf(option).checked,
      isRight = (option) => "right" in option.dataset;

    function explain(which, verdict) {
      for (const option of options) option.querySelector(".why").hidden = !which.includes(option);
      status.textContent = status.dataset[verdict] ?? "";
      return verdict;
    }

    function judge() {
      const chosen = options.filter(isChosen);
      if (!chosen.length) return explain(chosen, "none");
      if (!chosen.every(isRight)) return explain(chosen, "wrong");
      return explain(chosen, options.filter(isRight).every(isChosen) ? "right" : "some");
    }

    function draw(kept) {
      for (const [at, option] of options.entries()) boxOf(option).checked = !!kept?.chosen?.[at];
      if (options.some(isChosen)) judge();
      else explain([]);
    }

    const task = progress.add("question", checksumOf(root), { draw });

    // A student who was right may go on to read why the other options are wrong.
    function check() {
      const verdict = judge();
      if (verdict !== "none" && !task.kept()?.done)
        task.keep({ chosen: options.map(isChosen), done: verdict === "right" });
    }

    const reveal = () => explain(options, "answer");
    root.querySelector("[data-ask=check]").addEventListener("click", check);
    root.querySelector("[data-ask=show]").addEventListener("click", reveal);
    // The second half of a double click would land on an option that the feedback has moved.
    let wasOnAButton = false;
    root.addEventListener("click", (event) => {
      if (event.detail === 1) wasOnAButton = event.target.matches("button");
      else if (event.detail > 1 && wasOnAButton) event.preventDefault();
    });
    root.addEventListener("change", () => explain([]));
    root.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.matches(".option input")) check();
    });
    root.querySelector(".marking").hidden = false;
    return { present: (isAnswered) => (isAnswered ? reveal() : draw(null)) };
  }

  return new Map([...document.querySelectorAll(".asked")].map((root) => [root, setUp(root)]));
})();
