"""Which extensions glreel supports: as a list for the recorder, and as a page of the manual."""

from . import cpp, rules
from .plan import Plan
from .registry import Registry

PAGE = """# Coverage

The generator writes this page: `cp build/generated/coverage.md docs/`. glreel records and replays {supported:,} of the
registry's {total:,} commands.

## Versions

| Version | Commands that it brings | Supported |
|---|---|---|
{versions}

## Extensions

{whole} of the registry's {extensions} extensions are supported whole. The recorder takes the others out of the
extension strings, so that programs use their fallback. An extension that the registry does not know stays in them.

| Hidden extension | Commands | Unsupported |
|---|---|---|
{hidden}
"""


def hidden_extensions(plans: list[Plan], registry: Registry) -> dict[str, list[str]]:
    """Each with its unsupported commands."""
    unsupported = {plan.command.name for plan in plans if not plan.supported}
    lacking = {
        name: [command for command in commands if command in unsupported]
        for name, commands in registry.extensions.items()
    }
    return {name: commands for name, commands in sorted(lacking.items()) if commands or name in rules.HIDDEN_EXTENSIONS}


def hidden_list(plans: list[Plan], registry: Registry) -> str:
    names = (f'  "{name}",' for name in hidden_extensions(plans, registry))
    body = ["static constexpr std::string_view names[] = {", *names, "};"]
    body.append("constinit const std::span<const std::string_view> hidden_extensions = names;")
    return cpp.source(["capture/preload/answers.h"], "glreel::capture", body)


def page(plans: list[Plan], registry: Registry) -> str:
    supported = {plan.command.name for plan in plans if plan.supported and not plan.command.is_event}
    hidden = hidden_extensions(plans, registry)
    return PAGE.format(
        supported=len(supported),
        total=sum(not plan.command.is_event for plan in plans),
        versions="\n".join(
            f"| {name} | {len(commands)} | {len(supported.intersection(commands))} |"
            for name, commands in registry.versions.items()
        ),
        whole=len(registry.extensions) - len(hidden),
        extensions=len(registry.extensions),
        hidden="\n".join(
            f"| {name} | {len(registry.extensions[name])} | {len(commands)} |" for name, commands in hidden.items()
        ),
    )
