"""Reads the header's text. What it does not understand is an error, and is never passed over."""

import re
from collections.abc import Iterator, Mapping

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
      (?: typedef\ struct\ (?P<handle>\w+)\ (?P=handle);(?:\ +(?P<remark>{_COMMENT}))?
        | typedef\ struct\ (?P<struct>\w+)\ \{{(?P<members>{_BODY})\}}\ (?P=struct);
        | typedef\ (?P<base>\w+)\ (?P<enum>\w+);\s*enum\ \{{(?P<values>{_BODY})\}};
        | DE_API\ (?P<call>[^;/]*;)
      )
    | {_COMMENT} | \#ifdef\ __cplusplus.*?\#endif | \#(?:\\\n|[^\n])* | \s
    | (?P<unknown>[^\n]+)
    """,
    re.VERBOSE | re.DOTALL,
)


def read(header: str) -> Api:
    enumerations, structs, calls = {}, {}, []
    handles: dict[str, str] = {}
    heading = ""
    for item in _ITEM.finditer(header):
        comment = _text(item["comment"] or "")
        if item["heading"]:
            heading = _text(item["heading"])
        elif item["handle"]:
            handles[item["handle"]] = _text(item["remark"] or comment)
        elif name := item["struct"]:
            structs[name] = _struct(name, item["members"], comment, header)
        elif name := item["enum"]:
            values = tuple(_enumerators(name, item["values"]))
            enumerations[name] = Enumeration(name, item["base"], values, comment)
        elif found := functions_in(item["call"] or ""):
            name, _, parameters = found[0]
            calls.append(Call(name, tuple(slots(parameters, handles)), heading, comment))
        elif unknown := item["unknown"] or item["call"]:
            line = header.count("\n", 0, item.start()) + 1
            raise CodegenError(f"cannot read line {line} of the header: {unknown}")
    version = re.search(r"#define DE_API_VERSION (\d+)", header)
    return Api(enumerations, structs, tuple(calls), handles, int(version[1]) if version else None)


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


def _struct(name: str, body: str, comment: str, header: str) -> Struct:
    declared = [
        (base_of(code), *declarator, remark)
        for code, remark in _entries(body, ";")
        for declarator in _declarators(code)
    ]
    names = [member for _, _, member, _, _ in declared]
    macros = {
        word: dict(zip(names, values, strict=False)) for word, values in _macros(name, header)
    }
    members = tuple(_members(declared, macros.pop("", {})))
    return Struct(name, members, comment, declared[0][:3] == ("uint32_t", "", "size"), macros)


def _macros(struct: str, header: str) -> Iterator[tuple[str, list[str]]]:
    """The values of each macro of a struct, with what its name adds: "" for DE_SIM_OPTIONS."""
    pattern = rf"#define {struct.upper()}(?:_(\w+))? +\{{(.*)\}}"
    for word, values in re.findall(pattern, header.replace("\\\n", "")):
        if f"struct {struct}_{word.lower()} " not in header:  # or it is that struct's own
            yield word.lower(), re.findall(r"\{[^}]*\}|[^,\s][^,]*", values)


def _members(
    declared: list[tuple[str, str, str, str, str]], defaults: Mapping[str, str]
) -> Iterator[Member]:
    """Each is declared by its type, stars, name, fixed length and comment."""
    names = [name for _, _, name, _, _ in declared]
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
