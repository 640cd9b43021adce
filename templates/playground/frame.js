// The walkthrough's frame. It keeps the reader's place across redraws.
const frame = (() => {
  const element = one("iframe");
  const STEP = ["step", "player"];
  const result = element.closest(".result");
  let drawn = "",
    subject = null, // the fields that its page was made from
    place = { address: "", scroll: 0 };

  function show(text, about) {
    subject = about;
    if (text === drawn) return;
    drawn = text;
    result.classList.remove("stepped");
    const start = `const place = ${JSON.stringify(place).replaceAll("<", "")};`;
    reload(element, text, start + one("#guest").textContent);
  }

  // An address holds the step that is on view, and any edit in What if.
  function part(address, isStep) {
    const pairs = [...new URLSearchParams(address)];
    return `${new URLSearchParams(pairs.filter(([key]) => STEP.includes(key) === isStep))}`;
  }

  function moveTo(next) {
    if (next.address !== place.address) [drawn, subject] = ["", null];
    place = next;
  }

  // An edit in What if belongs to the data that it was made on. The step is kept by its number.
  function forgetEdits() {
    if (part(place.address, false)) moveTo({ ...place, address: part(place.address, true) });
  }

  const openAt = (address) => moveTo({ address, scroll: address ? undefined : 0 });

  // Back and Forward change the step, and leave What if as it is.
  function goTo({ address, scroll }) {
    const parts = [part(address, true) || "step=1", part(place.address, false)];
    place = { address: parts.filter(Boolean).join("&"), scroll };
    element.contentWindow.postMessage({ place }, "*");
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
    if (source !== element.contentWindow || form.matches(".unpaged")) return;
    if (data.stepped) fillTheColumn();
    if (data.pressed) problem.pressed();
    if (!data.place) return;
    const before = place.address;
    place = { address: String(data.place.address), scroll: +data.place.scroll };
    if (place.address !== before) problem.moved(part(place.address, false) !== part(before, false));
  });
  const isAbout = (about) => about === subject;
  return { show, isAbout, forgetEdits, openAt, goTo, press, place: () => place };
})();
