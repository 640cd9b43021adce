// Runs as the frame's onload, in the notebook's own page: the frame takes the notebook's theme,
// and the height that its player reports.
const [red, green, blue] = getComputedStyle(this)
  .color.match(/[\d.]+/g)
  .map(Number);
this.style.colorScheme = red + green + blue > 384 ? "dark" : "light";
window.addEventListener("message", ({ source, data }) => {
  if (source === this.contentWindow && data.height) this.style.height = `${data.height}px`;
});
this.contentWindow.postMessage({ openAt: 1 }, "*");
