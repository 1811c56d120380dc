// The page design. Every word comes from `data` as a string, which typst never interprets.
#let data = json(bytes(sys.inputs.document))
#let indent(level) = data.indents.at(level) * 1pt
#let grey = luma(90)

#set document(title: data.title)
// Hyphens and ligatures would change the words that a search or an import finds.
#set text(font: "Libertinus Serif", size: 11.5pt, lang: data.language)
#set text(hyphenate: false, ligatures: false, overhang: false)
#set par(justify: true, leading: 0.6em, spacing: 1.05em)
#set block(spacing: 1.05em)
#set page(
  paper: "a4",
  margin: (left: 2.5cm, right: 2cm, y: 2.2cm),
  footer: context align(center, text(9.5pt, fill: grey, counter(page).display())),
)

#show title: set text(18pt)
#show title: set align(center)
#show title: set par(justify: false)
#show title: set block(above: 1em, below: 1em)
#show heading: set par(justify: false)
#show heading: it => {
  let above = data.article-level - it.level
  set text(size: 13pt + calc.clamp(above, 0, 2) * 1pt)
  set align(if above > 0 { center } else { left })
  block(width: 100%, above: if above > 0 { 1.9em } else { 1.5em }, below: 0.95em, sticky: true, it.body)
}
#show outline: set par(justify: false)
#show outline.entry: it => {
  let is-division = it.level < data.article-level
  set text(10.5pt, weight: if is-division { "bold" } else { "regular" })
  set block(above: if is-division { 1em } else { 0.65em })
  it
}

// A rule of underscores or a long address has nowhere to break, and would run off the page.
#let unbroken = regex("[^ ]{45}")
#let breakable(words) = if words.contains(unbroken) {
  words.split(" ").map(word => {
    let letters = word.clusters()
    if letters.len() < 45 { word } else { letters.chunks(8).map(chunk => box(chunk.join())).join() }
  }).join(" ")
} else { words }

#let run((words, look)) = {
  let body = words.split("\u{2028}").map(line => {
    line.split("\t").map(breakable).join([ #h(1fr) ])
  }).join(linebreak())
  if "bold" in look { body = strong(body) }
  if "italic" in look { body = emph(body) }
  if "underline" in look { body = underline(body) }
  if "strike" in look { body = strike(body) }
  if "raised" in look { body = super(body) }
  if "note" in look { body = text(weight: "regular", body) }
  if "blank" in look { body = highlight(body) }
  if "url" in look { body = link(look.url, text(fill: rgb("1f3864"), body)) }
  body
}

#let words(it) = {
  let body = [#it.runs.map(run).join()]
  if it.target == none { body } else { link(label(it.target), body) }
}

#let labelled(it) = if it.label == "" { words(it) } else [#it.label #words(it)]

#let indented(level, body, ..options) = block(width: 100%, inset: (left: indent(level)), ..options, body)

#let hanging(it, mark) = {
  let step = indent(it.level) - indent(it.level - 1)
  let number = context box(width: calc.max(step, measure(mark).width + 6pt), mark)
  indented(it.level - 1, sticky: it.sticky, par(hanging-indent: step, number + words(it)))
}

#let caption(body) = block(above: 1.5em, sticky: true, par(justify: false, strong(body)))

#let grid-of(it) = {
  set par(justify: false)
  set text(10pt)
  let (first, ..others) = it.rows
  let cells(row, look: body => body, ..options) = row.map(cell => {
    table.cell(colspan: if row.len() == 1 { it.shares.len() } else { 1 }, ..options, look(words(cell)))
  })
  let rows = table(
    columns: it.shares.map(share => share * 1fr),
    stroke: if it.ruled { 0.5pt + grey },
    ..if first.at(0).role == "column-head" {
      (table.header(..cells(first, look: strong, fill: if it.ruled { luma(242) })),)
    } else { cells(first) },
    ..others.map(cells).flatten(),
  )
  if it.whole { block(breakable: false, rows) } else { rows }
}

#let setters = (
  title: it => title(labelled(it)),
  cover: it => align(center, par(justify: false, words(it))),
  heading: it => {
    if it.starts-page { pagebreak(weak: true) }
    [#heading(level: it.level, labelled(it))#label(it.anchor)]
  },
  caption: it => caption(words(it)),
  clause: it => if it.hangs { hanging(it, it.label) } else {
    indented(it.level - 1, sticky: it.sticky, par[#strong(it.label) #words(it)])
  },
  text: it => indented(it.level, sticky: it.sticky, par(words(it))),
  spread: it => block(width: 100%, above: 1.5em, sticky: it.sticky, par(words(it))),
  bullet: it => hanging(it, if data.language == "ru" { "–" } else { "•" }),
  quote: it => pad(x: indent(1), text(10.5pt, par(words(it)))),
  entry: it => pad(left: (it.level - 1) * 1em, par(justify: false, words(it))),
  table: grid-of,
)

#if not data.shows-title and data.title != "" { title(data.title) }

#for (index, it) in data.blocks.enumerate() {
  if index == data.contents-at {
    caption(data.contents-title)
    outline(title: none, indent: 1em)
    if data.contents-fill-page { pagebreak(weak: true) } else { v(1em) }
  }
  setters.at(it.role)(it)
}

#if data.comments != () {
  pagebreak(weak: true)
  heading(outlined: false, bookmarked: true, data.comments-title)
  for note in data.comments {
    caption((note.author, note.place).filter(part => part != "").join(" · "))
    if note.quote != "" { pad(x: indent(1), emph(breakable(note.quote))) }
    par(breakable(note.text))
  }
}
