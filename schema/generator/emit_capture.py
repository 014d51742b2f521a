"""The exported wrappers of the preload library."""

from . import capture_rules, cpp, families, rules
from .plan import POINTER_SIZED, Field, Plan, array_draw, expand, hooks, indirect_draw, look_up
from .registry import Command


def array_layout(command: Command) -> str:
    """For the commands that fail only by the arguments that an ArrayLayout has."""
    if not command.has("type", "stride") or command.has("count") or command.matches("VertexAttrib[IL]Pointer"):
        return ""
    return f"{{type, stride, {'size' if command.has('size') else 'std::nullopt'}}}"


def is_answer(field: Field) -> bool:
    return field.helper in ("output", "new_names")


def widened(field: Field) -> str:
    is_narrow = field.param.base in POINTER_SIZED and not field.param.is_pointer
    return f"std::int64_t{{{field.param.name}}}" if is_narrow else field.param.name


def saved(command: Command, field: Field) -> str:
    if without_gaps := look_up(capture_rules.SAVED_WITHOUT_GAPS, command, field.param):
        return f"save::{expand(without_gaps, command)}"
    layout = array_layout(command) if field.helper == "array_pointer" else ""
    arguments = cpp.join(field.param.name, field.arguments, layout, "is_answered" * is_answer(field))
    helper = "wide_array" if field.param.base in POINTER_SIZED and field.helper.endswith("array") else field.helper
    return f"save::{helper}({arguments})" if helper else widened(field)


def when_recording(statements: list[str]) -> list[str]:
    body = " ".join(cpp.with_features(statements, "current.context->features"))
    return [f"if (recording()) {{ {body} }}"] if statements else []


def site(plan: Plan) -> str:
    """What stays inside a block needs neither a site nor a place among the calls of other threads."""
    if plan.family in families.CURRENT_VALUES:
        return "current.is_in_block ? no_site : start_call()"
    return "no_site" if plan.family in ("vertex", "evaluate", "end", *families.UNSITED) else "start_call()"


def recorded(plan: Plan, is_noted: bool) -> str:
    """To find a site keeps the order too, but that does not last through the hooks and the driver."""
    may_be_in_block = plan.family in ("vertex", "evaluate", *families.CURRENT_VALUES)
    append = "append_in_order" if not may_be_in_block and (is_noted or site(plan) == "no_site") else "append"
    block = {"begin": "current.is_in_block = true; ", "end": "current.is_in_block = false; "}.get(plan.family, "")
    arguments = cpp.join("&open, site, command", *(saved(plan.command, field) for field in plan.stored))
    return f"{block}{append}({arguments});"


def mapped_inputs(command: Command) -> list[str]:
    """Only the first rule that matches counts."""
    found = hooks(capture_rules.MAPPED_INPUTS, command)[:1]
    if command.matches(rules.ARRAY_DRAWS):
        found = [f"save_mapped_for_draw({array_draw(command)});"]
    return [f"if (has_persistent_mappings()) {{ {saving} }}" for saving in found]


def around_driver(command: Command, before: list[str], call: str, after: list[str]) -> list[str]:
    """The call stays open throughout, which names it if the program ends there."""
    return [
        "spool::OpenCall& open = enter_call();",
        *when_recording(before),
        "const auto result = " * bool(command.result) + f"{call};",
        *when_recording(after),
        "leave_call(open);",
        *["return result;"] * bool(command.result),
    ]


def wrapper_body(plan: Plan) -> list[str]:
    command, call = plan.command, cpp.driver_call(plan.command)
    if not plan.supported:
        return around_driver(command, ["record_unsupported(name_of(command), &open);"], call, [])
    before = mapped_inputs(command) + hooks(capture_rules.BEFORE_RECORDING, command)
    after = hooks(capture_rules.AFTER_DRIVER, command)
    if command.matches(rules.ARRAY_DRAWS):
        before.append(f"save_client_arrays({array_draw(command)});")
    if command.matches(rules.INDIRECT_DRAWS):
        before.append(f"save_client_arrays({indirect_draw(command)});")
    for answer in hooks(capture_rules.ANSWERS, command):
        call = f"recording() ? {answer.removesuffix(';')} : {call}"
    # Only a call of plain values is sure to be in the lane before anything can crash.
    is_noted = bool(before) or plan.has_results or any(field.helper for field in plan.fields)
    if is_noted:
        before.insert(0, f"note_unsent({cpp.join('open, site, command', *map(widened, plan.fields))});")
    before.insert(0, f"site = {site(plan)};")
    if plan.has_results:
        after.insert(0, recorded(plan, is_noted))
    else:
        before.append(recorded(plan, is_noted))
    corrections = [f"if (is_answered) {each}" for each in hooks(capture_rules.CORRECTIONS, command)]
    if corrections or any(map(is_answer, plan.fields)):
        before.append("expect_answer();")
        after[:0] = ["const bool is_answered = was_answered();", *corrections]
    before += hooks(capture_rules.BEFORE_DRIVER, command)
    return ["Word site = no_site;", *around_driver(command, before, call, after)]


def wrappers(plans: list[Plan]) -> str:
    body = []
    commands = [plan for plan in plans if not plan.command.is_event]
    for plan in commands:
        name = plan.command.name
        head = f"GLREEL_WRAPPER {cpp.result_type(plan.command)} wrap_{name}({cpp.parameters(plan.command)})"
        body.append(f"GLREEL_EXPORT_WRAPPER({name});")
        body.append(cpp.function(head, [f"constexpr Command command = Command::{name};", *wrapper_body(plan)]))
    table = (f"  reinterpret_cast<void*>(&wrap_{plan.command.name})," for plan in commands)
    lookup = ["static void* const table[] = {", *table, "};", "return table[number(command) - event_count];"]
    body.append(cpp.function("void* wrapper_of(Command command)", lookup))
    return cpp.source(["capture/preload/wrappers.h"], "glreel::capture", body)
