// Sets the tree that exchange/exporters/paper/outline.py makes. Its strings are only ever shown, never evaluated.
#import "look.typ": *

#let elements(node) = node.children.filter(child => type(child) != str)
#let tone(node, otherwise) = {
  let named = tones.pairs().filter(((name, _)) => "tone-" + name in node.class)
  named.map(pair => pair.last()).at(0, default: otherwise)
}
#let number(node, name, default: "0") = int(node.attrs.at(name, default: default))

// These place their child elements themselves. Each gets the node and those children, already set.
#let arrangers = (
  split: (node, parts) => block(grid(
    columns: node.attrs.widths.split().map(width => if width == "auto" { auto } else { float(width) * 1fr }),
    column-gutter: number(node, "gap", default: "14") * 1pt, row-gutter: 7pt,
    align: if "bottom" in node.class { bottom } else { top }, ..parts,
  )),
  columns: (node, parts) => {
    let headings = elements(node).map(child => child.tag == "h2")
    if headings.at(0, default: false) { v(13pt, weak: true) }
    two-columns(parts, headings)
  },
  item: (node, parts) => block(width: 100%, spacing: 0pt, inset: (y: 4.4pt), stroke: (bottom: 0.4pt + faint),
    grid(columns: (1fr, ..(auto,) * (parts.len() - 1)), column-gutter: 6pt, ..parts)),
  card-head: (node, parts) => block(sticky: true, below: 6pt, grid(columns: (1fr, auto), column-gutter: 6pt, ..parts)),
  check: (node, parts) => block(spacing: 6pt,
    grid(columns: (11pt, 1fr), move(dy: -0.6pt, tick("on" in node.class)), ..parts)),
  dl: (node, parts) => block(spacing: 6pt, grid(columns: (auto, 1fr), column-gutter: 6pt, row-gutter: 6pt, ..parts)),
  ul: (node, parts) => list(..parts),
  ol: (node, parts) => enum(start: number(node, "start", default: "1"), ..parts),
  tr: (node, parts) => block(spacing: 0pt, inset: (y: 3pt), stroke: (bottom: 0.4pt + faint),
    grid(columns: (1fr,) * parts.len(), column-gutter: 5pt, ..parts)),
)

// These get the node and its whole content. A class wins over the tag.
#let styles = (
  eyebrow: (node, body) => block(below: 8pt, caps(body, fill: tone(node, tones.lamp), size: 7pt)),
  label: (node, body) => {
    let words = caps(body, fill: tone(node, ink-3))
    if node.tag == "span" { words + h(2pt) } else { block(sticky: true, above: 10pt, below: 5pt, words) }
  },
  hint: (node, body) => block(spacing: 5pt, { set par(leading: 3.6pt); hint(body, fill: tone(node, ink-3)) }),
  aside: (node, body) => block(emph(body)),
  dread: (node, body) => block(text(size: 11.5pt, style: "italic", fill: ink, body)),
  number: (node, body) => figure-text(body, 8pt, fill: tone(node, ink)),
  big: (node, body) => figure-text(body, 17pt, fill: tone(node, ink)) + h(1pt),
  band: (node, body) => move(dy: -1.4pt, band(body, node.class.last().trim("band-"))),
  stamp: (node, body) => stamp(body, tone(node, ink-3)),
  tick: (node, body) => tick("on" in node.class),
  windows: (node, body) => windows(number(node, "lit"), number(node, "total")),
  lines: (node, body) => write-lines(number(node, "count")),
  gap: (node, body) => box(width: number(node, "width") * 1pt, height: number(node, "height") * 1pt,
    stroke: (bottom: 0.5pt + faint)),
  panel: (node, body) => block(width: 100%, inset: 6pt, radius: 3pt, stroke: 0.6pt + tone(node, edge), body),
  centred: (node, body) => align(center, body),
  card: (node, body) => block(spacing: 7pt,
    whole(block(width: 100%, inset: 7pt, radius: 3pt, stroke: 0.6pt + tone(node, faint), body))),
  whole: (node, body) => block(above: 12pt, whole(body)),
  new-page: (node, body) => pagebreak(weak: true),
  rtl: (node, body) => block(width: 100%, text(dir: rtl, body)),
  section: (node, body) => block(width: 100%, spacing: 13pt, body),
  header: (node, body) => body + double-rule,
  h1: (node, body) => heading(level: 1, body),
  h2: (node, body) => heading(level: 2, body),
  h3: (node, body) => heading(level: 3, body),
  p: (node, body) => parbreak() + body + parbreak(),
  div: (node, body) => block(width: 100%, body),
  blockquote: (node, body) => block(inset: (left: 6pt, y: 2pt), stroke: (left: 1pt + faint), body),
  b: (node, body) => text(weight: 600, fill: tone(node, ink), body),
  em: (node, body) => emph(body),
  small: (node, body) => hint(body, fill: tone(node, ink-3)),
  s: (node, body) => strike(body),
  br: (node, body) => linebreak(),
  hr: (node, body) => line(length: 100%, stroke: 0.4pt + faint),
  img: (node, body) => box(radius: 3pt, clip: true,
    image(bytes(node.attrs.src), width: 58pt, height: 58pt, alt: node.attrs.alt)),
)
#let aliases = (
  strong: "b", th: "b", h4: "h3", h5: "h3", h6: "h3", summary: "hint", pre: "div", table: "div", details: "div",
)

#let draw(node, in-prose: false) = {
  // Spaces written as markup collapse and vanish at the edges, as they do in HTML.
  if type(node) == str {
    return { if node.starts-with(" ") [ ]; if node.trim(" ") != "" { node.trim(" ") }; if node.ends-with(" ") [ ] }
  }
  let in-prose = in-prose or "prose" in node.class
  // What someone's Markdown calls a heading is not a section of ours.
  let tag = if in-prose and node.tag in ("h1", "h2") { "h3" } else { aliases.at(node.tag, default: node.tag) }
  let name = (..node.class, tag).find(name => name in arrangers or name in styles)
  let arranged = name != none and name in arrangers
  let parts = ()
  for child in if arranged { elements(node) } else { node.children } { parts.push([#draw(child, in-prose: in-prose)]) }
  if arranged { return arrangers.at(name)(node, parts) }
  let body = [#parts.join()]
  if name == none { body } else { styles.at(name)(node, body) }
}
