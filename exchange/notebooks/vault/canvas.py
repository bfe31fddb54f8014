"""A canvas as a note: its cards from top to bottom, and the words on its arrows."""

from pydantic import BaseModel, Field

from exchange.notebooks.writing import bullets, paragraphs


class _Card(BaseModel):
    id: str = ""
    x: float = 0
    y: float = 0
    text: str = ""
    file: str = ""
    url: str = ""
    label: str = ""

    @property
    def words(self) -> str:
        return f"![[{self.file}]]" if self.file else f"## {self.label}" if self.label else self.text or self.url

    @property
    def name(self) -> str:
        first = (self.label or self.text or self.url).strip().partition("\n")[0].lstrip("# ")
        return f"[[{self.file}]]" if self.file else first if len(first) < 200 else "…"


class _Arrow(BaseModel):
    source: str = Field("", alias="fromNode")
    target: str = Field("", alias="toNode")
    label: str = ""


class _Canvas(BaseModel):
    nodes: list[_Card] = []
    edges: list[_Arrow] = []


def canvas_as_markdown(text: str) -> str:
    """A canvas's cards and arrows as Markdown. What is no canvas raises a ValidationError."""
    canvas = _Canvas.model_validate_json(text.strip() or "{}")
    names = {card.id: card.name for card in canvas.nodes}
    arrows = (
        f"{names.get(one.source, '')} → {names.get(one.target, '')}{one.label and ': '}{one.label}"
        for one in canvas.edges
    )
    return paragraphs(
        *(card.words for card in sorted(canvas.nodes, key=lambda card: (card.y, card.x))), bullets(arrows)
    )
