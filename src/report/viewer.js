"use strict";
// Draws each board on a canvas: drag to pan, scroll or press + and - to zoom, and step with the arrow keys.

function element(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Draws one glyph into the cell of side `size` whose centre is (x, y).
function drawGlyph(pen, style, x, y, size) {
  pen.fillStyle = style.fill;
  if (size < 4) {
    const side = Math.max(size, 1);
    if (style.fill === "#ffffff") pen.fillStyle = "#3f8fe0"; // Too small for a rim, white would vanish on the paper.
    pen.fillRect(x - side / 2, y - side / 2, side, side);
    return;
  }
  pen.beginPath();
  if (style.corners.length === 0) pen.arc(x, y, size * (style.ring ? 0.38 : 0.44), 0, 2 * Math.PI);
  for (const [dx, dy] of style.corners) pen.lineTo(x + (dx * size) / 10, y + (dy * size) / 10);
  pen.closePath();
  pen.strokeStyle = style.edge;
  pen.lineWidth = Math.max(style.fill === "#ffffff" ? 1.2 : 0, size * (style.ring ? 0.14 : 0.045));
  if (style.ring) pen.fillStyle = "#fff";
  pen.fill();
  pen.stroke();
  if (style.text && size >= 9) {
    pen.font = `${size * Math.min(0.56, 1.2 / style.text.length)}px ui-monospace, monospace`;
    pen.fillStyle = style.ink;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(style.text, x, y + size * 0.03);
  }
}

// Draws a line through `points` that ends in an arrow, `gap` short of the last point.
function drawArrow(pen, points, gap, size, hasTip) {
  if (points.length < 2) return;
  const [[fromX, fromY], [toX, toY]] = points.slice(-2);
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const back = (length, turn = 0) => [
    toX - gap * Math.cos(angle) - length * Math.cos(angle + turn),
    toY - gap * Math.sin(angle) - length * Math.sin(angle + turn),
  ];
  pen.lineWidth = Math.max(1, size * 0.07);
  pen.beginPath();
  for (const point of [...points.slice(0, -1), back(hasTip ? size * 0.2 : 0)]) pen.lineTo(...point);
  pen.stroke();
  if (!hasTip) return;
  pen.beginPath();
  for (const point of [back(0), back(size * 0.42, 0.42), back(size * 0.42, -0.42)]) pen.lineTo(...point);
  pen.fill();
}

class Viewer {
  constructor(root) {
    this.board = JSON.parse(root.querySelector("script").textContent);
    this.cells = new Map();
    this.undo = [];
    this.change(this.board.cells);
    this.canvas = element(root, "canvas", { tabIndex: 0 });
    this.addControls(element(root, "div", { className: "controls" }));
    this.addLegend(element(root, "div", { className: "controls" }));
    this.listen();
    new ResizeObserver(() => (this.moved ? this.draw() : this.fit())).observe(this.canvas);
  }

  // Applies flat triples of x, y and style, and returns the triples that undo them.
  change(triples) {
    const undo = [];
    for (let at = 0; at < triples.length; at += 3) {
      const [x, y, style] = [triples[at], triples[at + 1], triples[at + 2]];
      const key = y * (this.board.width + 16) + x;
      if (triples !== this.board.cells) undo.unshift(x, y, this.cells.get(key)?.[2] ?? -1);
      if (style < 0) this.cells.delete(key);
      else this.cells.set(key, [x, y, style]);
    }
    return undo;
  }

  addControls(bar) {
    const button = (textContent, title, onclick) => element(bar, "button", { textContent, title, onclick });
    button("+", "Zoom in", () => this.zoom(1.5));
    button("−", "Zoom out", () => this.zoom(1 / 1.5));
    button("Fit", "Show the whole board", () => this.fit());
    if (this.board.focus) button("Focus", "Go to where play starts", () => this.show(...this.board.focus));
    const blamed = this.board.outlines.find(([, , isBlamed]) => isBlamed);
    if (blamed) button("Blame", "Go to the tile at fault", () => this.show(...blamed[0].map((low, axis) => (low + blamed[1][axis]) / 2)));
    if (this.board.steps.length === 0) return;
    button("◀", "Previous move", () => this.goTo(this.undo.length - 1));
    button("▶", "Next move", () => this.goTo(this.undo.length + 1));
    this.slider = element(bar, "input", { type: "range", max: this.board.steps.length, value: 0, title: "Move" });
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    this.label = element(bar, "output", { textContent: `0 / ${this.board.allSteps}` });
  }

  addLegend(bar) {
    for (const [style, meaning] of this.board.legend) {
      drawGlyph(element(bar, "canvas", { width: 32, height: 32 }).getContext("2d"), this.board.styles[style], 16, 16, 32);
      element(bar, "span", { textContent: meaning });
    }
  }

  listen() {
    const canvas = this.canvas;
    canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (event) => {
      if (!event.buttons) return;
      this.x -= event.movementX / this.size;
      this.y -= event.movementY / this.size;
      this.moved = true;
      this.draw();
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8, event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
    };
    canvas.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const factor = { "+": 1.5, "-": 1 / 1.5 }[event.key];
      if (step && this.slider) this.goTo(this.undo.length + step);
      if (factor) this.zoom(factor);
    };
  }

  fit() {
    const { width, height } = this.board;
    this.size = Math.min(56, this.canvas.clientWidth / (width + 1), this.canvas.clientHeight / (height + 1));
    [this.x, this.y, this.moved] = [(width - 1) / 2, (height - 1) / 2, false];
    this.draw();
  }

  // Zooms about the point that is (dx, dy) pixels from the centre.
  zoom(factor, dx = 0, dy = 0) {
    this.x += (dx / this.size) * (1 - 1 / factor);
    this.y += (dy / this.size) * (1 - 1 / factor);
    this.size *= factor;
    this.moved = true;
    this.draw();
  }

  // Brings a cell into view, large enough to read.
  show(x, y) {
    const isNear = (offset, pixels) => (Math.abs(offset) + 1) * this.size <= pixels / 2 + 1;
    if (this.size < 8 || !isNear(x - this.x, this.canvas.clientWidth) || !isNear(y - this.y, this.canvas.clientHeight)) {
      [this.x, this.y, this.size, this.moved] = [x, y, Math.max(this.size, 16), true];
    }
    this.draw();
  }

  goTo(wanted) {
    const { steps, allSteps } = this.board;
    const count = Math.max(0, Math.min(steps.length, wanted));
    while (this.undo.length > count) this.change(this.undo.pop());
    while (this.undo.length < count) this.undo.push(this.change(steps[this.undo.length][1]));
    const [label, changes] = steps[count - 1] ?? ["", []];
    this.slider.value = count;
    this.label.textContent = `${count} / ${allSteps}  ${label}`;
    if (changes.length > 0) this.show(...changes.slice(-3, -1));
    else this.draw();
  }

  draw() {
    const { canvas, board, size } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, window.devicePixelRatio];
    [canvas.width, canvas.height] = [width * ratio, height * ratio];
    const pen = canvas.getContext("2d");
    pen.scale(ratio, ratio);
    const place = ([x, y]) => [width / 2 + (x - this.x) * size, height / 2 + (y - this.y) * size];
    const drawPaths = (gap) =>
      board.paths.forEach((path, index) => {
        pen.fillStyle = pen.strokeStyle = board.inks[index];
        drawArrow(pen, path.map(place), gap, size, board.arrows);
      });
    if (board.graph) drawPaths(0.44 * size);
    else this.drawPaper(pen, ...place([-0.5, -0.5]), width, height);
    for (const cell of this.cells.values()) {
      const [x, y] = place(cell);
      if (x > -size && y > -size && x < width + size && y < height + size) drawGlyph(pen, board.styles[cell[2]], x, y, size);
    }
    if (!board.graph) drawPaths(0);
    for (const [[left, top], [right, bottom], isBlamed] of board.outlines) {
      [pen.strokeStyle, pen.lineWidth] = isBlamed ? ["#d1342b", 3] : ["#8a94a0", 1];
      pen.strokeRect(...place([left - 0.5, top - 0.5]), (right - left + 1) * size, (bottom - top + 1) * size);
    }
    const changes = board.steps[this.undo.length - 1]?.[1] ?? [];
    pen.strokeStyle = "#d62f6e";
    pen.lineWidth = 2;
    for (let at = 0; at < changes.length; at += 3) pen.strokeRect(...place([changes[at] - 0.5, changes[at + 1] - 0.5]), size, size);
  }

  drawPaper(pen, left, top, width, height) {
    const { board, size } = this;
    const [right, bottom] = [Math.min(width, left + board.width * size), Math.min(height, top + board.height * size)];
    const [firstX, firstY] = [left < 0 ? left % size : left, top < 0 ? top % size : top];
    pen.fillStyle = "#f6f1e4";
    pen.fillRect(firstX, firstY, right - firstX, bottom - firstY);
    if (size < 8) return;
    pen.fillStyle = "#d9d2bf";
    for (let x = firstX; x <= right + 0.5; x += size) pen.fillRect(x, firstY, 0.5, bottom - firstY);
    for (let y = firstY; y <= bottom + 0.5; y += size) pen.fillRect(firstX, y, right - firstX, 0.5);
  }
}

for (const root of document.querySelectorAll(".viewer")) new Viewer(root);
