"""Applies the rules: decides how each argument of each command is stored and restored."""

import re
from dataclasses import dataclass

from . import families, rules
from .registry import Command, Param

SCALARS = {
    "i8": "GLbyte GLchar GLcharARB",
    "u8": "GLubyte GLboolean void",
    "i16": "GLshort",
    "u16": "GLushort GLhalfNV",
    "i32": "GLint GLsizei GLfixed",
    "u32": "GLuint GLenum GLbitfield GLhandleARB",
    "i64": "GLint64 GLint64EXT GLintptr GLintptrARB GLsizeiptr GLsizeiptrARB",
    "u64": "GLuint64 GLuint64EXT GLsync GLDEBUGPROC GLDEBUGPROCARB GLDEBUGPROCAMD",
    "f32": "GLfloat GLclampf",
    "f64": "GLdouble GLclampd",
}
SCALAR_OF = {base: scalar for scalar, bases in SCALARS.items() for base in bases.split()}
# As wide as a pointer in the program, and always 64 bits in a trace.
POINTER_SIZED = ("GLintptr", "GLintptrARB", "GLsizeiptr", "GLsizeiptrARB")
CHARACTERS = ("GLchar", "GLcharARB")


class NoRule(Exception):
    """Neither the registry nor the rules say how to store an argument."""


@dataclass(frozen=True)
class Field:
    """One stored argument or result."""

    param: Param
    helper: str = ""  # empty for a value that is stored as it is
    arguments: str = ""
    namespace: str = ""

    @property
    def scalar(self) -> str:
        return SCALAR_OF[self.param.base] if self.helper or not self.param.is_pointer else "u64"


@dataclass(frozen=True)
class Plan:
    command: Command
    supported: bool
    fields: tuple[Field, ...] = ()
    result: Field | None = None

    @property
    def stored(self) -> tuple[Field, ...]:
        return self.fields + ((self.result,) if self.result else ())

    @property
    def family(self) -> str:
        return next((name for name, pattern in families.FAMILIES.items() if self.command.matches(pattern)), "other")

    @property
    def has_results(self) -> bool:
        return bool(self.result) or any(field.helper in ("output", "new_names", "read_back") for field in self.fields)

    @property
    def is_replayed(self) -> bool:
        return self.supported and not self.command.matches(rules.NOT_REPLAYED)

    @property
    def is_only_for_verifying(self) -> bool:
        may_fill_buffer = any(field.helper in ("destination", "read_back") for field in self.fields)
        return self.command.matches(rules.QUERIES) and not may_fill_buffer and not self.command.matches("GetSynciv")


def expand(expression: str, command: Command) -> str:
    """Fills in {a|b} with whichever parameter the command has, DRIVER with its name, LEVEL with a TextureLevel, and
    BUFFER with a BufferRef."""
    sources = {
        "unit": "texunit",
        "texture": "texture",
        "target": "target",
        "level": "level" if command.has("level") else "lod",
    }
    level = ", ".join(f".{field} = {name}" for field, name in sources.items() if command.has(name))
    for choices in re.findall(r"\{(\w+(?:\|\w+)+)\}", expression):
        expression = expression.replace(f"{{{choices}}}", next(filter(command.has, choices.split("|"))))
    expression = re.sub(r"\bDRIVER\b", command.name.removeprefix("gl"), expression)
    expression = re.sub(
        r"\bBUFFER\b", "{.target = target}" if command.has("target") else "{.name = buffer}", expression
    )
    return re.sub(r"\bLEVEL\b", f"{{{level}}}", expression)


def hooks(table: list[tuple[str, str]], command: Command) -> list[str]:
    return [expand(call, command) + ";" for pattern, call in table if command.matches(pattern)]


def look_up(table: list[tuple[str, str, str]], command: Command, param: Param) -> str:
    found = (
        value for commands, params, value in table if re.fullmatch(params, param.name) and command.matches(commands)
    )
    return next(found, "")


def namespace(command: Command, param: Param) -> str:
    if ruled := look_up(rules.NAMESPACES, command, param):
        return ruled
    if param.base == "GLhandleARB" or param.object_class == "shader":
        return "Namespace::program"
    if param.base != "GLuint" or param.object_class in ("", "display list"):
        return ""
    return "Namespace::" + param.object_class.replace(" ", "_")


def element_count(command: Command, param: Param) -> str:
    """The registry's length as C++, or nothing if it gives none that can be used."""
    if command.has("pname") and param.length in ("", "COMPSIZE(pname)"):
        return "parameter_count(pname)"
    if param.length.isdigit():
        return param.length
    if (match := re.fullmatch(r"(\w+)(?:\*(\d+))?", param.length)) and command.has(match[1]):
        return f"{match[1]} * {match[2]}L" if match[2] else match[1]
    if match := re.search(r"Uniform(?:Matrix)?(\d)(?:x(\d))?(f|d|u?i(64)?)v", command.name):
        return f"count * {int(match[1]) * int(match[2] or (match[1] if 'Matrix' in command.name else 1))}L"
    if match := re.match(r"glVertexAttrib[IL]?(\d)[a-z0-9]+v", command.name):
        return match[1]
    return ""


def output_field(command: Command, param: Param) -> Field:
    count, names = element_count(command, param), namespace(command, param)
    if command.matches(rules.QUERIES):
        # A length that names a parameter is only the room that the program offers; the rest of it is not GL's.
        exact = count.isdigit() or count == "parameter_count(pname)"
        return Field(param, "output", count) if exact and param.base != "void" else Field(param, "address")
    if names and count:
        return Field(param, "new_names", count, names)
    raise NoRule


def pointer_field(command: Command, param: Param) -> Field:
    names = namespace(command, param)
    for rule in rules.POINTERS:
        if re.fullmatch(rule.params, param.name) and command.matches(rule.commands):
            return Field(param, rule.helper, expand(rule.arguments, command), names)
    if param.is_output:
        return output_field(command, param)
    count = element_count(command, param)
    if param.declared.count("*") == 1:
        if param.base in CHARACTERS and not any(re.search("len", other.name) for other in command.params):
            return Field(param, "text", "-1")
        # The lengths of untyped pointers mislead: many are buffer offsets, or are kept for later.
        if count and param.base not in CHARACTERS and (param.base != "void" or command.is_event):
            return Field(param, "array", count, names)
    if command.matches(rules.QUERIES):
        return Field(param, "address")
    raise NoRule


def result_field(command: Command, result: Param) -> Field:
    if result.declared == "const GLubyte *":
        return Field(result, "optional_text", "-1")
    names = namespace(command, result)
    known = f"{rules.QUERIES}|GenLists|GenFragmentShadersATI|RenderMode|Map(Named)?Buffer(Range)?"
    if names or result.base in ("GLsync", "GLboolean") or result.group == "SyncStatus" or command.matches(known):
        return Field(result, namespace=names)
    raise NoRule


def make(command: Command) -> Plan:
    params = command.params + ((command.result,) if command.result else ())
    if command.matches(rules.UNSUPPORTED) or any(param.base not in SCALAR_OF for param in params):
        return Plan(command, supported=False)
    try:
        fields = tuple(
            pointer_field(command, param) if param.is_pointer else Field(param, namespace=namespace(command, param))
            for param in command.params
        )
        return Plan(command, True, fields, result_field(command, command.result) if command.result else None)
    except NoRule:
        if command.is_core or command.is_event:
            raise SystemExit(f"{command.name} has an argument without a rule: add one to rules.py") from None
        return Plan(command, supported=False)


def array_draw(command: Command) -> str:
    """An ArrayDraw over the command's own parameters."""
    is_multi = command.name.startswith("glMulti")
    fields = []
    for field, names in rules.ARRAY_DRAW_FIELDS.items():
        for param in command.params:
            is_range_hint = param.name == "start" and command.has("end")
            if re.fullmatch(names, param.name) and not is_range_hint and not (is_multi and field == "instances"):
                by_address = not is_multi and field in ("firsts", "counts", "indices", "base_vertices")
                fields.append(f".{field} = {'&' * by_address}{param.name}")
    if is_multi:
        fields.append(expand(".parts = {drawcount|primcount}", command))
    return f"ArrayDraw{{{', '.join(fields)}}}"


def indirect_draw(command: Command) -> str:
    """An IndirectDraw over the command's own parameters."""
    fields = [".index_type = type"] * command.has("type") + [".commands = indirect"]
    if command.has("maxdrawcount"):
        fields += [".count = maxdrawcount", ".stride = stride", ".count_offset = drawcount"]
    elif command.has("stride"):
        fields += [expand(".count = {drawcount|primcount}", command), ".stride = stride"]
    return f"IndirectDraw{{{', '.join(fields)}}}"
