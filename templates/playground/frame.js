// The walkthrough's frame. It keeps the reader's place across redraws, and adds nothing to the history.
const frame = (() => {
  const element = one("iframe");
  const result = element.closest(".result");
  let drawn = "",
    place = { address: "", scroll: 0 };

  // A frame that is put back into the page loads afresh, which is no step for Back.
  function show(text) {
    if (text === drawn) return;
    drawn = text;
    result.classList.remove("stepped");
    const home = element.parentElement,
      code = `const place = ${JSON.stringify(place).replaceAll("<", "")};${one("#guest").textContent}`;
    element.remove();
    element.srcdoc = `${text}<script>${code}<\/script>`;
    home.append(element);
  }

  // An edit in What if belongs to the data that it was made on. The step is kept by its number.
  function forgetEdits() {
    const step = new URLSearchParams(place.address).get("step");
    place.address = step ? `step=${step}` : "";
  }

  function openAt(address) {
    [place, drawn] = [{ address, scroll: address ? undefined : 0 }, ""];
  }

  function press(door) {
    element.contentWindow.postMessage({ door }, "*");
    element.scrollIntoView({ block: "nearest" });
  }

  // The answer scrolls away above the working, until the next page is drawn.
  function fillTheColumn() {
    result.classList.add("stepped");
    result.scrollIntoView({ block: "nearest" });
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== element.contentWindow) return;
    if (data.stepped) fillTheColumn();
    if (data.place) place = { address: String(data.place.address), scroll: +data.place.scroll };
  });
  show(element.dataset.preview);
  delete element.dataset.preview;
  return { show, forgetEdits, openAt, press, address: () => place.address };
})();
