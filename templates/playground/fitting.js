// Runs inside the frame of a report on code. The playground makes the frame as tall as the report,
// and follows a link to a lesson for it.
{
  document.head.insertAdjacentHTML(
    "beforeend",
    "<style>.command, .skip { display: none } main { padding-block: .6rem } h1 { font-size: 1.05rem }</style>",
  );
  addEventListener("click", (event) => {
    const lesson = event.target.closest("a:not(.door)")?.getAttribute("href");
    if (!lesson) return;
    event.preventDefault();
    parent.postMessage({ lesson }, "*");
  });
  function measure() {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    parent.postMessage({ height }, "*");
  }
  new ResizeObserver(measure).observe(document.documentElement);
}
