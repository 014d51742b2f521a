"""Writes the generated sources into a build folder."""

import argparse
from pathlib import Path

from . import emit_capture, emit_coverage, emit_replay, emit_schema, emit_state, plan, registry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gl_xml", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    known = registry.read(options.gl_xml, Path(__file__).parent.parent / "events.xml")
    plans = [plan.make(command) for command in known.commands]
    files = {
        "schema/command_ids.h": emit_schema.command_ids(plans),
        "schema/command_names.cpp": emit_schema.command_names(plans),
        "schema/command_table.cpp": emit_schema.command_table(plans, known),
        "schema/enum_table.cpp": emit_schema.enum_table(known),
        "schema/family_ids.h": emit_state.family_ids(),
        "schema/state_table.cpp": emit_state.state_table(plans),
        "driver/gl_api.h": emit_schema.gl_api(plans),
        "capture/wrappers.cpp": emit_capture.wrappers(plans),
        "capture/hidden_extensions.cpp": emit_coverage.hidden_list(plans, known),
        "coverage.md": emit_coverage.page(plans, known),
        "replay/decoders.cpp": emit_replay.decoders(plans),
    }
    for name, text in files.items():
        path = options.output / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # An unchanged file keeps its date, so that what includes it is not compiled again.
        if not path.exists() or path.read_text() != text:
            path.write_text(text)


main()
