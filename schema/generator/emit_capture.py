"""The exported wrappers of the preload library."""

from . import cpp, families, rules
from .plan import Field, Plan, array_draw, hooks, indirect_draw
from .registry import Command


def array_layout(command: Command) -> str:
    """For the commands that fail only by the arguments that an ArrayLayout has."""
    if not command.has("type", "stride") or command.has("count") or command.matches("VertexAttrib[IL]Pointer"):
        return ""
    return f"{{type, stride, {'size' if command.has('size') else 'std::nullopt'}}}"


def saved(command: Command, field: Field) -> str:
    layout = array_layout(command) if field.helper == "array_pointer" else ""
    arguments = cpp.join(field.param.name, field.arguments, layout)
    return f"save::{field.helper}({arguments})" if field.helper else field.param.name


def when_recording(statements: list[str]) -> list[str]:
    body = " ".join(cpp.with_features(statements, "current.context->features"))
    return [f"if (recording()) {{ {body} }}"] if statements else []


def recorded(plan: Plan) -> str:
    """What stays inside a block needs neither a site nor a place among the calls of other threads."""
    arguments = cpp.join("command", *(saved(plan.command, field) for field in plan.stored))
    if plan.family in ("vertex", "evaluate"):
        return f"append(no_site, {arguments});"
    if plan.family in families.CURRENT_VALUES:
        return f"append(current.is_in_block ? no_site : start_call(), {arguments});"
    if plan.family == "end":
        return f"current.is_in_block = false; record({arguments});"
    if plan.family in families.UNSITED:
        return f"record({arguments});"
    return "current.is_in_block = true; " * (plan.family == "begin") + f"append(start_call(), {arguments});"


def mapped_inputs(command: Command) -> list[str]:
    """Only the first rule that matches counts."""
    found = hooks(rules.MAPPED_INPUTS, command)[:1]
    if command.matches(rules.ARRAY_DRAWS):
        found = [f"save_mapped_for_draw({array_draw(command)});"]
    return [f"if (has_persistent_mappings()) {{ {saving} }}" for saving in found]


def wrapper_body(plan: Plan) -> list[str]:
    command, call = plan.command, cpp.driver_call(plan.command)
    if not plan.supported:
        return [*when_recording(["record_unsupported(command);"]), f"return {call};"]
    before = mapped_inputs(command) + hooks(rules.BEFORE_RECORDING, command)
    after = hooks(rules.AFTER_DRIVER, command)
    if command.matches(rules.ARRAY_DRAWS):
        before.append(f"save_client_arrays({array_draw(command)});")
    if command.matches(rules.INDIRECT_DRAWS):
        before.append(f"save_client_arrays({indirect_draw(command)});")
    for answer in hooks(rules.ANSWERS, command):
        call = f"recording() ? {answer.removesuffix(';')} : {call}"
    if plan.has_results:
        after.insert(0, recorded(plan))
    else:
        before.append(recorded(plan))
    before += hooks(rules.BEFORE_DRIVER, command)
    if plan.result:
        return [*when_recording(before), f"const auto result = {call};", *when_recording(after), "return result;"]
    return [*when_recording(before), f"{call};", *when_recording(after)]


def wrappers(plans: list[Plan]) -> str:
    body = []
    commands = [plan for plan in plans if not plan.command.is_event]
    for plan in commands:
        name = plan.command.name
        head = f"{cpp.result_type(plan.command)} wrap_{name}({cpp.parameters(plan.command)})"
        # An assembler name, because the system's headers declare some of these with other, equivalent types.
        body.append(f'GLREEL_EXPORT {head} asm("{name}");')
        body.append(cpp.function(head, [f"constexpr Command command = Command::{name};", *wrapper_body(plan)]))
    table = (f"  reinterpret_cast<void*>(&wrap_{plan.command.name})," for plan in commands)
    lookup = ["static void* const table[] = {", *table, "};", "return table[number(command) - event_count];"]
    body.append(cpp.function("void* wrapper_of(Command command)", lookup))
    return cpp.source(["capture/preload/wrappers.h"], "glreel::capture", body)
