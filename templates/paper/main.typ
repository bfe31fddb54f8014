// The page around every PDF. The root element's data attributes fill its head and foot.
#import "look.typ": *
#import "elements.typ": draw, elements

#let given = json(bytes(sys.inputs.document))
#let missing = json(bytes(sys.inputs.missing))
#let root = elements(given.root).first()
#let horizon = if root.attrs.at("palette", default: "") == "moss" { "highlands" } else { "skyline" }

#set document(title: root.attrs.title)
#set text(font: serif, size: 8.6pt, fill: ink-2, lang: "en", number-type: "lining")
#set par(leading: 4.6pt, spacing: 6.5pt)
#set block(spacing: 6.5pt)
#set list(marker: text(fill: tones.lamp, "•"), indent: 1pt, body-indent: 5pt, spacing: 4.8pt)
#set page(
  paper: given.paper,
  margin: (x: 13mm, top: 21mm, bottom: 17mm),
  header-ascent: 12pt,
  header: block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: 0.5pt + edge), {
    place(bottom + right, dy: 4pt, image("/static/img/" + horizon + ".svg", height: 22pt))
    block(width: 74%, {
      figure-text(("U", "M", "F").join(text(fill: tones.lamp, "/")), 8pt)
      h(8pt)
      text(weight: 600, fill: ink, root.attrs.head)
    })
  }),
  footer: grid(
    columns: (1fr, auto), column-gutter: 16pt,
    { set par(leading: 3pt); text(font: sans, size: 5.6pt, weight: 500, fill: ink-3, root.attrs.credit) },
    context hint(counter(page).display("1 / 1", both: true)),
  ),
)
#show heading.where(level: 1): it => block(below: 9pt, {
  set par(leading: 8pt)
  text(size: 25pt, weight: 600, fill: ink, it.body)
})
#show heading.where(level: 2): it => block(
  width: 100%, sticky: true, above: 13pt, below: 5pt, inset: (bottom: 4.5pt), stroke: (bottom: 0.6pt + edge),
  caps(it.body, fill: ink, size: 7.2pt),
)
#show heading.where(level: 3): it => block(
  sticky: true, above: 8pt, below: 5pt, text(size: 10.5pt, weight: 600, fill: ink, it.body),
)

#if missing != () {
  block(width: 100%, inset: 6pt, radius: 3pt, below: 12pt, stroke: 0.6pt + tones.blood, hint(fill: tones.blood)[
    Some characters print as boxes, because this server has no font for them: #missing.join(", ").
    Whoever hosts it can install one; Chinese, Japanese and Korean need Noto CJK.
  ])
}
#draw(root)
