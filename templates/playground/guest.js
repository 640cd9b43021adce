// Runs inside the frame, after the walkthrough's own scripts. The frame has no address of its own,
// so the playground keeps that and the scroll for it. `place` is where the reader was.
{
  let address = new URLSearchParams(place.address);
  const report = () =>
    parent.postMessage({ place: { address: `${address}`, scroll: scrollY } }, "*");
  page.link = () => new URLSearchParams(address);
  page.remember = (values, how) => {
    if (how === "pushState") parent.postMessage({ pressed: true }, "*");
    for (const [key, value] of Object.entries(values)) {
      if (value && key !== "show") address.set(key, value);
      else address.delete(key);
    }
    report();
  };
  document.head.insertAdjacentHTML(
    "beforeend",
    "<style>.answer, .command, .skip { display: none } main { padding-top: .6rem } h1 { font-size: 1.05rem } header { margin-bottom: .4rem }</style>",
  );
  Element.prototype.scrollIntoView = function scrollTheFrameAlone() {
    scrollBy(0, this.getBoundingClientRect().top - 8);
  };
  // The player shares the frame with the page's title, until it is stepped.
  const { style } = document.documentElement;
  const above = players[0]?.root.offsetTop ?? 0;
  style.setProperty("--player-height", `calc(100svh - ${above}px)`);
  addEventListener("uncover", () => {
    style.setProperty("--player-height", "calc(100svh - 0.5rem)");
    parent.postMessage({ stepped: true }, "*");
  });
  if (place.address) dispatchEvent(new HashChangeEvent("hashchange"));
  if (place.scroll !== undefined) scrollTo(0, place.scroll);
  addEventListener("scroll", report);
  addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    parent.postMessage({ dropped: event.dataTransfer.files[0] }, "*");
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) return;
    if (data.place) {
      address = new URLSearchParams(data.place.address);
      dispatchEvent(new PopStateEvent("popstate"));
      dispatchEvent(new HashChangeEvent("hashchange"));
      if (data.place.scroll !== undefined) scrollTo(0, data.place.scroll);
    }
    if (data.door)
      [...document.querySelectorAll(".answer .door")]
        .find((door) => door.hash === data.door)
        ?.click();
  });
}
