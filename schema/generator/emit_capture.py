"""The exported wrappers of the preload library."""

from . import cpp, families, rules
from .plan import Field, Plan, array_draw, hooks, indirect_draw


def saved(field: Field) -> str:
    return f"save::{field.helper}({cpp.join(field.param.name, field.arguments)})" if field.helper else field.param.name


def when_recording(statements: list[str]) -> list[str]:
    body = " ".join(cpp.with_features(statements, "current.context->features"))
    return [f"if (recording()) {{ {body} }}"] if statements else []


def noted_site(plan: Plan) -> list[str]:
    """Stands just before the call is recorded."""
    if plan.family in ("begin", "end"):
        return ["note_site();"] * (plan.family == "begin") + [
            f"current.is_in_block = {str(plan.family == 'begin').lower()};"
        ]
    if plan.family in families.CURRENT_VALUES:
        return ["if (!current.is_in_block) note_site();"]
    return [] if plan.family in families.UNSITED else ["note_site();"]


def wrapper_body(plan: Plan) -> list[str]:
    command, call = plan.command, cpp.driver_call(plan.command)
    if not plan.supported:
        return [*when_recording(["record_unsupported(command);"]), f"return {call};"]
    before, after = hooks(rules.BEFORE_RECORDING, command), hooks(rules.AFTER_DRIVER, command)
    if command.matches(rules.ARRAY_DRAWS):
        before.append(f"save_client_arrays({array_draw(command)});")
    if command.matches(rules.INDIRECT_DRAWS):
        before.append(f"save_client_arrays({indirect_draw(command)});")
    for answer in hooks(rules.ANSWERS, command):
        call = f"recording() ? {answer.removesuffix(';')} : {call}"
    record = " ".join([*noted_site(plan), f"record({cpp.join('command', *map(saved, plan.stored))});"])
    if plan.has_results:
        after.insert(0, record)
    else:
        before.append(record)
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
