"""Turns the header's comments into doc comments, which name things as C# does."""

import re
from collections.abc import Container
from xml.sax.saxutils import escape

from codegen.api import Api
from codegen.csharp import names

_WORD = re.compile(r"`(\w+)`|\b(de_\w+|[A-Z][A-Z_]{2,})\b")


class Comments:
    def __init__(self, api: Api) -> None:
        types = *api.handles, *api.structs, *api.enumerations
        values = (it.word for each in api.enumerations.values() for it in each.values)
        self._words = {word.upper(): names.pascal(word) for word in values}
        self._words |= names.of_constants(api) | {it: names.of_type(it) for it in types}
        self._words |= {"NULL": "null", "DE_API_VERSION": "ApiVersion"}
        for call in api.calls:
            owner, action = names.owner_of(call, api), names.action_of(call, api)
            self._words[call.name] = f"{names.of_class(owner)}.{names.pascal(action)}"

    def summary(self, *comments: str, parameters: Container[str] = ()) -> list[str]:
        """Each comment becomes a sentence. With none, there are no lines."""

        def translated(found: re.Match[str]) -> str:
            if quoted := found[1]:
                spell = names.camel if quoted in parameters else names.pascal
                return f"<c>{spell(quoted)}</c>"
            return f"<c>{self._words[found[2]]}</c>" if found[2] in self._words else found[2]

        parts = (_WORD.sub(translated, escape(it)) for it in dict.fromkeys(comments) if it)
        text = " ".join(f"{it[0].upper()}{it[1:].removesuffix('.')}." for it in parts)
        return [f"/// <summary>{text}</summary>"] if text else []
