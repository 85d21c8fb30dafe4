// Screenshots as games look, drawn at random. This runs in the page.

export async function drawScreenshot(seed) {
  let state = seed * 2654435761;
  const share = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + share() * (most - least);
  const whole = (least, most) => Math.floor(between(least, most + 1));
  const pick = (...items) => items[whole(0, items.length - 1)];

  const look = ["colors", "glow", "lamp", "arrows", "letters", "lines", "digits", "colors"][seed % 8];
  const shape = look === "lines" ? "square" : pick("square", "square", "square", "rows", "columns");
  const isHex = shape !== "square";
  const colors = { colors: whole(2, 6), arrows: isHex ? 6 : 4, digits: whole(2, 6), lines: whole(2, 3) }[look] ?? 2;
  const side = whole(2, 4);
  const [rows, cols] = isHex ? [2 * side - 1, 2 * side - 1] : pick([5, 5], [whole(3, 9), whole(3, 9)], [7, 7]);
  const [width, height] = pick([1080, 2160], [720, 1280], [1280, 800], [600, 600], [1920, 1080]);
  const pitch = between(0.55, 0.92) * Math.min(width / cols, (0.7 * height) / rows);
  const [tile, isDark, hue] = [between(0.8, 0.96), look === "glow" || share() < 0.6, between(0, 360)];
  const form = isHex ? pick("hexagon", "circle") : pick("square", "rounded", "rounded", "circle");
  const [isShaded, hasToolbar, quality] = [share() < 0.4, share() < 0.7, pick(undefined, 0.5, 0.7, 0.9)];
  const [arrowForm, font] = [pick("shaft", "needle", "chevron", "dart"), pick("sans-serif", "serif", "monospace")];
  const [weight, signSize, firstDigit] = [pick("bold", "normal"), between(0.8, 1.25), whole(0, 1)];

  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  const ink = isDark ? "#f4f4f4" : "#1c2030";
  pen.fillStyle = pen.createLinearGradient(0, 0, width * share(), height);
  for (const stop of [0, 1]) pen.fillStyle.addColorStop(stop, `hsl(${hue + 180} 30% ${isDark ? between(3, 11) : between(90, 99)}%)`);
  pen.fillRect(0, 0, width, height);
  if (hasToolbar) drawToolbar();

  const [middleX, middleY] = [width * between(0.48, 0.52), height * between(0.5, 0.54)];
  const board = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: isHex ? cols - Math.abs(row - side + 1) : cols }, () => whole(0, colors - 1)),
  );
  // Every colour shows at least once.
  board.flatMap((line, row) => line.map((_, col) => [row, col])).slice(-colors).forEach(([row, col], color) => (board[row][col] = color));
  for (const [row, line] of board.entries()) {
    for (const [col, color] of line.entries()) {
      const [along, below] = [col - (line.length - 1) / 2, (row - (rows - 1) / 2) * (isHex ? Math.sqrt(3) / 2 : 1)];
      const [x, y] = shape === "columns" ? [below, -along] : [along, below];
      pen.setTransform(pitch / 100, 0, 0, pitch / 100, middleX + pitch * x, middleY + pitch * y);
      drawCell(color);
    }
  }
  const blob = await canvas.convertToBlob(quality ? { type: "image/jpeg", quality } : {});
  const name = [seed, look, colors, shape, form, `${rows}x${cols}`, quality ? `JPEG ${quality}` : "PNG"].join(" ");
  // Nothing in a picture says which letter comes first.
  return { blob, name, board, colors, hasOrder: look !== "letters" };

  function drawToolbar() {
    const size = Math.min(width, height) * between(0.05, 0.08);
    pen.fillStyle = `hsl(${hue} 45% 38%)`;
    pen.fillRect(0, 0, width, size);
    for (let button = 0; button < 4; button++) pen.fillRect(width * 0.2 + button * size * 1.5, height - size * 1.1, size, size);
    pen.fillStyle = "white";
    pen.font = `${size * 0.55}px ${font}`;
    pen.fillText("Level 108    Moves 0000", size, size * 0.7);
  }

  function fillTile(shade, lightness) {
    const reach = 50 * tile;
    pen.beginPath();
    if (form === "circle") pen.arc(0, 0, reach, 0, 7);
    else if (form !== "hexagon") pen.roundRect(-reach, -reach, 2 * reach, 2 * reach, form === "rounded" ? 16 : 0);
    for (let corner = 0; form === "hexagon" && corner < 6; corner++) {
      const angle = (Math.PI / 3) * (corner + (shape === "rows" ? 0.5 : 0));
      pen.lineTo(1.155 * reach * Math.cos(angle), 1.155 * reach * Math.sin(angle));
    }
    pen.fillStyle = pen.createRadialGradient(-15, -15, 0, 0, 0, 70);
    for (const stop of [0, 1]) pen.fillStyle.addColorStop(stop, `hsl(${shade} ${lightness + (isShaded ? 6 - 12 * stop : 0)}%)`);
    pen.fill();
  }

  function drawCell(color) {
    const plain = () => fillTile(`${hue} 20%`, isDark ? 26 : 74);
    if (look === "lines") {
      pen.fillStyle = `hsl(${hue} 35% ${35 + (55 * color) / (colors - 1)}%)`;
      pen.fillRect(-50, -50, 100, 100);
      Object.assign(pen, { strokeStyle: "black", lineWidth: 3 }).strokeRect(-50, -50, 100, 100);
    } else if (look === "colors") {
      fillTile(`${hue + 9 * color} 55%`, 24 + (56 * color) / (colors - 1));
    } else if (look === "glow") {
      Object.assign(pen, { shadowColor: `hsl(${hue} 100% 65%)`, shadowBlur: color * pitch * 0.25 });
      fillTile(`${hue} ${color ? 100 : 25}%`, color ? 72 : 21);
    } else {
      plain();
      pen.fillStyle = look === "lamp" ? `hsl(${hue} 90% ${color ? 80 : 12}%)` : ink;
      pen.scale(signSize, signSize);
      pen.beginPath();
      if (look === "lamp") pen.arc(12, -12, 9, 0, 7);
      if (look === "arrows") traceArrow(color / colors);
      pen.fill();
      Object.assign(pen, { font: `${weight} 52px ${font}`, textAlign: "center", textBaseline: "middle" });
      pen.fillText({ letters: "OX"[color], digits: String(color + firstDigit) }[look] ?? "", 0, 2);
    }
  }

  function traceArrow(turns) {
    const half = {
      shaft: [[0, -30], [20, -6], [6, -6], [6, 28]],
      needle: [[0, -28], [17, -11], [14, -8], [2, -19], [2, 28]],
      chevron: [[0, -20], [24, 8], [16, 16], [0, -3]],
      dart: [[0, -28], [17, 24], [0, 14]],
    }[arrowForm];
    pen.rotate(2 * Math.PI * turns);
    for (const [x, y] of [...half, ...half.toReversed().map(([right, down]) => [-right, down])]) pen.lineTo(x, y);
  }
}
