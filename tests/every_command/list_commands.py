"""Lists every GL command for the fake driver, with the lengths that the registry gives. It uses none of the rules."""

import re
import sys
from pathlib import Path

from generator import registry


def length_of(command, param):
    """A factor, and the position of the parameter that it multiplies or -1. A factor of 0 means not known."""
    names = [other.name for other in command.params]
    if param.base in ("void", "GLchar", "GLcharARB") or not param.is_pointer or param.is_output:
        return 0, -1
    if param.length.isdigit():
        return int(param.length), -1
    match = re.fullmatch(r"(\w+)(?:\*(\d+))?", param.length)
    return (int(match[2] or 1), names.index(match[1])) if match and match[1] in names else (0, -1)


def main():
    gl_xml, events_xml, output = map(Path, sys.argv[1:])
    lines = ['#include "driver/gl_api.h"', '#include "tests/every_command/fake_driver.h"', "namespace glreel::test {"]
    lines.append("constinit const std::array<Fake, command_count - event_count> fakes = {{")
    for command in registry.read(gl_xml, events_xml).commands:
        if not command.is_event:
            lengths = ", ".join("{%d, %d}" % length_of(command, param) for param in command.params)
            lines.append(f"  fake<Command::{command.name}>(gl::{command.name[2:]}, {{{{{lengths}}}}}),")
    output.write_text("\n".join([*lines, "}};", "}", ""]))


main()
