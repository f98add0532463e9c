// The design of an army card. Change a copy as you like, and print with it by --template.
// It must define faces(card, look), which gives a list: the card, then any that carry on from it.
// The manual's page on cards lists what `card` and `look` hold.

#let ink = rgb("#1F2A44")
#let muted = rgb("#596070")
#let rules = rgb("#C3C8D1")
#let panel = rgb("#F3F4F7")
#let smallest = 7pt
// A word of no more letters than this always fits, and is not measured.
#let short-word = 8
// Patterns are slow to compile, so each is made only once.
#let digit = regex("\d")
#let latin-start = regex("^\p{Latin}")
#let piece-of-prose = regex(".{1,240}$|.{80,240}[;.] |.{80,240}, |.{1,240} |.{240}")
// From the cut to the frame, and from the frame to the text.
#let margins = (poker: (2.2mm, 2.1mm), tarot: (2.5mm, 2.5mm), index: (2.8mm, 3mm))
// The sizes of text to try. A card takes the first that keeps it to the fewest faces.
#let text-sizes = (poker: (7.5pt, 7pt), tarot: (8.5pt, 7.5pt, 7pt), index: (9pt, 8.5pt, 7.5pt, 7pt))

#let body(style, words) = text(size: style.size, words)
#let small(style, body, ..more) = text(size: style.small, fill: style.muted, ..more, body)
#let capitals(style, body) = small(style, upper(body), fill: style.colour, weight: "semibold", tracking: 0.45pt)

#let widest(bodies) = calc.max(..bodies.map(one => measure(one).width))

// Lets a word that is wider than the room break between its letters.
#let wrapped(words, room, look) = words.split(" ").map(word => {
  if word.len() > short-word and measure(look(word)).width > room { word.clusters().map(box).join() } else { word }
}).join(" ")

#let spaced(style, body) = {
  set text(size: style.size, fill: style.ink)
  set par(leading: style.leading, spacing: 0pt)
  block(width: style.width, body)
}

#let heading(style, title, aside: none) = grid(
  columns: (auto, 1fr, auto),
  column-gutter: (3pt, if aside == none { 0pt } else { 3pt }),
  align: horizon,
  capitals(style, title), line(length: 100%, stroke: 0.4pt + style.rules), small(style, emph(aside)),
)

#let shield(style, number) = {
  let (width, height) = (style.size * 4.9, style.size * 5.5)
  let value = text(weight: "bold", size: style.size * 2.7, number.text)
  let shrink = calc.min(1, (width - 9pt) / measure(value).width)
  box(width: width, height: height, {
    place(curve(
      fill: style.colour,
      curve.line((width, 0pt)),
      curve.line((width, height * 0.55)),
      curve.cubic((width, height * 0.8), (width * 0.76, height * 0.92), (width / 2, height)),
      curve.cubic((width * 0.24, height * 0.92), (0pt, height * 0.8), (0pt, height * 0.55)),
      curve.close(),
    ))
    set text(fill: white)
    place(center, dy: height * 0.13, text(size: style.small, weight: "semibold", number.label))
    let value = text(weight: "bold", size: calc.max(smallest, style.size * 2.7 * shrink), number.text)
    place(center + horizon, dy: height * 0.03, value)
  })
}

// The name, as large as fits on one line, or else two, or else whatever it takes.
#let name(style, title, room, largest) = {
  let set-in(size, body) = text(size: size, weight: "bold", body)
  let fits(size, lines) = (
    title.split(" ").all(word => measure(set-in(size, word)).width <= room or not word.contains(latin-start))
      and measure(block(set-in(size, title)), width: room).height < lines * size * 1.1
  )
  let tries = ((1, 1), (0.9, 1), (0.8, 1), (0.75, 2), (0.68, 3)).map(((share, lines)) => (largest * share, lines))
  let (size, _) = (..tries.filter(one => one.first() >= style.size), (style.size, calc.inf)).find(
    ((size, lines)) => lines == calc.inf or fits(size, lines),
  )
  set par(leading: size * 0.3)
  block(set-in(size, wrapped(title, room, set-in.with(size))))
}

#let masthead(style, card) = {
  let badge = if card.big_number != none { shield(style, card.big_number) }
  let room = style.width - if badge == none { 0pt } else { measure(badge).width + 5pt }
  let above = (card.side, if card.rank == none { "" } else { card.rank.text }).filter(one => one != "")
  let words = stack(
    spacing: style.size * 0.6,
    ..if above != () { (capitals(style, wrapped(above.join(" · "), room, capitals.with(style))),) },
    name(style, card.title, room, style.size * 1.85),
    ..if card.commander != "" { (body(style, emph(wrapped(card.commander, room, body.with(style)))),) },
  )
  if badge == none { return pad(top: style.size, bottom: 2pt, words) }
  // The shield hangs from the frame.
  let lift = style.padding
  grid(
    columns: (room, 1fr),
    align: (horizon, top + right),
    pad(y: 1pt, words), pad(top: -lift, badge),
  )
}

#let figures(style, entries) = {
  let column(size, one) = box(align(center, stack(
    spacing: style.size * 0.45,
    text(size: size, weight: "bold", one.text),
    small(style, one.label),
  )))
  let spread(size) = entries.map(one => measure(column(size, one)).width + 3pt).sum()
  let size = (1.45, 1.25, 1).map(times => style.size * times).find(size => spread(size) <= style.width)
  let columns = entries.map(column.with(if size == none { smallest } else { size }))
  block(width: 100%, fill: style.panel, radius: 2pt, inset: (y: style.size * 0.52), {
    h(1fr) + columns.join(h(2fr)) + h(1fr)
  })
}

#let ledgers(style, all) = grid(
  columns: (1fr,) * all.len(),
  column-gutter: style.size * 1.2,
  ..all.map(ledger => stack(
    spacing: style.leading,
    heading(style, ledger.title),
    ..ledger.entries.map(one => block(width: 100%, one.label + h(1fr) + text(weight: "semibold", one.text))),
  )),
)

// One line, with each body in the middle of its own width.
#let centred-in(widths, bodies) = for (width, body) in widths.zip(bodies) {
  let margin = h((width - measure(body).width) / 2)
  margin + body + margin
}

// Figures have columns all alike where there is room. A table that is too wide shrinks, and then splits in two.
#let look-up(style, all, size) = {
  let crowded = all.first().len() > 12
  let cells = all.enumerate().map(((row, line)) => line.enumerate().map(((column, words)) => {
    if words.len() > short-word { words = wrapped(words, style.width / 3, body.with(style)) }
    if row == 0 or column == 0 {
      text(size: size, words, ..if crowded { (weight: "semibold", tracking: -0.3pt) } else { (weight: "bold") })
    } else if crowded and not line.at(column).contains(digit) {
      text(size: size, fill: style.muted, style: "italic", words)
    } else { text(size: size, words) }
  }))
  let widths = array.zip(..cells).map(column => calc.min(style.width / 2.2, widest(column)))
  let (label, ..rest) = widths.map(width => width + if crowded { 0.5pt } else { 3pt })
  let alike = (calc.max(..rest),) * rest.len()
  if label + rest.sum() > style.width and rest.len() > 1 {
    if size > smallest { return look-up(style, all, smallest) }
    let halves = all.map(((label, ..rest)) => rest.chunks(calc.ceil(rest.len() / 2)).map(half => (label, ..half)))
    return stack(spacing: style.leading, ..array.zip(..halves).map(half => look-up(style, half, size)))
  }
  if crowded or label + alike.sum() <= style.width { rest = alike }
  let widths = (label * if crowded { 1.3 } else { 1 }, ..rest)
  if crowded {
    // Typst is slow to lay out so many cells, so each row becomes one line with the same spacing.
    cells = cells.map(row => (centred-in(widths.map(width => width / widths.sum() * style.width), row),))
    widths = (style.width,)
  }
  let labels(column) = column == 0 and not crowded
  grid(
    columns: widths.map(width => width / 1pt * 1fr),
    align: (column, _) => if labels(column) { left } else { center },
    inset: (column, _) => (y: style.leading * if all.len() > 10 { 0.36 } else { 0.55 }, left: if labels(column) { 1.5pt } else { 0pt }),
    fill: (_, row) => if calc.odd(row) { style.panel },
    ..cells.first(),
    grid.hline(stroke: 0.4pt + style.ink),
    ..cells.slice(1).join(),
  )
}

#let strip(style, table) = stack(
  spacing: style.leading * 0.75,
  heading(style, table.title),
  look-up(style, (table.headings, ..table.rows), if table.headings.len() > 12 { style.small } else { style.size }),
  ..if table.note != "" { (small(style, emph(wrapped(table.note, style.width, small.with(style)))),) },
)

#let parts(style, all) = {
  let count(part) = text(size: style.size, weight: "bold", part.count)
  let counts = widest(all.rows.map(count))
  let level = widest(all.rows.map(part => small(style, part.secret_detail)))
  let room = style.width - counts - level - 6pt
  all.rows.map(part => grid(
    columns: (counts, 1fr, level),
    column-gutter: 3pt,
    align: (right, left, right),
    count(part),
    text(weight: "semibold", wrapped(part.name, room, text.with(size: style.size, weight: "bold")))
      + [ ] + small(style, wrapped(part.detail, room, small.with(style))),
    box(height: style.size * 0.658, align(bottom, small(style, part.secret_detail))),
  ))
}

// Prose comes in pieces that each fit a card easily, however long it is. They end between entries if they can.
#let prose(style, line) = {
  let pieces = line.text.matches(piece-of-prose).map(found => found.text)
  pieces.enumerate().map(((number, words)) => block({
    if number == 0 { text(weight: "bold", fill: style.colour, line.label) + h(0.45em) }
    wrapped(words, style.width, body.with(style))
  }))
}

#let track(style, boxes) = {
  let labels = boxes.boxes.map(words => text(size: smallest, tracking: -0.1pt, words))
  let most = calc.min(12, calc.floor(style.width / (widest(labels) + 2pt)))
  let rows = calc.ceil(labels.len() / most)
  let across = calc.ceil(labels.len() / rows)
  stack(
    spacing: style.leading,
    heading(style, boxes.title, aside: boxes.note),
    grid(
      columns: (style.width / calc.max(across, calc.min(most, 4)),) * across,
      rows: style.size * if rows > 1 { 1.55 } else { 2.2 },
      align: center + bottom,
      inset: (bottom: 2.2pt),
      stroke: 0.45pt + style.ink,
      ..labels.map(text.with(fill: style.muted)),
      ..(grid.cell(fill: style.panel, none),) * (rows * across - labels.len()),
    ),
  )
}

// Room that is left over is ruled for a pencil.
#let notes(style, room) = {
  let lined = room - measure(heading(style, "Notes")).height - 2pt
  let count = int(lined / 15pt + 0.35)
  let rule = line(length: 100%, stroke: 0.4pt + style.rules)
  if count > 0 { stack(style.gap, heading(style, "Notes"), ..(lined / count, rule) * count) }
}

// The blocks of a card, in order. Each has the gap above it, and the heading it needs at the top of a face.
#let blocks(style, card) = {
  let whole(body) = (body: body, gap: style.gap, again: none)
  let run(bodies, title) = bodies.enumerate().map(((number, body)) => if number > 0 {
    (body: body, gap: style.leading, again: title)
  } else { whole(if title == none { body } else { stack(spacing: style.leading, title, body) }) })
  let long = (("Side", card.side), ("Commander", card.commander)).filter(((_, words)) => words.len() > 90)
  let lines = long.map(((label, words)) => (label: label, text: words)) + card.lines
  let all = ()
  if card.figures != () { all.push((..whole(figures(style.steady, card.figures)), gap: style.steady.gap * 0.5)) }
  if card.ledgers != () { all.push(whole(ledgers(style, card.ledgers))) }
  if card.parts != none { all += run(parts(style, card.parts), heading(style, card.parts.title)) }
  all += run(lines.map(line => prose(style, line)).flatten(), none)
    .map(one => (..one, gap: calc.max(one.gap, style.leading * 1.45)))
  all + card.strips.map(table => whole(strip(style, table)))
}

// Deals the blocks on to as many faces as they need. Casualty boxes stay at the foot of the first.
#let dealt(style, card) = {
  let tall(body) = measure(spaced(style, body)).height
  let brief(words) = if words.len() > 90 { "" } else { words }
  let top = masthead(style.steady, (..card, side: brief(card.side), commander: brief(card.commander)))
  let foot = if card.track != none and card.track.boxes != () { track(style.steady, card.track) }
  let room = style.height - tall(top) - if foot == none { 0pt } else { tall(foot) + style.gap }
  let faces = ((top: top, foot: foot, blocks: (), room: room),)
  for (body, gap, again) in blocks(style, card) {
    if tall(body) + gap > faces.last().room {
      let top = pad(top: 3pt, name(style, card.title, style.width, style.size * 1.4))
      faces.push((top: top, foot: none, blocks: (), room: style.height - tall(top)))
      (body, gap) = (if again == none { body } else { stack(spacing: style.leading, again, body) }, style.gap)
    }
    faces.last().blocks.push((body: body, gap: gap))
    faces.last().room -= tall(body) + gap
  }
  faces
}

#let framed(style, face, footer) = pad(style.trim, block(width: 100%, height: 100%, {
  place(rect(width: 100%, height: 100%, radius: 1.6mm, stroke: 0.8pt + style.colour))
  place(dx: style.padding, dy: style.padding, block(width: style.width, height: style.height, {
    let blocks = face.blocks.map(one => (one.gap, one.body)).flatten()
    spaced(style, stack(face.top, ..blocks, notes(style, face.room - style.gap)))
    place(bottom, spaced(style, face.foot))
  }))
  let footer = small(style, footer, size: smallest)
  place(bottom + center, dy: 2pt, box(fill: white, inset: (x: 3pt), outset: (y: 1pt), footer))
}))

#let faces(card, look) = {
  let colour = rgb(card.colour)
  let tone(shade) = if colour == rgb("#000000") { luma(shade) } else { shade }
  let (trim, padding) = margins.at(look.size)
  let best = none
  // The last try keeps the smallest size, and closes up its lines.
  for (size, spacing) in (..text-sizes.at(look.size).map(size => (size, 1)), (smallest, 0.75)) {
    let style = (
      trim: trim,
      padding: padding,
      size: size,
      small: calc.max(smallest, size - 1.5pt),
      leading: size * 0.44 * spacing,
      gap: size * spacing * if size > smallest { 1.15 } else { 0.9 },
      width: look.width - 2 * (trim + padding),
      height: look.height - 2 * (trim + padding) - 1.5pt,
      colour: colour,
      ink: if colour == rgb("#000000") { black } else { ink },
      muted: tone(muted),
      rules: tone(rules),
      panel: tone(panel),
    )
    // The top and foot keep their size, so that the cards of a set line up.
    style.steady = if best == none { style } else { best.style.steady }
    let faces = dealt(style, card)
    if best == none or faces.len() < best.faces.len() { best = (style: style, faces: faces) }
    if faces.len() == 1 { break }
  }
  let count = best.faces.len()
  best.faces.enumerate(start: 1).map(((number, face)) => {
    let footer = (look.system, card.credit, if count > 1 { str(number) + " of " + str(count) } else { "" })
    framed(best.style, face, footer.filter(one => one != "").join(" · "))
  })
}
