"""Reads gl.xml, and events.xml, which has the same notation."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# Types that only the GLES headers define.
DESKTOP_TYPES = {"GLclampx": "GLfixed", "GLDEBUGPROCKHR": "GLDEBUGPROC"}


@dataclass(frozen=True)
class Param:
    name: str
    declared: str  # the whole C type
    base: str  # the type without const and stars
    length: str
    group: str
    object_class: str

    @property
    def is_pointer(self) -> bool:
        return "*" in self.declared

    @property
    def is_output(self) -> bool:
        return self.is_pointer and not self.declared.startswith("const")


@dataclass(frozen=True)
class Command:
    name: str
    alias: str  # the command that this one is another name for, or its own name
    params: tuple[Param, ...]
    result: Param | None
    is_core: bool
    is_event: bool

    def matches(self, pattern: str) -> bool:
        """Patterns leave out the gl prefix, and cover a command's aliases and vendor suffixes."""
        whole = f"(gl)?({pattern})(ARB|EXT|OES|KHR)?"
        return any(re.fullmatch(whole, name) for name in (self.name, self.alias))

    def has(self, *names: str) -> bool:
        return set(names) <= {param.name for param in self.params}


@dataclass(frozen=True)
class Registry:
    commands: list[Command]  # events first, then GL commands by name
    versions: dict[str, list[str]]  # the commands that each version of GL and GLES brings
    extensions: dict[str, list[str]]
    enum_groups: dict[str, dict[int, str]]  # the group "" holds every enumerant that is no bit


def read_param(element: Element, name: str) -> Param:
    declared = "".join(element.itertext()).removesuffix(element.findtext("name", "")).strip()
    base = element.findtext("ptype", "void")
    desktop = DESKTOP_TYPES.get(base, base)
    length, group, object_class = (element.get(key, "") for key in ("len", "group", "class"))
    return Param(name, declared.replace(base, desktop), desktop, length, group, object_class)


def read_commands(root: Element, is_event: bool) -> list[Command]:
    features = [feature for feature in root.findall("feature") if feature.get("api") != "glsc2"]
    core = {command.get("name") for feature in features for command in feature.findall("require/command")}
    commands = []
    for element in root.findall("commands/command"):
        name = element.findtext("proto/name", "")
        alias = next((alias.get("name", "") for alias in element.findall("alias")), name)
        params = tuple(read_param(param, param.findtext("name", "")) for param in element.findall("param"))
        result = read_param(element.findall("proto")[0], "result")
        returned = None if result.declared == "void" else result
        commands.append(Command(name, alias, params, returned, name in core, is_event))
    return commands


def read_enum_groups(root: Element) -> dict[str, dict[int, str]]:
    """Of several names for one value the one from the oldest GL version wins, then one of ARB or EXT."""
    age: dict[str, int] = {}
    for position, element in enumerate(root.findall("feature/require/enum")):
        age.setdefault(element.get("name", ""), position)

    def rank(name: str) -> tuple[int, bool]:
        return age.get(name, len(age) << 8), not name.endswith(("_ARB", "_EXT"))

    listed = [(block, enum) for block in root.findall("enums") for enum in block.findall("enum")]
    listed.sort(key=lambda pair: rank(pair[1].get("name", "")))
    groups: dict[str, dict[int, str]] = defaultdict(dict)
    for block, enum in listed:
        value, name = int(enum.get("value", ""), 0), enum.get("name", "")
        if not 0 <= value < 1 << 32:
            continue
        members = [group for group in enum.get("group", "").split(",") if group]
        if block.get("type") != "bitmask" and value >= 0x100:
            members.append("")
        for group in members:
            groups[group].setdefault(value, name)
    return dict(groups)


def required(root: Element, path: str) -> dict[str, list[str]]:
    return {
        element.get("name", ""): sorted({command.get("name", "") for command in element.findall("require/command")})
        for element in root.findall(path)
        if element.get("api") != "glsc2"
    }


def read(gl_xml: Path, events_xml: Path) -> Registry:
    gl = ElementTree.parse(gl_xml).getroot()
    events = read_commands(ElementTree.parse(events_xml).getroot(), is_event=True)
    commands = sorted(read_commands(gl, is_event=False), key=lambda command: command.name)
    return Registry(
        events + commands, required(gl, "feature"), required(gl, "extensions/extension"), read_enum_groups(gl)
    )
