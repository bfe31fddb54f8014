// The light theme of static/css/base/tokens.css, on white and with no large fills.
#let ink = rgb("#171C27")
#let ink-2 = rgb("#2F3542")
#let ink-3 = rgb("#585E6D")
#let edge = rgb("#7F7663")
#let faint = rgb("#D3C8B0")
#let glow = rgb("#EFA838")
#let tones = (lamp: rgb("#874900"), neon: rgb("#056566"), blood: rgb("#A5281C"), secret: rgb("#5B3FA6"))

#let scripts = ("Noto Sans", "Noto Sans Arabic", "Noto Sans Devanagari")
#let serif = ("Lora", ..scripts, "Noto Serif CJK SC", "Noto Sans CJK SC")
#let sans = ("Montserrat", ..scripts, "Noto Sans CJK SC")

#let caps(body, fill: ink-3, size: 6.4pt) = text(
  font: sans, size: size, weight: 700, tracking: 0.08em, fill: fill, upper(body),
)
#let hint(body, fill: ink-3) = text(font: sans, size: 7pt, weight: 500, style: "normal", fill: fill, body)
#let figure-text(body, size, fill: ink) = text(font: sans, size: size, weight: 700, fill: fill, body)
#let double-rule = block(above: 9pt, below: 10pt,
  stack(spacing: 1.8pt, ..(line(length: 100%, stroke: 0.7pt + ink),) * 2))

#let tick(on) = box(width: 7pt, height: 7pt, radius: 1pt, baseline: 0.6pt, stroke: 0.6pt + edge, if on {
  place(curve(stroke: 1.1pt + ink, curve.move((1.3pt, 3.6pt)), curve.line((3pt, 5.5pt)), curve.line((6pt, 1.3pt))))
})

#let windows(lit, total) = range(total).map(n => box(
  width: 4.6pt, height: 7.5pt, radius: 0.6pt, baseline: 0.8pt,
  stroke: 0.5pt + if n < lit { tones.lamp } else { edge }, fill: if n < lit { glow },
)).join(h(1.5pt, weak: true) + sym.zws)

#let band(body, kind) = {
  let colour = if kind == "miss" { tones.blood } else { ink }
  box(width: 25pt, inset: (y: 2.3pt), radius: 1.5pt, stroke: 0.6pt + colour, fill: if kind == "hit" { ink },
    align(center, figure-text(body, 6.6pt, fill: if kind == "hit" { white } else { colour })))
}

#let stamp(body, colour) = box(inset: (x: 2.5pt, y: 2pt), baseline: 1.5pt, radius: 1pt, stroke: 0.5pt + colour,
  caps(body, fill: colour, size: 5.6pt))

#let write-lines(count) = for _ in range(count) {
  block(width: 100%, height: 16pt, spacing: 0pt, stroke: (bottom: 0.5pt + faint))
}

// A block that can't break is cut off when it is taller than the page, so only short ones are kept whole.
#let whole(body) = layout(size => {
  block(width: 100%, breakable: measure(body, width: size.width).height > 330pt, body)
})

// Typst fills one column before it starts the next, which leaves a short run lopsided.
#let two-columns(parts, headings) = layout(size => {
  let gutter = 16pt
  let heights = parts.map(part => measure(part, width: (size.width - gutter) / 2).height + 7pt)
  let total = heights.sum(default: 0pt)
  let cuts = range(1, parts.len()).filter(cut => not headings.at(cut - 1))
  if total > 1.5 * size.height or cuts == () { return columns(2, gutter: gutter, parts.join()) }
  let cut = cuts.sorted(key: cut => calc.abs(heights.slice(0, cut).sum() - total * 0.52)).first()
  grid(columns: (1fr, 1fr), gutter: gutter, parts.slice(0, cut).join(), parts.slice(cut).join())
})
