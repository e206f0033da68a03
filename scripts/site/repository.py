"""A MkDocs hook for the links that lead out of docs/, to the repository's other files.

Each such file gets a page that shows it, and each folder one that lists it. MkDocs then checks the
links as it does all others, so one to a file that is missing fails the build.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

_OUTWARD = re.compile(r"\]\(\.\./([^)#]+?)/?(#[^)]*)?\)")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    root, targets = Path(config.docs_dir).parent, set()
    for page in files.documentation_pages():
        targets |= {match[1] for match in _OUTWARD.finditer(page.content_string)}
    for target in sorted(targets):
        if (root / target).exists():
            content = f"---\nsearch:\n  exclude: true\n---\n# `{target}`\n\n{_shown(root / target)}"
            where, unlisted = f"repository/{target}.md", InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, where, content=content, inclusion=unlisted))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    return _OUTWARD.sub(r"](repository/\1.md\2)", markdown)


def _shown(path: Path) -> str:
    if path.is_dir():
        names = sorted(it.name for it in path.iterdir() if not it.name.startswith((".", "__")))
        return "This folder of the repository holds:\n\n" + "\n".join(f"- `{it}`" for it in names)
    text = path.read_text("utf-8")
    if path.suffix == ".md":  # its own links start from another folder, so only their words stay
        return re.sub(r"!?\[([^]]*)\]\([^)]*\)", r"\1", text)
    return f"````{path.suffix.lstrip('.')}\n{text}\n````"
