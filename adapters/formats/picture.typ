// A tree of messages, a row for each. Every word comes from `data` as a string, which typst never interprets.
#let data = json(bytes(sys.inputs.drawing))
#let (width, step, lane, tall) = (430pt, 24pt, 15pt, 19pt)
#let (ink, faint) = (rgb("#1f2937"), rgb("#b4bac4"))
#let colours = (user: rgb("#2563eb"), assistant: rgb("#d97706"))

#set page(width: auto, height: auto, margin: 16pt, fill: white)
#set text(font: "Libertinus Serif", size: 12.5pt, fill: ink, top-edge: "cap-height", bottom-edge: "baseline")
#show regex("[\\p{Emoji_Presentation}\u{200d}\u{fe0f}]"): none // the built-in fonts have no emoji

#let x(row) = 6pt + row.lane * lane
#let y(index) = (index + 1.6) * step
#let at(left, middle, body) = place(dx: left, dy: middle - tall / 2, box(height: tall, align(horizon, body)))
#let dot(colour, radius: 4.5pt) = box(circle(radius: radius, fill: colour, stroke: 1.2pt + white))
#let pill(fill, body) = box(height: tall, inset: (x: 7pt), radius: 6pt, fill: fill, align(horizon, body))

// As much of the words as one line of this width holds.
#let cut(words, room) = {
  let letters = words.clusters()
  while letters.len() > 1 and measure(words).width > room {
    letters = letters.slice(0, calc.min(letters.len() - 1, int(letters.len() * (room / measure(words).width))))
    words = letters.join(default: "").trim() + "…"
  }
  words
}

#let link(index, row) = {
  let from = if row.above < 0 { (6pt, y(-1)) } else { (x(data.rows.at(row.above)), y(row.above)) }
  let turn = calc.min(8pt, x(row) - from.at(0))
  place(curve(
    stroke: if row.on_path { 2.4pt + ink } else { 1.2pt + faint },
    curve.move(from),
    curve.line((from.at(0), y(index) - turn)),
    curve.quad((from.at(0), y(index)), (from.at(0) + turn, y(index))),
    curve.line((x(row), y(index))),
  ))
}

#let badge(row) = if row.on_path {
  pill(ink, text(fill: white, weight: "bold", row.branch + " · " + data.labels.current))
} else {
  pill(luma(225), text(weight: "bold", row.branch))
}

#let message(index, row) = context {
  let (left, ending) = (x(row) + 11pt, if row.branch != "" { h(5pt) + badge(row) })
  if row.kind == "gap" {
    at(x(row) - 3pt, y(index), box(width: 6pt, height: 15pt, fill: white, align(center + horizon, stack(
      spacing: 2pt, ..(circle(radius: 1.2pt, fill: if row.on_path { ink } else { faint }),) * 3,
    ))))
    at(left + 7pt, y(index), box(height: tall, align(horizon, text(fill: luma(100), style: "italic", row.text))) + ending)
  } else {
    let colour = colours.at(row.kind)
    let room = width - left - 20pt - if ending == none { 0pt } else { measure(ending).width + 5pt }
    at(x(row) - 4.5pt, y(index), dot(colour))
    at(left, y(index), pill(colour.lighten(84%), cut(row.text, room)) + ending)
  }
}

#block(width: width, height: y(data.rows.len()) + 0.7 * step, {
  let rows = data.rows.enumerate()
  for (index, row) in rows.sorted(key: ((_, row)) => int(row.on_path)) { link(index, row) }
  at(0pt, y(-1), dot(ink, radius: 6pt))
  at(18pt, y(-1), text(15pt, weight: "bold", context cut(data.title, width - 24pt)))
  for (index, row) in rows { message(index, row) }
  at(0pt, y(rows.len()) + 0.3 * step, text(11pt, fill: luma(90), {
    for (kind, label) in (user: data.labels.person, assistant: data.labels.model) {
      dot(colours.at(kind)) + h(4pt) + label + h(14pt)
    }
    data.labels.hidden
  }))
})
