"""Taking a command's arguments from the tokens after it, which wait on a stack with the next one on top."""

from manual.model.document import Token
from manual.tex.tokens import TexError


def upcoming(pending: list[Token]) -> str:
    """The next token that is no space."""
    return next((token.text for token in reversed(pending) if token.text != " "), "")


def take_argument(pending: list[Token], use: Token) -> list[Token]:
    if upcoming(pending) in ("", "}"):
        raise TexError(f"the macro {use.text} lacks an argument")
    if upcoming(pending) == "{":
        return take_enclosed(pending, "{", "}", use)
    _drop_spaces(pending)
    return [pending.pop()]


def take_enclosed(pending: list[Token], opener: str, closer: str, use: Token) -> list[Token]:
    _drop_spaces(pending)
    pending.pop()
    taken: list[Token] = []
    depth = 1
    while pending:
        token = pending.pop()
        depth += -1 if token.text == closer else token.text == opener
        if depth == 0:
            # An empty token stands for the closer, so that the use's span reaches it.
            return [*taken, Token("", token.start, token.end)]
        taken.append(token)
    raise TexError(f"an argument of {use.text} is never closed")


def _drop_spaces(pending: list[Token]) -> None:
    while pending[-1].text == " ":
        pending.pop()
