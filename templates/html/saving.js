// Saves any [data-figure] as it is on view now, as SVG or PNG. A drawing is copied, and a table is
// drawn from its boxes and its words. Either way the file needs none of the page's styles.
{
  const SVG = "http://www.w3.org/2000/svg";
  const INHERITED = `fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray
    stroke-linecap stroke-linejoin font-size font-weight text-anchor`.split(/\s+/);
  const MARGIN = 12,
    PNG_PIXELS = 2000; // along the longer side
  const control = document.querySelector("#save-control").content.firstElementChild;
  const rounded = (value) => (Number.isFinite(value) ? +value.toFixed(2) : value);

  function add(parent, tag, attributes = {}, text = "") {
    const made = parent.appendChild(document.createElementNS(SVG, tag));
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, rounded(value));
    made.textContent = text;
    return made;
  }

  // Other programs read only plain colours, so each is painted on white and read back.
  function plainColour(colour) {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    for (pen.fillStyle of ["#fff", colour]) pen.fillRect(0, 0, 1, 1);
    return `rgb(${pen.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
  }

  const isSeen = (style) =>
    style.display !== "none" && style.visibility === "visible" && style.opacity !== "0";

  function copyDrawing(source, parent, above) {
    const style = getComputedStyle(source);
    if (!isSeen(style)) return;
    const copy = parent.appendChild(source.cloneNode());
    for (const key of copy.getAttributeNames())
      if (/^(class|tabindex|data-)/.test(key)) copy.removeAttribute(key);
    for (const key of INHERITED) {
      const value = style.getPropertyValue(key);
      if (value === above?.getPropertyValue(key)) copy.removeAttribute(key);
      else copy.setAttribute(key, /^(color|ok)/.test(value) ? plainColour(value) : value);
    }
    if (copy.matches("text")) copy.removeAttribute("stroke"); // Word would paint a halo on top
    if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
    if (style.transform !== "none") copy.setAttribute("transform", style.transform);
    for (const child of source.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) copyDrawing(child, copy, style);
      else copy.append(child.cloneNode());
    }
    return copy;
  }

  function drawBox(svg, { x, y, width, height }, style) {
    const [, colour, thickness] = style.boxShadow.match(/(.*\)) 0px 0px 0px ([\d.]+)px/) ?? [];
    if (!colour && style.backgroundColor === "rgba(0, 0, 0, 0)") return;
    const radius = parseFloat(style.borderRadius) * (style.borderRadius.includes("%") ? 99 : 1);
    const rx = Math.min(radius, width / 2, height / 2);
    const edge = colour && { stroke: plainColour(colour), "stroke-width": thickness };
    add(svg, "rect", {
      x,
      y,
      width,
      height,
      rx,
      fill: plainColour(style.backgroundColor),
      ...edge,
    });
  }

  // Words on their side read upwards.
  function drawWords(svg, text, box, style) {
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(rounded);
    const turn = style.writingMode === "horizontal-tb" ? "" : " rotate(-90)";
    const font = { "font-size": style.fontSize, "font-weight": style.fontWeight > 500 ? 700 : 400 };
    const place = {
      transform: `translate(${x} ${y})${turn}`,
      y: parseFloat(style.fontSize) * 0.35,
    };
    add(svg, "text", { ...place, ...font, fill: plainColour(style.color) }, text);
  }

  // Each line of a text, with its box.
  function linesOf(node) {
    const lines = [],
      range = new Range();
    for (const { 0: letter, index } of node.data.matchAll(/\S/gu)) {
      range.setEnd(node, index + letter.length);
      if (!lines.length || range.getClientRects().length > 1) {
        range.setStart(node, index);
        lines.push({});
      }
      Object.assign(lines.at(-1), { text: `${range}`, box: range.getBoundingClientRect() });
    }
    return lines;
  }

  function drawElement(svg, element) {
    const style = getComputedStyle(element),
      box = element.getBoundingClientRect();
    if (!isSeen(style) || element.matches(".save")) return;
    if (element.matches("input")) drawWords(svg, element.value || element.placeholder, box, style);
    else drawBox(svg, box, style);
    for (const child of element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) drawElement(svg, child);
      else for (const line of linesOf(child)) drawWords(svg, line.text, line.box, style);
    }
  }

  function asSvg(figure) {
    const holder = new DocumentFragment();
    let svg, box;
    if (figure.matches("table")) {
      svg = add(holder, "svg", { role: "img", "text-anchor": "middle" });
      drawElement(svg, figure);
      svg.setAttribute("aria-label", [...svg.children].map((each) => each.textContent).join(" "));
      box = figure.getBoundingClientRect();
    } else {
      const drawing = figure.querySelector("svg");
      svg = copyDrawing(drawing, holder);
      box = drawing.viewBox.baseVal;
    }
    const [x, y] = [box.x, box.y].map((each) => rounded(each - MARGIN));
    const [width, height] = [box.width, box.height].map((each) => Math.ceil(each + 2 * MARGIN));
    const whole = { width, height, viewBox: [x, y, width, height].join(" ") };
    for (const each of Object.entries(whole)) svg.setAttribute(...each);
    svg.setAttribute("font-family", getComputedStyle(figure).fontFamily);
    const title = add(svg, "title", {}, svg.getAttribute("aria-label"));
    svg.prepend(title, add(svg, "rect", { x, y, width, height, fill: "#fff" }));
    return new XMLSerializer().serializeToString(svg);
  }

  // The rules for dark mode are off only while `draw` runs, so the screen never shows that.
  function inLightColours(draw) {
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
    const dark = rules.filter((rule) => rule.media?.mediaText.includes("dark"));
    const conditions = dark.map((rule) => rule.media.mediaText);
    const settle = () => {
      for (const each of document.getAnimations()) each.finish();
    };
    for (const rule of dark) rule.media.mediaText = "not all";
    try {
      settle();
      return draw();
    } finally {
      for (const [at, rule] of dark.entries()) rule.media.mediaText = conditions[at];
      settle();
    }
  }

  async function asPng(svg) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const scale = PNG_PIXELS / Math.max(image.width, image.height);
    const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  }

  async function save(figure, format) {
    const svg = inLightColours(() => asSvg(figure));
    const file = format === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${figure.dataset.figure}.${format}`;
    link.click();
  }

  function equip(figure) {
    const made = control.cloneNode(true),
      opener = made.firstElementChild;
    const open = (wanted) => opener.setAttribute("aria-expanded", wanted);
    made.addEventListener("pointerdown", (event) => event.stopPropagation()); // it starts no drag
    made.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next && !made.contains(next)) open(false);
    });
    made.addEventListener("click", ({ target }) => {
      const { format } = target.dataset;
      open(!format && opener.getAttribute("aria-expanded") === "false");
      opener.focus();
      if (format) save(figure, format);
    });
    (figure.querySelector("td") ?? figure).append(made); // in a table, that is its corner
  }

  // A player and What if put new figures on the page at any time.
  function equipAll() {
    for (const each of document.querySelectorAll("[data-figure]:not(:has(.save))")) equip(each);
  }
  new MutationObserver(equipAll).observe(document.body, { childList: true, subtree: true });
  equipAll();
}
