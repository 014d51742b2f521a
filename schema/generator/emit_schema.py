"""The Command enum, the tables that describe commands and enumerants, and typed calls into the driver."""

from . import cpp, rules
from .plan import Field, Plan
from .registry import Registry


def command_ids(plans: list[Plan]) -> str:
    body = ["enum class Command : unsigned short {", *(f"  {plan.command.name}," for plan in plans), "};"]
    body.append(f"inline constexpr unsigned event_count = {sum(plan.command.is_event for plan in plans)};")
    body.append(f"inline constexpr unsigned command_count = {len(plans)};")
    return cpp.source([], "glreel", body, header=True)


def command_names(plans: list[Plan]) -> str:
    names = (f'  "{plan.command.name}",' for plan in plans)
    body = ["const std::array<const char*, command_count> command_names = {", *names, "};"]
    return cpp.source(["schema/command.h"], "glreel", body)


def shape(field: Field) -> str:
    if not field.helper:
        return "value"
    if field.helper in ("text", "optional_text"):
        return "text"
    if field.helper in ("texts", "text_lengths"):
        return field.helper
    return "bytes" if field.param.base == "void" or field.helper == "image" else "array"


def notation(plan: Plan, field: Field, groups: list[str]) -> str:
    param = field.param
    if param.base == "GLboolean":
        return "boolean"
    if param.base == "GLbitfield":
        return "bits"
    if param.base == "GLenum" or (param.group in groups[1:] and param.base == "GLint"):
        return "enumerant"
    if plan.command.has("pname") and param.name in ("param", "params", "data"):
        return "by_pname"
    is_address = param.base == "GLsync" or "PROC" in param.base or (param.is_pointer and not field.helper)
    return "hexadecimal" if is_address or (param.name == "mask" and param.base == "GLuint") else "number"


def command_table(plans: list[Plan], registry: Registry) -> str:
    groups = sorted(registry.enum_groups)
    params: list[str] = []
    commands = []
    for plan in plans:
        first = len(params)
        for field in plan.stored:
            group = groups.index(field.param.group) if field.param.group in groups else 0
            kind = f"Shape::{shape(field)}, Scalar::{field.scalar}, Notation::{notation(plan, field, groups)}"
            names = field.namespace if field.namespace.startswith("Namespace") else "Namespace::none"
            params.append(f'  {{"{field.param.name}", {kind}, {group}, {names}}},')
        traits = [name for name, pattern in rules.TRAITS.items() if plan.command.matches(pattern)]
        traits += ["returns"] * bool(plan.result) + ["supported"] * plan.supported + ["replayed"] * plan.is_replayed
        bits = " | ".join(f"trait::{name}" for name in traits) or "0"
        commands.append(f"  {{{{params + {first}, {len(params) - first}U}}, {bits}}},")
    body = ["static constexpr ParamInfo params[] = {", *params, "};"]
    body += ["constinit const std::array<CommandInfo, command_count> command_infos = {{", *commands, "}};"]
    families = (f"  Family::{plan.family}," for plan in plans)
    body += ["constinit const std::array<Family, command_count> families = {", *families, "};"]
    return cpp.source(["schema/families.h"], "glreel", body)


def enum_table(registry: Registry) -> str:
    names: list[str] = []
    spans = []
    for _, members in sorted(registry.enum_groups.items()):
        spans.append(f"  {{names + {len(names)}, {len(members)}U}},")
        names += [f'  {{{value:#x}, "{name}"}},' for value, name in sorted(members.items())]
    body = ["static constexpr EnumName names[] = {", *names, "};"]
    body += ["static constexpr std::span<const EnumName> groups[] = {", *spans, "};"]
    body.append("constinit const std::span<const std::span<const EnumName>> enum_groups = groups;")
    return cpp.source(["schema/enum_names.h"], "glreel", body)


def gl_api(plans: list[Plan]) -> str:
    body = []
    for command in (plan.command for plan in plans if not plan.command.is_event):
        result, parameters = cpp.result_type(command), cpp.parameters(command)
        entry = f"reinterpret_cast<{result} (*)({parameters})>(driver::entry_point(Command::{command.name}))"
        head = f"inline {result} {command.name.removeprefix('gl')}({parameters})"
        body.append(cpp.function(head, [f"return {entry}({cpp.arguments(command)});"]))
    return cpp.source(["driver/dispatch.h", "schema/gl_types.h"], "glreel::gl", body, header=True)
