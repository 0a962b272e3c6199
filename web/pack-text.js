// Edits to a pack's text that leave every other line as it was.

/** @typedef {string[][]} Grid */

/** @param {string} text @param {Api.Span} span @returns {Grid} */
export function gridOf(text, span) {
  const lines = text.split("\n").slice(span.first, span.first + span.count);
  return lines.map((line) => [...line.trimEnd()].slice(span.indent));
}

/** @param {string} text @param {Api.Span} span @param {Grid} grid */
export function withGrid(text, span, grid) {
  const lines = text.split("\n");
  const old = lines.slice(span.first, span.first + span.count);
  const rows = grid.map((row, y) => {
    const line = old[y] ?? old[0].trimEnd();
    return line.slice(0, span.indent) + row.join("") + line.slice(line.trimEnd().length);
  });
  lines.splice(span.first, span.count, ...rows);
  return lines.join("\n");
}

/** @param {Api.Brush[]} palette @param {string} symbol */
export function brushFor(palette, symbol) {
  return (
    palette.find((brush) => brush.symbol === symbol || brush.aliases.includes(symbol)) ??
    palette.find((brush) => brush.pixels && brush.symbol.toLowerCase() === symbol.toLowerCase())
  );
}

/** @param {Grid} grid @param {Api.Cell} cell @param {Api.Brush} brush @param {Api.Brush[]} palette */
export function painted(grid, [x, y], brush, palette) {
  const empty = palette[0].symbol;
  if (brushFor(palette, grid[y][x] ?? "\n") === brush) return grid;
  // A space is a cell only inside a complete border, which a stroke on the rim may breach.
  const onRim = x === 0 || y === 0 || y === grid.length - 1 || x >= grid[y].length - 1;
  const next = grid.map((row) =>
    row.map((symbol) =>
      (onRim && /\s/.test(symbol)) || (brush.single && brushFor(palette, symbol) === brush) ? empty : symbol,
    ),
  );
  while (next[y].length < x) next[y].push(empty);
  next[y][x] = brush.symbol;
  return next;
}

/**
 * Grows or shrinks at the right and the bottom. A border moves with the edge.
 * @param {Grid} grid @param {number} width @param {number} height @param {Api.Brush[]} palette
 * @returns {Grid}
 */
export function resized(grid, width, height, palette) {
  const rim = [...grid[0], ...grid[grid.length - 1], ...grid.flatMap((row) => [row[0], row[row.length - 1]])];
  const isBorder =
    rim.every((symbol) => symbol === rim[0]) || rim.every((symbol) => brushFor(palette, symbol)?.barrier);
  const border = Math.min(width, height, grid.length) > 2 && isBorder;
  const inside = border ? grid.slice(0, -1).map((row) => row.slice(0, -1)) : grid;
  // A space is a cell only inside a complete border.
  const space = border && rim[0].trim() && inside.flat().find((symbol) => !symbol.trim());
  /** @type {<T>(items: T[], index: number, length: number) => T} The last stays last, and the one before it repeats. */
  const stretched = (items, index, length) =>
    items[index === length - 1 ? items.length - 1 : Math.max(0, Math.min(index, items.length - 2))];
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      if (border && (x === 0 || y === 0 || x === width - 1 || y === height - 1))
        return stretched(stretched(grid, y, height), x, width);
      return inside[y]?.[x]?.trim() || space || palette[0].symbol;
    }),
  );
}

/** The option that a `key: value` line sets, or "" for a line with no colon. @param {string} line */
export function keyOf(line) {
  return line.includes(":") ? line.split(":")[0].trim().toLowerCase() : "";
}

/** @param {string[]} lines @param {number} heading @param {Api.Span} span @param {string} key */
function optionLine(lines, heading, span, key) {
  return lines.findIndex((line, index) => index >= heading && index < span.first && keyOf(line) === key);
}

/** @param {string} text @param {number} heading @param {Api.Span} span @param {string} key */
export function optionOf(text, heading, span, key) {
  const lines = text.split("\n");
  const line = lines[optionLine(lines, heading, span, key)] ?? "";
  return line.slice(line.indexOf(":") + 1).trim();
}

/**
 * Sets a `key: value` line, or removes it if the value is empty.
 * @param {string} text @param {number} heading @param {Api.Span} span @param {string} key @param {string} value
 */
export function withOption(text, heading, span, key, value) {
  const lines = text.split("\n");
  const line = optionLine(lines, heading, span, key);
  lines.splice(line < 0 ? span.first : line, line < 0 ? 0 : 1, ...(value ? [`${key}: ${value}`] : []));
  return lines.join("\n");
}

/**
 * Changes the number in a level's claim: a line such as `par: 3`, or else a title such as `Par 3 hole`.
 * @param {string} text @param {Api.Listed} level @param {number} par
 */
export function withPar(text, { ownLines, par: claimed }, par) {
  const lines = text.split("\n");
  const number = `\\+?0*${claimed}(?!\\d)`;
  for (const claim of [new RegExp(`^([\\s(]*par\\s*[:=]\\s*)${number}`, "i"), new RegExp(`(\\bpar[\\s:=#–—-]*)${number}`, "i")]) {
    const line = lines.findLastIndex((words, index) => index >= ownLines.start && index < ownLines.end && claim.test(words));
    if (line >= 0) return lines.with(line, lines[line].replace(claim, (_, key) => `${key}${par}`)).join("\n");
  }
  return text;
}
