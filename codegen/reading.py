"""Reads the header's text. What it does not understand is an error, and is never passed over."""

import re
from collections.abc import Iterator

from codegen.api import Api, Call, Enumeration, Enumerator, Member, Struct
from codegen.errors import CodegenError
from drivengine.abi.declarations import functions_in
from drivengine.abi.roles import base_of, slots

_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_BODY = rf"(?:{_COMMENT}|[^{{}}/])*"
# A comment belongs to the declaration on the next line.
_ITEM = re.compile(
    rf"""
    /\*\ [-=]{{3,}}\ (?P<heading>(?:(?!\*/).)*?)\ [-=]{{3,}}\ \*/
    | (?:(?P<comment>{_COMMENT})\n)?
      (?: typedef\ struct\ (?P<handle>\w+)\ (?P=handle);
        | typedef\ struct\ (?P<struct>\w+)\ \{{(?P<members>{_BODY})\}}\ (?P=struct);
        | typedef\ \w+\ (?P<enum>\w+);\s*enum\ \{{(?P<values>{_BODY})\}};
        | DE_API\ (?P<call>[^;/]*;)
      )
    | {_COMMENT} | \#ifdef\ __cplusplus.*?\#endif | \#(?:\\\n|[^\n])* | \s
    | (?P<unknown>[^\n]+)
    """,
    re.VERBOSE | re.DOTALL,
)


def read(header: str) -> Api:
    enumerations, structs, calls = {}, {}, []
    handles: set[str] = set()
    heading = ""
    for item in _ITEM.finditer(header):
        comment = _text(item["comment"] or "")
        if item["heading"]:
            heading = _text(item["heading"])
        elif item["handle"]:
            handles.add(item["handle"])
        elif name := item["struct"]:
            members = tuple(_members(item["members"], _defaults(name, header)))
            structs[name] = Struct(name, members, comment)
        elif name := item["enum"]:
            values = tuple(_enumerators(name, item["values"]))
            enumerations[name] = Enumeration(name, values, comment)
        elif found := functions_in(item["call"] or ""):
            name, _, parameters = found[0]
            calls.append(Call(name, tuple(slots(parameters, handles)), heading, comment))
        elif unknown := item["unknown"] or item["call"]:
            line = header.count("\n", 0, item.start()) + 1
            raise CodegenError(f"cannot read line {line} of the header: {unknown}")
    return Api(enumerations, structs, tuple(calls))


def _text(comment: str) -> str:
    return " ".join(re.sub(r"/\*|\*/|\n +\*(?!/)", " ", comment).split())


def _entries(body: str, separator: str) -> Iterator[tuple[str, str]]:
    """Each with its comment, which is above it or at its end."""
    pattern = (
        rf"\s*({_COMMENT})?\s*([^/{separator}\s][^/{separator}]*)"
        rf"({_COMMENT})?{separator}? *({_COMMENT})?"
    )
    for above, code, before, after in re.findall(pattern, body, re.DOTALL):
        yield " ".join(code.split()), _text(above + before + after)


def _enumerators(enumeration: str, body: str) -> Iterator[Enumerator]:
    for code, comment in _entries(body, ","):
        if not (found := re.fullmatch(r"(\w+) = (-?\d+)", code)):
            raise CodegenError(f"{enumeration} needs a plain number for each value: {code}")
        word = found[1].lower().removeprefix(f"{enumeration}_").removeprefix("de_")
        yield Enumerator(found[1], word, int(found[2]), comment)


def _defaults(struct: str, header: str) -> list[str]:
    """The values in the macro that has the struct's name, such as DE_SIM_OPTIONS, if it has one."""
    macro = re.search(rf"#define {struct.upper()} +\{{(.*)\}}", header.replace("\\\n", ""))
    return re.findall(r"\{[^}]*\}|[^,\s][^,]*", macro[1]) if macro else []


def _members(body: str, values: list[str]) -> Iterator[Member]:
    declared = [
        (base_of(code), *declarator, comment)
        for code, comment in _entries(body, ";")
        for declarator in _declarators(code)
    ]
    names = [name for _, _, name, _, _ in declared]
    defaults = dict(zip(names, values, strict=False))
    counts = {
        name: f"{name}_count"
        for base, stars, name, _, _ in declared
        if stars.count("*") > (base in ("char", "void"))  # one star of these is text or data
    }
    for base, _, name, length, comment in declared:
        if name in counts and counts[name] not in names:
            raise CodegenError(f"the array `{name}` needs a member `{name}_count`")
        if name not in counts.values() and (name, base) != ("size", "uint32_t"):
            yield Member(name, base, counts.get(name, length or None), defaults.get(name), comment)


def _declarators(code: str) -> list[tuple[str, str, str]]:
    """The stars, name and fixed length of each member in, say, `de_vec3 start, corners[3]`."""
    if callback := re.search(r"\(\*(\w+)\)", code):
        return [("", callback[1], "")]
    return re.findall(r"(\**(?:const \*)?)(\w+)(?:\[(\w+)\])?(?:,|$)", code)
