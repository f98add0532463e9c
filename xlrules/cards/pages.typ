// Lays cards out on paper, with cut marks and a scale bar. The template draws what is on them.
#let job = json(bytes(sys.inputs.job))
#import job.template as template
#if "faces" not in dictionary(template) { panic("it must define faces(card, look)") }

#let (width, height) = job.card.map(side => side * 1mm)
#let (paper-width, paper-height) = job.paper.map(side => side * 1mm)
#let (across, down) = job.grid
#let (side, top-margin) = ((paper-width - across * width) / 2, (paper-height - down * height) / 2)
#let hairline = 0.3pt + black

#set document(title: job.system + " army cards", date: none)
#set page(width: paper-width, height: paper-height, margin: 0pt)
#set text(font: "Libertinus Serif", size: 7pt)

// Each corner has a cross, whose arms are longer outside: on Letter, a printer may not reach the outer ones.
#let cut-marks(count) = {
  let arm(x, y, dx, dy) = place(line(start: (x, y), end: (x + dx, y + dy), stroke: hairline))
  let reach(outside) = if outside { 2mm } else { 1.1mm }
  let corners = range(count).map(slot => {
    let (column, row) = (calc.rem(slot, across), calc.quo(slot, across))
    ((column, row), (column + 1, row), (column, row + 1), (column + 1, row + 1))
  })
  for (column, row) in corners.join().dedup() {
    let (x, y) = (side + column * width, top-margin + row * height)
    arm(x - reach(column == 0), y, reach(column == 0) + reach(column == across), 0mm)
    arm(x, y - reach(row == 0), 0mm, reach(row == 0) + reach(row == down))
  }
}

#let ruler(length, ticks, label) = {
  box(width: length, height: 1.6mm, {
    place(bottom, line(length: length, stroke: 0.5pt))
    for tick in range(ticks + 1) {
      place(dx: length * tick / ticks, line(angle: 90deg, length: 1.6mm, stroke: 0.5pt))
    }
  })
  h(1.5mm) + label + h(5mm)
}
#let scale-bar = ruler(50mm, 5, [50 mm]) + ruler(2in, 2, [2 in]) + [Print at actual size, not “fit to page”.]

// Small print goes in the wider margins: the first of the two, or the last.
#let in-margin(body, first: true) = {
  let upright = top-margin >= side
  let (length, depth) = if upright { (across * width, down * height) } else { (down * height, across * width) }
  let strip = block(width: length, height: depth + 5.2mm, {
    set par(leading: 2pt)
    let held = block(width: length, height: 0pt, align(center + if first { bottom } else { top }, block(body)))
    place(if first { top } else { bottom }, held)
  })
  place(center + horizon, if upright { strip } else { rotate(-90deg, strip) })
}

#context {
  let look = (width: width, height: height, size: job.size, system: job.system)
  // A long deck is printed in batches. This one leaves out the faces that the one before it printed, and stops at `most`.
  let (drawn, next) = ((), ())
  for (number, card) in job.cards.enumerate() {
    let faces = template.faces(card, look)
    if type(faces) != array or faces == () { panic("faces must give a list, such as (front,)") }
    drawn += faces.slice(if number == 0 { job.printed } else { 0 }).map(face => (face: face, notice: card.notice))
    if job.most != none and drawn.len() >= job.most {
      let left-over = drawn.len() - job.most
      next = if left-over == 0 { (number + 1, 0) } else { (number, faces.len() - left-over) }
      drawn = drawn.slice(0, job.most)
      break
    }
  }
  // The keywords say where the next batch starts: at which of these cards, and after how many of its faces.
  set document(keywords: next.map(str))
  for (number, sheet) in drawn.chunks(across * down).enumerate() {
    if number > 0 { pagebreak() }
    for (slot, one) in sheet.enumerate() {
      let (x, y) = (side + calc.rem(slot, across) * width, top-margin + calc.quo(slot, across) * height)
      place(top + left, dx: x, dy: y, block(width: width, height: height, one.face))
    }
    cut-marks(sheet.len())
    set text(fill: luma(30%))
    // One margin has room for one notice, so any other goes with the scale bar.
    let (notice, ..others) = (..sheet.map(one => one.notice).filter(one => one != "").dedup(), none)
    in-margin(others.map(one => if one != none { one + linebreak() }).join() + scale-bar)
    in-margin(notice, first: false)
  }
}
