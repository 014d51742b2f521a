"""The families of commands, and the table of state variables."""

from . import cpp, state_rules
from .families import FAMILIES
from .plan import Plan


def family_ids() -> str:
    body = ["enum class Family : unsigned char {", *(f"  {name}," for name in FAMILIES), "  other,", "};"]
    return cpp.source([], "glreel", body, header=True)


def group_bits(groups: str) -> str:
    bits = (f"client_groups(GL_{name}_BIT)" if "CLIENT" in name else f"GL_{name}_BIT" for name in groups.split())
    return " | ".join(bits) or "0"


def state_table(plans: list[Plan]) -> str:
    variables: list[str] = []
    setters = []
    for scope, rows in state_rules.SCOPES.items():
        for groups, commands, listed in rows:
            if commands:
                setters.append((commands, f"{{variables + {len(variables)}, {len(listed.split())}U}}"))
            for variable in listed.split():
                kind, _, sized = variable.partition(":")
                name, _, count = sized.partition("*")
                shape = f"StateScope::{scope}, StateKind::{state_rules.KINDS[kind]}, {count or 1}"
                variables.append(f'  {{"GL_{name}", GL_{name}, {shape}, {group_bits(groups)}}},')
    body = ["static constexpr StateVariable variables[] = {", *variables, "};"]
    body.append("constinit const std::span<const StateVariable> state_variables = variables;")
    cases = [
        f"case Command::{plan.command.name}: return {span};"
        for commands, span in setters
        for plan in plans
        if plan.command.matches(commands)
    ]
    lookup = ["switch (command) {", *cases, "default: return {};", "}"]
    body.append(cpp.function("std::span<const StateVariable> variables_set_by(Command command)", lookup))
    return cpp.source(["schema/state_variables.h"], "glreel", body)
