"""The decoders that turn stored calls back into calls of the driver."""

import re

from . import cpp, replay_rules, rules
from .plan import Field, Plan, array_draw, hooks, indirect_draw, look_up


def read(plan: Plan) -> list[str]:
    lines = ["[[maybe_unused]] ArgumentReader reader(call);"]
    for field in plan.stored:
        name = field.param.name
        if field.helper:
            lines.append(f"[[maybe_unused]] const Payload stored_{name} = reader.payload();")
        else:
            value = f"reader.value<{field.param.declared}>()"
            lines.append(f"[[maybe_unused]] auto {'stored_' * (field is plan.result)}{name} = {value};")
    return lines


def restore_pointer(field: Field) -> str:
    name = field.param.name
    # A shader's lengths are derived from its strings, which therefore come first.
    arguments = field.arguments.split(",")[0] if field.helper == "texts" else field.arguments
    helper = "parameters" if (field.helper, arguments) == ("array", "parameter_count(pname)") else field.helper
    if helper in ("array_pointer", "interleaved_pointer"):
        arguments = cpp.join(arguments, "stride")
    element = field.param.base + "*" * (field.param.is_output and field.param.declared.count("*") == 2)
    pointer = f"inputs.{helper}<{element}>({cpp.join(f'stored_{name}', arguments)})"
    if field.namespace and field.helper != "new_names":
        pointer = f"inputs.renamed({cpp.join(field.namespace, pointer, arguments)})"
    return f"[[maybe_unused]] const auto {name} = {pointer};"


def restore(plan: Plan) -> list[str]:
    lines = []
    values = [field for field in plan.fields if not field.helper]
    for field in values:
        name = field.param.name
        if field.namespace:
            lines.append(f"{name} = player.names({field.namespace}).to_driver({name});")
        elif field.param.base == "GLsync":
            lines.append(f"{name} = player.sync({name});")
    for field in values:
        if translation := look_up(replay_rules.TRANSLATIONS, plan.command, field.param):
            lines.append(f"{field.param.name} = {translation.format(field.param.name)};")
    if pointers := [field for field in plan.fields if field.helper]:
        # A driver that multiplies a count before it checks it may get a positive size from a negative one.
        sizing = {word for field in pointers for word in re.findall(r"\w+", field.arguments)}
        counts = (field.param.name for field in values if field.param.name in sizing and field.scalar == "i32")
        lines += [f"{name} = std::max({name}, -1);" for name in counts if name not in ("level", "lod")]
        lines += ["Inputs inputs(player);", *map(restore_pointer, pointers), "if (!inputs.usable()) return;"]
    return lines


def guard(plan: Plan) -> list[str]:
    command = plan.command
    conditions = [condition.removesuffix(";") for condition in hooks(replay_rules.GUARDS, command)]
    if command.matches(rules.ARRAY_DRAWS):
        conditions.append(f"player.draws().allows({array_draw(command)})")
    if command.matches(rules.INDIRECT_DRAWS):
        conditions.append(f"player.draws().allows({indirect_draw(command)})")
    for field in plan.fields if command.matches(replay_rules.NEEDS_IMAGE) else ():
        if field.helper in ("image", "compressed"):
            size = f"ImageShape{field.arguments}.size()" if field.helper == "image" else "imageSize"
            conditions.append(f"{field.param.name} || {size} <= 0 || driver::bound_buffer(features, {rules.UNPACK})")
    return [f"if (!({condition})) return player.leave_out(call);" for condition in conditions]


def issue(plan: Plan) -> list[str]:
    command, result = plan.command, plan.result
    if command.is_event:
        method = "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in command.name)
        return [f"events::{method}({cpp.join('player', cpp.arguments(command))});"]
    call = cpp.driver_call(command)
    for instead in hooks(replay_rules.REPLAYED_AS, command):
        call = instead.removesuffix(";")
    if any(field.helper == "read_back" for field in plan.fields):
        call = f"inputs.verify_read_back([&] {{ {call}; }})"
    if result and result.namespace:
        call = f"player.names({result.namespace}).pair(stored_result, {call})"
    elif result and result.param.base == "GLsync":
        call = f"player.pair_sync(stored_result, {call})"
    pairs = [f"inputs.pair_new_names({field.namespace});" for field in plan.fields if field.helper == "new_names"]
    return [*hooks(replay_rules.BEFORE_REPLAY, command), f"{call};", *pairs, *hooks(replay_rules.AFTER_REPLAY, command)]


def decoders(plans: list[Plan]) -> str:
    body = ["static void do_nothing(Player&, Call) {}"]
    for plan in plans:
        if plan.is_replayed:
            head = f"static void play_{plan.command.name}([[maybe_unused]] Player& player, Call call)"
            gate = ["if (!player.verifier().is_on()) return;"] * plan.is_only_for_verifying
            lines = cpp.with_features(read(plan) + restore(plan) + guard(plan) + issue(plan), "player.features()")
            body.append(cpp.function(head, gate + lines))
    table = (f"  play_{plan.command.name}," if plan.is_replayed else "  do_nothing," for plan in plans)
    body += ["constinit const std::array<Decoder, command_count> decoders = {", *table, "};"]
    cases = []
    for plan in plans:
        if plan.supported and plan.command.matches(rules.ARRAY_DRAWS):
            lines = [*read(plan), *restore(plan), *guard(plan), f"return visit({array_draw(plan.command)});"]
            cases.append(cpp.function(f"case Command::{plan.command.name}:", lines))
    head = "void visit_array_draw(Player& player, Call call, const std::function<void(const ArrayDraw&)>& visit)"
    body.append(cpp.function(head, ["switch (call.command()) {", *cases, "default: return;", "}"]))
    helpers = (
        "accumulation",
        "color_buffers",
        "decoders",
        "events",
        "guard/draw_guard",
        "guard/list_guard",
        "inputs",
        "mappings",
    )
    includes = ["driver/gl_api.h", *(f"replay/{helper}.h" for helper in helpers)]
    return cpp.source(includes, "glreel::replay", body)
