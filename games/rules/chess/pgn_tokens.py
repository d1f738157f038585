"""PGN text as tokens, with nothing left out.

python-chess's reader skips what it does not understand and ends a game at any blank line, so it
would take prose for a game, and a damaged game for a shorter one.
"""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<space>    [\s\ufeff\x1a]+ )
    | (?P<remark>   ^%.* | ;.* )
    | (?P<comment>  \{ [^}]* \} )
    | (?P<tag>      \[ \s* (?P<name> [A-Za-z0-9][A-Za-z0-9_+\#=:-]* ) \s*
                    # Many programs leave the quotes inside a value unescaped.
                    " (?P<value> (?: \\. | [^\\\n] ){0,2000}? ) " \s* \] )
    | (?P<result>   (?: 1[-\u2013]0 | 0[-\u2013]1 | 1/2[-\u2013]1/2 | ½[-\u2013]½ | \* ) (?![\w-]) )
    | (?P<null>     (?: -- | Z0 | 0000 | @@@@ ) (?!\w) )
    | (?P<move>     (?: [NBRQK]? [a-h]? [1-8]? [-x]? [a-h][1-8] (?: =? [NBRQ] | =[nbrq] )?
                      | O-O (?:-O)? | 0-0 (?:-0)? ) (?![\w=]) [+\#]{0,2} )
    | (?P<number>   (?P<digits> [0-9]{1,5} ) (?: [.\u2026]+ | (?=\s) ) )
    | (?P<glyph>    \$[0-9]+ | [!?]+ | [.\u2026]+ | e\.p\. | [-+=/±∓⩲⩱∞]+ (?!\w) )
    | (?P<open>     \( )
    | (?P<close>    \) )
    | (?P<unknown>  \[.{0,40} | \S [^\s(){]{0,40} )
    """,
    re.VERBOSE | re.MULTILINE,
)
_ESCAPE = re.compile(r'\\([\\"])')

Token = re.Match[str]


def tokens(text: str) -> Iterator[Token]:
    """A token's kind is its `lastgroup`."""
    return _TOKEN.finditer(text.replace("\r\n", "\n").replace("\r", "\n"))


def tag_of(token: Token) -> tuple[str, str]:
    return token["name"], _ESCAPE.sub(r"\1", token["value"])


def line_of(token: Token) -> int:
    return token.string.count("\n", 0, token.start()) + 1
