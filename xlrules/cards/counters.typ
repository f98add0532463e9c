
// Square counters that show facing, on pages of their own. This follows pages.typ, and uses its `job` and `scale-bar`.
#let counter-side = job.counter.first() * 1mm

// The name, as large as fits. One that is too long even at 7 pt ends in dots, and its card has it in full.
#let counter-name(title, room, height) = {
  let set-in(size, words) = block(width: room, {
    set text(size: size, weight: "bold")
    set par(leading: size * 0.3)
    words.split(" ").map(word => if measure(text(size: size, weight: "bold", word)).width > room {
      word.clusters().map(box).join()
    } else { word }).join(" ")
  })
  let words-fit(size) = title.split(" ").all(word => measure(text(size: size, weight: "bold", word)).width <= room)
  let size = (12pt, 10pt, 8.5pt).find(size => words-fit(size) and measure(set-in(size, title)).height <= height)
  if size != none { return set-in(size, title) }
  let (letters, shown) = (title.clusters(), title)
  while measure(set-in(7pt, shown)).height > height {
    letters = letters.slice(0, -3)
    shown = letters.join() + "…"
  }
  set-in(7pt, shown)
}

#let unit-counter(unit) = {
  let (colour, side, edge) = (rgb(unit.colour), counter-side, 4.5mm)
  let (band, point) = (8.5mm, 2.6mm)
  let label(words, fill) = text(size: 7pt, weight: "semibold", tracking: 0.4pt, fill: fill, upper(words))
  block(width: side, height: side, stroke: hairline, {
    place(rect(width: side, height: band, fill: colour))
    place(polygon(fill: white, (side / 2, 1.2mm), (side / 2 + point, 1.2mm + point), (side / 2 - point, 1.2mm + point)))
    place(top + center, dy: 5.2mm, label(unit.front, white))
    for (where, turn, nudge) in ((left, -90deg, 1.4mm), (right, 90deg, -1.4mm)) {
      place(where + horizon, dx: nudge, dy: band / 4, rotate(turn, reflow: true, label(unit.flank, colour)))
    }
    place(bottom + center, dy: -1.4mm, label(unit.rear, colour))
    let (room, depth) = (side - 2 * edge, side - band - edge)
    place(dx: edge, dy: band, block(width: room, height: depth, stroke: (top: none, rest: 0.4pt + colour), {
      set align(center + horizon)
      let lines = unit.lines.filter(line => line != "").map(text.with(size: 8pt))
      stack(spacing: 1.2mm, counter-name(unit.title, room - 2mm, 12mm), 2mm, ..lines)
    }))
  })
}

#context {
  let (across, down) = job.counter_grid
  let (x, y) = ((paper-width - across * counter-side) / 2, (paper-height - down * counter-side) / 2)
  for sheet in job.counters.chunks(across * down) {
    pagebreak()
    place(top + left, dx: x, dy: y, grid(columns: across, ..sheet.map(unit-counter)))
    place(top + center, dy: y + down * counter-side + 1mm, text(fill: luma(30%), scale-bar))
  }
}
