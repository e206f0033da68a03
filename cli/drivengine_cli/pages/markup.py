"""The parts of a page. Each takes plain text, and returns markup in which that is still text."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def asset(name: str) -> str:
    return files("drivengine_cli.pages").joinpath(name).read_text("utf-8")


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def page(title: str, *parts: str) -> bytes:
    """`parts` are markup."""
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        element("title", title),
        f"<style>{asset('page.css')}</style></head><body>",
        element("h1", title),
        *parts,
        "</body></html>\n",
    ]
    return "\n".join(lines).encode(errors="replace")  # a file's name need not be Unicode


def tiles(figures: Mapping[str, str]) -> str:
    each = (f"<div>{element('dt', name)}{element('dd', it)}</div>" for name, it in figures.items())
    return f"<dl>{''.join(each)}</dl>"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(element(tag, it) for it in cells)}</tr>"

    return f"<table>{row('th', header)}{''.join(row('td', it) for it in rows)}</table>"
