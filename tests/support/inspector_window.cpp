#include "tests/support/inspector_window.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <regex>
#include <sstream>
#include <thread>

// After the rest, since it defines common words as macros.
#include <X11/Xutil.h>

namespace glreel::test {
namespace {

using namespace std::chrono_literals;

using Connection = std::unique_ptr<Display, int (*)(Display*)>;
Connection connect() { return {XOpenDisplay(nullptr), XCloseDisplay}; }

}  // namespace

InspectorWindow::~InspectorWindow() {
  if (process_ == 0 || std::filesystem::exists(at("status"))) return;
  kill(process_, SIGKILL);
  // The shell that started it still writes to the folder.
  std::ignore = run("until [ -e status ]; do sleep 0.01; done");
}

void InspectorWindow::open(const std::string& arguments, const std::string& environment) {
  must_run(fmt::format(
      "rm -f status process shown; ({} XDG_CONFIG_HOME=$PWD glreel inspect {} --size 1280x720 --transcript shown & "
      "echo $! >process; wait $!; echo $? >status.new; mv status.new status) >log 2>&1 &",
      environment, arguments));
  wait_until("a window", [this] { return !shown().is_null() && !read_file(at("process")).empty(); });
  process_ = std::stoi(read_file(at("process")));
  window_ = std::stoul(must_run("xdotool search --sync --onlyvisible --name ^glreel"));
  // With no window manager, keys go to the window under the pointer.
  point({900, 712});
}

int InspectorWindow::quit() {
  point({900, 712});
  keys("q");
  wait_until("the end", [this] { return std::filesystem::exists(at("status")); });
  return std::stoi(read_file(at("status")));
}

std::vector<int> InspectorWindow::workers() const {
  std::istringstream children(read_file(fmt::format("/proc/{0}/task/{0}/children", process_)));
  return {std::istream_iterator<int>(children), {}};
}

Json InspectorWindow::shown() const {
  std::string lines = read_file(at("shown"));
  lines.resize(lines.rfind('\n') + 1);
  return lines.empty() ? Json() : Json::parse(lines.substr(lines.rfind('\n', lines.size() - 2) + 1));
}

void InspectorWindow::wait_until(const std::string& what, const std::function<bool()>& is_met) {
  for (const auto limit = std::chrono::steady_clock::now() + 60s; !is_met(); std::this_thread::sleep_for(20ms)) {
    if (std::chrono::steady_clock::now() > limit || (std::filesystem::exists(at("status")) && !is_met()))
      throw std::runtime_error(fmt::format("never saw {}, but:\n{}\n{}", what, to_text(shown()), read_file(at("log"))));
  }
}

std::optional<InspectorWindow::Item> InspectorWindow::find(const std::string& pane, const std::string& pattern) const {
  const std::regex wanted(pattern);
  const Json all = shown();
  for (const Json& item : all["items"]) {
    if (item[0] == pane && std::regex_match(item[1].get<std::string>(), wanted))
      return Item{item[1], {item[2], item[3]}, {item[4], item[5]}};
  }
  return std::nullopt;
}

InspectorWindow::Item InspectorWindow::see(const std::string& pane, const std::string& pattern) {
  std::optional<Item> item;
  wait_until(pattern + " in " + pane, [&] { return (item = find(pane, pattern)).has_value(); });
  return *item;
}

void InspectorWindow::see_no(const std::string& pane, const std::string& pattern) {
  wait_until("no " + pattern + " in " + pane, [&] { return !find(pane, pattern); });
}

void InspectorWindow::see_title(const std::string& ending) {
  wait_until("the title " + ending, [&] {
    const Json all = shown();
    return all["title"].get<std::string>().ends_with(ending) && all["busy"] == false;
  });
  EXPECT_TRUE(must_run(fmt::format("xdotool getwindowname {}", window_)).ends_with(ending + "\n"));
}

glm::ivec2 InspectorWindow::place_of(glm::ivec2 pixel, int side) {
  return see("view", "(Colour|Depth|Stencil) picture").at((pixel.x + 0.5) / side, (pixel.y + 0.5) / side);
}

void InspectorWindow::see_color(glm::ivec2 pixel, driver::Rgba color, int side) {
  wait_until(fmt::format("the colour {} at {},{}", fmt::join(color, " "), pixel.x, pixel.y), [&] {
    const glm::ivec2 place = place_of(pixel, side);
    return std::ranges::equal(screen().at(place.x, place.y), color,
                              [](int one, int other) { return std::abs(one - other) <= 1; });
  });
}

void InspectorWindow::point(glm::ivec2 at) const {
  must_run(fmt::format("xdotool mousemove --window {} {} {} sleep 0.1", window_, at.x, at.y));
}

void InspectorWindow::click(glm::ivec2 at, int button) const {
  point(at);
  // The pause keeps two clicks from counting as a double one.
  must_run(fmt::format("xdotool click {} sleep 0.3", button));
}

void InspectorWindow::drag(glm::ivec2 from, glm::ivec2 to) const {
  point(from);
  must_run("xdotool mousedown 1 sleep 0.3");
  point((from + to) / 2);
  point(to);
  must_run("xdotool sleep 0.3 mouseup 1 sleep 0.1");
}

void InspectorWindow::drop(const std::filesystem::path& file) const {
  constexpr long protocol_version = 5;
  const Connection connection = connect();
  Display* display = connection.get();
  const auto atom = [display](const char* name) { return XInternAtom(display, name, False); };
  const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  const auto send = [&](const char* type, long flags, long first) {
    XEvent event{.xclient = {.type = ClientMessage,
                             .window = window_,
                             .message_type = atom(type),
                             .format = 32,
                             .data = {.l = {static_cast<long>(source), flags, first}}}};
    XSendEvent(display, window_, False, 0, &event);
  };
  send("XdndEnter", protocol_version << 24, static_cast<long>(atom("text/uri-list")));
  send("XdndDrop", 0, CurrentTime);
  XEvent event{};
  while (event.type != SelectionRequest) XNextEvent(display, &event);
  const XSelectionRequestEvent request = event.xselectionrequest;
  const std::string list = "file://" + std::regex_replace(file.string(), std::regex(" "), "%20") + "\r\n";
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
  event.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = request.target,
                      .property = request.property};
  XSendEvent(display, request.requestor, False, 0, &event);
  // The source has to be there for the answer.
  while (event.type != ClientMessage) XNextEvent(display, &event);
}

driver::ColorImage InspectorWindow::screen() const {
  const Connection connection = connect();
  driver::ColorImage picture(1280, 720);
  XImage* image = XGetImage(connection.get(), window_, 0, 0, picture.width, picture.height, AllPlanes, ZPixmap);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image->data);
  for (driver::Rgba& pixel : picture.pixels) {
    pixel = {bytes[2], bytes[1], bytes[0], 255};
    bytes += 4;
  }
  XDestroyImage(image);
  return picture;
}

}  // namespace glreel::test
