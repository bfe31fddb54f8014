"""The Markdown of long texts: CommonMark with tables, and Obsidian's links, embeds, callouts and tick boxes.

`env` may hold two functions that give HTML: "link" for a Typed link, and "tick" for a box's words and its state.
"""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.common.link_syntax import LINK, Typed
from rules.common.markup import bounded

_CALLOUT = re.compile(r"\[!([\w-]{1,30})\]([+-]?)[ \t]*(.*)\n?")
_TICK = re.compile(r"\[([ xX])\](?: +(.*)|$)", re.MULTILINE)
# Obsidian's kinds of callout, by the tone that each is drawn in. Any other is a note.
_TONES = {
    **dict.fromkeys(("warning", "caution", "attention", "question", "help", "faq", "important"), "lamp"),
    **dict.fromkeys(("danger", "error", "failure", "fail", "missing", "bug"), "blood"),
    **dict.fromkeys(("quote", "cite", "example", "secret"), "plain"),
}


def _html(content: str, *, block: bool = False) -> Token:
    return Token("html_block" if block else "html_inline", "", 0, content=content)


def _link(state: StateInline, silent: bool) -> bool:
    # Declining the trial run keeps Markdown's own [text](address) from nesting around one of these.
    found = None if silent else LINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    state.push("html_inline", "", 0).content = state.env["link"](Typed.of(found))
    state.pos = found.end()
    return True


def _opens(tokens: Sequence[Token], at: int, container: str) -> bool:
    """Whether the token is the text of a container's first paragraph."""
    return at >= 2 and tokens[at - 1].type == "paragraph_open" and tokens[at - 2].type == container


def _callouts(state: StateCore) -> None:
    tokens: list[Token] = []
    # What ends each quote that is open, or None for one that is no callout.
    ends: list[str | None] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            ends.append(None)
        elif token.type == "blockquote_close" and (end := ends.pop()):
            token = _html(end, block=True)
        elif _opens(tokens, len(tokens), "blockquote_open") and (found := _CALLOUT.match(token.content)):
            kind, folds, title = found.groups()
            box, head = ("details", "summary") if folds else ("div", "p")
            classes = f'class="callout tone-{_TONES.get(kind.lower(), "neon")}"{" open" if folds == "+" else ""}'
            tokens[-2:-1] = [
                _html(f'<{box} {classes}><{head} class="callout-title">', block=True),
                Token("inline", "", 0, content=title or kind.capitalize(), children=[]),
                _html(f"</{head}>", block=True),
            ]
            token.content, ends[-1] = token.content[found.end() :], f"</{box}>"
        tokens.append(token)
    state.tokens = tokens


def _find_ticks(state: StateCore) -> None:
    for at, token in enumerate(state.tokens):
        if _opens(state.tokens, at, "list_item_open") and (found := _TICK.match(token.content)):
            state.tokens[at - 2].attrSet("class", "task")
            token.meta["tick"] = (found[2] or "").strip(), found[1] != " "
            token.content = token.content[3:].lstrip(" ")


def _draw_ticks(state: StateCore) -> None:
    for token in state.tokens:
        if "tick" in token.meta and token.children is not None:
            token.children.insert(0, _html(state.env.get("tick", still_box)(*token.meta["tick"])))


def still_box(words: str, done: bool) -> str:
    look, label = ("tick-box is-done", "Done") if done else ("tick-box", "To do")
    return f'<span class="{look}" role="img" aria-label="{label}"></span>'


def plain_link(link: Typed) -> str:
    return escape(link.shown)


parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
parser.use(bounded).inline.ruler.before("link", "wiki", _link)
parser.core.ruler.after("block", "callouts", _callouts)
parser.core.ruler.after("callouts", "find_ticks", _find_ticks)
parser.core.ruler.after("inline", "draw_ticks", _draw_ticks)
