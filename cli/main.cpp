#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/heap.h"
#include "cli/usage.h"
#include "replay/devices.h"
#include "schema/pending_file.h"

namespace glreel::cli {
namespace {

/// Returns the exit status.
using Action = std::function<int()>;

/// CLI11 reads 010 as octal and 0x10 as hexadecimal, but snapshots are named like 000010.png.
CLI::Validator decimal() {
  const auto strip_zeros = [](std::string& text) {
    if (text.find_first_of("xX") != std::string::npos) return fmt::format("{} is not a decimal number", text);
    const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    while (text.size() > start + 1 && text[start] == '0' && std::isdigit(static_cast<unsigned char>(text[start + 1])))
      text.erase(start, 1);
    return std::string();
  };
  return {strip_zeros, ""};
}

CLI::Validator whole_number(int least = 0, int most = INT_MAX) {
  return (decimal() & CLI::Range(least, most)).description("");
}

/// No output may then replace it; see schema/pending_file.h.
CLI::Option* declare_input(CLI::App& command, const char* name, std::string& file, const char* description) {
  return command.add_option(name, file, description)->each(protect_input);
}

/// The options that name a file to write, which is checked before any work is done.
bool is_output(const CLI::Option& option) {
  return option.nonpositional() && (option.get_type_name() == "FILE" || option.get_type_name().starts_with("OUT"));
}

void check_outputs(const CLI::App& command) {
  std::set<std::filesystem::path> taken;
  for (const CLI::Option* option : command.get_options()) {
    if (!is_output(*option) || option->empty() || option->results()[0].empty()) continue;
    const std::filesystem::path path = option->results()[0];
    check_output(path);
    if (std::error_code ignored; !taken.insert(weakly_canonical(absolute(path), ignored)).second)
      throw Error(fmt::format("{} is named for two outputs; give each its own", path.string()));
  }
}

/// For the commands that replay.
void declare_device(CLI::App& command) {
  const auto choose = [](const std::string& name) { setenv(replay::device_variable, name.c_str(), 1); };
  command
      .add_option_function<std::string>("--device", choose,
                                        "A number or name from glreel devices; by default the one that recorded")
      ->type_name("DEVICE");
}

/// Also as --frames, which the other commands make a habit.
template <typename Number>
CLI::Option* declare_one_frame(CLI::App& command, Number& frame, const char* description) {
  const CLI::Validator single(
      [](const std::string& text) {
        return text.find('-', 1) == std::string::npos ? "" : "this command takes one frame, not the range " + text;
      },
      "");
  return command.add_option("--frame,--frames", frame, description)->type_name("N")->transform(single & whole_number());
}

void declare_json(CLI::App& command, bool& is_json) { command.add_flag("--json", is_json, "Print one JSON object"); }

void declare_trace(CLI::App& command, std::string& file) {
  declare_input(command, "FILE", file, "The trace")->required();
}

void declare_frame(CLI::App& command, FrameOptions& options) {
  declare_trace(command, options.file);
  declare_one_frame(command, options.frame, "The frame, counted from 0")->required();
  declare_device(command);
  declare_json(command, options.is_json);
}

/// Also as --frame, which the other commands make a habit.
CLI::Option* declare_frames(CLI::App& command, std::string& frames, const char* description) {
  return command.add_option("--frames,--frame", frames, description)->type_name("A[-B]");
}

template <typename Number>
CLI::Option* declare_draw(CLI::App& command, Number& draw,
                          const char* description = "The draw, by its number in glreel draws") {
  return command.add_option("--draw", draw, description)->type_name("D")->transform(whole_number());
}

void declare(CLI::App& command, RecordOptions& options) {
  command.description("Run a program and write its GL calls to a trace");
  command.add_option("-o,--output", options.output, "The trace; by default PROGRAM.reel, or a free name beside it")
      ->type_name("FILE");
  command.add_option("PROGRAM", options.command, "The program and its arguments; build it with -g for source lines")
      ->required();
  command.add_flag("--checksums", options.has_checksums, "Add a digest of every frame, for replay --verify");
  declare_frames(command, options.frames, "Keep only these frames, and end the program after the last");
  auto* no_sources =
      command.add_flag("--no-sources", options.omits_sources, "Leave out where the program makes its calls");
  command.add_flag("--backtraces", options.has_backtraces, "Keep the whole stack of each draw and state call")
      ->excludes(no_sources);
  command.positionals_at_end();
  command.footer("Example:\n  glreel record -o gears.reel -- glxgears");
}

void declare(CLI::App& command, ImportOptions& options) {
  command.description("Turn an apitrace file into a trace");
  declare_input(command, "APITRACE_FILE", options.file, "The file to import")->required();
  command.add_option("-o,--output", options.output, "The trace")->type_name("FILE")->required();
  command.footer("Example:\n  glreel import gears.trace -o gears.reel");
}

void declare(CLI::App& command, ReplayOptions& options) {
  command.description("Run a trace at full speed");
  declare_trace(command, options.file);
  command.add_flag("--headless", options.is_headless, "Use no window, even if there is a display");
  declare_frames(command, options.frames, "Time, save and repeat only these frames");
  auto* snapshots =
      command.add_option("--snapshots", options.snapshots, "Save each frame as DIR/NNNNNN.png")->type_name("DIR");
  command.add_flag("--depth", options.has_depth, "Also save its depth buffer, as DIR/NNNNNN.depth.png")
      ->needs(snapshots);
  auto* verify =
      command.add_flag("--verify", options.verifies, "Compare read-backs, errors and checksums with the program's");
  auto* verbatim =
      command.add_flag("--verbatim", options.is_verbatim, "Issue every call as it was recorded, without batching");
  command.add_flag("--batch", options.forces_batching, "Batch glBegin blocks even where pixels may then differ")
      ->excludes(verbatim);
  auto* profile =
      command.add_option("--profile", options.profile, "Time frames and draws, and write a Chrome trace of them")
          ->type_name("OUT.json");
  command.add_option("--skip", options.skipped, "Leave out these calls, like 12,40-45")
      ->type_name("CALLS")
      ->allow_extra_args(false)
      ->excludes(verify, profile);
  command.add_option("--set", options.settings, "Override state, for all draws or for some, like depth-test=on@3,5-7")
      ->type_name("NAME=VALUE[@DRAWS]")
      ->allow_extra_args(false)
      ->excludes(verify, profile);
  command.add_option("--loop", options.loops, "Play the frames N times")->type_name("N")->transform(whole_number(1));
  declare_device(command);
  declare_json(command, options.is_json);
  command.footer("Example:\n  glreel replay gears.reel --frames 10-19 --snapshots pictures");
}

void declare(CLI::App& command, InspectOptions& options) {
  command.description("Step through a frame, and follow a pixel to the line that drew it");
  declare_input(command, "FILE", options.file, "The trace; without one the inspector offers to open or record one");
  declare_one_frame(command, options.frame, "The frame to open; by default the first that draws");
  declare_draw(command, options.draw, "Stop after this draw; by default the frame is shown as presented");
  command.add_option("--primitive", options.primitive, "Stop after this primitive of it; by default the last")
      ->type_name("P")
      ->transform(whole_number());
  command.add_option("--pixel", options.pixel, "Show this pixel's history; 0,0 is the top left")
      ->type_name("X,Y")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(whole_number());
  command.add_option("--finding", options.finding, "Follow this finding; 0 is the worst")
      ->type_name("N")
      ->transform(whole_number());
  command.add_option("--show", options.shown, "Views, panels and overlays to start with, like depth,state,order")
      ->type_name("NAMES")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--set", options.settings, "Start with a what-if, as for replay")
      ->type_name("NAME=VALUE[@DRAWS]")
      ->allow_extra_args(false);
  const auto take_size = [&options](const std::string& text) {
    for (std::string side : CLI::detail::split(CLI::detail::to_lower(text), 'x')) {
      if (const std::string fault = whole_number(200, 16384)(side); !fault.empty())
        throw CLI::ValidationError("--size", fault);
      options.size.push_back(std::stoi(side));
    }
  };
  command.add_option_function<std::string>("--size", take_size, "The size of the window")->type_name("WIDTHxHEIGHT");
  command.add_option("--scale", options.scale, "The scale of text and panes; by default the screen's")
      ->type_name("FACTOR")
      ->transform((decimal() & CLI::Range(0.5F, 4.0F)).description(""));
  declare_device(command);
  command
      .add_option("--transcript", options.transcript,
                  "Write the text on the screen as a line of JSON whenever it changes")
      ->type_name("FILE");
  // The inspector starts its replays in this way.
  command.add_flag("--worker", options.is_worker)->group("");
  command.add_option("--screenshot", options.screenshot, "Save the whole window and exit; needs no display")
      ->type_name("OUT.png");
  command.add_flag("--errors-in-window", options.shows_errors, "If FILE cannot be opened, say why in the window")
      ->excludes("--screenshot");
  command.footer("Example:\n  glreel inspect gears.reel --frame 3 --draw 1");
}

void declare(CLI::App& command, InfoOptions& options) {
  command.description("Say what a trace holds");
  declare_trace(command, options.file);
  declare_json(command, options.is_json);
  command.add_flag("--all", options.shows_all, "List the calls of every name, not only the commonest");
  command.footer("Example:\n  glreel info gears.reel");
}

void declare(CLI::App& command, DumpOptions& options) {
  command.description("Print the calls of a trace");
  declare_trace(command, options.file);
  declare_frames(command, options.frames, "Print only these frames");
  command.add_flag("--sources", options.has_sources, "Say where the program made each call");
  declare_json(command, options.is_json);
  command.footer("Example:\n  glreel dump gears.reel --frames 2");
}

void declare(CLI::App& command, DrawsOptions& options) {
  command.description("List the draws of a frame, with where they land and how many fragments pass");
  declare_frame(command, options);
  command.footer("Example:\n  glreel draws gears.reel --frame 2");
}

void declare(CLI::App& command, StateOptions& options) {
  command.description("Show the state at a draw, and the call that set each value");
  declare_frame(command, options);
  declare_draw(command, options.draw)->required();
  command.add_flag("--all", options.shows_all, "Also show what has its default, and the shaders' sources");
  command.footer("Example:\n  glreel state gears.reel --frame 2 --draw 0");
}

void declare(CLI::App& command, VerticesOptions& options) {
  command.description("Follow a draw's vertices through every space");
  declare_frame(command, options);
  declare_draw(command, options.draw)->required();
  command.add_option("--obj", options.obj, "Also write the mesh as Wavefront OBJ")->type_name("OUT.obj");
  command.footer("Example:\n  glreel vertices gears.reel --frame 2 --draw 0");
}

void declare(CLI::App& command, PixelOptions& options) {
  command.description("List all that covers a pixel, and the test that stopped it");
  declare_frame(command, options);
  const auto take = [&options](const std::pair<int, int>& pixel) { std::tie(options.x, options.y) = pixel; };
  command
      .add_option_function<std::pair<int, int>>("PIXEL", take, "Its column and row from the top left, as X Y or X,Y")
      ->delimiter(',')
      ->transform(decimal())
      ->required();
  declare_draw(command, options.draw, "Take the pixel from the target of this draw, not from the window");
  command.footer("Example:\n  glreel pixel gears.reel --frame 2 150 120");
}

void declare(CLI::App& command, DepthOptions& options) {
  command.description("Show a depth buffer as distances, and how fine it is");
  declare_frame(command, options);
  declare_draw(command, options.draw, "Read it after this draw; by default the last of the scene");
  command.add_option("--at", options.distances, "Give the smallest gap that it resolves at this distance")
      ->type_name("DISTANCE")
      ->transform(decimal())
      ->allow_extra_args(false);
  command.footer("Example:\n  glreel depth gears.reel --frame 2 --at 40");
}

void declare(CLI::App& command, DiagnoseOptions& options) {
  command.description("Name the cause of what is drawn in the wrong order, flickers or is missing");
  declare_trace(command, options.file);
  declare_frames(command, options.frames, "Examine these frames; by default a spread of them");
  command.add_option("--pictures", options.pictures, "Save each finding's frame, its pixels and the fixed frame")
      ->type_name("DIR");
  declare_device(command);
  declare_json(command, options.is_json);
  command.footer("The status is 1 if it finds a bug.\n\nExample:\n  glreel diagnose scene.reel --pictures found");
}

void declare(CLI::App& command, DiffOptions& options) {
  command.description("Find the first frame, draw and state in which two traces differ");
  declare_trace(command, options.files[0]);
  declare_input(command, "OTHER", options.files[1], "The trace to compare it with")->required();
  declare_device(command);
  declare_json(command, options.is_json);
  command.footer("Example:\n  glreel diff good.reel bad.reel");
}

void declare(CLI::App& command, TrimOptions& options) {
  command.description("Write a small trace that presents only some frames");
  declare_trace(command, options.file);
  declare_frames(command, options.frames, "The frames to keep")->required();
  command.add_option("-o,--output", options.output, "The new trace")->type_name("FILE")->required();
  declare_device(command);
  declare_json(command, options.is_json);
  command.footer("Example:\n  glreel trim game.reel --frames 398 -o bug.reel");
}

void declare(CLI::App& command, DevicesOptions& options) {
  command.description("List the GPUs and software renderers that can replay");
  declare_json(command, options.is_json);
  command.footer("Example:\n  glreel devices --json");
}

template <typename Options>
void add_command(CLI::App& app, const char* name, Action& action) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name);
  declare(command, *options);
  command.callback([&action, &command, options] {
    check_outputs(command);
    action = [options] { return run(*options); };
  });
}

void declare_program(CLI::App& app, Action& action) {
  app.description("Records, replays and inspects OpenGL programs");
  app.set_version_flag("--version", "glreel " GLREEL_VERSION, "Print the version");
  app.require_subcommand(0, 1);
  app.ignore_case();
  app.footer(
      "Frames, draws and primitives count from 0. Each command has its own --help.\n\n"
      "Example:\n  glreel record -o gears.reel -- glxgears\n  glreel diagnose gears.reel\n  glreel inspect gears.reel");
  add_command<RecordOptions>(app, "record", action);
  add_command<ReplayOptions>(app, "replay", action);
  add_command<DiagnoseOptions>(app, "diagnose", action);
  add_command<InspectOptions>(app, "inspect", action);
  add_command<InfoOptions>(app, "info", action);
  add_command<DumpOptions>(app, "dump", action);
  add_command<DrawsOptions>(app, "draws", action);
  add_command<StateOptions>(app, "state", action);
  add_command<VerticesOptions>(app, "vertices", action);
  add_command<PixelOptions>(app, "pixel", action);
  add_command<DepthOptions>(app, "depth", action);
  add_command<DiffOptions>(app, "diff", action);
  add_command<TrimOptions>(app, "trim", action);
  add_command<ImportOptions>(app, "import", action);
  add_command<DevicesOptions>(app, "devices", action);
}

Usage usage_of(const CLI::App& command) {
  Usage usage{command.get_name(), command.get_description(), command.get_footer()};
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_group().empty() || option == command.get_help_ptr()) continue;
    Parameter parameter{{}, {}, option->get_description(), option->get_required()};
    for (const std::string& name : option->get_snames()) parameter.names.push_back("-" + name);
    if (!option->get_lnames().empty()) parameter.names.push_back("--" + option->get_lnames().front());
    if (option->get_items_expected_max() > 0)
      parameter.value = parameter.is_operand() ? option->get_name() : option->get_type_name();
    usage.parameters.push_back(std::move(parameter));
  }
  std::ranges::stable_sort(usage.parameters, {}, [](const Parameter& parameter) {
    return std::tuple(parameter.is_program(), !parameter.is_operand(), !parameter.is_required,
                      parameter.heading() == "--json");
  });
  return usage;
}

std::vector<Usage> commands_of(const CLI::App& app) {
  std::vector<Usage> commands;
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(usage_of(*command));
  return commands;
}

/// Of the command that has been chosen, if any.
std::string help_for(const CLI::App& app) {
  const auto chosen = app.get_subcommands();
  return chosen.empty() ? help_of(usage_of(app), commands_of(app)) : help_of(usage_of(*chosen[0]));
}

std::string explain(const CLI::ParseError& error, const CLI::App& app, const std::string& first_word) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty())
    return fmt::format("{}; see: glreel {} --help", error.what(), chosen[0]->get_name());
  if (first_word.starts_with('-')) return fmt::format("{}; see: glreel --help", error.what());
  std::error_code ignored;
  return fmt::format("there is no command {:?}; {}see: glreel --help", first_word,
                     std::filesystem::is_regular_file(first_word, ignored)
                         ? "put inspect before a trace, or record before a program, or "
                         : "");
}

Action printing(std::string text) {
  return [text = std::move(text)] {
    fmt::print("{}", text);
    return exit_status::done;
  };
}

Action parse(std::vector<std::string> words) {
  CLI::App app("", "glreel");
  Action action;
  declare_program(app, action);
  const std::string first_word = words.empty() ? "" : words[0];
  if (first_word == "--manual") return printing(manual_of(usage_of(app), commands_of(app)));
  if (first_word == "--complete")
    return printing(completions_of(usage_of(app), commands_of(app), std::span(words).subspan(1)));
  if (first_word == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  try {
    // CLI11 takes them from the back.
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForVersion& version) {
    return printing(fmt::format("{}\n", version.what()));
  } catch (const CLI::CallForHelp&) {
    return printing(help_for(app));
  } catch (const CLI::ParseError& error) {
    throw Error(explain(error, app, first_word));
  }
  if (action) return action;
  return [help = help_for(app)] {
    fmt::print(stderr, "{}", help);
    return exit_status::unusable;
  };
}

int parse_and_run(int argc, char** argv) {
  const int status = parse({argv + std::min(argc, 1), argv + argc})();
  if (std::fflush(stdout) != 0 || std::ferror(stdout)) throw Error("cannot write the output; check where it is sent");
  return status;
}

}  // namespace
}  // namespace glreel::cli

int main(int argc, char** argv) {
  using namespace glreel::cli;
  prepare_heap();
  try {
    return parse_and_run(argc, argv);
  } catch (const glreel::Damage& damage) {
    tell(damage.what());
    return exit_status::damaged;
  } catch (const std::bad_alloc&) {
    tell("out of memory; raise the limit, or close other programs");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return exit_status::unusable;
}
