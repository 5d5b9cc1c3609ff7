// How the PDF looks. manual.typ.j2 says what is in it, and calls these functions.

#let ink = rgb("1c2430")
#let quiet = rgb("5b6472")
#let hairline = rgb("c9ced6")
#let shade = rgb("f0f2f5")
#let navy = rgb("1f4e79")
#let wrong = rgb("a8201a")
#let right-colour = rgb("1d6b3f")
#let colours = (
  proved: right-colour, tested: right-colour, refuted: wrong, excused: quiet, given: quiet, undecided: quiet,
  verified: right-colour, steps-hold: quiet, corrected: rgb("8a4b00"), unchecked: quiet, unanswered: quiet,
  backed: wrong, partial: rgb("8a4b00"), editorial: rgb("8a4b00"), failing: wrong, holds: right-colour, remark: quiet,
)
// These differ in lightness or pattern as well as in hue, for printers with one ink.
#let bar-fills = (
  proved: rgb("2f8555"),
  tested: tiling(size: (3pt, 3pt), {
    place(rect(width: 3pt, height: 3pt, fill: rgb("bfe3cc")))
    place(line(start: (0pt, 3pt), end: (3pt, 0pt), stroke: 0.6pt + rgb("2f8555")))
  }),
  refuted: rgb("6e0f0b"), given: rgb("c3c9d2"), undecided: white,
)
#let chinese = sys.inputs.at("chinese", default: "Noto Sans CJK SC")
#let settings = json("settings.json")
#let signs = settings.signs

// A large manual is set in volumes. Each is told its `first` page and the `pages` of the anchors in the others, and
// says where the anchors that are `wanted` of it fell. Its links are URLs, which are resolved when the volumes are joined.
#let in-volumes = "pages" in settings
#let page-at(anchor) = counter(page).at(label(anchor)).first()
#let goto(anchor, body) = link(if in-volumes { "manual:" + anchor } else { label(anchor) }, body)
#let page-of(anchor) = goto(anchor, if in-volumes { str(settings.pages.at(anchor)) } else { context str(page-at(anchor)) })
#let places = if "wanted" in settings {
  [#metadata(none)<end>]
  context [#metadata(settings.wanted.map(anchor => (anchor, page-at(anchor), locate(label(anchor)).position().y.pt())))<places>]
}

// Signs and marks

#let glyph(name, colour) = text(font: "DejaVu Sans Mono", fill: colour, weight: "regular", style: "normal", tracking: -0.16em, signs.at(name))
#let sign(verdict) = glyph("sign-" + verdict, colours.at(verdict))
#let status-sign(status) = glyph("sign-status-" + status, colours.at(status))
#let small-sign(verdict, size) = box(text(size: size, top-edge: "x-height", bottom-edge: "baseline", sign(verdict)))
#let perch(verdict, size) = box(width: 0pt, height: 2pt, place(center + bottom, box(width: 20pt, align(center, small-sign(verdict, size)))))
#let checked(relation, verdict) = math.class("relation", math.attach(math.limits(relation), t: perch(verdict, 11pt)))
#let over(verdict, body) = box(body + place(center + top, dy: -2pt, perch(verdict, 7.7pt)))
#let after(verdict) = box(inset: (left: 4pt), small-sign(verdict, 9pt)) // raised, it would pass for a power
#let number-tag(number, colour: wrong, size: 7pt) = box(
  fill: colour, radius: 2pt, inset: (x: 2.5pt), outset: (y: 1.8pt),
  text(size: size, fill: white, weight: "bold", style: "normal", str(number)),
)
#let pointer(number, anchor, standing) = sym.wj + h(1.5pt) + sym.wj + goto(anchor, box(move(dy: -2.5pt, number-tag(number, colour: colours.at(standing)))))
#let fault(body) = box(fill: rgb("fdeae8"), stroke: (bottom: 0.9pt + wrong), inset: (x: 1.5pt, y: 1pt), outset: (y: 1.5pt), {
  set par(leading: 0.45em, hanging-indent: 0pt)
  body
})
#let faulty-words(body) = highlight(fill: rgb("fdeae8"), underline(stroke: 0.9pt + wrong, offset: 2.8pt, evade: false, body))

// Maths

#let blank = math.class("normal", sym.wj)
#let whole = math.class.with("normal") // no line ends inside it
#let gap = h(0.17em) + sym.zws
#let stacked(top, bottom) = math.vec(delim: none, top, bottom)
#let boxed(body) = box(stroke: 0.5pt, inset: 3pt, $body$)
// A piece that cannot be broken shrinks until it fits.
#let fit(body) = box(layout(room => {
  let width = measure(body).width
  if width > 0.92 * room.width { text(size: 0.9em * (room.width / width), body) } else { body }
}))

#let centred(body) = block(width: 100%, above: 0.9em, below: 0.9em, align(center, body))

// Each row is (left, right, tag). Rows are paragraphs, so that they wrap and a page can end between them.
#let chain(aligned, ..rows) = block(breakable: rows.pos().len() not in (2, 3), width: 100%, above: 0.9em, below: 0.9em, layout(room => {
  let rows = rows.pos()
  let widest(column) = calc.max(..rows.map(row => measure(row.at(column)).width))
  let tags = if rows.any(row => row.at(2) != "") { widest(2) + 10pt } else { 0pt }
  let (lefts, rights) = (if aligned { widest(0) } else { 0pt }, widest(1))
  let spare = room.width - tags - lefts - rights
  let stacked = spare < 0pt and lefts > 0.2 * room.width
  set par(leading: 0.6em, spacing: 0.75em)
  for (before, rest, tag) in rows {
    let own = if aligned or spare < 0pt { spare } else { room.width - tags - measure(rest).width }
    let indent = calc.max(0pt, calc.min(own, (own + tags) / 2))
    if stacked and before != [] { par(hanging-indent: 2em, before) }
    let column = if stacked { 1em } else { indent + lefts }
    par(hanging-indent: column + 1.5em, {
      if stacked or before == [] { h(column) } else { box(width: column + 0.01pt, align(right, before)) }
      rest
      if tag != "" { h(1fr) + box(tag) }
    })
  }
}))

// Prose

#let weblink(url, body) = link(url, text(fill: navy, underline(stroke: 0.4pt, offset: 2pt, body)))
#let lost(words) = h(2pt) + highlight(fill: shade, extent: 1pt, text(size: 0.85em, fill: quiet, "[" + words + "]")) + h(2pt)
#let aside(words) = [ ] + box(text(size: 8pt, fill: quiet, words))
#let picture(name, alt, pixels) = box(layout(room => {
  let size = measure(image(name, width: pixels * 0.7pt))
  image(name, alt: alt, width: size.width * calc.min(1, room.width / size.width, 15cm / size.height))
}))
#let subheading(level, body) = block(above: 1.2em, below: 0.7em, sticky: true, text(weight: "bold", size: if level < 2 { 1em } else { 0.95em }, body))
#let quoted(body) = block(stroke: (left: 1.5pt + hairline), inset: (left: 9pt, y: 2pt), width: 100%, body)
#let listing(code, language, faulty, pointers) = block(width: 100%, stroke: 0.5pt + hairline, radius: 2pt, inset: 7pt, {
  set par(leading: 0.55em)
  show raw.line: line => {
    if line.number in faulty { faulty-words(line) } else { line }
    if line.number == faulty.at(-1, default: line.count) { text(font: "Libertinus Serif", pointers) }
  }
  raw(code, block: true, lang: if language == "" { none } else { language })
})
#let data(columns, ..cells) = {
  let cells = cells.pos()
  set text(size: 0.9em)
  let body = table(
    columns: columns, align: left, inset: (x: 0.6em, y: 0.45em),
    stroke: (_, row) => if row < 2 { (top: if row == 0 { 0.8pt } else { 0.4pt } + ink) },
    table.header(..cells.slice(0, columns).map(strong)), ..cells.slice(columns), table.hline(stroke: 0.8pt + ink),
  )
  // Narrow columns have no room to wrap, so a table with many shrinks, unless its cells are prose.
  if columns < 7 { align(center, body) } else {
    layout(room => {
      let width = measure(body).width
      let is-prose = width / columns > 80pt
      block(width: 100%, align(center, text(size: 1em * if is-prose { 0.75 } else { calc.min(1, 0.98 * room.width / width) }, body)))
    })
  }
}

// Exercises

// The tag joins the first line if there is one, to share its baseline.
#let tagged(tag, body, inset: 0pt) = if tag == none { body } else {
  let note = box(width: 1.8em + inset, text(fill: quiet, weight: "bold", tag))
  let first = body.at("children", default: (body,)).at(0, default: [])
  if first.func() in (text, math.equation, box, strong, emph) { h(-1.8em - inset) + note } else { place(dx: -1.8em - inset, note) }
  body
}
#let status-tag(status, words) = box(text(size: 8.5pt, fill: colours.at(status), weight: "regular", status-sign(status) + h(4pt) + words))
#let bookmark(level, title) = heading(level: level, outlined: false, bookmarked: true, title)
#let exercise(anchor, running, level, name, head, status) = block(above: 1.7em, below: 0.8em, sticky: true, width: 100%, {
  [#metadata(running)<running>#metadata(none)#label(anchor)]
  if head != none {
    show heading: none
    bookmark(level, name)
    grid(columns: (1fr, auto), column-gutter: 1em, text(weight: "bold", size: 11pt, fill: navy, head), status)
  } else { align(right, status) }
})
#let question(tag, body, sticky: false) = block(sticky: sticky, width: 100%, fill: shade, inset: (x: 7pt, y: 7pt), radius: 2pt, above: 0.8em, below: 0.9em, tagged(tag, body, inset: 7pt))
#let answer(tag, body) = block(width: 100%, above: 0.9em, tagged(tag, body))
#let supplied(title, body) = block(width: 100%, stroke: (left: (paint: navy, thickness: 1.5pt, dash: "dotted")), inset: (left: 9pt, y: 2pt), {
  block(sticky: true, text(size: 9pt, weight: "bold", fill: navy, title))
  body
})

// A grid's header is set again on each page; the first time, this one is empty.
#let continuing(words, body) = {
  let times = counter("continuing")
  times.update(0)
  grid(columns: 100%, grid.header(times.step() + context if times.get().first() > 1 { block(inset: (bottom: 0.8em), words) }), body)
}

// A card's rows are (role, label, content).
#let card(anchor, standing, number, title, kind, verdict, long, rows, plot) = {
  let colour = colours.at(standing)
  let unsure = standing in ("partial", "editorial", "remark", "failing")
  let frame = (paint: colour, thickness: 0.5pt, dash: if unsure { "dashed" } else { "solid" })
  let cells = rows.map(((role, name, body)) => (
    text(size: 8.5pt, fill: quiet, name),
    if role == "evidence" { text(size: 9pt, body) } else { body },
  ))
  block(
    breakable: long, above: 1.1em, below: 1.3em,
    width: 100%, inset: (left: 10pt, right: 8pt, y: 8pt),
    stroke: (left: (if number > 0 and standing != "remark" { 3pt } else { 0.5pt }) + colour, rest: frame),
    {
      set text(size: 10pt, lang: settings.language)
      block(sticky: true, below: 0.9em, {
        if anchor != "" [#metadata(none)#label(anchor)]
        set text(size: 9.5pt, fill: colour)
        strong(title)
        if number > 0 { h(4pt) + number-tag(number, colour: colour, size: 8.5pt) }
        if kind != "" { h(7pt) + kind }
        h(1fr)
        text(size: 8.5pt, if standing in ("backed", "holds") { text(fill: right-colour, sign("proved") + h(4pt) + verdict) } else { strong(verdict) })
      })
      // A label is part of its row's first line, which keeps the two on one baseline.
      let column = if settings.language == "zh" { 38pt } else { 68pt }
      show "□": set text(font: "New Computer Modern Math")
      let body = for (index, (name, content)) in cells.enumerate() {
        block(spacing: 0.8em, sticky: index == 0 and cells.len() > 1, inset: (left: column), h(-column) + box(width: column, name) + sym.wj + content)
      } + plot
      if long { continuing(text(size: 8.5pt, fill: colour, title + if number > 0 [ #number] + [ (#settings.continued)]), body) } else { body }
    },
  )
}

#let plot(original, correction, x-ticks, y-ticks, variable, names) = {
  let (width, height) = (7.6cm, 3.8cm)
  let at((x, y)) = (x * width, (1 - y) * height)
  let pens = ((paint: wrong, thickness: 1.1pt, dash: "dashed"), (paint: right-colour, thickness: 1.1pt))
  set text(size: 8pt, fill: quiet)
  block(breakable: false, inset: (left: 88pt, top: 4pt, bottom: 10pt), box(width: width, height: height, {
    for (x, name) in x-ticks {
      place(line(start: at((x, 0)), end: at((x, 1)), stroke: 0.3pt + hairline))
      place(dx: x * width - 20pt, dy: height + 4pt, box(width: 40pt, align(center, name)))
    }
    for (y, name) in y-ticks {
      place(line(start: at((0, y)), end: at((1, y)), stroke: 0.3pt + hairline))
      place(dx: -44pt, dy: (1 - y) * height - 2.5pt, box(width: 40pt, align(right, name)))
    }
    place(rect(width: width, height: height, stroke: 0.5pt + quiet))
    place(dx: width + 10pt, dy: height - 3pt, variable)
    for (index, strokes) in (original, correction).enumerate() {
      for points in strokes {
        place(curve(stroke: pens.at(index), curve.move(at(points.first())), ..points.slice(1).map(point => curve.line(at(point)))))
      }
      place(dx: width + 10pt, dy: index * 13pt + 3pt, box(width: 80pt, box(move(dy: -2pt, line(length: 16pt, stroke: pens.at(index)))) + h(4pt) + names.at(index)))
    }
  }))
}

// Front and back matter

#let contents-line(anchor, title, major) = block(above: if major { 1.3em } else { 0.9em }, below: 0.5em, sticky: true, {
  set text(weight: if major { "bold" } else { "regular" })
  h(if major { 0pt } else { 1em }) + goto(anchor, title) + h(4pt)
  box(width: 1fr, text(fill: hairline, repeat(gap: 3pt)[.])) + h(4pt) + page-of(anchor)
})
#let contents-entries(..entries) = block(inset: (left: 2.2em, right: 2em), above: 0.6em, text(size: 9pt, {
  for (anchor, name, status) in entries.pos() {
    box(goto(anchor, name + if status != none { h(2.5pt) + status-sign(status) })) + h(11pt, weak: true) + sym.zws
  }
}))
#let figures(..pairs) = block(above: 2em, below: 2em, grid(columns: (1fr,) * pairs.pos().len(), align: center, row-gutter: 7pt,
  ..pairs.pos().map(pair => text(size: 22pt, fill: navy, str(pair.at(0)))),
  ..pairs.pos().map(pair => text(size: 9pt, fill: quiet, pair.at(1))),
))
#let swatch(verdict, width: 11pt) = box(width: width, height: 7pt, fill: bar-fills.at(verdict), stroke: 0.3pt + quiet)
// Rows are (anchor, group, title, ((verdict, count), ...), errata).
#let chart(heads, rows) = {
  let total(row) = row.at(3).map(pair => pair.at(1)).sum()
  let most = calc.max(1, ..rows.map(total))
  set text(size: 8.5pt)
  grid(
    columns: (40%, 1fr, auto, auto), column-gutter: 9pt, row-gutter: 5.5pt, align: (left, left, right, right),
    grid.header([], [], ..heads.map(head => text(fill: quiet, head))),
    ..rows.map(row => {
      let (anchor, group, title, counts, errata) = row
      if group != "" and group != title { (grid.cell(colspan: 4, strong(group)),) }
      let name = if group == title { strong(title) } else { h(8pt) + title }
      (
        if anchor == none { name } else { goto(anchor, name) },
        stack(dir: ltr, ..counts.filter(pair => pair.at(1) > 0).map(((verdict, count)) => swatch(verdict, width: count / most * 100%))),
        str(total(row)), if errata > 0 { text(fill: wrong, str(errata)) } else [],
      )
    }).flatten(),
  )
}
#let legend(title, ..rows) = block(breakable: false, above: 1.2em, text(size: 8.5pt, {
  block(below: 0.7em, text(weight: "bold", fill: navy, title))
  grid(columns: (42pt, 110pt, 1fr, auto), row-gutter: 5.5pt, align: (left, left, left, right), ..rows.pos().flatten())
}))
#let index-row(anchor, number, standing, place, kind, verdict, summary) = block(breakable: false, above: 1em, below: 1em, inset: (left: 26pt), {
  h(-26pt) + goto(anchor, box(width: 26pt, number-tag(number, colour: colours.at(standing), size: 8.5pt)) + strong(place))
  text(size: 9pt, fill: quiet, h(7pt) + (kind, verdict).filter(words => words != "").join(" · ")) + h(4pt)
  box(width: 1fr, text(fill: hairline, repeat(gap: 3pt)[.])) + h(4pt) + page-of(anchor)
  block(above: 0.7em, inset: (right: 2em), text(size: 9.5pt, summary))
})
#let credit(..pairs) = block(below: 1.2em, text(size: 9pt, fill: quiet, pairs.pos().map(pair => pair.join()).join(linebreak())))

// The head of a page names the text and the chapter of the first exercise that starts on it, or else runs on to it.
#let running-head = context {
  let starts = query(<running>)
  let passed = counter(<running>).get().first()
  let next = starts.at(passed, default: none)
  let shown = if next != none and next.location().page() == here().page() { next } else if passed > 0 { starts.at(passed - 1) }
  if shown != none {
    let (part, chapter) = shown.value
    set text(size: 8.5pt, fill: quiet)
    block(width: 100%, stroke: (bottom: 0.4pt + hairline), inset: (bottom: 5pt), part + h(1fr) + chapter)
  }
}

#let title-page(title, edition, sources, rights) = page(footer: none, {
  v(22%)
  line(length: 100%, stroke: 2pt + navy)
  block(above: 20pt, below: 16pt, par(leading: 14pt, text(size: 28pt, weight: "bold", title)))
  text(size: 14pt, fill: navy, edition)
  v(1fr)
  for (name, by) in sources { block(above: 1.1em, name + if by != "" { linebreak() + text(size: 9pt, fill: quiet, by) }) }
  block(above: 2em, text(size: 9pt, fill: quiet, rights))
})

#let manual(title, language, body) = {
  set document(title: title, date: datetime.today())
  set page(paper: "a4", margin: (x: 2.5cm, top: 2.6cm, bottom: 2.4cm), numbering: "i", footer: context align(center, text(size: 9pt, fill: quiet, counter(page).display())))
  // Ragged right: a justified Chinese line stretches badly before a long formula.
  set text(font: ("Libertinus Serif", chinese, "New Computer Modern Math"), size: 10.5pt, fill: ink, lang: language)
  set par(leading: 0.78em, spacing: 1.25em)
  set smartquote(enabled: false)
  show math.equation: set text(font: ("New Computer Modern Math", chinese), top-edge: "bounds", bottom-edge: "bounds")
  show raw: set text(font: ("DejaVu Sans Mono", chinese))
  show heading: set text(fill: ink)
  show heading.where(level: 1): set text(size: 18pt)
  show heading.where(level: 1): set block(above: 2em, below: 0.9em)
  show heading.where(level: 2): set text(size: 13.5pt)
  show heading.where(level: 2): it => block(above: 2em, below: 0pt, width: 100%, sticky: true, stroke: (bottom: 0.8pt + navy), inset: (bottom: 6pt), it.body)
  body
}

#let main-matter(body) = {
  set page(numbering: "1", header: running-head)
  counter(page).update(settings.at("first", default: 1))
  body
  places
}
