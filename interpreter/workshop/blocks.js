// Selecting a block of a grid's cells, and copying it. AG Grid's free edition selects only one.
let block = null; // the grid's api, and the block's first and last cell as {row, column}

function cellOf(api, row, column) {
  return { row, column: api.getAllDisplayedColumns().indexOf(column) };
}

function isInBlock(api, row, column) {
  if (block?.api !== api) return false;
  const cell = cellOf(api, row, column);
  const isBetween = (side) => (cell[side] - block.first[side]) * (cell[side] - block.last[side]) <= 0;
  return isBetween("row") && isBetween("column");
}

function setBlock(api, first, last) {
  const isOneCell = first.row === last.row && first.column === last.column;
  if (isOneCell && !block) return;
  block = isOneCell ? null : { api, first, last };
  api.refreshCells({ force: true, suppressFlash: true });
}

let anchor = null;

function moveTo(api, cell, extendsBlock) {
  if (!extendsBlock || anchor?.api !== api) anchor = { api, cell };
  setBlock(api, anchor.cell, cell);
}

function beginBlock(p) {
  moveTo(p.api, cellOf(p.api, p.rowIndex, p.column), p.event.shiftKey);
}

function dragBlock(p) {
  if (p.event.buttons === 1 && !p.api.getEditingCells().length) moveTo(p.api, cellOf(p.api, p.rowIndex, p.column), true);
}

function stepBlock(p) {
  const [from, to] = [p.previousCellPosition, p.nextCellPosition];
  if (to && to.rowIndex >= 0) {
    if (!block) moveTo(p.api, cellOf(p.api, from.rowIndex, from.column), false);
    moveTo(p.api, cellOf(p.api, to.rowIndex, to.column), p.event?.shiftKey);
  }
  return to;
}

// The block's rows and columns, or else the one cell that has the focus.
function selection(api) {
  const focus = api.getFocusedCell();
  if (!focus || api.getEditingCells().length) return null;
  const cell = cellOf(api, focus.rowIndex, focus.column);
  const { first, last } = block?.api === api ? block : { first: cell, last: cell };
  const span = (side) => [Math.min(first[side], last[side]), Math.max(first[side], last[side]) + 1];
  const rows = [];
  for (let [row, end] = span("row"); row < end; row++) rows.push(api.getDisplayedRowAtIndex(row).data);
  // What is only shown, such as the chances, could not be pasted back.
  const columns = api.getAllDisplayedColumns().slice(...span("column")).map((one) => one.colId);
  return { rows, columns: columns.filter((id) => columns.length === 1 || /^c[0-9]/.test(id)) };
}

function copyBlock(api, event) {
  const { rows, columns } = selection(api) ?? {};
  if (!rows) return;
  event.preventDefault();
  const lines = rows.map((row) => columns.map((id) => forSpreadsheet(row[id] ?? "")).join("\t"));
  event.clipboardData.setData("text/plain", lines.join("\n"));
}

function isDeletingBlock(api, event) {
  return block?.api === api && ["Delete", "Backspace"].includes(event.key) && !api.getEditingCells().length;
}

// As a paste of empty cells. The rows keep their keys.
function emptyBlock(api, event, paste) {
  if (!isDeletingBlock(api, event)) return;
  const { rows, columns } = selection(api);
  const cells = columns.filter((id) => id !== "c0");
  if (cells.length) paste(rows[0].id, cells[0], `${"\t".repeat(cells.length - 1)}\n`.repeat(rows.length));
}

// A spreadsheet would take text that begins like a formula for one.
function forSpreadsheet(text) {
  if (/^[=@]|^[+-](?![0-9.]*$|[0-9]*d[0-9]+$)/.test(text)) text = `'${text}`;
  return /[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
